// JupyterLab loads an extension through `init` and `get`. A bundler would write these two for us,
// but then installing the kit would need Node.
{
  const here = document.currentScript.src;
  let shared;

  // One of JupyterLab's own packages, such as "@jupyterlab/cells".
  const borrow = async (name) => (await Object.values(shared[name])[0].get())();

  (window._JUPYTERLAB ??= {}).murmel = {
    init(packages) {
      shared = packages;
    },
    async get() {
      const style = { rel: "stylesheet", href: new URL("ready.css", here) };
      document.head.append(Object.assign(document.createElement("link"), style));
      const { plugin } = await import(new URL("ready.js", here));
      const names = ["@jupyterlab/cells", "@jupyterlab/coreutils", "@lumino/widgets"];
      const packages = await Promise.all(names.map(borrow));
      return () => plugin(Object.assign({}, ...packages));
    },
  };
}
