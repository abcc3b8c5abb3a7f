"""Many pages in one process. Each has its own widgets, and does one thing at a time.

The server's own thread only passes messages. A page's work runs in a thread, so that it holds up
no other page. Python shares one core among its threads, and thirty busy ones would starve a tap.
So work of one kind, such as one button's on thirty pages, queues for a few places.
Long jobs stand in a line, or thirty would share the time and all be finished last.
"""

import asyncio
import contextlib
import gc
import itertools
import sys
import threading
import traceback
from collections import deque
from collections.abc import Awaitable, Callable, Hashable
from concurrent.futures import Future
from contextvars import Context
from functools import cache, partial
from typing import Any
from weakref import WeakValueDictionary

import ipywidgets as widgets
from tornado.log import app_log

from murmel.text import MurmelError, _, fault_of, harmless
from murmel.widgets.browser import SCREEN, Screen
from murmel.widgets.panel import Panel

PLACES = 2  # so that one long job of a kind does not hold up the rest of that kind
RUSH = 4  # pages that are opening at once
MOST_WIDGETS = 10_000  # on one page; the largest lesson begins with a tenth of that
# What a person can change by using a control. Its limits, its options and the rest are ours.
INPUTS = {"value", "index", "selected_index"}
ON_DEMAND = ("layout", "style")
UNTOUCHED = (*ON_DEMAND, "_dom_classes")  # until Python sets them, a browser does without
_OPENING = {"target_name": "jupyter.widget", "metadata": {"version": widgets.__protocol_version__}}

Message = dict[str, Any]
_numbers = itertools.count()
_queues: WeakValueDictionary[Hashable, asyncio.Semaphore] = WeakValueDictionary()
_lines: WeakValueDictionary[Hashable, deque[asyncio.Event]] = WeakValueDictionary()


def _queue(kind: Hashable, places: int) -> asyncio.Semaphore:
    return _queues.setdefault(kind, asyncio.Semaphore(places))


async def in_turn(kind: Hashable, work: Callable[[], Any], places: int = PLACES) -> Any:
    """The work's result, from a thread that does not keep the server from stopping."""
    done: Future[Any] = Future()

    def run() -> None:
        if done.set_running_or_notify_cancel():
            try:
                done.set_result(Context().run(work))
            except Exception as error:
                done.set_exception(error)
            except BaseException as error:  # such as a lesson's exit(), which would end the server
                done.set_exception(RuntimeError(repr(error)))

    async with _queue(kind, places):
        threading.Thread(target=run, daemon=True).start()
        return await asyncio.wrap_future(done)


def pace(opening: int) -> None:
    """In a rush, pages open sooner without the garbage collector, and with fewer changes of thread.

    At other times a tap comes first, and it waits for a busy thread dozens of times.
    """
    if opening >= RUSH:
        gc.disable()
        sys.setswitchinterval(0.005)
    elif not opening:
        if not gc.isenabled():
            gc.collect()  # in full, or the remains of ten rushes would stop the class for seconds
            gc.enable()
        sys.setswitchinterval(0.0005)


def note_fault(place: str, error: Exception) -> None:
    """One line in the teacher's window, with enough for a report."""
    last = traceback.extract_tb(error.__traceback__)[-1]
    app_log.error("%s: %s (%s, %s)", place, harmless(fault_of(error)), last.name, last.lineno)


def unforeseen() -> str:
    """What a page says of an error that `note_fault` has reported."""
    return _("That did not work. The window in which Murmel Fiff was started says why.")


def take_over_widgets() -> None:
    """From now on, each widget of this process belongs to the page on which it is made.

    ipywidgets has no public way to that. docs/contributing.md lists what this relies on.
    """
    widgets.Widget.open = lambda widget: widget.comm or Comm(widget)


