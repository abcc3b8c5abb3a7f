"""The game with the class's own sticks, beside the game with fair ones."""

import ipywidgets as widgets

from murmel.chance.fit.measured import fair_edition
from murmel.chance.limits import default_games
from murmel.chance.one_throw import distribution, event
from murmel.chance.simulation.phase_counts import PhaseCounts, lengths_of
from murmel.draw.tables import html_table
from murmel.draw.tables.runs import WHOLE, differ
from murmel.draw.words import word
from murmel.game.edition import Edition, edition_toml
from murmel.game.names import VARIANTS
from murmel.game.state import new_game
from murmel.game.sticks import Stick, face_chances
from murmel.text import _, number, percent
from murmel.widgets.comparison import Comparison, DesignFigures
from murmel.widgets.panel import Text, Wiring, row, set_visible

GAMES = 5_000


class MeasuredGame(widgets.VBox):
    """Hidden until it is given an edition to `show`."""

    def __init__(self, wiring: Wiring) -> None:
        super().__init__()
        self.edition: Edition | None = None
        self._download = wiring.download
        self._variant = widgets.Dropdown(
            description=_("Game"), options=[(word(v), v) for v in VARIANTS]
        )
        self._sticks, self._notes = Text(small=True), Text(small=True)
        self._comparison = both = Comparison(wiring)
        download = wiring.button(_("Download the edition"), self._save)
        top = row(self._variant, download, self._sticks)
        self.children = [top, both.job.view, both.chart, both.table, self._notes]
        wiring.watch([self._variant], self._play_again)
        self.clear()

    def clear(self) -> None:
        self.edition = None
        self._comparison.clear()
        self._notes.show("")
        set_visible(self, False)

    def show(self, edition: Edition) -> None:
        self.clear()
        self.edition = edition
        a, b = _chances(edition.stick_a), _chances(edition.stick_b)
        self._sticks.show(_("Stick A: {a}\nStick B: {b}", a=a, b=b))
        set_visible(self, True)
        variant, editions = self._variant.value, (fair_edition(edition), edition)
        names, exact = (_("Fair sticks"), _("Our sticks")), _exact_rows(editions)
        self._comparison.table.value = html_table(["", *names], exact)  # even if games do not end
        runs = [PhaseCounts(new_game(variant, edition=sticks).setup, 0) for sticks in editions]
        games = default_games(GAMES, variant)

        def finish() -> None:
            fair, ours = (
                DesignFigures(name, run.estimates(), lengths_of(run.counts[WHOLE]))
                for name, run in zip(names, runs, strict=True)
            )
            self._comparison.show(fair, ours, _summary(fair, ours), [[*x, ""] for x in exact])
            self._notes.show(
                _(
                    "Simulated games with each pair of sticks: {games}, by four random players. "
                    "± is the 95% margin. The measured chances are themselves partly luck, above "
                    "all after few throws.",
                    games=number(games),
                )
            )

        self._comparison.play(dict.fromkeys(runs, games), finish)

    def _play_again(self) -> None:
        if self.edition:
            self.show(self.edition)

    def _save(self) -> None:
        if self.edition:
            self._download("our-sticks.toml", edition_toml(self.edition).encode("utf-8"))


def _chances(stick: Stick) -> str:
    return " / ".join(map(percent, face_chances(stick)))


def _exact_rows(editions: tuple[Edition, Edition]) -> list[list[str]]:
    def chances(name: str) -> list[str]:
        return [percent(event(name, edition=sticks).chance(), 1) for sticks in editions]

    pips = [number(distribution("pips", sticks).mean(), 2) for sticks in editions]
    return [
        [_("Mean pips of a throw"), *pips],
        [_("Chance of the wand"), *chances("wand")],
        [_("Chance of a doublet"), *chances("doublet")],
    ]


def _summary(fair: DesignFigures, ours: DesignFigures) -> str:
    summary = _(
        "A game takes {ours} throws on average with our sticks, and {fair} with fair ones.",
        ours=number(ours.lengths.mean, 1),
        fair=number(fair.lengths.mean, 1),
    )
    if not differ(fair.estimates[WHOLE], ours.estimates[WHOLE]):
        summary += " " + _("So small a gap could be luck.")
    return summary
