"""Probability flowing over a chain's graph, step by step."""

import heapq
from collections.abc import Iterable, Mapping
from contextlib import suppress
from typing import Any

import ipywidgets as widgets

from murmel.chance.chains.chain import Chain, Diagram, board_note, state_names, transitions
from murmel.chance.chains.examples import lap_chain, meadow_walk, weather, whose_throw
from murmel.chance.exact import Number
from murmel.draw.graphs import chance_text, is_short_fraction
from murmel.draw.tables import html_table
from murmel.draw.words import shared
from murmel.game.edition import Edition, EditionLike, as_edition
from murmel.game.switches import is_wanted
from murmel.text import (
    N_,
    MurmelError,
    _,
    brief,
    guarded_percent,
    listing,
    ngettext,
    number,
    pick,
    whole_number,
)
from murmel.widgets.panel import Panel, Text, folded, row, set_visible

Chances = Mapping[Any, Number]

MOST_STEPS = 100
MOST_ROWS = 10
#: By name: its line in the menu, and what a step means.
EXAMPLES = {
    "turns": (
        N_("Whose throw? (2 states)"),
        N_("Red and Green take turns, and a doublet earns another throw. A step is one throw."),
    ),
    "weather": (
        N_("The weather (3 states)"),
        N_("Made-up weather, where tomorrow depends only on today. A step is one day."),
    ),
    "meadow": (
        N_("The walk on the meadow"),
        N_("A marmot walks its pips, to any of its destinations at random. A step is one throw."),
    ),
    "lap": (
        N_("One lap of the track"),
        N_("A marmot runs alone, and a state counts the squares run. A step is one throw."),
    ),
}
STYLE = """<style>
.murmel-chain { display: flex; flex-wrap: wrap; gap: 4px 16px; align-items: flex-start; }
.murmel-chain svg { max-width: 100%; max-height: 410px; width: auto; height: auto; }
.murmel-chain td { white-space: nowrap; }
.murmel-chain-matrix { overflow-x: auto; font-size: 14px; }
.murmel-chain-matrix .murmel-table :is(td, th) { padding: 2px 7px; }
</style>"""


