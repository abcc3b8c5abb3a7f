// Gives a lesson's code cells the code of whoever works here now, and tells Python what they write.
// The other half is murmel/course/views/code.py.

const STAMP = "murmel_kept";

const text = (cell) => cell.sharedModel.getSource();

// `run` runs a cell, with or without the mark that it ran by itself. Each view of the notebook
// must be given to the function that this returns.
export function keepCode(notebook, lesson, run) {
  let work = { starters: {} }, read = "", written = {}, isSetting = false;
  const isLessons = (cell) => cell.type === "code" && Object.hasOwn(work.starters, cell.id);
  const note = () => lesson.panels.find((x) => !x.isDisposed)?.node.querySelector("[data-murmel-code]");
  const mailbox = () => note()?.closest(".widget-box")?.querySelector("input");

  function stamp(cell) {
    if (text(cell) === work.starters[cell.id]) cell.deleteMetadata(STAMP);
    else cell.setMetadata(STAMP, [work.stamp, text(cell)]);
  }

  function tell(cell) {
    if (isSetting || !mailbox() || !isLessons(cell)) return;
    stamp(cell);
    work.kept[cell.id] = written[cell.id] = text(cell);
    mailbox().value = JSON.stringify(written);
    mailbox().dispatchEvent(new Event("change", { bubbles: true }));
  }

  // The lesson's own code draws the pupil's results. Theirs waits for a press.
  function show(cell, code) {
    isSetting = true;
    cell.sharedModel.setSource(work.starters[cell.id]);
    if (lesson.isOurs(cell)) run(cell, true);
    cell.sharedModel.setSource(code);
    cell.sharedModel.clearUndoHistory();
    stamp(cell);
    isSetting = false;
  }

  function putBack(cell) {
    const now = text(cell), starter = work.starters[cell.id], wanted = work.kept[cell.id] ?? starter;
    const [stamped, stampedText] = cell.getMetadata(STAMP) ?? [];
    if (now === starter && now === wanted) return;
    if ([starter, wanted].includes(now) || (work.stamps.includes(stamped) && stampedText === now)) {
      return show(cell, wanted);
    }
    // No work holds this code, so it must not go. It is theirs who come back to this notebook.
    if (wanted !== starter) {
      const below = [...notebook.cells].indexOf(cell) + 1;
      notebook.sharedModel.insertCell(below, { cell_type: "code", source: now });
      show(cell, wanted);
    } else if (work.arrival === "back") {
      tell(cell);
      show(cell, now);
    }
  }

  function follow() {
    const told = note()?.dataset.murmelCode;
    if (!told || told === read || !mailbox()) return;
    const next = JSON.parse((read = told));
    if (next.turn === work.turn) return;
    [work, written] = [next, {}];
    for (const cell of [...notebook.cells]) {
      const isLeftOver = isLessons(cell) || (cell.type === "code" && work.arrival === "new");
      if (isLeftOver && !lesson.isOurs(cell)) cell.clearExecution();
      if (isLessons(cell)) putBack(cell);
    }
  }

  for (const cell of notebook.cells) {
    cell.sharedModel.changed.connect((_, { sourceChange }) => sourceChange && tell(cell));
  }

  return (panel) => {
    new MutationObserver(follow).observe(panel.node, { childList: true, subtree: true });
    panel.node.addEventListener("click", ({ target }) => {
      if (!target.closest(".murmel-run-code")) return;
      const last = panel.content.widgets.findIndex((cell) => cell.node.contains(target));
      for (const cell of [...notebook.cells].slice(0, last + 1)) {
        if (isLessons(cell) && !lesson.isOurs(cell)) run(cell, false); // a later one may need it
      }
    });
  };
}
