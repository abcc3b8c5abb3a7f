// Forgives a small child's fingers, and reads the game aloud.

const DOUBLE_TAP = 400, SLOW_DOUBLE_TAP = 1500, LONGEST_SPEECH = 12000; // milliseconds
const NEAR = 28; // pixels

// The second tap of two must not press the button that has just come under the finger. One that
// would end a game waits longer, and until the finger has come to rest.
function dropDoubleTaps(panel) {
  let last = null;
  panel.addEventListener("click", (tap) => {
    if (!tap.detail) return; // the keyboard counts no clicks
    const button = tap.target.closest("button, a"), endsGame = button?.matches(".murmel-again, .murmel-start");
    const isSecond = button && last && (last.button || endsGame)
      && tap.timeStamp - last.tap.timeStamp < (endsGame && button !== last.button ? SLOW_DOUBLE_TAP : DOUBLE_TAP)
      && Math.hypot(tap.clientX - last.tap.clientX, tap.clientY - last.tap.clientY) < NEAR;
    if (isSecond) tap.preventDefault(), tap.stopPropagation();
    if (!isSecond) last = { tap, button };
    else if (endsGame) last.tap = tap;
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
    const rings = [...(target.closest(".murmel-play-board")?.querySelectorAll("[data-choice] > circle") ?? [])];
    const nearest = rings.filter((ring) => gap(ring) < NEAR).sort((a, b) => gap(a) - gap(b))[0];
    nearest?.dispatchEvent(new MouseEvent("click", { bubbles: true }));
  });
}

// Only with a voice of this device: any other would send the words to its maker.
function readAloud(panel, language) {
  const speech = window.speechSynthesis, SETTING = "murmel-read-aloud";
  let voice, isOn = false, said = "";
  try {
    isOn = localStorage.getItem(SETTING) === "on";
  } catch {} // a browser may forbid it

  function show() {
    const own = speech.getVoices().filter((voice) => voice.localService && voice.lang.toLowerCase().startsWith(language));
    voice = own.find((voice) => voice.default) ?? own.find((voice) => voice.lang === navigator.language) ?? own[0];
    panel.toggleAttribute("data-voice", Boolean(voice));
    panel.querySelector(".murmel-speaker")?.setAttribute("aria-pressed", isOn);
  }

  function say(words) {
    if (!isOn || !voice) return;
    speech.cancel();
    const utterance = Object.assign(new SpeechSynthesisUtterance(words), { voice, lang: voice.lang, rate: 0.9 });
    return new Promise((done) => {
      utterance.onend = utterance.onerror = done;
      setTimeout(done, LONGEST_SPEECH); // some browsers never tell
      speech.speak(utterance);
    });
  }

  const sentence = () => panel.querySelector(".murmel-play-said")?.textContent ?? "";
  speech.addEventListener?.("voiceschanged", show);
  panel.addEventListener("murmel-scene", ({ detail }) => {
    show();
    const words = sentence();
    if (words && (words !== said || detail.pace)) detail.waits.push(say(words));
    said = words;
  });
  panel.addEventListener("click", ({ target }) => {
    if (!target.closest(".murmel-speaker")) return;
    isOn = !isOn;
    try {
      localStorage.setItem(SETTING, isOn ? "on" : "off");
    } catch {}
    show();
    if (isOn) say(sentence());
    else speech.cancel();
  });
  // A tablet speaks only once it has done so at a tap.
  panel.addEventListener("click", () => speech.speaking || say(""), { once: true });
  show();
}

export function start(style) {
  const panel = style.closest(".murmel");
  if (!panel) return; // it was cleared away meanwhile
  dropDoubleTaps(panel);
  widenRings(panel);
  panel.addEventListener("murmel-scene", ({ detail }) => detail.waits.push(...detail.moving.map(({ finished }) => finished.catch(() => {}))));
  if (window.speechSynthesis) readAloud(panel, style.lang);
}
