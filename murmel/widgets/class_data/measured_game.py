"""The game with the class's own sticks, beside the game with fair ones."""

import math

import ipywidgets as widgets

from murmel.chance.distributions import Distribution, series_of
from murmel.chance.fit.measured import StickTrial, fair_edition, try_sticks
from murmel.chance.limits import default_games
from murmel.chance.plot import series_chart
from murmel.draw.tables import html_table
from murmel.draw.words import word
from murmel.game.edition import Edition
from murmel.game.edition_file import edition_toml
from murmel.game.sticks import Stick, face_chances
from murmel.text import _, number, percent
from murmel.widgets.chart import Chart
from murmel.widgets.panel import Text, Wiring, row, set_visible

GAMES = 5_000


class MeasuredGame(widgets.VBox):
    def __init__(self, wiring: Wiring) -> None:
        super().__init__()
        self.edition: Edition | None = None
        self._download = wiring.download
        self._variant = widgets.Dropdown(
            description=_("Game"), options=[(word(v), v) for v in ("classic", "magic_apple")]
        )
        self._sticks, self._chart, self._table = Text(small=True), Chart(), widgets.HTML()
        self._notes = Text(small=True)
        download = wiring.button(_("Download the edition"), self._save)
        top = row(self._variant, download, self._sticks)
        self.children = [top, self._chart, self._table, self._notes]
        wiring.watch([self._variant], self._play_again)
        self.clear()

    def clear(self) -> None:
        self.edition = None
        set_visible(self, False)

    def show(self, edition: Edition) -> None:
        self.edition = edition
        self._sticks.show(
            _(
                "Stick A: {a}\nStick B: {b}",
                a=_chances(edition.stick_a),
                b=_chances(edition.stick_b),
            )
        )
        self._chart.clear()
        self._table.value = ""
        self._notes.show(_("Playing…"))
        set_visible(self, True)
        games = default_games(GAMES, self._variant.value)
        try:
            ours, fair = (
                try_sticks(sticks, self._variant.value, games, self._progress)
                for sticks in (edition, fair_edition(edition))
            )
        finally:
            self._notes.show("")
        lengths = [
            Distribution.of(trial.lengths).named(name)
            for name, trial in ((_("Our sticks"), ours), (_("Fair sticks"), fair))
        ]
        chart = series_chart(
            series_of(lengths), _("How long does the game take?"), _("Throws"), (9, 3.1)
        )
        self._chart.show(chart, _summary(ours, fair))
        labels = [
            _("Mean pips of a throw"),
            _("Chance of the wand"),
            _("Chance of a doublet"),
            _("Mean throws of a game"),
            _("The first player wins"),
        ]
        self._table.value = html_table(
            ["", _("Our sticks"), _("Fair sticks")],
            zip(labels, _column(ours), _column(fair), strict=True),
        )
        self._notes.show(
            _(
                "Simulated games with each pair of sticks: {games}, by four random players. "
                "Brackets hold 95% intervals. The measured chances are themselves partly luck, "
                "above all after few throws.",
                games=number(games),
            )
        )

    def _play_again(self) -> None:
        if self.edition:
            self.show(self.edition)

    def _progress(self, done: int, total: int) -> None:
        self._notes.show(_("Playing…") + " " + percent(done / total))

    def _save(self) -> None:
        if self.edition:
            self._download("our-sticks.toml", edition_toml(self.edition).encode("utf-8"))


def _chances(stick: Stick) -> str:
    return " / ".join(map(percent, face_chances(stick)))


def _column(play: StickTrial) -> list[str]:
    mean, margin = play.mean_length, play.length_margin
    length = number(mean, 1)
    if play.unfinished:
        length = f"> {length}"
    elif math.isfinite(margin):
        length += f" ({number(mean - margin, 1)} – {number(mean + margin, 1)})"
    wins = " – ".join(percent(end, 1) for end in play.starter_interval)
    return [
        number(play.mean_pips, 2),
        percent(play.wand, 1),
        percent(play.doublet, 1),
        length,
        f"{percent(play.starter_wins, 1)} ({wins})",
    ]


def _summary(ours: StickTrial, fair: StickTrial) -> str:
    if ours.unfinished or fair.unfinished:
        return ours.unfinished or fair.unfinished
    summary = _(
        "A game takes {ours} throws on average with our sticks, and {fair} with fair ones.",
        ours=number(ours.mean_length, 1),
        fair=number(fair.mean_length, 1),
    )
    if not ours.differs_in_length(fair):
        summary += " " + _("So small a gap could be luck.")
    return summary
