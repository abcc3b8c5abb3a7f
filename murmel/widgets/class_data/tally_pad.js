// The pad's keyboard. It counts nothing itself: a throw shows only once Python has stored it.

function render({ model, el }) {
  const box = document.createElement("div");
  box.className = "murmel-pad-keys";
  box.tabIndex = 0;
  box.setAttribute("role", "group");
  el.append(box);
  let typed = "";
  const show = () => {
    const waiting = "_".repeat(model.get("digits") - typed.length);
    box.textContent = typed ? [...typed, ...waiting].join(" ") : model.get("hint");
    box.setAttribute("aria-label", model.get("hint"));
  };
  const forget = () => { typed = ""; show(); };
  model.on("change:hint change:digits", forget);
  show();

  // A test's results appear under the pad, which on a small screen is out of sight.
  model.on("msg:custom", () => {
    const pad = box.closest(".murmel-pad");
    if (pad?.contains(document.activeElement) || pad?.matches(":hover")) {
      setTimeout(() => pad.nextElementSibling?.scrollIntoView({ block: "nearest" }), 300);
    }
  });

  function press(event) {
    if (event.ctrlKey || event.metaKey || event.altKey || event.repeat) return;
    if (!event.target.closest?.(".murmel-pad")?.contains(box)) return;
    if (event.target.matches("input, textarea")) {
      if (event.key === "Enter") setTimeout(() => box.focus());
      return;
    }
    // On a French keyboard the top row gives digits only with Shift, so its place counts too.
    const digit = /^\d$/.test(event.key) ? event.key : /^Digit(\d)$/.exec(event.code)?.[1];
    if (digit) {
      typed += digit;
      if (typed.length < model.get("digits")) show();
      else { model.send({ typed }); forget(); }
    } else if (event.key === "Backspace") {
      if (!typed) model.send({ undo: true });
      forget();
    } else return;
    event.preventDefault();
    event.stopPropagation();
  }
  function tapped(event) {
    if (typed) forget(); // half a throw must not be joined to a later key
    const pad = box.closest(".murmel-pad");
    if (!event.target.closest?.(".murmel-pad-buttons") || !pad?.contains(event.target)) return;
    // Safari gives a button no focus, so a name just typed would not be sent before the tap.
    if (document.activeElement !== event.target) box.focus({ preventScroll: true });
  }
  document.addEventListener("keydown", press, true);
  document.addEventListener("click", tapped, true);
  return () => {
    document.removeEventListener("keydown", press, true);
    document.removeEventListener("click", tapped, true);
  };
}

export default { render };
