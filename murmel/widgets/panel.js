// Starts a panel's downloads, names what ipywidgets leaves unnamed, and looks after the keyboard.
// It also keeps the reply to a pupil's code in sight, and measures the charts. outbox.js is sent
// with it, as one module.

function name(panel) {
  for (const handle of panel.querySelectorAll(".noUi-handle:not([aria-label])")) {
    const label = handle.closest(".widget-slider")?.querySelector(".widget-label")?.textContent;
    if (label) handle.setAttribute("aria-label", label);
  }
  for (const readout of panel.querySelectorAll(".widget-readout:not([tabindex])")) {
    readout.tabIndex = -1; // a nameless second stop for the same value as the slider's handle
  }
  for (const options of panel.querySelectorAll(".widget-radio:not([role])")) {
    options.setAttribute("role", "radiogroup");
    options.setAttribute("aria-label", options.querySelector(".widget-label").textContent);
  }
  for (const radio of panel.querySelectorAll(".widget-radio input:not([name])")) {
    // The arrow keys move only between radio buttons of one name.
    radio.name = radio.closest(".widget-radio").dataset.name ??= `murmel-${Math.random()}`;
  }
  for (const label of panel.querySelectorAll(".murmel-typeset .widget-radio-box > label")) {
    // ipywidgets takes only plain text for an option, so its formulas wait in the next widget.
    const typeset = label.closest(".murmel-typeset").nextElementSibling?.querySelector(".widget-html-content");
    const words = typeset?.children[[...label.parentElement.children].indexOf(label)];
    if (words && label.firstChild.nodeType === Node.TEXT_NODE) label.firstChild.replaceWith(words.cloneNode(true));
  }
  for (const box of panel.querySelectorAll(".murmel-face-line input[type=checkbox]:not([aria-label])")) {
    const face = /murmel-of-(\w+)/.exec(box.closest(".murmel-face-line").className)?.[1];
    if (face) box.setAttribute("aria-label", `${face} ${box.title}`); // or all would be "Wand"
  }
  for (const bar of panel.querySelectorAll(".murmel-text:not([aria-live])")) {
    bar.setAttribute("aria-live", "polite");
  }
  for (const frame of panel.querySelectorAll(".murmel-frame:not([role])")) {
    frame.setAttribute("role", "alert");
  }
  for (const upload of panel.querySelectorAll(".widget-upload")) {
    // The count of files in brackets means nothing to a pupil, and its icon needs a font.
    const label = upload.textContent.replace(/ \(\d+\)$/, "");
    if (label !== upload.textContent) upload.textContent = label;
  }
  for (const toggle of panel.querySelectorAll(".widget-toggle-button")) {
    const state = toggle.classList.contains("murmel-fold") ? "aria-expanded" : "aria-pressed";
    toggle.setAttribute(state, toggle.classList.contains("mod-active"));
  }
}

let lastUsed = null;

// JupyterLab would take these keys for the notebook: arrows leave the cell, and "dd" deletes it.
function keepKeys(panel) {
  // Its shortcuts match whatever has the focus, so a mark on the panel alone does not stop them.
  const suppress = (node) => node.setAttribute("data-lm-suppress-shortcuts", "true");
  suppress(panel);
  panel.addEventListener("focusin", ({ target }) => suppress((lastUsed = target)));
  panel.tabIndex = -1; // a click on a picture keeps the keys here too
  panel.onkeydown = (event) => {
    const cell = panel.closest(".jp-Cell[tabindex]");
    if (!cell || event.isComposing) return;
    const pass = (key) => cell.dispatchEvent(new KeyboardEvent("keydown", key));
    if (event.key === "Escape") {
      cell.focus({ preventScroll: true });
    } else if (event.key === "Enter" && event.shiftKey && !event.target.matches("textarea")) {
      // On to the next cell. Running this one again would wipe what the class has just made.
      cell.focus({ preventScroll: true });
      pass({ key: "ArrowDown", keyCode: 40, bubbles: true });
    } else if (event.key === "s" && (event.ctrlKey || event.metaKey)) {
      pass(event);
    } else return;
    event.preventDefault();
    event.stopPropagation();
  };
}

const PICKING = /^(Arrow\w+|Page\w+|Home|End|\S)$/; // the keys that change a closed menu

