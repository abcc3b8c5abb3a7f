// Gives a lesson's code cells the code of whoever works here now, and tells Python what they write.
// The other half is murmel/course/views/code.py.

const STAMP = "murmel_kept";

const text = (cell) => cell.model.sharedModel.getSource();

// `runOurs` runs a cell only if it holds the kit's own code, and `run` whatever it holds.
export function keepCode(panel, runOurs, run) {
  const cells = () => panel.content.widgets.filter((cell) => cell.model.type === "code");
  const note = () => panel.node.querySelector("[data-murmel-code]");
  let work = { starters: {} }, read = "", written = {}, isSetting = false;

  function stamp(cell) {
    if (text(cell) === work.starters[cell.model.id]) cell.model.deleteMetadata(STAMP);
    else cell.model.setMetadata(STAMP, [work.stamp, text(cell)]);
  }

  function putBack(cell) {
    const { id, sharedModel } = cell.model;
    const starter = work.starters[id], wanted = work.kept[id] ?? starter;
    const [stamped, stampedText] = cell.model.getMetadata(STAMP) ?? [];
    if (text(cell) === wanted) return;
    if (text(cell) !== starter && !(work.stamps.includes(stamped) && stampedText === text(cell))) {
      // Nobody's work holds this code, so it must stay in the notebook.
      if (wanted === starter) return;
      const below = panel.content.widgets.indexOf(cell) + 1;
      panel.model.sharedModel.insertCell(below, { cell_type: "code", source: text(cell) });
    }
    // The lesson's own code draws the pupil's results. Theirs waits for a press.
    sharedModel.setSource(starter);
    runOurs(cell);
    sharedModel.setSource(wanted);
    sharedModel.clearUndoHistory();
    stamp(cell);
  }

  function turn() {
    [written, isSetting] = [{}, true];
    for (const cell of cells()) {
      const isLessons = Object.hasOwn(work.starters, cell.model.id);
      const isPrinted = cell.model.outputs.toJSON().every((output) => !output.data?.["application/vnd.jupyter.widget-view+json"]);
      if ((isLessons || work.isAfresh) && isPrinted && cell.model.executionState !== "running") cell.model.clearExecution();
      if (isLessons) putBack(cell);
    }
    isSetting = false;
  }

  new MutationObserver(() => {
    const told = note()?.dataset.murmelCode;
    if (!told || told === read) return;
    const last = work.turn;
    work = JSON.parse((read = told));
    if (work.turn !== last) turn();
  }).observe(panel.node, { childList: true, subtree: true });

  function tell(cell) {
    const mailbox = note()?.closest(".widget-box").querySelector("input");
    if (isSetting || !mailbox || !Object.hasOwn(work.starters, cell.model.id)) return;
    stamp(cell);
    written[cell.model.id] = text(cell);
    mailbox.value = JSON.stringify(written);
    mailbox.dispatchEvent(new Event("change", { bubbles: true }));
  }
  for (const cell of cells()) {
    cell.model.sharedModel.changed.connect((_, { sourceChange, executionCountChange }) => {
      if (sourceChange || executionCountChange?.newValue) tell(cell);
    });
  }

  panel.node.addEventListener("click", ({ target }) => {
    if (!target.closest(".murmel-run-code")) return;
    const last = cells().findIndex((cell) => cell.node.contains(target));
    for (const cell of cells().slice(0, last + 1)) {
      if (Object.hasOwn(work.kept, cell.model.id)) run(cell); // a later cell may need an earlier one
    }
  });
}
