// The pad's keyboard. It counts nothing itself: a throw shows only once Python has stored it.

// A test's results appear under the pad, which on a small screen is out of sight.
function followResults(pad) {
  let height = 0;
  const reveal = () => {
    if (height && pad.matches(":focus-within, :hover")) pad.nextElementSibling.scrollIntoView({ block: "nearest" });
  };
  new ResizeObserver(() => {
    const before = height;
    height = pad.nextElementSibling?.offsetHeight;
    if (height > before) reveal();
  }).observe(pad.parentElement);
  pad.addEventListener("click", ({ target }) => target.matches(".mod-primary") && reveal());
}

export function start(style) {
  const pad = style.closest(".murmel-pad");
  if (!pad) return; // it was cleared away meanwhile
  const box = () => pad.querySelector(".murmel-pad-keys"); // new for each thing thrown
  let typed = "";
  const show = () => {
    const waiting = [...typed.padEnd(box().dataset.digits, "_")].join(" ");
    box().textContent = typed ? waiting : box().getAttribute("aria-label");
  };
  const forget = () => { typed = ""; show(); };

  // Keys press the pad's own buttons, so that none is lost, and none overtakes a tap.
  function enter() {
    const keysOf = (button) => button.textContent.match(/\d+/g).map((n) => n.padStart(box().dataset.width, "0")).join("");
    const button = [...pad.querySelectorAll(".murmel-pad-buttons button")].find((it) => keysOf(it) === typed);
    if (button) return button.click();
    const mailbox = pad.querySelector(":scope > .widget-text input"); // Python says what is wrong
    mailbox.value = JSON.stringify({ typed, unlikeTheLast: Math.random() });
    mailbox.dispatchEvent(new Event("change", { bubbles: true }));
  }

  function press(event) {
    if (event.ctrlKey || event.metaKey || event.altKey || event.repeat) return;
    if (event.target.matches("input, textarea")) {
      if (event.key === "Enter") setTimeout(() => box().focus());
      return;
    }
    // On a French keyboard the top row gives digits only with Shift, so its place counts too.
    const digit = /^\d$/.test(event.key) ? event.key : /^Digit(\d)$/.exec(event.code)?.[1];
    if (digit) {
      typed += digit;
      if (typed.length < box().dataset.digits) show();
      else { enter(); forget(); }
    } else if (event.key === "Backspace") {
      if (!typed) pad.querySelector(".murmel-pad-undo").click();
      forget();
    } else return;
    event.preventDefault();
    event.stopPropagation();
  }
  function tapped(event) {
    if (!event.isTrusted) return; // a key's own press
    if (typed) forget(); // half a throw must not be joined to a later key
    if (!event.target.closest(".murmel-pad-buttons")) return;
    // Safari gives a button no focus, so a name just typed would not be sent before the tap.
    if (document.activeElement !== event.target) box().focus({ preventScroll: true });
  }
  pad.addEventListener("keydown", press, true);
  pad.addEventListener("click", tapped, true);
  for (const leaving of ["focusout", "change"]) pad.addEventListener(leaving, () => typed && forget());
  followResults(pad);
}
