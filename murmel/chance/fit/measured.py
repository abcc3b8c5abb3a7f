"""Sticks that fall as the class's own did."""

from collections.abc import Mapping
from dataclasses import replace
from fractions import Fraction
from typing import Any

from murmel.chance.fit.models import OF_ONE_STICK, Model, are_pairs, model_of
from murmel.game.edition import Edition
from murmel.game.sticks import Face, Stick
from murmel.text import MurmelError, _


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
    """The edition with every face equally likely."""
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
