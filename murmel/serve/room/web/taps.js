// A tap on a pad is kept on this device until the class has confirmed it. See taps.py.
(() => {
  if (!murmel.class) return;
  const line = document.getElementById("murmel-taps"), prefix = `murmel-tap-${murmel.class}-`;
  const unstored = new Map(); // where the browser forbids its storage, or it is full
  let count = 0, isSending = false, clearing;

  // A key each, so that two pages of one browser cannot overwrite each other's.
  function waiting() {
    const taps = new Map(unstored);
    try {
      for (const [key, tap] of Object.entries(localStorage)) if (key.startsWith(prefix)) taps.set(key, tap);
    } catch {}
    return [...taps].sort(([a], [b]) => (a < b ? -1 : 1));
  }
  function say(text, ms) {
    clearTimeout(clearing);
    line.textContent = text;
    line.hidden = !text;
    if (ms) clearing = setTimeout(say, ms, "");
  }
  const sayWaiting = (why = "") => say(`${line.dataset.words.replace("{n}", waiting().length)} ${why}`);

  async function send() {
    if (isSending) return line.dataset.late && sayWaiting();
    isSending = true;
    for (let taps; (taps = waiting().slice(0, 50)).length; ) {
      const late = setTimeout(() => sayWaiting(), 700);
      const reply = await murmel.ask("/taps", { method: "POST", body: `[${taps.map(([, tap]) => tap)}]` });
      clearTimeout(late);
      line.dataset.late = reply?.status === 200 && reply.news ? "" : "yes";
      if (line.dataset.late) {
        sayWaiting(reply?.news?.said);
        await murmel.rest(1000);
        continue;
      }
      for (const [key] of taps) unstored.delete(key) || localStorage.removeItem(key);
      say(reply.news.said, 4000);
    }
    if (line.dataset.late) say((line.dataset.late = "")); // another page has sent them
    isSending = false;
  }

  addEventListener("click", (event) => {
    const button = event.target.closest(".murmel-pad-buttons button, .murmel-pad-undo");
    const ticket = document.getElementById("murmel-ticket")?.dataset.ticket;
    if (!button || !ticket) return;
    const model = button.closest(".murmel-pad").querySelector(".murmel-pad-keys").dataset.model;
    const label = button.matches(".murmel-pad-undo") ? "undo" : button.textContent.trim();
    const name = [(count = Math.max(count + 1, Date.now())), ...crypto.getRandomValues(new Uint32Array(2))].join("-");
    const tap = JSON.stringify({ name, ticket, model, label });
    try {
      localStorage.setItem(prefix + name, tap);
    } catch {
      unstored.set(prefix + name, tap);
    }
    event.preventDefault(); // tells the panel that this tap is taken
    // The pad still hears the click, but the button's own widget must not send it as well.
    button.addEventListener("click", (own) => own.stopImmediatePropagation(), { capture: true, once: true });
    send();
  }, true);
  send();
})();