class ChainExplorer(Panel):
    """Watch a chain's probability flow. An arrow is as wide as what it carries in the next step.

    chain: a `Chain`, or one of ours: "turns" (whose throw it is), "weather", "meadow" or "lap".
        With None, a menu offers those four. More than 50 states are shown as a table alone.
    edition: for our chains: an `Edition`, the path of its file, or None for our reconstruction.
    steps: how many are taken at the start, up to 100.
    long_run: False hides the chances in the long run, until a box is ticked.

    >>> import murmel
    >>> murmel.ChainExplorer("weather", steps=2).chain.stationary()["Sun"]
    6/11
    """

    def __init__(
        self,
        chain: Chain | str | None = None,
        edition: EditionLike = None,
        steps: int = 0,
        *,
        long_run: bool = True,
    ) -> None:
        super().__init__()
        if not isinstance(chain, Chain | str | None):
            raise MurmelError(
                _(
                    "chain: {given} is not possible. Use Chain.explore(start, step), or None.",
                    given=brief(chain),
                )
            )
        self._edition = as_edition(edition)
        self._own = chain if isinstance(chain, Chain) else None
        self._menu = widgets.Dropdown(
            description=_("Chain"),
            options=[(_(title), name) for name, (title, _story) in EXAMPLES.items()],
            value=pick(chain, EXAMPLES, "chain") if isinstance(chain, str) else "turns",
        )
        self._start = widgets.Dropdown(description=_("Start at"))
        self._steps = widgets.IntSlider(
            whole_number(steps, 0, MOST_STEPS, "steps"),
            max=MOST_STEPS,
            description=_("Steps"),
            layout={"width": "330px"},
        )
        self._with_long_run = widgets.Checkbox(
            is_wanted(long_run, "long_run"), description=_("Show the long run")
        )
        self._story, self._summary, self._note = Text(), Text(), Text(small=True)
        self._picture, self._numbers, self._matrix = widgets.HTML(), widgets.HTML(), widgets.HTML()
        self._more = folded(_("All states and the transition matrix"), self._numbers, self._matrix)
        self._load()
        self._watch([self._menu], self._switch)
        self._watch([self._start], self._restart)
        self._watch([self._steps, self._with_long_run], self._show)
        self._lay_out(
            row(self._menu, self._story) if chain is None else self._story,
            row(
                self._start,
                self._button(_("Next step"), lambda: self._go(1), primary=True),
                self._button(_("Back"), lambda: self._go(-1)),
                self._button(_("Start again"), lambda: self._go(-MOST_STEPS)),
                self._steps,
                *([] if long_run else [self._with_long_run]),
            ),
            self._picture,
            self._summary,
            self._note,
            self._more,
        )

    @property
    def chain(self) -> Chain:
        """The chain on screen, from the chosen start."""
        return self._started

    def _load(self) -> None:
        name = None if self._own else self._menu.value
        self._whole = chain = self._own or shared(_example, name, self._edition)
        self._names = state_names(chain)
        self._drawn = len(self._names) <= Diagram.MOST_STATES
        self._story.show(_(EXAMPLES[name][1]) if name else "")
        self._note.show(
            _("The wider an arrow, the more probability it carries in the next step.")
            if self._drawn
            else _("This chain has too many states for a diagram.")
        )
        if not self._drawn:  # or else the picture says it
            self._note.show(f"{self._note.text} {board_note(chain)}".strip())
        matrix = self._matrix_table() if self._drawn else ""
        # A wide matrix scrolls, which the arrow keys can do only if it takes the focus.
        self._matrix.value = f'<div class="murmel-chain-matrix" tabindex="0">{matrix}</div>'
        starts = list(self._names) if self._drawn else [chain.start]
        with self._setting_controls():
            self._start.options = [(self._names[s], chain.states.index(s)) for s in starts]
            self._start.value = 0
        set_visible(self._story, bool(name))
        set_visible(self._start, self._drawn)
        set_visible(self._more, self._drawn)
        self._restart()

    def _switch(self) -> None:
        self._steps.value = 0
        self._load()

    def _restart(self) -> None:
        chain, start = self._whole, self._start.value
        self._started = chain.starting_at(chain.states[start]) if start else chain
        self._long_run: Chances | None = None
        self._mean: Any = None
        with suppress(MurmelError):  # the flow can be shown without either
            self._long_run = (
                self._started.stationary() if self._own else shared(Chain.stationary, self._started)
            )
            self._mean = self._started.length().mean()
        self._show()

    def _go(self, steps: int) -> None:
        if self._steps.value + steps > MOST_STEPS:
            self._say(_("The explorer stops at {n} steps. Press Start again.", n=MOST_STEPS))
        self._steps.value += steps  # the slider keeps to its range

    def _show(self) -> None:
        now = self._started.after(self._steps.value)
        states, caption = list(self._names), ""
        if len(states) > MOST_ROWS + 2:
            likeliest = set(heapq.nlargest(MOST_ROWS, filter(now.get, now), key=now.__getitem__))
            states, caption = [s for s in states if s in likeliest], _("The likeliest states")
        diagram = shared(_diagram, self._whole, tuple(now.items())) if self._drawn else ""
        table = self._chances_table(states, now, caption)
        self._picture.value = f'{STYLE}<div class="murmel-chain">{diagram}{table}</div>'
        if self._drawn:
            self._numbers.value = self._chances_table(self._names, now) if caption else ""
        self._summary.show(self._sentences(now))

    def _chances_table(self, states: Iterable[Any], now: Chances, caption: str = "") -> str:
        def cell(chance: Number) -> str:
            fraction = f"{chance} · " if is_short_fraction(chance) and 0 < chance < 1 else ""
            return fraction + guarded_percent(chance, 1)

        columns = {_("Now"): now}
        if self._long_run and self._with_long_run.value:
            columns[_("In the long run")] = self._long_run
        rows = ([self._names[s], *(cell(c.get(s, 0)) for c in columns.values())] for s in states)
        return html_table([_("State"), *columns], rows, caption)

    def _matrix_table(self) -> str:
        names, chances = self._names, transitions(self._whole)
        rows = ([names[s], *(chance_text(chances[s].get(to, 0)) for to in names)] for s in names)
        return html_table([_("From ↓ to →"), *names.values()], rows)

    def _sentences(self, now: Chances) -> str:
        best = max(now.values())
        leaders = [name for state, name in self._names.items() if now.get(state) == best]
        said = ngettext(
            "Likeliest after {n} step: {states} ({chance}).",
            "Likeliest after {n} steps: {states} ({chance}).",
            self._steps.value,
            states=listing(leaders, "or") if len(leaders) < 5 else ", ".join(leaders[:4]) + "…",
            chance=guarded_percent(best, 1),
        )
        if self._mean is None:
            return said
        ended = sum(now[state] for state in self._started.endings())
        return f"{said} " + _(
            "Chance that it has ended: {chance}. Mean number of steps to the end: {mean}.",
            chance=guarded_percent(ended, 1),
            mean=number(self._mean, 2),
        )


def _example(name: str, edition: Edition) -> Chain:
    if name == "weather":
        return weather(_("Sun"), _("Cloud"), _("Rain"))
    return {"turns": whose_throw, "meadow": meadow_walk, "lap": lap_chain}[name](edition)


def _diagram(chain: Chain, chances: Iterable[tuple[Any, Number]]) -> str:
    return Diagram(chain, dict(chances)).svg()
