// Forgives a small child's fingers.

const DOUBLE_TAP = 400; // milliseconds
const NEAR = 28; // pixels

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
  dropDoubleTaps(panel);
  widenRings(panel);
}
