// Shows the markup that Python drew. Pieces glide from their last place to their new one.

const still = matchMedia("(prefers-reduced-motion: reduce)");

function pieces(el) {
  return [...el.querySelectorAll("[data-piece]")].map((node) => {
    const [x, y, scale] = node.getAttribute("transform").match(/-?[\d.]+/g).map(Number);
    return { node, x, y, scale, ...node.dataset };
  });
}

// Apples of one colour are all alike, so pair them up: first those that have not moved.
function pairs(before, after) {
  const found = new Map();
  const left = new Set(before);
  const likenesses = [
    (a, b) => a.area === b.area && a.index === b.index,
    (a, b) => a.area === b.area,
    () => true,
  ];
  for (const alike of likenesses) {
    for (const piece of after.filter((piece) => !found.has(piece))) {
      const old = [...left].find((old) => old.piece === piece.piece && alike(old, piece));
      if (old && left.delete(old)) found.set(piece, old);
    }
  }
  return found;
}

const apart = ([x, y], [toX, toY]) => Math.hypot(toX - x, toY - y);

// `via` is the way that a piece has just come, from its start to its end. It may be a round trip.
function glide(piece, old) {
  const [from, to] = [[old.x, old.y, old.scale], [piece.x, piece.y]];
  const via = (piece.via?.split(" ") ?? []).map((point) => point.split(",").map(Number));
  const walks = via.length > 2 && piece.via !== old.via && apart(from, via[0]) < 45;
  const stops = [from, ...(walks ? via.slice(1, -1) : []), to];
  let length = 0;
  const marks = stops.map((stop, n) => (length += apart(stops[n - 1] ?? stop, stop)));
  if (!length) return;
  const frames = stops.map(([x, y, scale = piece.scale], n) => ({
    transform: `translate(${x}px, ${y}px) scale(${scale})`,
    offset: marks[n] / length,
  }));
  return piece.node.animate(frames, { duration: walks ? Math.min(900, 260 + 0.7 * length) : 350, easing: "ease-in-out" });
}

// Change only what differs. Building the whole board afresh takes the browser twice as long.
function update(old, fresh) {
  const wanted = [...fresh.childNodes];
  wanted.forEach((node, n) => {
    const there = old.childNodes[n];
    if (!there) return old.append(node);
    if (there.isEqualNode(node) || there.hasAttribute?.("data-backdrop")) return;
    // A piece that moves leaves a gap or needs one. Those behind it must not all be redrawn.
    if (there.nextSibling?.isEqualNode(node)) return there.remove();
    if (wanted[n + 1]?.isEqualNode(there)) return there.before(node);
    if (!node.tagName || there.tagName !== node.tagName) return there.replaceWith(node);
    for (const name of there.getAttributeNames()) {
      if (!node.hasAttribute(name)) there.removeAttribute(name);
    }
    for (const { name, value } of node.attributes) {
      if (there.getAttribute(name) !== value) there.setAttribute(name, value);
    }
    update(there, node);
  });
  while (old.childNodes.length > wanted.length) old.lastChild.remove();
}

export function start(style) {
  const screen = style.closest(".murmel-screen");
  if (!screen) return; // it was cleared away meanwhile
  const stage = screen.appendChild(document.createElement("div"));
  let scene, backdrop, timer, frame, gliding = [];
  let revealed = screen.querySelector("[data-reveal]"); // a page that is reloaded must not jump

  function send(message) {
    const mailbox = screen.querySelector("input");
    mailbox.value = JSON.stringify({ ...message, moment: Number(scene.dataset.moment) });
    mailbox.dispatchEvent(new Event("change", { bubbles: true }));
  }

  function drawScene(fresh) {
    scene = fresh;
    clearTimeout(timer);
    if (Number(scene.dataset.pace)) timer = setTimeout(() => send({}), scene.dataset.pace);
    const before = pieces(stage);
    const hadFocus = stage.contains(document.activeElement);
    gliding.forEach((animation) => animation?.cancel());
    update(stage, scene.content);
    gliding = still.matches ? [] : [...pairs(before, pieces(stage))].map((pair) => glide(...pair));
    // The pressed button is gone, and the keyboard must not be left nowhere.
    if (hadFocus) screen.closest(".murmel")?.querySelector(".murmel-next")?.focus({ preventScroll: true });
  }

  function draw() {
    const fresh = screen.querySelector("template[data-moment]");
    if (fresh && fresh !== scene) drawScene(fresh);
    const scenery = screen.querySelector(".murmel-backdrop");
    if (scene && scenery && scenery !== backdrop) {
      backdrop = scenery;
      stage.querySelector("[data-backdrop]").innerHTML = scenery.content.firstChild.innerHTML;
    }
    const reveal = screen.querySelector("[data-reveal]");
    if (reveal !== revealed) {
      revealed = reveal;
      screen.closest(".murmel").querySelector(reveal.dataset.reveal).scrollIntoView({ block: "nearest" });
    }
  }

  // Draw at once. Of further steps that come before the screen is painted, draw only the newest.
  function soon() {
    if (frame) return;
    draw();
    frame = requestAnimationFrame(() => {
      frame = null;
      draw();
    });
  }
  new MutationObserver(soon).observe(screen, { childList: true, subtree: true });
  stage.addEventListener("click", ({ target }) => {
    const choice = target.closest("[data-choice]")?.dataset.choice;
    if (choice) send({ choice: Number(choice) });
  });
  draw();
}
