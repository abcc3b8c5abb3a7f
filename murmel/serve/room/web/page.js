// Keeps a page and the class in touch, says so when they are not, and does as the teacher says.

// Safari has it from 17.4. A widget's script that calls it would otherwise show nothing.
AbortSignal.any ??= (signals) => {
  const any = new AbortController();
  for (const signal of signals) {
    if (signal.aborted) any.abort(signal.reason);
    signal.addEventListener("abort", () => any.abort(signal.reason), { signal: any.signal });
  }
  return any.signal;
};

const murmel = {
  ...document.currentScript.dataset,
  rest: (ms) => new Promise((wake) => setTimeout(wake, ms)),
  // Null if the class cannot be reached. A server that is stopping answers with 500.
  async ask(address, options) {
    const patience = new AbortController();
    setTimeout(() => patience.abort(), 8000);
    const reply = await fetch(address, { signal: patience.signal, cache: "no-store", ...options }).catch(() => null);
    if (!reply || reply.status === 500) return null;
    return { status: reply.status, news: await reply.json().catch(() => null) };
  },
};

(() => {
  const part = (name) => document.getElementById(`murmel-${name}`);
  const lost = part("lost"), waiting = part("waiting");
  const stored = (name, value) => {
    try {
      return value === undefined ? localStorage.getItem(name) : localStorage.setItem(name, value);
    } catch { return null; } // a browser may forbid it
  };
  let misses = 0, stalled = 0, wasAway = false, obeyed = null, leaving = null;

  // The browser's own error page has no way back, so leave only once the class answers.
  async function whenReached(leave) {
    const isFirst = !leaving;
    leaving = leave;
    while (isFirst && !(await murmel.ask("/api/kernels"))) {
      lost.querySelector("span").textContent = lost.dataset.away;
      lost.hidden = false;
      await murmel.rest(1000);
    }
    if (isFirst) leaving(), (leaving = null);
  }
  const go = (address) => whenReached(() => location.assign(address));
  const reload = () => whenReached(() => location.reload());

  addEventListener("click", (event) => {
    const link = event.target.closest("nav a"), unfold = event.target.closest(".murmel-unfold");
    unfold?.setAttribute("aria-expanded", unfold.getAttribute("aria-expanded") === "false");
    if (event.target.closest(".murmel-reopen")) reload();
    if (link && !(event.ctrlKey || event.metaKey || event.shiftKey)) event.preventDefault(), go(link.href);
  });
  addEventListener("submit", (event) => {
    const form = event.target, { name, value } = event.submitter ?? {};
    event.preventDefault();
    whenReached(() => {
      if (name) form.append(Object.assign(document.createElement("input"), { type: "hidden", name, value }));
      form.submit();
    });
  });
  if (!murmel.seat) return;

  // Now and then Voilà never draws the widgets, and a pupil would wait for ever. Try once more.
  function watchForStall(isConnected) {
    if (waiting.hidden) return sessionStorage.removeItem("murmel-retried");
    if (!part("page")) return; // it still waits for its turn
    stalled += isConnected ? 3 : 1; // before it connects, the page may just be on a slow network
    if (stalled >= 30 && !sessionStorage.getItem("murmel-retried")) {
      sessionStorage.setItem("murmel-retried", "yes");
      reload();
    }
  }

  // Each order is obeyed once, so that a pupil can go on from there.
  function obey(order) {
    if (!order || [obeyed, stored("murmel-order")].includes(order.name)) return;
    if (order.view !== murmel.view) return go(`/?view=${encodeURIComponent(order.view)}`);
    if (!waiting.hidden) return;
    stored("murmel-order", (obeyed = order.name));
    murmel.isPlaced = true;
    const show = () => (document.querySelectorAll(".murmel-prose h2")[order.part - 1] ?? document.body).scrollIntoView();
    show();
    setTimeout(show, 700); // pictures above it may still be growing
  }

  function follow(news) {
    dispatchEvent(new CustomEvent("murmel-news", { detail: news })); // for holder.js
    const who = document.querySelector(".murmel-who");
    part("paused").hidden = !news.paused;
    for (const rest of document.querySelectorAll("nav, main")) rest.inert = news.paused;
    part("left-out").hidden = !news.left_out;
    if (who && news.group && who.textContent !== news.group) {
      who.textContent = news.group;
      if (document.querySelector(".murmel-pad")) reload(); // it has the old name too
    }
    murmel.comeBack(news.owner);
    obey(news.order);
  }

  // On a dead page a control would seem to work. While the class is only out of reach, entries and
  // presses wait in their outbox. A pad's taps can always wait.
  function freeze(isLost) {
    lost.hidden = !isLost && !leaving;
    const isDead = isLost && (isGone || isGame);
    for (const control of document.querySelectorAll("#murmel-page :is(button, input, select, textarea, svg)")) {
      control.toggleAttribute("inert", isDead && !control.matches(".murmel-pad-buttons button, .murmel-pad-undo"));
    }
  }

  // The game is kept on this device, so after any gap its page just opens again. Of two tabs, the
  // one that is looked at takes the game over.
  const isGame = murmel.view === "play";
  let sockets = 1, isGone = false;
  function resume(news) {
    if (!waiting.hidden) sockets = Math.max(sockets, news.sockets);
    else if (news.sockets > sockets) reload();
  }
  document.addEventListener("visibilitychange", () => {
    if (!isGame || document.hidden) return;
    if (isGone) reload();
    wasAway = true; // a tablet that wakes has not asked yet whether its page still lives
  });

  let last = null;
  async function pulse() {
    const reply = await murmel.ask(`/api/kernels/${murmel.seat}?seen=${last?.stamp ?? ""}`);
    const news = (last = reply?.news);
    if (news) {
      const isWell = news.connections > 0 || !waiting.hidden;
      if (!isWell && misses) window.jupyterapp?.widgetManager?.kernel?.reconnect().catch(() => {}); // Voilà would wait for minutes
      misses = isWell ? 0 : misses + 1;
      wasAway = isGone = false;
      follow(news);
      if (isGame) resume(news);
      watchForStall(news.connections > 0);
    } else {
      misses += reply ? 2 : 1;
      // The server has started anew, or this tablet slept too long.
      // "murmel play" can do so between two pulses, which shows if the door has new keys.
      const isNew = reply && (wasAway || (isGame && reply.status === 403));
      if (isNew && !(isGame && document.hidden)) reload();
      isGone = Boolean(reply);
      wasAway = !reply;
      part("paused").hidden = true; // or nothing could ever end the pause
      for (const rest of document.querySelectorAll("nav, main")) rest.inert = false;
    }
    freeze(misses >= 2);
    setTimeout(pulse, news ? 50 : 1500);
  }
  pulse();

  // The game is blank until Python has answered its greeting, so it counts as waiting until then.
  new MutationObserver((_changes, watcher) => {
    if (!document.querySelector(`#murmel-page .murmel[lang] ${isGame ? "[data-kept]" : ""}`)) return;
    waiting.hidden = true;
    watcher.disconnect();
    obey(last?.order);
  }).observe(document.body, { childList: true, subtree: true, attributeFilter: ["lang"] });

  new MutationObserver((changes) => {
    const isNew = ({ target, oldValue }) => target.matches(".murmel-look") && !oldValue?.includes("murmel-look");
    const found = waiting.hidden && changes.find(isNew)?.target;
    if (found) setTimeout(() => found.scrollIntoView({ block: "nearest" }), 300); // once it is drawn
  }).observe(document.body, { subtree: true, attributeFilter: ["class"], attributeOldValue: true });

  // Voilà says goodbye at "beforeunload", which tablets do not send.
  addEventListener("pagehide", () => navigator.sendBeacon(`/voila/api/shutdown/${murmel.seat}`));
  addEventListener("pageshow", (event) => event.persisted && reload());
})();

