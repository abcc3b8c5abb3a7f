"""A review's picture: the chances through the game, and what changed one marmot's."""

from collections.abc import Mapping
from typing import Any

from matplotlib.axes import Axes

from murmel.draw import verdict
from murmel.draw.charts.drawing import Drawing, Frame, Scale, named, rounded_up
from murmel.draw.charts.figures import short
from murmel.draw.palette import FILL, INK, LIT, MARKER, PAPER, SEEN
from murmel.draw.words import word
from murmel.game.names import Colour
from murmel.text import _, listing


def review_chart(accounts: Mapping[Colour, verdict.Account], colour: Colour) -> Drawing:
    """Every side's chances, with this marmot's notable moves, and bars for its three causes."""
    mine = accounts[colour]
    setup, throws = mine.game.state.setup, mine.throws
    # The colour is always named, as two players can share a name.
    names = {c: f"{short(name, 14)} ({word(c)})" for c, name in mine.game.names.items()}
    sides = setup.rounds[colour.seat][: 2 if setup.teams else None]
    lines = {
        listing(names.get(member, word(member)) for member in setup.team(c)): accounts[c]
        for c in sides
    }
    moments = [
        (move, label, marker)
        for move, label, marker in (
            (mine.luckiest, _("Luckiest throw"), "*"),
            (mine.unluckiest, _("Unluckiest throw"), "v"),
            (mine.costliest, _("Costliest choice"), "X"),
        )
        if move
    ]
    causes = verdict.causes(mine)
    sizes, margins = verdict.points(mine)[1:-1], [100 * cause.margin for cause in causes.values()]

    def marks(axes: Axes, bars: Axes | None = None) -> None:
        for name, account in lines.items():
            c, is_mine = account.colour, account.colour is colour
            look: Any = {"lw": 3.2, "zorder": 3} if is_mine else {"lw": 1.3, "alpha": 0.75}
            signs: Any = {"marker": MARKER[c], "markevery": 0.25, "mec": INK, "mew": 0.5}
            axes.plot(throws, account.chances, color=FILL[c], label=name, **look, **signs)
        for move, label, marker in moments:
            size = 19 if marker == "*" else 12
            sign: Any = {"mfc": {"*": LIT, "v": PAPER, "X": INK}[marker], "mec": INK, "ms": size}
            axes.plot(throws[move], mine.chances[move], marker, label=label, zorder=4, **sign)
        if bars:
            bars.bar(range(len(sizes)), sizes, color=SEEN, ec=INK, lw=0.6)
            bars.axhline(0, color=INK, lw=1)
            if mine.playouts:
                bars.errorbar(range(len(sizes)), sizes, margins, fmt="none", ecolor=INK, capsize=5)
            for place, (size, margin) in enumerate(zip(sizes, margins, strict=True)):
                words, height = verdict.signed(size / 100), max(size + margin, 0) + 0.02 * reach
                bars.text(place, height, words, ha="center", va="bottom", weight="bold")

    reach = rounded_up(1.25 * max(4, *(abs(s) + m for s, m in zip(sizes, margins, strict=True))))
    return Drawing(
        marks,
        Frame(
            _("Chances to win"),
            Scale(_("Throws"), (0, 1.03 * max(throws[-1], 1)), "whole"),
            Scale(_("Chance to win"), (-0.05, 1.07), "share"),
            room=1.6,
        ),
        Frame(
            _("Luck or choices?"),
            named("", [name.replace(" ", "\n", 1) for name in causes], size=12),
            Scale(_("{who}: wins in 100", who=word(colour)), (-reach, reach)),
        ),
        keys=(*lines, *(label for _move, label, _marker in moments)),
        size=(9, 4.2),
    )
