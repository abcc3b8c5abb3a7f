// Keeps a page and its kernel in touch, and says so when they are not.
(() => {
  const kernel = document.currentScript.dataset.kernel;
  const lost = document.getElementById("murmel-lost");
  const waiting = document.getElementById("murmel-waiting");
  let misses = 0;
  let stalled = 0;

  // Now and then Voilà never draws the widgets, and a pupil would wait for ever. Try once more.
  function watchForStall(isConnected) {
    if (document.querySelector("#murmel-page .murmel[lang]")) {
      return sessionStorage.removeItem("murmel-retried");
    }
    stalled += isConnected ? 3 : 1; // before it connects, the page may just be on a slow network
    if (stalled >= 24 && !sessionStorage.getItem("murmel-retried")) {
      sessionStorage.setItem("murmel-retried", "yes");
      location.reload();
    }
  }

  async function pulse() {
    const reply = await fetch(`/api/kernels/${kernel}`, { signal: AbortSignal.timeout?.(8000) })
      .catch(() => null);
    const state = reply?.ok ? await reply.json().catch(() => null) : null;
    const isWell = state && (state.connections > 0 || !waiting.hidden);
    misses = isWell ? 0 : misses + (reply && !reply.ok ? 2 : 1);
    lost.hidden = misses < 2;
    // Taps on a dead page would seem to count.
    document.getElementById("murmel-page")?.toggleAttribute("inert", !lost.hidden);
    setTimeout(pulse, 3000);
    if (state) watchForStall(state.connections > 0);
  }
  pulse();

  new MutationObserver((_changes, watcher) => {
    if (!document.querySelector("#murmel-page .murmel")) return;
    waiting.hidden = true;
    watcher.disconnect();
  }).observe(document.body, { childList: true, subtree: true });

  // Voilà says goodbye at "beforeunload", which tablets do not send.
  addEventListener("pagehide", () => navigator.sendBeacon(`/voila/api/shutdown/${kernel}`));
  addEventListener("pageshow", (event) => event.persisted && location.reload());
})();
