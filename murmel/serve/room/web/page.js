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
  // Null if the class cannot be reached.
  async ask(address, options) {
    const patience = new AbortController();
    setTimeout(() => patience.abort(), 8000);
    const reply = await fetch(address, { signal: patience.signal, cache: "no-store", ...options }).catch(() => null);
    return reply && { status: reply.status, news: await reply.json().catch(() => null) };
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
    const show = () => (document.querySelectorAll(".murmel-prose h2")[order.part - 1] ?? document.body).scrollIntoView();
    show();
    setTimeout(show, 700); // pictures above it may still be growing
  }

  function follow(news) {
    const who = document.querySelector(".murmel-who");
    part("paused").hidden = !news.paused;
    for (const rest of document.querySelectorAll("nav, main")) rest.inert = news.paused;
    part("left-out").hidden = !news.left_out;
    if (who && news.group && who.textContent !== news.group) {
      who.textContent = news.group;
      if (document.querySelector(".murmel-pad")) reload(); // it has the old name too
    }
    obey(news.order);
  }

  // On a dead page a control would seem to work. Only a pad's taps can wait.
  function freeze(isLost) {
    lost.hidden = !isLost && !leaving;
    for (const control of document.querySelectorAll("#murmel-page :is(button, input, select, textarea, svg)")) {
      const isFrozen = isLost && !control.matches(".murmel-pad-buttons button, .murmel-pad-undo");
      control.toggleAttribute("inert", isFrozen);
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
  document.addEventListener("visibilitychange", () => isGame && isGone && !document.hidden && reload());

  let last = null;
  async function pulse() {
    const narrow = document.documentElement.clientWidth < 600;
    const reply = await murmel.ask(`/api/kernels/${murmel.seat}?narrow=${narrow}&seen=${last?.stamp ?? ""}`);
    const news = (last = reply?.news);
    if (news) {
      const isWell = news.connections > 0 || !waiting.hidden;
      if (!isWell && misses) window.jupyterapp?.widgetManager?.kernel?.reconnect().catch(() => {}); // Voilà would wait for minutes
      misses = isWell ? 0 : misses + 1;
      wasAway = false;
      follow(news);
      if (isGame) resume(news);
      watchForStall(news.connections > 0);
    } else {
      misses += reply ? 2 : 1;
      // The server has started anew, or this tablet slept too long.
      // "murmel play" can do so between two pulses, but then the door has new keys.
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
