// Shows the markup that Python drew. Pieces move from their last place to their new one.

const still = matchMedia("(prefers-reduced-motion: reduce)");

function pieces(el) {
  return [...el.querySelectorAll("[data-piece]")].map((node) => {
    const [x, y, scale] = node.getAttribute("transform").match(/-?[\d.]+/g).map(Number);
    return { node, x, y, scale, ...node.dataset };
  });
}

// Apples of one colour are all alike, so pair them up: those of a swap, then those that have not moved.
function pairs(before, after) {
  const found = new Map();
  const left = new Set(before);
  const likenesses = [
    (a, b) => !a.source && a.area === b.source && a.index === b.index,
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

const frame = ([x, y], scale, more) => ({ transform: `translate(${x}px, ${y}px) scale(${scale})`, ...more });

// `via` is the way that a piece has just come, and may be a round trip. It halts on each square.
function walk(piece, old, via, hop) {
  const rests = piece.rests.split(" ").map(Number), steps = rests.length - 1;
  const stops = [[old.x, old.y], ...via.slice(1, -1), [piece.x, piece.y]];
  const frames = [frame(stops[0], old.scale, { offset: 0 })];
  for (let step = 0; step < steps; step++) {
    const way = stops.slice(rests[step], rests[step + 1] + 1);
    if (way.length === 2) way.splice(1, 0, [(way[0][0] + way[1][0]) / 2, (way[0][1] + way[1][1]) / 2]);
    way.slice(1).forEach(([x, y], n) => {
      const share = (n + 1) / (way.length - 1), up = Math.sin(Math.PI * share);
      frames.push(frame([x, y - 16 * up], piece.scale * (1 + 0.15 * up), { offset: (step + 0.7 * share) / steps }));
    });
    frames.push({ ...frames.at(-1), offset: (step + 1) / steps });
  }
  return piece.node.animate(frames, Math.min(steps, 10) * hop);
}

// An apple that changes hands flies in an arc, and grows on its way. All else just glides.
function move(piece, old, hop) {
  const [from, to] = [[old.x, old.y], [piece.x, piece.y]];
  const via = piece.via?.split(" ").map((point) => point.split(",").map(Number));
  if (via && piece.via !== old.via && apart(from, via[0]) < 45) return walk(piece, old, via, hop);
  if (!apart(from, to)) return;
  const flies = piece.piece.startsWith("apple") && piece.area !== old.area;
  const top = [(old.x + piece.x) / 2, Math.max(40, Math.min(old.y, piece.y) - 30)];
  const frames = [frame(from, old.scale), ...(flies ? [frame(top, 0.75)] : []), frame(to, piece.scale)];
  return piece.node.animate(frames, { duration: (flies ? 3 : 2) * hop, easing: "ease-in-out" });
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
  let scene, backdrop, timer, painting, moving = [];
  let revealed = screen.querySelector("[data-reveal]"); // a page that is reloaded must not jump

  function send(message) {
    const mailbox = screen.querySelector("input");
    mailbox.value = JSON.stringify({ ...message, moment: Number(scene.dataset.moment) });
    mailbox.dispatchEvent(new Event("change", { bubbles: true }));
  }

  function drawScene(fresh) {
    scene = fresh;
    clearTimeout(timer);
    const pace = Number(scene.dataset.pace), hop = pace ? Math.min(pace / 4, 350) : 160;
    const before = pieces(stage);
    const hadFocus = stage.contains(document.activeElement);
    moving.forEach((animation) => animation?.cancel());
    update(stage, scene.content);
    moving = still.matches ? [] : [...pairs(before, pieces(stage))].map((pair) => move(...pair, hop));
    // The page round the stage may have the next step wait, by adding promises to `waits`.
    const detail = { pace, moving: moving.filter(Boolean), waits: [] };
    stage.dispatchEvent(new CustomEvent("murmel-scene", { bubbles: true, detail }));
    const goOn = () => Promise.allSettled(detail.waits).then(() => scene === fresh && send({}));
    if (pace) timer = setTimeout(goOn, pace);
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
    if (painting) return;
    draw();
    painting = requestAnimationFrame(() => {
      painting = null;
      draw();
    });
  }
  new MutationObserver(soon).observe(screen, { childList: true, subtree: true });
  stage.addEventListener("click", ({ target }) => {
    const choice = target.closest("[data-choice]")?.dataset.choice;
    const ticked = [...stage.querySelectorAll("input:checked")].map(({ value }) => Number(value));
    if (choice) send({ choice: Number(choice), ticked });
  });
  draw();
}