@cache
def _synced(kind: Any) -> tuple[set[str], dict[str, Any]]:
    """The traits that a browser gets, and the conversions to JSON that some of them need."""
    traits = kind.class_traits(sync=True)
    conversions = {name: trait.metadata.get("to_json") for name, trait in traits.items()}
    return set(traits), {name: to_json for name, to_json in conversions.items() if to_json}


def _send_default(made: Any) -> None:
    if made.owner.comm and made.owner.comm.kernel:
        made.owner.send_state(made.name)


class Comm:
    """A widget's line to the browser of the page on which it was made, and to no other.

    Most widgets never use their layout or style, which are widgets too and would be half of a
    page. A browser does without them, so each is made and sent only once Python asks for it.
    """

    def __init__(self, widget: widgets.Widget) -> None:
        screen = SCREEN.get()
        assert isinstance(screen, PageScreen)
        if len(screen.comms) >= MOST_WIDGETS:
            raise MurmelError(_("This page has grown too large. Open it again."))
        self.widget, self._screen, self.comm_id = widget, screen, f"widget-{next(_numbers)}"
        # Going through traitlets for the comm and the state would take a quarter of an opening.
        self._values: Message = widget._trait_values  # noqa: SLF001
        self._values["comm"] = screen.comms[self.comm_id] = self
        widget.observe(_send_default, ON_DEMAND, type="default")
        if screen.send:
            data = {"state": self.state(), "buffer_paths": []}
            screen.tell("comm_open", comm_id=self.comm_id, data=data, **_OPENING)

    @property
    def kernel(self) -> object:
        """While this is None, ipywidgets does not work out what to send."""
        return self._screen.send

    def state(self) -> Message:
        widget, (names, conversions) = self.widget, _synced(self.widget.__class__)
        state = {name: x for name, x in self._values.items() if name in names}
        if isinstance(widget, widgets.Layout):  # nearly all unset, as it is in a browser
            state = {name: x for name, x in state.items() if x is not None}
        else:
            state |= {name: getattr(widget, name) for name in names.difference(state, UNTOUCHED)}
        for name in conversions.keys() & state.keys():
            state[name] = conversions[name](state[name], widget)
        return state

    def send(self, data: Message, buffers: Any = None) -> None:
        self._screen.tell("comm_msg", comm_id=self.comm_id, data=data, buffers=buffers)

    def close(self) -> None:
        self._screen.comms.pop(self.comm_id, None)
        self._screen.tell("comm_close", comm_id=self.comm_id, data={})

    def receive(self, data: Message, buffers: list[bytes]) -> None:
        """ipywidgets would let a browser set any trait, and press a disabled button."""
        is_disabled, refused = getattr(self.widget, "disabled", False), set()
        if data["method"] == "update":
            refused = data["state"].keys() - (set() if is_disabled else INPUTS)
            data["state"] = {name: x for name, x in data["state"].items() if name not in refused}
        if data["method"] == "request_state" or not is_disabled:
            self.widget._handle_msg({"content": {"data": data}, "buffers": buffers})  # noqa: SLF001
        if refused := refused & set(self.widget.keys):
            self.widget.send_state(refused)


