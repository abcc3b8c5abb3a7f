// Stores the text that Python hands over, and tells Python what was there when the page opened.

function stored(use) {
  try {
    return use(localStorage);
  } catch { return null; } // a browser may forbid it
}

export function start(style) {
  const keeper = style.closest(".murmel-keeper");
  if (!keeper) return; // it was cleared away meanwhile
  let isGreeted = false, last;

  function look() {
    const mailbox = keeper.querySelector("input"), told = keeper.querySelector("[data-name]")?.dataset;
    if (!mailbox || !told) return;
    // The next class may come to the same address, and must not find this one's games.
    const name = `murmel-${told.name}-${document.querySelector("[data-class]")?.dataset.class ?? ""}`;
    // Only news counts. What a reopened notebook still shows may be older than what is stored.
    if (isGreeted && told.kept !== last) stored((storage) => storage.setItem(name, told.kept));
    last = told.kept;
    if (isGreeted) return;
    isGreeted = true;
    const kept = stored((storage) => storage.getItem(name))?.slice(0, Number(told.most));
    if (!kept && !Number(told.greets)) return;
    mailbox.value = JSON.stringify({ kept });
    mailbox.dispatchEvent(new Event("change", { bubbles: true }));
  }
  new MutationObserver(look).observe(keeper, { childList: true, subtree: true });
  look();
}