// A menu that acts at once must not act on each entry that the keys pass. So they open its list.
function openMenu(event) {
  const { target: menu, key, altKey, ctrlKey, metaKey } = event;
  if (!menu.matches(".murmel-acts select")) return;
  menu.dataset.before = menu.selectedIndex;
  if (!PICKING.test(key) || altKey || ctrlKey || metaKey) return;
  if (key.startsWith("Arrow") && /Mac/.test(navigator.platform)) return; // there they do so anyway
  event.preventDefault();
  menu.showPicker?.(); // an older browser leaves it to the space bar
}

// Chromium tells of a change even if Escape shuts the list. Only the next event shows what it was.
function awaitChoice(event) {
  const menu = event.target, { before } = menu.dataset;
  if (before === undefined || !event.isTrusted) return;
  delete menu.dataset.before;
  event.stopPropagation();
  const waiting = new AbortController(), { signal } = waiting;
  function settle({ key }) {
    if (signal.aborted) return;
    waiting.abort();
    if (key === "Escape") menu.selectedIndex = before;
    else menu.dispatchEvent(new Event("change", { bubbles: true }));
  }
  for (const type of ["click", "keyup", "blur"]) menu.addEventListener(type, settle, { signal });
  setTimeout(settle, 700, {});
}

// A control that is hidden, disabled or replaced while in use must not leave the keyboard nowhere.
function keepFocus(panel, changes) {
  // Some browsers drop the focus as the control is disabled, and others only at the next paint.
  const isDropped = document.activeElement === document.body;
  const control = isDropped ? lastUsed : document.activeElement;
  if (control && !control.isConnected) {
    // ipywidgets makes radio buttons afresh at a change, and a chart's fold goes with its chart.
    const lost = changes.find(({ removedNodes }) => [...removedNodes].some((node) => node.contains(control)));
    const heir = lost?.target.querySelector("input:checked:enabled, summary") ?? (lost && panel);
    return heir?.focus({ preventScroll: true });
  }
  // Asking what is shown makes the browser lay the page out, so ask only if it can have changed.
  if (!changes.some(({ target }) => target.contains(control))) return;
  const isShown = (node) => node.getClientRects().length > 0;
  if (!panel.contains(control) || !isShown(panel) || (isShown(control) && !control.disabled)) return;
  let near = control.closest(".murmel-desk")?.querySelector(".murmel-next") ?? control.closest(".widget-box");
  while (!isShown(near) || near.disabled) near = near.parentElement;
  if (near.tabIndex < 0) near.tabIndex = -1;
  near.focus({ preventScroll: true });
}

// A chart is replaced as a whole, but its table should stay open.
const unfolded = new WeakSet();

function noteFold({ target }) {
  const chart = target.closest(".widget-html");
  if (chart && target.matches(".murmel-chart details")) unfolded[target.open ? "add" : "delete"](chart);
}

function keepFolds(changes) {
  for (const { target, addedNodes } of changes) {
    if (addedNodes.length && unfolded.has(target.closest(".widget-html"))) {
      target.querySelector(".murmel-chart details")?.setAttribute("open", "");
    }
  }
}

const measured = new WeakSet(); // a panel may stand inside another

// Python draws each chart for the width of its place. The ruler's box lists the narrow charts, as
// Python knows them, so a wide screen sends nothing.
function measureCharts(panel, widths) {
  const box = panel.lang && panel.querySelector(".murmel-ruler input");
  for (const chart of box ? panel.querySelectorAll("[class*=murmel-chart-]") : []) {
    if (measured.has(chart)) continue;
    measured.add(chart);
    const [name] = /murmel-chart-\S+/.exec(chart.className);
    let before;
    new ResizeObserver(([{ contentRect }]) => {
      const width = widths.findLast((least) => least <= contentRect.width - 10) ?? widths[0]; // less its rim
      // Only news counts, or two views of one chart would take turns for ever.
      if (!contentRect.width || width === before) return;
      before = width;
      const known = JSON.parse(box.value || "{}"), narrow = width < widths.at(-1) ? width : undefined;
      if (known[name] === narrow) return;
      box.value = JSON.stringify({ ...known, [name]: narrow });
      box.dispatchEvent(new Event("change", { bubbles: true }));
    }).observe(chart);
  }
}

const saved = new Set(); // a panel may be on show twice

