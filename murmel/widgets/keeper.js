// Stores the text that Python hands over, and tells Python what was there when the page opened.

const LONGEST = 500000; // no game of ours is that long, and a longer message would cut the page off

function stored(use) {
  try {
    return use(localStorage);
  } catch { return null; } // a browser may forbid it
}

export function start(style) {
  const keeper = style.closest(".murmel-keeper");
  if (!keeper) return; // it was cleared away meanwhile
  let isGreeted = false;

  function look() {
    const mailbox = keeper.querySelector("input"), told = keeper.querySelector("[data-name]")?.dataset;
    if (!mailbox || !told) return;
    // The next class may come to the same address, and must not find this one's games.
    const name = `murmel-${told.name}-${document.querySelector("[data-class]")?.dataset.class ?? ""}`;
    if (told.kept !== undefined) stored((storage) => storage.setItem(name, told.kept));
    if (isGreeted) return;
    isGreeted = true;
    mailbox.value = JSON.stringify({ kept: stored((storage) => storage.getItem(name))?.slice(0, LONGEST) });
    mailbox.dispatchEvent(new Event("change", { bubbles: true }));
  }
  new MutationObserver(look).observe(keeper, { childList: true, subtree: true });
  look();
}
