"""Voilà's browser side, which shows the widgets. None of its Python runs here."""

import gzip
import json
import mimetypes
from functools import cache
from pathlib import Path
from typing import Any

from jupyter_core.paths import ENV_JUPYTER_PATH, jupyter_path
from tornado import web

from murmel.text import MurmelError, _

EXTENSIONS = {
    "@jupyter-widgets/jupyterlab-manager": "labextensions",
    "@voila-dashboards/widgets-manager8": "voila/labextensions",
}
STATIC = ("voila/templates/base/static", "nbconvert/templates/lab/static")
_KINDS = {".js": "text/javascript", ".css": "text/css"}  # Windows' own list may say otherwise


def _folder(name: str) -> Path:
    """That of this Python's own packages, before any in the teacher's home."""
    for root in (*ENV_JUPYTER_PATH, *jupyter_path()):
        if (Path(root) / name).is_dir():
            return Path(root) / name
    raise MurmelError(_("This needs {name}, which is not installed here.", name=name))


@cache
def files() -> dict[str, Path]:
    """By address. No other file can be asked for."""
    folders = [("static", _folder(name)) for name in STATIC]
    folders += [(f"labextensions/{x}", _folder(f"{at}/{x}")) for x, at in EXTENSIONS.items()]
    return {
        f"{address}/{path.relative_to(folder).as_posix()}": path
        for address, folder in folders
        for path in folder.rglob("*")
        if path.is_file()
    }


@cache
def page_config() -> dict[str, Any]:
    extensions = []
    for name in EXTENSIONS:
        package = json.loads(files()[f"labextensions/{name}/package.json"].read_bytes())
        built = package["jupyterlab"]["_build"]
        extensions.append({"name": name, "load": built["load"], "extension": built["extension"]})
    return {
        "appUrl": "voila/",
        "baseUrl": "/",
        "disabledExtensions": ["@jupyterlab/mathjax2-extension"],
        "extensionConfig": {},
        "federated_extensions": extensions,
        "fullLabextensionsUrl": "/voila/labextensions",
        "fullMathjaxUrl": "",  # so that MathJax is not fetched from elsewhere
        "fullStaticUrl": "/voila/static",
        "jupyterLabTheme": "light",
        "progressiveRendering": False,
        "themesUrl": "/voila/api/themes",
    }


@cache
def _packed(path: Path) -> bytes:
    return gzip.compress(path.read_bytes(), 5, mtime=0)


class Script(web.RequestHandler):
    """Tablets get them packed, and keep them for a lesson, which spares the room's network."""

    def get(self, address: str) -> None:
        if not (path := files().get(address)):
            raise web.HTTPError(404)
        kind = _KINDS.get(path.suffix) or mimetypes.guess_type(path.name)[0]
        self.set_header("Content-Type", kind or "application/octet-stream")
        self.set_header("Cache-Control", "private, max-age=3600")
        if "gzip" in self.request.headers.get("Accept-Encoding", ""):
            self.set_header("Content-Encoding", "gzip")
            self.write(_packed(path))
        else:
            self.write(path.read_bytes())

    def log_exception(self, *details: Any) -> None:
        pass