class PageScreen(Screen):
    """Only its own jobs touch its widgets."""

    def __init__(self, view: str) -> None:
        super().__init__()
        self.view, self.comms = view, dict[str, Comm]()
        self.cause: Message = {}  # the header of the browser's message that it is working on
        self.send: Callable[..., None] | None = None  # while a browser listens
        self.waiting = 0
        self._look: Callable[[], object] | None = None
        self._is_closed = self._will_look = False
        self._loop, self._turn = asyncio.get_running_loop(), asyncio.Lock()
        self._jobs: set[asyncio.Task[Any]] = set()
        self._tickets: set[asyncio.Event] = set()  # of its long jobs

    def tell(self, kind: str, metadata: Any = None, buffers: Any = None, **content: Any) -> None:
        if send := self.send:
            send(kind, content, self.cause, metadata or {}, buffers or [])

    async def do(self, kind: Hashable, work: Callable[[], Any], places: int = PLACES) -> Any:
        """After the page's earlier jobs. A closed page does nothing more, and gives None."""

        def on_this_screen() -> Any:
            SCREEN.set(self)
            return None if self._is_closed else work()

        async with self._turn:
            return await in_turn((self.view, kind), on_this_screen, places)

    def begin(self, kind: Hashable, work: Callable[[], object]) -> asyncio.Task[None]:
        """As `do`, for a job that nobody waits for. Its fault ends nothing but itself."""

        return self._run(self.do(kind, work))

    def _run(self, work: Awaitable[object]) -> asyncio.Task[None]:
        async def job() -> None:
            try:
                await work
            except Exception as error:
                note_fault(self.view, error)
            finally:
                self.waiting -= 1
                for ticket in self._tickets:  # a waiting job may have been stopped
                    ticket.set()

        self.waiting += 1
        self._jobs.add(task := self._loop.create_task(job()))
        task.add_done_callback(self._jobs.discard)
        return task

    def later(self, seconds: float, action: Callable[[], object]) -> bool:
        with contextlib.suppress(RuntimeError):  # the server has stopped
            self._loop.call_soon_threadsafe(
                self._loop.call_later, seconds, self.begin, "later", action
            )
        return True

    def in_line(self, kind: Hashable, turn: Callable[[int], bool]) -> bool:
        with contextlib.suppress(RuntimeError):  # the server has stopped
            self._loop.call_soon_threadsafe(lambda: self._run(self._stand_in_line(kind, turn)))
        return True

    async def _stand_in_line(self, kind: Hashable, turn: Callable[[int], bool]) -> None:
        """Only the first in a line works. The others are woken to show their new place."""
        line, ticket = _lines.setdefault((self.view, kind), deque()), asyncio.Event()
        line.append(ticket)
        self._tickets.add(ticket)
        try:
            while True:
                async with _queue((self.view, "open"), 1):  # let those pass who see nothing yet
                    ticket.clear()
                ahead = line.index(ticket)
                if not await self.do("wait" if ahead else "long job", partial(turn, ahead)):
                    break
                if ahead:
                    await ticket.wait()
        finally:
            self._tickets.remove(ticket)
            line.remove(ticket)
            for other in line:
                other.set()

    def explain(self, error: Exception) -> str:
        """The cause may name the teacher's files, so it goes to the teacher's window alone."""
        note_fault(self.view, error)
        return unforeseen()

    async def show(self, make: Callable[[], widgets.Widget]) -> str | None:
        """Build the page, and give the id of its widget."""

        def build() -> str:
            try:
                page = make()
            except MurmelError as error:
                page = Panel(error=str(error))
            self._look = getattr(page, "look", None)
            return page.model_id

        # All openings are equally long, so two at once would only take turns.
        return await self.do("open", build, places=1)

    def look(self) -> None:
        """Have the page look at what others have changed."""

        def look() -> None:
            self._will_look = False
            if self._look:
                self._look()

        if self._look and not self._will_look:
            self._will_look = True
            self.begin("look", look)

    def states(self) -> Message:
        return {
            name: {
                "model_name": (state := line.state())["_model_name"],
                "model_module": state["_model_module"],
                "model_module_version": state["_model_module_version"],
                "state": state,
            }
            for name, line in list(self.comms.items())
        }

    def close(self) -> asyncio.Task[None]:
        """What the browser has sent so far is still done."""

        def free() -> None:
            self._is_closed, self._look = True, None
            for line in self.comms.values():
                # Widgets refer to each other, so the garbage collector would have to find them,
                # while every page waits. Only what a widget reads as it is deleted stays.
                line.widget.__dict__ = {"_trait_values": {"comm": None}}
            self.comms.clear()
            self.assets.clear()

        self.send = None
        return self.begin("close", free)
