"""Change the game, play it many times, and see what that does to its phases and winners."""

from typing import TYPE_CHECKING, Any

import ipywidgets as widgets

from murmel.chance.limits import check_games, default_games, most_games
from murmel.chance.simulation.phase_counts import PhaseCounts, exact_harvest
from murmel.chance.simulation.replay import replay
from murmel.chance.simulation.runs import Strategies, is_compiled
from murmel.chance.simulation.simulate import make_plan
from murmel.chance.simulation.strategies import BUILT_IN, as_strategy, fewer_for_expert, name_of
from murmel.draw.tables.runs import WHOLE, Numbers, part_name
from murmel.draw.words import edition_note, goal, note_given, word
from murmel.game.edition import DEFAULT_EDITION
from murmel.game.names import HARVEST
from murmel.game.record import THROW_LIMIT, Strategy
from murmel.game.setup import Setup
from murmel.game.state import new_game
from murmel.game.streams import as_seed
from murmel.game.switches import SWITCHES, is_wanted
from murmel.text import MurmelError, _, listing, ngettext, number, pick, whole_number
from murmel.widgets.long_job import LongJob
from murmel.widgets.panel import Panel, Text, folded, row, set_visible
from murmel.widgets.phases.views import VIEWS, PhaseViews
from murmel.widgets.setup_form import NOBODY, SetupForm

if TYPE_CHECKING:
    from murmel.widgets.stepper.stepper import Stepper

USUAL_GAMES = 100_000
SIZES = (20, 100, 300, 1_000, 3_000, 10_000, 100_000, 1_000_000)


