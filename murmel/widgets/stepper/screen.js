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

function glide(piece, old) {
  if (piece.x === old.x && piece.y === old.y) return;
  const via = (piece.via?.split(" ") ?? []).map((point) => point.split(",").map(Number));
  const stops = [[old.x, old.y, old.scale], ...via, [piece.x, piece.y]];
  const frames = stops.map(([x, y, scale = piece.scale]) => ({
    transform: `translate(${x}px, ${y}px) scale(${scale})`,
  }));
  return piece.node.animate(frames, { duration: Math.min(900, 350 + 90 * via.length), easing: "ease-in-out" });
}

// Change only what differs. Building the whole board afresh takes the browser twice as long.
function update(old, fresh) {
  const wanted = [...fresh.childNodes];
  while (old.childNodes.length > wanted.length) old.lastChild.remove();
  wanted.forEach((node, n) => {
    const there = old.childNodes[n];
    if (!there) return old.append(node);
    if (there.isEqualNode(node) || there.hasAttribute?.("data-backdrop")) return;
    if (!node.tagName || there.tagName !== node.tagName) return there.replaceWith(node);
    for (const name of there.getAttributeNames()) {
      if (!node.hasAttribute(name)) there.removeAttribute(name);
    }
    for (const { name, value } of node.attributes) {
      if (there.getAttribute(name) !== value) there.setAttribute(name, value);
    }
    update(there, node);
  });
}

function render({ model, el }) {
  el.classList.add("murmel-screen");
  let shown, backdrop, moment, timer, frame, gliding = [];

  function draw() {
    moment = model.get("moment");
    clearTimeout(timer);
    if (model.get("pace")) timer = setTimeout(() => model.send({ moment }), model.get("pace"));
    if (shown === model.get("value") && backdrop === model.get("backdrop")) return;

    const before = pieces(el);
    const hadFocus = el.contains(document.activeElement);
    const fresh = document.createElement("template");
    fresh.innerHTML = shown = model.get("value");
    gliding.forEach((animation) => animation?.cancel());
    update(el, fresh.content);
    if (backdrop !== model.get("backdrop")) {
      backdrop = model.get("backdrop");
      if (backdrop) el.querySelector("[data-backdrop]").innerHTML = backdrop;
    }
    gliding = still.matches ? [] : [...pairs(before, pieces(el))].map((pair) => glide(...pair));
    // The pressed button is gone, and the keyboard must not be left nowhere.
    if (hadFocus) el.closest(".murmel")?.querySelector(".murmel-next")?.focus({ preventScroll: true });
  }

  // Draw at once. Of further steps that come before the screen is painted, draw only the newest.
  function soon() {
    if (frame) return;
    draw();
    frame = requestAnimationFrame(() => {
      frame = null;
      if (moment !== model.get("moment")) draw();
    });
  }
  model.on("change:moment", soon);
  el.addEventListener("click", ({ target }) => {
    const choice = target.closest("[data-choice]")?.dataset.choice;
    if (choice) model.send({ moment, choice: Number(choice) });
  });
  draw();
  return () => {
    clearTimeout(timer);
    cancelAnimationFrame(frame);
  };
}

export default { render };
