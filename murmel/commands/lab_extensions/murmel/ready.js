// Opens a lesson ready to use. Which notebook is a lesson, and which cells are the kit's, goes by
// their text alone: ids, tags and metadata are whatever the notebook's last owner made them.

import { keepCode } from "./code.js";

// `murmel lab` makes "python3" its own Python. The static site names its kernel.
const { defaultKernelName: KERNEL = "python3" } = JSON.parse(
  document.getElementById("jupyter-config-data").textContent,
);
const WIDGET = "application/vnd.jupyter.widget-view+json";
// The tag keeps an error from stopping the cells after it. Python reads the other mark.
const BY_ITSELF = { tags: ["raises-exception"], murmel_by_itself: true };

const text = (cell) => cell.sharedModel.getSource();

export function plugin({ CodeCell, PageConfig, Widget }) {
  const { lessons = [], showCode, starting } = JSON.parse(PageConfig.getOption("murmel") || "{}");
  const opened = new WeakMap(); // two views of one notebook share a context

  function activate(app) {
    const fold = () => {
      app.shell.collapseLeft();
      app.shell.collapseRight();
    };
    async function open(panel, context) {
      await context.ready;
      if (!opened.has(context)) {
        const lesson = lessonIn(context.model, lessons);
        opened.set(context, lesson);
        if (lesson) runByItself(context, lesson, CodeCell);
        askToSaveOnlyWork(context, lesson);
      }
      const lesson = opened.get(context);
      if (!lesson) return;
      lesson.panels.push(panel);
      hidePlumbing(panel, lesson, starting);
      lesson.keepCodeIn(panel);
      panel.toolbar.insertItem(0, "murmel-code", codeSwitch(panel));
      fold();
    }
    app.docRegistry.addWidgetExtension("Notebook", { createNew: (...both) => void open(...both) });
    app.restored.then(fold);
    saveBeforeExport(app);
  }

  function codeSwitch(panel) {
    const box = Object.assign(document.createElement("input"), { type: "checkbox" });
    box.onchange = () => panel.toggleClass("murmel-with-code", box.checked);
    const label = Object.assign(document.createElement("label"), { className: "murmel-switch" });
    label.append(box, showCode);
    return new Widget({ node: label });
  }
  return { id: "murmel:ready", autoStart: true, activate };
}

// The lesson whose set-up cell the notebook holds, if any.
function lessonIn(notebook, lessons) {
  const isAmong = (texts) => (cell) => cell.type === "code" && texts.includes(text(cell));
  const found = lessons.find(({ setUp }) => [...notebook.cells].some(isAmong([setUp])));
  if (!found) return null;
  return {
    isSetUp: isAmong([found.setUp]),
    isPlumbing: isAmong(found.plumbing),
    isOurs: isAmong(found.code),
    isWaiting: true, // for a kernel to run in
    panels: [],
  };
}

function runByItself(context, lesson, CodeCell) {
  const { model, sessionContext: session } = context;
  let isRunning = false;

  function run(cell, isByItself) {
    const { widgets } = lesson.panels.find((panel) => !panel.isDisposed).content;
    const widget = widgets.find((widget) => widget.model === cell);
    return CodeCell.execute(widget, session, isByItself ? BY_ITSELF : {}).catch(() => {});
  }
  lesson.keepCodeIn = keepCode(model, lesson, run);

  async function runIfDue() {
    const kernel = session.session?.kernel;
    if (!lesson.isWaiting || kernel?.name !== KERNEL) return;
    if (kernel.connectionStatus !== "connected") return;
    await session.ready; // the widgets' manager waits for this too
    await kernel.info;
    const panel = lesson.panels.find((panel) => !panel.isDisposed);
    if (!lesson.isWaiting || !panel || kernel !== session.session?.kernel) return;
    const runs = [...model.cells].filter(lesson.isOurs).map((cell) => run(cell, true));
    [lesson.isWaiting, isRunning] = [false, true];
    await Promise.all(runs);
    isRunning = false;
  }

  if (model.defaultKernelName !== KERNEL) {
    model.setMetadata("kernelspec", { name: KERNEL, display_name: "Python 3", language: "python" });
  }
  dropWidgets(model);
  // This also tells of a restart that was asked for, and of a shutdown.
  session.kernelChanged.connect((_, { newValue: kernel }) => {
    dropWidgets(model);
    lesson.isWaiting = Boolean(kernel);
    runIfDue();
  });
  session.statusChanged.connect((_, status) => {
    if (status !== "autorestarting") return;
    dropWidgets(model);
    lesson.isWaiting = !isRunning; // if our own cells kill the kernel, this would never end
  });
  session.connectionStatusChanged.connect(runIfDue);
}