class PhaseExplorer(Panel):
    """Change the game, play it many times, pin a run to compare, and open any game in a stepper.

    games: 100,000 by default, or fewer with the expert, without numba or under MURMEL_MOST_GAMES.
    seed: None draws a fresh one. A change of set-up keeps it, so both runs meet the same throws.
    strategies: as for `simulate`. A function of your own joins every marmot's menu.
    view: what shows first: "shares" of the phases over time, "lengths", the "flow" along the phase
        graph, or "wins".
    phase: opens on the lengths of "harvest", "trade", "race" or "roll".
    files: with False, the stepper saves by download only.
    new_game_arguments: the set-up, as for `new_game`, but no position.

    The games are those of `simulate`. Wins have 95% Wilson intervals, each by itself, and a mean
    has a 95% normal interval from 100 games on. The exact curve of `harvest_length` shows when all
    choose at random; for four marmots on a meadow of your own it is slow, and waits for a press.
    Stop waits while that is worked out, or while numba compiles.

    >>> import murmel
    >>> murmel.PhaseExplorer(100, seed=1, view="wins", strategies={"red": "greedy"})
    PhaseExplorer()
    """

    def __init__(
        self,
        games: int | None = None,
        seed: int | None = None,
        strategies: Strategies = None,
        *,
        view: str | None = None,
        phase: str | None = None,
        files: bool = True,
        **new_game_arguments: Any,
    ) -> None:
        super().__init__()
        if new_game_arguments.get("position") is not None:
            raise MurmelError(_("position: the explorer plays whole games. Use simulate instead."))
        is_usual = games is None
        games = default_games(USUAL_GAMES) if is_usual else check_games(games)
        plan = make_plan(new_game(**new_game_arguments), as_seed(seed), strategies)
        empty = PhaseCounts(plan.start.setup, plan.seed)
        part = WHOLE if phase is None else pick(phase, empty.phases, "phase")
        usual = "lengths" if phase else "shares"
        view = pick(usual if view is None else view, VIEWS, "view")

        self._seed, self._files = plan.seed, is_wanted(files, "files")
        self._run: PhaseCounts | None = None
        self._pinned: PhaseCounts | None = None
        #: the exact harvest of the last set-up that had one sought, or why there is none
        self._exact: dict[Setup, tuple[Numbers, float] | str] = {}
        self._stepper: Stepper | None = None
        players = {c: plan.players.get(c, BUILT_IN["random"]) for c in plan.start.setup.marmots}
        # The expert is too slow for these thousands of games.
        offered = dict.fromkeys([*filter(is_compiled, BUILT_IN.values()), *players.values()])
        menu = [*((_way(player), player) for player in offered), (_("does not play"), NOBODY)]
        self._form = form = SetupForm(menu, ("first", "lap", "readings"))
        form.fill(plan.start.setup, players)
        fields = [[*form.players.values()], [form.first, form.lap], [*form.switches.values()]]
        self._job, self._views = LongJob(self._wiring), PhaseViews()
        self._lacks, self._source, self._story = Text(), Text(small=True), Text()
        self._stage = widgets.VBox()

        sizes = sorted({games, *(size for size in SIZES if size <= most_games())})
        self._games = widgets.Dropdown(
            description=_("Games"), options=[(number(n), n) for n in sizes], value=games
        )
        self._view = widgets.Dropdown(
            description=_("Show"), options=[(_(VIEWS[v]), v) for v in VIEWS], value=view
        )
        self._part = widgets.Dropdown(description=_("Length of"))
        self._offer_parts(empty, part)
        self._length = widgets.IntText(description=_("Length in throws"))
        self._pin = self._button(_("Pin this run"), self._pin_run)
        self._unpin = self._button(_("Remove the pin"), self._remove_pin)
        self._close = self._button(_("Close the game"), self._close_game)
        self._seek = self._button(_("Work out the exact curve"), self._seek_exact)
        for part_of_later in (self._seek, self._unpin, self._close, self._stage):
            set_visible(part_of_later, False)
        set_visible(self._part, view == "lengths")
        self._watch([form.variant, *sum(fields, []), self._games], self._play)
        self._watch([self._view, self._part], self._draw)
        again = self._button(_("Play new games"), self._play_anew, primary=True)
        self.children = (
            row(form.variant, self._games, again, self._pin, self._unpin),
            folded(_("Marmots, strategies, lap and readings"), *(row(*line) for line in fields)),
            row(self._view, self._part, self._seek, self._job.view),
            self._lacks,
            self._views,
            self._source,
            row(
                self._button(_("Open the shortest"), lambda: self._open(0, exactly=False)),
                self._button(_("Open the longest"), lambda: self._open(THROW_LIMIT, exactly=False)),
                self._length,
                self._button(_("Open such a game"), self._open_as_typed),
            ),
            self._frame,
            row(self._close, self._story),
            self._stage,
        )
        if is_usual:  # an empty job, so that the widget is on screen while numba is tried
            self._job.start(iter(()), games, self._play_as_usual)
        else:
            self._play()

    def _play_as_usual(self) -> None:
        setup, strategies = self._form.setup(), self._form.chosen_players()
        games = fewer_for_expert(default_games(USUAL_GAMES, setup.variant), strategies.values())
        with self._setting_controls():
            self._games.value = games
        self._play()

    def _play_anew(self) -> None:
        self._seed = as_seed(None)
        self._play()

    def _play(self) -> None:
        """A change of set-up keeps the seed, so that both runs meet the same throws."""
        self._job.drop()
        setup, strategies = self._form.setup(), self._form.chosen_players()
        run, games = PhaseCounts(setup, self._seed, strategies), check_games(self._games.value)
        self._job.start(run.play(games), games, lambda: self._take(run))

    def _take(self, run: PhaseCounts) -> None:
        if not run.games:
            return
        self._offer_parts(run, self._part.value)
        self._run = run
        self._draw()

    def _offer_parts(self, run: PhaseCounts, wanted: str) -> None:
        with self._setting_controls():
            self._part.options = [(part_name(part), part) for part in run.counts]
            self._part.value = wanted if wanted in run.counts else WHOLE

    def _draw(self) -> None:
        view, run = self._view.value, self._run
        set_visible(self._part, view == "lengths")
        if run is None:
            return
        pinned = None if self._pinned is run else self._pinned
        is_due = run.has_exact_harvest and (view == "shares" or self._shown_part == HARVEST)
        exact = self._exact.get(run.setup) if is_due else None
        curve, why_not = (None, exact) if isinstance(exact, str) else (exact, "")
        self._views.show(view, self._shown_part, run, pinned, curve)
        self._lacks.show(f"{run.note} {why_not}".strip())
        self._describe(run)
        if lengths := run.lengths(self._shown_part):
            self._length.value = round(lengths.median)
        # The exact curve can take a second, so the experiment is on screen first.
        is_missing = is_due and exact is None
        set_visible(self._seek, is_missing and _is_slow(run.setup))
        if is_missing and not _is_slow(run.setup):
            self._seek_exact()

    def _seek_exact(self) -> None:
        setup = self._played().setup
        wait = _("On this meadow, that can take half a minute.") if _is_slow(setup) else ""
        self._say((_("Working out the exact curve…") + " " + wait).strip())
        try:
            self._exact = {setup: exact_harvest(setup)}
        except MurmelError as error:
            self._exact = {setup: _("There is no exact curve here. {reason}", reason=error)}
        self._say("")
        self._draw()

    def _describe(self, run: PhaseCounts) -> None:
        lines = [f"{describe_run(run)}. {edition_note(run.setup.edition)}"]
        if pinned := self._pinned:
            about = _("{name}: {value}", name=_("Pinned run"), value=describe_run(pinned))
            lines.append(f"{about}. {pinned.note}")
        self._source.show("\n".join(lines))

    @property
    def _shown_part(self) -> str:
        return self._part.value if self._view.value == "lengths" else WHOLE

    def _played(self) -> PhaseCounts:
        if self._run is None:
            raise MurmelError(_("No games have been played yet. Play some first."))
        return self._run

    def _pin_run(self) -> None:
        self._pinned = self._played()
        set_visible(self._unpin, True)
        self._draw()
        self._say(_("Pinned. Now change something, or play new games, to compare."))

    def _remove_pin(self) -> None:
        self._pinned = None
        set_visible(self._unpin, False)
        self._draw()

    def _open_as_typed(self) -> None:
        self._open(whole_number(self._length.value, 0, THROW_LIMIT, self._length.description))

    def _open(self, wanted: int, exactly: bool = True) -> None:
        """Show in the stepper the first game whose length is nearest to the one wanted."""
        from murmel.widgets.stepper.stepper import Stepper

        run, part = self._played(), self._shown_part
        if not (lengths := run.lengths(part)):
            raise MurmelError(_("No game got this far, so there is no length to show."))
        length = min(lengths.seen, key=lambda seen: abs(seen - wanted))
        game_number = int(run.first_game[part][length])
        game = replay(run.seed, game_number, run.strategies, **run.setup.arguments)
        if self._stepper is None:
            with note_given():  # under the chart
                self._stepper = Stepper(game=game, files=self._files)
            self._stage.children = (self._stepper,)
        else:
            self._stepper.show_game(game)
        story = _(
            "Game {game} of seed {seed}. {part}: length {length}.",
            game=game_number,
            seed=run.seed,
            part=part_name(part),
            length=number(length),
        )
        if exactly and length != wanted:
            story += " " + _("No game had the length {n}; this is the nearest.", n=number(wanted))
        self._story.show(story)
        set_visible(self._close, True)
        set_visible(self._stage, True)

    def _close_game(self) -> None:
        self._story.show("")
        set_visible(self._close, False)
        set_visible(self._stage, False)


