// Takes what a user does in a panel to Python: all of it, in order, and once.
//
// Left to itself, ipywidgets holds back a field's latest change but not a press, so that "45" is
// locked in as "4", and after one lost message it never sends that field again. Here each change
// and press is a numbered letter, which is kept until Python has dealt with it. After a cut the
// kept letters are sent again, and `_once` in browser.py passes over those that it has had.

const LATE = 4000; // milliseconds; ipywidgets has the same patience
const PIECE = 1e6; // bytes of an upload in one letter; a server hangs up at 10 MiB

class Outbox {
  name = Math.random().toString(36);
  count = 0;
  cuts = 0;
  letters = [];
  fields = new Map(); // the models with a change in a letter
  notice = Object.assign(document.createElement("div"), { className: "murmel-notice" });

  constructor(manager, late) {
    this.kernel = manager.kernel;
    this.notice.textContent = late;
    this.isOpen = this.isConnected();
    let asked = null, tries = 0;
    this.kernel.connectionStatusChanged.connect(() => {
      this.isOpen = false;
      this.cuts += 1;
      for (const letter of this.letters) letter.isSent = letter.isHeard = false;
      if (this.isConnected()) [asked, tries] = [asked ?? Date.now(), 0];
      this.watch();
    });
    // After a cut ipywidgets asks for all states anew. They would cover the replies to our letters,
    // so those wait. If the states are late it does without them, and the screen would stay stale.
    manager.restored.connect(() => {
      const isStale = asked && Date.now() - asked > LATE - 100 && tries++ < 5;
      asked = isStale ? Date.now() : null;
      if (isStale) setTimeout(() => manager.restoreWidgets(null, { loadKernel: true, loadNotebook: false }));
      else this.open();
    });
  }

  isConnected() {
    return this.kernel.connectionStatus === "connected";
  }

  open() {
    this.isOpen = this.isConnected();
    this.send();
  }

  add(view, data, buffers = []) {
    const last = this.letters.at(-1);
    if (data.state) this.guard(view, Object.keys(data.state)[0]);
    if (data.state && last?.data.state && last.view === view && !last.number) {
      Object.assign(last.data.state, data.state);
    } else this.letters.push({ view, data, buffers });
    if (!last) this.watch();
    this.announce(view);
    this.send();
  }

  // A field's next change waits for its last, or a slider would queue a redraw at each step.
  // Whatever the user does next sends it off.
  send() {
    const [before, last] = this.letters.slice(-2);
    const waits = last?.data.state && before.data.state && last.view === before.view;
    for (const letter of waits ? this.letters.slice(0, -1) : [...this.letters]) {
      if (this.isOpen && !letter.isSent) this.post(letter);
    }
  }

  post(letter) {
    const { view, data, buffers } = letter, cuts = this.cuts, callbacks = view.callbacks();
    const status = ({ content }) => {
      if (cuts !== this.cuts) return;
      letter.isHeard = true;
      if (content.execution_state === "idle") this.drop(({ number }) => number <= letter.number);
    };
    letter.number ??= ++this.count;
    letter.isSent = true;
    if (!view.model.comm_live || !view.model.comm) return this.drop((other) => other === letter);
    const numbered = { ...data, letter: [this.name, letter.number] };
    view.model.comm.send(numbered, { ...callbacks, iopub: { ...callbacks.iopub, status } }, {}, buffers);
  }

  drop(isDone) {
    const done = this.letters.filter(isDone);
    this.letters = this.letters.filter((letter) => !isDone(letter));
    for (const { view, data } of done) {
      if (data.state) this.fields.get(view.model).before = Object.values(data.state)[0];
    }
    for (const view of new Set(done.map(({ view }) => view))) this.announce(view);
    this.notice.remove();
    this.watch();
    this.send();
  }

  // Until Python has a field's last change, what it says of that field is old news.
  guard({ model }, key) {
    if (this.fields.has(model)) return;
    const field = { key, before: model.previous(key), said: {} };
    this.fields.set(model, field);
    model.set_state = ({ [key]: value, ...rest }) => {
      if (value !== undefined) field.said = { [key]: value };
      Object.getPrototypeOf(model).set_state.call(model, rest);
    };
  }

