"""Sticks that fall as the class's own did, and what they do to the game."""

import math
from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from fractions import Fraction
from typing import Any

from murmel.chance.fit.models import OF_ONE_STICK, Model, are_pairs, model_of
from murmel.chance.intervals import Z_95, wilson
from murmel.chance.one_throw import distribution, event
from murmel.game.edition import Edition
from murmel.game.names import COLOURS
from murmel.game.sticks import Face, Stick
from murmel.text import MurmelError, _

LONGEST_GAME = 2_000  # throws; measured sticks may never show the wand


def measured_edition(
    counts: Mapping[Any, int], model: Model, edition: Edition, name: str = ""
) -> Edition:
    """The edition with each face weighted by how often it came up.

    Pairs weight both sticks. Single numbers weight the stick that the model names, or both alike.
    """
    in_pairs = are_pairs(counts)
    if not (model.is_of_sticks if in_pairs else model.key in OF_ONE_STICK):
        raise MurmelError(
            _(
                "Sums and dice do not tell how often each face of a stick came up. Use throws of "
                "one stick, or of both sticks."
            )
        )
    sticks = {"a": edition.stick_a, "b": edition.stick_b}
    for key, stick in sticks.items():
        if in_pairs or model.key in (key, "stick"):
            sticks[key] = _weighted(stick, model_of(key, edition).count(counts))
    return replace(edition, name=name, stick_a=sticks["a"], stick_b=sticks["b"])


def fair_edition(edition: Edition) -> Edition:
    a, b = ([Face(f.pips, f.symbols) for f in s] for s in (edition.stick_a, edition.stick_b))
    return replace(edition, stick_a=tuple(a), stick_b=tuple(b))


def _weighted(stick: Stick, counts: Mapping[int, int]) -> Stick:
    pips = [face.pips for face in stick]
    if strays := [seen for seen in counts if seen not in pips]:
        raise MurmelError(
            _("The stick has no face with {pips} pips. Correct that throw first.", pips=strays[0])
        )
    # Faces with the same pips cannot be told apart in a tally, so they share its count.
    return tuple(
        Face(face.pips, face.symbols, Fraction(counts.get(face.pips, 0), pips.count(face.pips)))
        for face in stick
    )


@dataclass(frozen=True)
class StickTrial:
    """How the game goes with one pair of sticks. Each margin is half of a 95% interval."""

    mean_pips: Fraction
    wand: Fraction
    doublet: Fraction
    lengths: list[int]
    mean_length: float
    length_margin: float
    starter_wins: float
    starter_interval: tuple[float, float]
    unfinished: str  # why games were stopped, if any were

    def differs_in_length(self, other: "StickTrial") -> bool:
        margin = math.hypot(self.length_margin, other.length_margin)
        return abs(self.mean_length - other.mean_length) > margin


def try_sticks(
    edition: Edition, variant: str, games: int, progress: Callable[[int, int], object]
) -> StickTrial:
    from murmel.chance.simulation.simulate import simulate

    table = simulate(games, variant=variant, edition=edition, limit=LONGEST_GAME, progress=progress)
    wins = int((table["winner"] == COLOURS[0]).sum())
    return StickTrial(
        mean_pips=distribution("pips", edition).mean(),
        wand=event("wand", edition=edition).chance(),
        doublet=event("doublet", edition=edition).chance(),
        lengths=table["throws"].tolist(),
        mean_length=float(table["throws"].mean()),
        length_margin=Z_95 * float(table["throws"].sem()) if games > 1 else math.inf,
        starter_wins=wins / games,
        starter_interval=wilson(wins, games),
        unfinished=table.attrs["unfinished"],
    )