// When a page opens again, the place in it comes back, and so does what was entered but has not
// reached the class. Both are kept in this tab only, under the name of the class and the group.
(() => {
  const FIELDS = "#murmel-page :is(.widget-text, .widget-textarea, .widget-radio):has(.widget-label:not(:empty))";
  const PROSE = "#murmel-page .murmel-prose";
  const all = (selector) => [...document.querySelectorAll(selector)];
  const entries = {}; // by field: the values that the class may hold, and last the one on screen
  let name, isOwned, earlier = {}, place;

  // A field goes by its label and the words above it, which also holds if the lesson has changed.
  function fields() {
    const found = new Map();
    let words = "";
    for (const node of all(`${PROSE}, ${FIELDS}`)) {
      if (node.matches(PROSE)) words = node.textContent;
      else {
        let key = words + node.textContent;
        while (found.has(key)) key += "+";
        found.set(key, node);
      }
    }
    return found;
  }

  function save() {
    try {
      if (name) sessionStorage.setItem(name, JSON.stringify({ place, entries: isOwned ? { ...earlier, ...entries } : {} }));
    } catch {} // a browser may forbid it
  }

  addEventListener("murmel-entry", ({ target, detail: values }) => {
    if (!target.matches(FIELDS)) return;
    const [key] = [...fields()].find(([, node]) => node === target);
    delete earlier[key];
    if (values.length > 1) entries[key] = values;
    else delete entries[key];
    save();
  });

  // Any other value is newer than ours, as when the group's second tablet has answered meanwhile.
  function putBack(field, values) {
    const inputs = [...field.querySelectorAll("input, textarea")], [input] = inputs;
    const isChoice = input.type === "radio";
    const shown = isChoice ? inputs.find(({ checked }) => checked)?.value ?? null : input.value;
    if (input.disabled || !values.slice(0, -1).map(String).includes(String(shown))) return;
    if (isChoice) return inputs[values.at(-1)]?.click();
    input.value = values.at(-1);
    input.dispatchEvent(new Event("change", { bubbles: true }));
    input.focus({ preventScroll: true });
  }

  // Charts come and go, so the place is measured from the last words that begin above it.
  const landmarks = () => [document.body, ...all(PROSE)];
  addEventListener("scroll", () => {
    if (!murmel.isPlaced || !document.querySelector("#murmel-page .murmel[lang]")) return;
    const tops = landmarks().map((node) => node.getBoundingClientRect().top);
    const n = Math.max(0, tops.findLastIndex((top) => top < 0));
    place = [n, tops[n]];
    save();
  }, { passive: true });
  for (const type of ["keydown", "pointerdown", "wheel"]) {
    addEventListener(type, () => document.querySelector("#murmel-page .murmel[lang]") && (murmel.isPlaced = true), true);
  }

  murmel.comeBack = async (owner) => {
    if (name) return;
    name = `murmel-page-${owner ?? murmel.class}-${murmel.view}`;
    isOwned = owner && murmel.view !== "teacher";
    try {
      ({ place, entries: earlier = {} } = JSON.parse(sessionStorage.getItem(name)) ?? {});
    } catch {}
    history.scrollRestoration = "manual";
    // The page is drawn part by part, and its pictures grow for a moment after that.
    for (let calm = 0, height; calm < 10; await murmel.rest(150)) {
      const isDrawn = document.querySelector(".murmel[lang]") && !document.querySelector(".murmel:not([lang])");
      calm = isDrawn && height === document.body.scrollHeight ? calm + 1 : 0;
      height = document.body.scrollHeight;
      for (const [key, field] of Object.keys(earlier).length ? fields() : []) {
        const values = earlier[key];
        if (!values || !field.closest(".murmel").lang) continue;
        delete earlier[key];
        putBack(field, values);
      }
      const mark = place && !murmel.isPlaced && landmarks()[place[0]];
      if (mark) scrollBy(0, mark.getBoundingClientRect().top - place[1]);
    }
    murmel.isPlaced = true;
    save();
  };
})();
