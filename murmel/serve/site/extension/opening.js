// What JupyterLite does as the site opens.
{
  // A notebook that the browser has saved hides the site's. So one of an earlier build goes before
  // any is opened. Answers are in files of their own, and a copy with a pupil's code is put aside.
  async function renew(contents, path, written) {
    const saved = await contents.get(path, { content: true });
    const { metadata, cells } = saved.content;
    if (!metadata.murmel?.written || metadata.murmel.written === written) return;
    if (cells.some((cell) => cell.metadata.editable !== false)) {
      const name = path.replace(/\.ipynb$/, `-earlier-${metadata.murmel.written}.ipynb`);
      await contents.save(name, { ...saved, name });
    }
    await contents.delete(path);
  }

  // A link opens its file alone. Each tab of the last visit would start a Python, and on a phone
  // the list of files would hide the lesson.
  async function openAlone({ commands, serviceManager, shell }) {
    if (!new URLSearchParams(location.search).has("path")) return;
    commands.commandExecuted.connect(function fold(_, { id, result }) {
      if (id !== "docmanager:show-in-file-browser") return;
      commands.commandExecuted.disconnect(fold);
      result.then(() => shell.collapseLeft());
    });
    await serviceManager.workspaces.remove("default");
  }

  async function renewAll({ serviceManager: { contents } }) {
    const config = JSON.parse(document.getElementById("jupyter-config-data").textContent);
    const built = await (await fetch(`${config.baseUrl}api/contents/all.json`)).json();
    const times = new Map(built.content.map((file) => [file.path, file.last_modified]));
    const { content: files } = await contents.get("", { content: true });
    const saved = files.filter((file) => file.last_modified !== times.get(file.path));
    const lessons = saved.filter(({ path }) => path in config.murmelWritten);
    await Promise.all(lessons.map(({ path }) => renew(contents, path, config.murmelWritten[path])));
  }

  // JupyterLab loads an extension through `init` and `get`, and waits for `activate`.
  (window._JUPYTERLAB ??= {})["murmel-site"] = {
    init() {},
    get: async () => () => [
      { id: "murmel:renew", autoStart: true, activate: renewAll },
      { id: "murmel:alone", autoStart: true, activate: openAlone },
    ],
  };
}
