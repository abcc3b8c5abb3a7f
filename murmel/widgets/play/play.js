// Keeps the game on this device, and forgives a small child's fingers.

const DOUBLE_TAP = 400; // milliseconds
const NEAR = 28; // pixels

function keep(keeper) {
  // The next class may come to the same address, and must not find this one's games.
  const name = `murmel-game-${document.querySelector("[data-class]")?.dataset.class ?? ""}`;
  const stored = (use) => {
    try {
      return use(localStorage);
    } catch { return null; } // a browser may forbid it
  };
  let isGreeted = false;

  function look() {
    const mailbox = keeper.querySelector("input"), kept = keeper.querySelector("[data-kept]");
    if (kept) stored((storage) => storage.setItem(name, kept.dataset.kept));
    if (isGreeted || !mailbox) return;
    isGreeted = true;
    // No game of ours is that long, and a page whose message is too long would be cut off.
    mailbox.value = JSON.stringify({ kept: stored((storage) => storage.getItem(name))?.slice(0, 500000) });
    mailbox.dispatchEvent(new Event("change", { bubbles: true }));
  }
  new MutationObserver(look).observe(keeper, { childList: true, subtree: true });
  look();
}

// The second tap of two must not press the button that has just come under the finger.
function dropDoubleTaps(panel) {
  let last = null;
  panel.addEventListener("click", (tap) => {
    if (!tap.detail || !tap.target.closest("button, a")) return; // the keyboard counts no clicks
    const isSecond = last && tap.timeStamp - last.timeStamp < DOUBLE_TAP
      && Math.hypot(tap.clientX - last.clientX, tap.clientY - last.clientY) < NEAR;
    if (isSecond) tap.preventDefault(), tap.stopPropagation();
    else last = tap;
  }, true);
}

// On a phone an apple is smaller than a finger. A tap beside a ring counts for the nearest.
function widenRings(panel) {
  panel.addEventListener("click", ({ target, clientX, clientY }) => {
    if (target.closest("[data-choice]")) return;
    const gap = (ring) => {
      const { x, y, width } = ring.getBoundingClientRect();
      return Math.hypot(x + width / 2 - clientX, y + width / 2 - clientY);
    };
    const rings = [...(target.closest(".murmel-play-board")?.querySelectorAll("[data-choice] circle") ?? [])];
    const nearest = rings.filter((ring) => gap(ring) < NEAR).sort((a, b) => gap(a) - gap(b))[0];
    nearest?.dispatchEvent(new MouseEvent("click", { bubbles: true }));
  });
}

export function start(style) {
  const panel = style.closest(".murmel");
  if (!panel) return; // it was cleared away meanwhile
  keep(style.closest(".murmel-keeper"));
  dropDoubleTaps(panel);
  widenRings(panel);
}