  // Tells a served page which values Python may hold: the last is the one on screen.
  announce({ model, el }) {
    const field = this.fields.get(model);
    if (!field) return;
    const changes = this.letters.filter(({ view, data }) => view.model === model && data.state);
    const values = changes.map(({ data }) => data.state[field.key]);
    el.dispatchEvent(new CustomEvent("murmel-entry", { bubbles: true, detail: [field.before, ...values] }));
    if (changes.length) return;
    this.fields.delete(model);
    delete model.set_state;
    model.set_state(field.said);
  }

  watch() {
    clearTimeout(this.timer);
    this.timer = setTimeout(() => {
      if (!this.letters.length || this.kernel.isDisposed) return;
      const last = this.letters.findLast(({ view }) => !view.el.matches(".murmel-ruler")); // the user's own
      if (!this.letters[0].isHeard) last?.view.el.closest(".murmel")?.querySelector(".murmel-frame").append(this.notice);
      if (this.isConnected()) this.open(); // the states have not come
      else this.kernel.reconnect().catch(() => {}); // its own tries grow rare, and then end
      this.watch();
    }, LATE);
  }
}

// The files go in pieces. Python says what is wrong if there are none, or they are too large.
function upload(view, files, most) {
  const sizes = files.map(({ name, size }) => [name, size]);
  let start = 0;
  for (const { content, size } of sizes.reduce((sum, [, size]) => sum + size, 0) > most ? [] : files) {
    for (let n = 0; n < size; n += PIECE) view.send({ start: start + n }, [content.slice(n, n + PIECE)]);
    start += size;
  }
  view.send({ sizes });
  view.model.set_state({ value: [] });
}

// A page that was reloaded has forgotten which output a still picture's update is for.
function keepStills({ kernel, context }) {
  kernel.iopubMessage.connect((_, { content: { data, metadata } }) => {
    for (const { outputs } of metadata?.murmel_still ? context.model.cells : []) {
      for (let n = 0; n < outputs?.length; n++) {
        const old = outputs.get(n), isMeant = old.metadata.murmel_still === metadata.murmel_still;
        if (isMeant && old.data["text/html"] !== data["text/html"]) {
          outputs.set(n, { output_type: "display_data", data, metadata });
        }
      }
    }
  });
}

let outboxes;

// Every control's view ends a change with `touch`, and a press with `send`. JupyterLab, the static
// site and a served page all load ipywidgets from one place. Elsewhere it goes on as it is.
async function useOutboxes({ late, most }) {
  const load = await window._JUPYTERLAB?.["@jupyter-widgets/jupyterlab-manager"]?.get("./index");
  if (!load || outboxes) return;
  outboxes = new WeakMap();
  const views = Object.getPrototypeOf(Object.getPrototypeOf(load().output.OutputView)).prototype;
  const { touch, send } = views;

  function outboxOf({ el, model: { widget_manager: manager, comm_live } }) {
    if (!comm_live || !manager.kernel || !el.closest(".murmel")) return null;
    if (!outboxes.has(manager.kernel)) {
      outboxes.set(manager.kernel, new Outbox(manager, late));
      if (manager.context) keepStills(manager);
    }
    return outboxes.get(manager.kernel);
  }

  views.touch = function () {
    const outbox = outboxOf(this), state = this.model._buffered_state_diff;
    if (!outbox) return touch.call(this);
    this.model._buffered_state_diff = {};
    if (this.el.matches(".widget-upload")) upload(this, state.value ?? [], Number(most));
    else if (Object.keys(state).length) outbox.add(this, { method: "update", state, buffer_paths: [] });
  };

  views.send = function (content, buffers) {
    const outbox = outboxOf(this), focus = document.activeElement;
    if (!outbox) return send.call(this, content, buffers);
    // Some fields tell of a change only when they are left, and Safari gives a button no focus.
    if (focus?.matches(".murmel :is(.widget-text input, textarea)")) {
      focus.dispatchEvent(new Event("change", { bubbles: true }));
    }
    outbox.add(this, { method: "custom", content }, buffers);
  };
}
