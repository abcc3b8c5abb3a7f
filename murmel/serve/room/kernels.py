"""Voilà's part: it starts a kernel, runs one cell of ours in it, and renders the result."""

import asyncio
import contextlib
import logging
import os
import sys
from pathlib import Path
from typing import Any

import nbformat
from jupyter_client.kernelspec import KernelSpec, KernelSpecManager
from jupyter_server.auth import IdentityProvider, User
from traitlets.config import Config
from voila.app import Voila
from voila.configuration import VoilaConfiguration
from voila.notebook_renderer import NotebookRenderer
from voila.utils import get_page_config

from murmel.chance.limits import CAP
from murmel.serve.room.pages import WEB
from murmel.serve.room.seats import Seat
from murmel.text import language

# What widgets need. Above all, there is no execute_request.
MESSAGES = ["comm_open", "comm_close", "comm_msg", "comm_info_request", "kernel_info_request"]
EXTENSIONS = [
    "@jupyter-widgets/jupyterlab-manager",
    "@voila-dashboards/widgets-manager8",
]
PATIENCE = 180  # seconds for a page's cell
_THREADS = ("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS", "NUMBA_NUM_THREADS")


class _OurKernel(KernelSpecManager):
    def get_kernel_spec(self, kernel_name: str) -> KernelSpec:
        start = [sys.executable, "-m", "murmel.serve.room.launch", "-f", "{connection_file}"]
        return KernelSpec(argv=start, language="python", display_name="Python")


class _Admitted(IdentityProvider):
    """Whoever reaches one of Jupyter's handlers has passed our door."""

    def get_user(self, handler: Any) -> User:
        return User("pupil")


class _Renderer(NotebookRenderer):
    """Renders a notebook that is in no file, so that no request can name another."""

    cell = ""

    async def load_notebook(self, path: str) -> nbformat.NotebookNode:
        spec = {"name": "python3", "display_name": "Python", "language": "python"}
        cells = [nbformat.v4.new_code_cell(self.cell)]
        return nbformat.v4.new_notebook(cells=cells, metadata={"kernelspec": spec})


class Kernels:
    def __init__(self, class_folder: Path, scratch: str, most_games: int) -> None:
        self._class_folder = str(class_folder.absolute())
        self._environment = os.environ | dict.fromkeys(_THREADS, "1")
        self._environment |= {CAP: str(most_games), "MURMEL_LANG": language()}
        self._environment |= {"IPYTHONDIR": scratch}  # not the teacher's own start-up files
        # Thirty kernels that start at once would all be late; in turn, most are early.
        # Heavy pages queue apart, so that they hold up no light one.
        self._turns = [asyncio.Semaphore(max(2, os.cpu_count() or 1)) for _queue in range(2)]
        self._ending: set[asyncio.Task[None]] = set()

        # Voilà's `initialize` is left out: it would read settings from the teacher's folders.
        config = Config()
        config.VoilaConfiguration.kernel_spec_manager_class = _OurKernel
        config.VoilaConfiguration.extension_allowlist = EXTENSIONS
        config.VoilaExecutor.timeout = config.VoilaExecutor.startup_timeout = PATIENCE
        config.KernelManager.autorestart = False
        config.ZMQChannelsWebsocketConnection.limit_rate = False  # it would drop updates
        self.voila = voila = Voila(
            config=config,
            root_dir=scratch,
            identity_provider_class=_Admitted,
            log_level=logging.ERROR,
        )
        voila.voila_configuration = VoilaConfiguration(parent=voila)
        voila.connection_dir = scratch
        voila.setup_template_dirs()
        self.settings = voila.init_settings()
        self._manager = voila.kernel_manager
        self._manager.allowed_message_types = MESSAGES
        self._page_config = get_page_config(
            "/", self.settings, voila.log, voila.voila_configuration
        ) | {"fullMathjaxUrl": ""}  # so that MathJax is not fetched from elsewhere

    def turn(self, seat: Seat) -> contextlib.AbstractAsyncContextManager[Any]:
        return contextlib.nullcontext() if seat.is_teachers else self._turns[seat.is_heavy]

    async def render(self, seat: Seat, view: str, arguments: dict[str, object]) -> str:
        """Start the seat's kernel, and give the HTML that shows the view."""
        voila = self.voila
        renderer = _Renderer(
            voila_configuration=voila.voila_configuration,
            traitlet_config=voila.config,
            notebook_path="page.ipynb",
            template_paths=[str(WEB), *voila.template_paths],
            base_url="/",
            page_config=self._page_config,
        )
        renderer.cell = (
            "from murmel.serve.room.showing import show\n"
            f"show({view!r}, {self._class_folder!r}, **{arguments!r})"
        )
        await renderer.initialize()
        await self._manager.start_kernel(kernel_id=seat.kernel, path="", env=self._environment)
        kernel = self._manager.get_kernel(seat.kernel)
        try:
            return await renderer.generate_content_str(seat.kernel, kernel)
        finally:
            if client := getattr(getattr(renderer, "executor", None), "kc", None):
                client.stop_channels()

    async def is_alive(self, kernel: str) -> bool:
        return kernel in self._manager and await self._manager.get_kernel(kernel).is_alive()

    def end(self, kernel: str) -> None:
        """At once: all that a kernel was asked to keep is in the class's file already."""
        if kernel in self._manager:
            task = asyncio.ensure_future(self._manager.shutdown_kernel(kernel, now=True))
            self._ending.add(task)
            task.add_done_callback(self._ending.discard)

    async def end_all(self) -> None:
        await asyncio.gather(*self._ending, return_exceptions=True)
        await self._manager.shutdown_all(now=True)