// A widget does not outlive its kernel: all that is left of it is "model not found".
// Its still picture goes too, or the next pupil's export would show this one's answers.
function dropWidgets(notebook) {
  for (const cell of notebook.cells) {
    const outputs = cell.outputs?.toJSON() ?? [];
    const kept = outputs.filter((output) => !output.data?.[WIDGET] && !output.metadata?.murmel_still);
    if (kept.length < outputs.length) cell.outputs.fromJSON(kept);
  }
}

// Only classes are set, for ready.css, so the file stays as any other Jupyter needs it.
function hidePlumbing(panel, lesson, starting) {
  const { model, sessionContext: session } = panel.context;
  function mark() {
    if (panel.isDisposed) return;
    const kernel = session.session?.kernel;
    const setUp = [...model.cells].find(lesson.isSetUp);
    const isRunning = setUp?.executionState === "running";
    const hasRun = setUp?.executionCount || isRunning;
    const willRun = lesson.isWaiting && (!kernel || kernel.name === KERNEL);
    for (const cell of panel.content.widgets) {
      const isAdvice = cell.model.type === "markdown" && cell.model.id === "how-to-start";
      cell.toggleClass("murmel-needless", isAdvice && Boolean(willRun || (kernel && hasRun)));
      if (isAdvice) cell.node.dataset.says = willRun || isRunning ? starting : "";
      cell.toggleClass("murmel-plumbing", lesson.isPlumbing(cell.model));
      if (cell.model.type === "code") numberLines(cell);
      cell.toggleClass("murmel-locked", cell.model.getMetadata("editable") === false);
    }
  }
  const markSoon = () => queueMicrotask(mark); // JupyterLab has yet to make a new cell's widget
  model.contentChanged.connect(markSoon);
  session.statusChanged.connect(markSoon);
  session.kernelChanged.connect(markSoon);
  mark();
}

// A mistake is explained with the number of its line.
function numberLines(cell) {
  if (cell.hasClass("murmel-numbered")) return;
  cell.addClass("murmel-numbered");
  cell.ready.then(() => cell.editor?.setOption("lineNumbers", true));
}

// JupyterLab counts a kernel's start, every run and each new still picture as changes that must be saved.
function askToSaveOnlyWork(context, lesson) {
  const { model } = context;
  function work() {
    const { kernelspec, language_info, ...metadata } = model.metadata;
    const cells = [...model.cells].map((cell) => (lesson?.isOurs(cell) ? text(cell) : cell));
    const withoutStills = (_, part) => (part?.metadata?.murmel_still ? null : part);
    return JSON.stringify([model.defaultKernelName, metadata, cells], withoutStills);
  }
  function forgive() {
    if (!model.isDisposed && model.dirty && work() === saved) model.dirty = false;
  }
  let saved = work();
  let saving;
  context.saveState.connect((_, state) => {
    if (state === "started") saving = work();
    if (state !== "completed") return;
    saved = saving;
    forgive(); // a still picture that came during the save has left the notebook marked as changed
  });
  // Not at once: the other listeners would hear "clean" before "dirty".
  model.stateChanged.connect(() => queueMicrotask(forgive));
  forgive();
}

// An export reads the file, and JupyterLab saves first only what counts as changed.
function saveBeforeExport({ commands, shell }) {
  const execute = commands.execute.bind(commands);
  commands.execute = (id, args) => {
    const context = shell.currentWidget?.context;
    const isExport = ["notebook:export-to-format", "apputils:print"].includes(id);
    if (!isExport || !context?.model.cells || !context.contentsModel?.writable) return execute(id, args);
    return context.save().then(() => {
      const done = execute(id, args);
      if (args?.format === "html") setTimeout(() => keepPictures(context.model));
      return done;
    });
  };
}

// The dialog's "Sanitize HTML output" removes the still pictures and garbles tables. It stays
// ticked for outputs that JupyterLab does not trust, such as those of somebody else's notebook.
function keepPictures({ cells }) {
  if ([...cells].some((cell) => cell.outputs?.length && !cell.trusted)) return;
  document.querySelector(".jp-Dialog input[type=checkbox]:checked")?.click();
}
