"""The fixed list of pages that a served class can open."""

import math
import re
from collections.abc import Callable, Sequence
from functools import partial
from html import unescape
from typing import Any, NamedTuple

import murmel
from murmel.chance.fit.models import LABELS
from murmel.chance.limits import default_games
from murmel.course.copies import copy_cells
from murmel.course.source import Source, source_of
from murmel.course.typesetting import as_html
from murmel.course.views.lesson import page_lessons
from murmel.draw.words import shared
from murmel.game.edition import DEFAULT_EDITION, Edition
from murmel.text import _
from murmel.widgets.play.play import GameScreen

FIRST, STEPS, TALLY, TEACHER = "play", "game", "tally", "teacher"
EXACT_PAGES = ("sticks", "table")  # they show the exact chances of a throw
LONG_GAME = 200  # throws


class MenuItem(NamedTuple):
    label: str
    make: Callable[[], Any] | None = None  # the others keep a group's work
    lesson: Source | None = None

    def parts(self) -> list[str]:
        """A lesson's headings, as a page's script counts them."""
        cells = copy_cells(self.lesson) if self.lesson else []
        texts = (as_html(x.text) for x in cells if x.kind == "text" and "python" not in x.only)
        found = re.findall("<h2>(.*?)</h2>", "".join(texts), re.DOTALL)
        return [unescape(re.sub("<.*?>", "", heading)) for heading in found]

    def thrown(self) -> str | None:
        """What a lesson's own pad throws, if it names that."""
        views = "\n".join(x.text for x in self.lesson.views.values()) if self.lesson else ""
        found = re.search(r"""real-throws[^)]*model ?= ?["']([\w-]+)""", views)
        return found[1] if found and found[1] in LABELS else None


def home_views(edition: Edition) -> dict[str, MenuItem]:
    return {FIRST: MenuItem(_("Play a game"), partial(GameScreen, edition=edition))}


def pupils_views(
    own: Sequence[Source] = (), edition: Edition = DEFAULT_EDITION
) -> dict[str, MenuItem]:
    """The lessons keep the default edition."""

    def stepper(chances: str) -> Any:
        return murmel.Stepper(files=False, chances=chances, edition=edition)

    def explorer() -> Any:
        return murmel.PhaseExplorer(shared(explored_games, edition), files=False, edition=edition)

    ours = [source_of(number) for number in page_lessons()]
    return {
        FIRST: MenuItem(
            _("Play a game"), lambda: GameScreen(steps=f"/?view={STEPS}", edition=edition)
        ),
        STEPS: MenuItem(_("Step by step"), lambda: stepper("never")),
        "sticks": MenuItem(_("Stick charts"), lambda: murmel.StickCharts(edition)),
        "table": MenuItem(_("Table of throws"), lambda: murmel.ThrowTable(edition)),
        "phases": MenuItem(_("Phase explorer"), explorer),
        "chances": MenuItem(_("Chances to win"), lambda: stepper("shown")),
        TALLY: MenuItem(_("Tally pad")),
        **{f"own-{source.id}": MenuItem(source.heading, lesson=source) for source in own},
        **{f"lesson-{source.id}": MenuItem(source.heading, lesson=source) for source in ours},
    }


def explored_games(edition: Edition) -> int | None:
    """A whole class opens the explorer at once, so longer games are fewer. None is as usual."""
    from murmel.widgets.phases.explorer import USUAL_GAMES

    throws = murmel.simulate(10, seed=0, edition=edition, progress=False)["throws"].mean()
    if throws <= LONG_GAME:
        return None
    games = default_games(USUAL_GAMES) * LONG_GAME / throws
    return 10 ** max(1, math.floor(math.log10(games)))