def _is_slow(setup: Setup) -> bool:
    """Whether the exact harvest may keep the widget from answering for many seconds."""
    meadow = setup.edition.paths, setup.edition.flowers
    return len(setup.marmots) == 4 and meadow != (DEFAULT_EDITION.paths, DEFAULT_EDITION.flowers)


def describe_run(run: PhaseCounts) -> str:
    """All that it takes to play the same games again."""
    setup = run.setup
    players = [
        word(colour) if player is BUILT_IN["random"] else f"{word(colour)} ({_way(player)})"
        for colour in setup.marmots
        for player in [as_strategy(run.strategies.get(colour, "random"))]
    ]
    readings = [
        _(
            "{name}: {value}",
            name=_(SWITCHES[name].when_on),
            value=_("yes") if setup.is_on(name) else _("no"),
        )
        for name in setup.changed_switches
    ]
    edition = setup.edition
    board = [_("lap of {n}", n=edition.lap)]
    if edition.paths != DEFAULT_EDITION.paths:
        squares, paths = len(edition.flowers), len(edition.paths)
        board.append(_("{squares} squares and {paths} paths", squares=squares, paths=paths))
    if edition.apples != DEFAULT_EDITION.apples:
        board.append(_("store {apples}", apples=goal(edition.apples)))
    games, seed = ngettext("{n} game", "{n} games", run.games), _("seed {seed}", seed=run.seed)
    return " · ".join([games, word(setup.variant), listing(players), *board, *readings, seed])


def _way(player: Strategy) -> str:
    if player is BUILT_IN["random"]:
        return _("at random")
    return _("greedy") if player is BUILT_IN["greedy"] else name_of(player)