// Only news counts. What the frame holds when a page is reloaded must not be saved again.
function followFrame(frame, changes) {
  if (!changes.some(({ target }) => target.matches(".widget-html-content"))) return;
  const link = frame.querySelector("a[download]");
  if (link && !saved.has(link.dataset.file)) {
    saved.add(link.dataset.file);
    link.click();
  }
  frame.querySelector(".murmel-error")?.scrollIntoView({ block: "nearest" });
}

const REPLY = 160; // pixels: enough for a row of buttons and a message

// A cell in which a pupil writes code of their own, and which ends by handing it over.
function isPupils(cell) {
  const code = cell?.querySelector(".jp-InputArea .cm-content")?.textContent ?? "";
  return code.indexOf("lesson.show(") > 0;
}

// Until the pupil does something else, the start of the cell's output stays in sight.
function followReply(cell) {
  const output = cell.querySelector(".jp-OutputArea"), page = cell.closest(".jp-WindowedPanel-outer");
  if (!output || !page) return;
  const follower = new ResizeObserver(() => {
    const { top, height } = output.getBoundingClientRect(), view = page.getBoundingClientRect();
    const messages = [...output.querySelectorAll(".murmel-notice, .murmel-reply")];
    const ends = messages.map((message) => message.getBoundingClientRect().bottom);
    const below = Math.max(top + Math.min(height, REPLY), ...ends) + 12 - view.bottom;
    if (top < view.top) page.scrollTop += Math.min(top - view.top, below + view.height / 3);
    else if (below > 0) page.scrollTop += Math.min(top - view.top, below);
  });
  follower.observe(output);
  const ended = new AbortController();
  ended.signal.onabort = () => follower.disconnect();
  const stop = ({ isTrusted, repeat }) => isTrusted && !repeat && ended.abort();
  for (const type of ["keydown", "pointerdown", "wheel"]) {
    window.addEventListener(type, stop, { capture: true, passive: true, signal: ended.signal });
  }
}

// Shift+Enter would go on to the next cell, and scroll past the reply. So while the pupil is
// typing, it does what Ctrl+Enter does. Pressed again, it goes on.
function runInPlace(event) {
  const { key, shiftKey, ctrlKey, metaKey, target } = event;
  if (key !== "Enter" || !event.isTrusted || !(shiftKey || ctrlKey || metaKey)) return;
  const cell = target.closest(".jp-CodeCell");
  if (!isPupils(cell) || target.closest(".jp-OutputArea")) return;
  followReply(cell);
  if (!shiftKey || ctrlKey || metaKey || !target.closest(".cm-editor")) return;
  event.preventDefault();
  event.stopPropagation();
  const inPlace = { key, keyCode: 13, ctrlKey: true, bubbles: true, cancelable: true };
  target.dispatchEvent(new KeyboardEvent("keydown", inPlace));
}

function noteRunButton({ target }) {
  const button = target.closest("[data-command='notebook:run-cell-and-select-next']");
  const cell = button?.closest(".jp-NotebookPanel")?.querySelector(".jp-CodeCell.jp-mod-active");
  if (isPupils(cell)) followReply(cell);
}

// Every panel brings the style sheet. One is enough, and in the head it yields to a widget's own.
function keepOneSheet(style) {
  const kept = document.getElementById("murmel-style");
  if (kept?.textContent === style.textContent) return style.remove();
  kept?.remove();
  style.id = "murmel-style";
  document.head.append(style);
}

export async function start(style) {
  const panel = style.closest(".murmel"), frame = style.closest(".murmel-frame");
  if (!panel) return; // it was cleared away meanwhile
  // A page keeps one of each, however many panels add them.
  window.addEventListener("keydown", runInPlace, true);
  window.addEventListener("pointerdown", noteRunButton, true);
  keepOneSheet(style);
  keepKeys(panel);
  name(panel);
  panel.addEventListener("keydown", openMenu);
  panel.addEventListener("change", awaitChoice, true);
  panel.addEventListener("toggle", noteFold, true);
  const inside = { childList: true, subtree: true }, widths = JSON.parse(style.dataset.widths);
  new MutationObserver((changes) => followFrame(frame, changes)).observe(frame, inside);
  new MutationObserver((changes) => {
    name(panel);
    keepFolds(changes);
    measureCharts(panel, widths);
    keepFocus(panel, changes);
  }).observe(panel, { ...inside, attributeFilter: ["class", "style", "disabled"] });
  await useOutboxes(style.dataset).catch(console.error);
  panel.lang = style.lang; // last, as it tells a served page that the panel is ready
  measureCharts(panel, widths);
}
