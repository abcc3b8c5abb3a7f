"""Telling how far a run has come."""

import contextlib
import reprlib
from collections.abc import Callable, Iterator
from functools import cache
from typing import Any

from murmel.text import MurmelError, _

Report = Callable[[int, int], object]  # (games done, games in all)
Progress = bool | Report | None

PATIENCE_SECONDS = 1.5  # a shorter run shows no bar


@contextlib.contextmanager
def reporting(progress: Progress, total: int) -> Iterator[Report]:
    """The caller's own function; for True a bar that only a long run shows; for False nothing."""
    if callable(progress):
        yield progress
    elif progress is True:
        with contextlib.ExitStack() as stack:
            # Made at the first report, so that compiling does not count towards the time left.
            bar = cache(lambda: stack.enter_context(_bar(total)))
            yield lambda done, total: bar().update(done - bar().n)
    elif progress is False or progress is None:
        yield lambda done, total: None
    else:
        raise MurmelError(
            _(
                "progress: {given} is not possible. Use True, False or a function (done, total).",
                given=reprlib.repr(progress),
            )
        )


def _bar(total: int) -> Any:
    from tqdm import tqdm  # the text bar: it leaves no dead widget in a saved notebook

    class Bar(tqdm):
        monitor_interval = 0  # no helper thread, which a browser cannot start

    about = _(
        "Games: {done} of {total}. Time left: {time}", done="{n}", total=total, time="{remaining}"
    )
    shape = "{percentage:3.0f}% |{bar:25}| " + about
    return Bar(total=total, delay=PATIENCE_SECONDS, leave=False, bar_format=shape)
