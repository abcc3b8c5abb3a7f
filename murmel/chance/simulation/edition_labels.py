"""Short labels that tell the editions of a sweep apart. Like its columns, they are in English."""

from collections import Counter
from collections.abc import Sequence
from itertools import combinations

from murmel.game.edition import DEFAULT_EDITION, STICKS, Edition, edition_to_dict, plain_weight
from murmel.game.meadow import RING, ring_of

LONGEST = 44  # pandas cuts a cell at 50 letters, and a number may come in front
MOST_CHANGES = 3  # to a ring, for each to be named


class LabelledEdition(Edition):
    """Equal to the edition that it was made from, but written as its label."""

    label = ""

    def __repr__(self) -> str:
        return self.label or super().__repr__()

    def __eq__(self, other: object) -> bool:
        if isinstance(other, str):
            return other == self.label
        return isinstance(other, Edition) and edition_to_dict(self) == edition_to_dict(other)

    def __lt__(self, other: object) -> bool:
        """For `groupby`, once two sweeps are joined."""
        return str(self) < str(other)

    __hash__ = Edition.__hash__


def labelled(editions: Sequence[Edition]) -> dict[Edition, LabelledEdition]:
    """Each by its name if that is its own, or else by the parts in which the editions differ."""
    parts = {edition: _parts(edition) for edition in editions}
    compared = [*parts.values()] if len(parts) > 1 else [*parts.values(), _parts(DEFAULT_EDITION)]
    ways = Counter(key for key, _words in {part for each in compared for part in each.items()})
    names, labels = [edition.name for edition in parts], []
    for name, own in zip(names, parts.values(), strict=True):
        said = [] if name and names.count(name) == 1 else [own[k] for k in own if ways[k] > 1]
        label = " ".join(", ".join(filter(None, [name, *said])).split()) or "unnamed"
        labels.append(label if len(label) <= LONGEST else label[: LONGEST - 1] + "…")
    if len(set(labels)) < len(labels):
        labels = [f"{place}: {label}" for place, label in enumerate(labels, 1)]

    found = {edition: object.__new__(LabelledEdition) for edition in parts}
    for (edition, twin), label in zip(found.items(), labels, strict=True):
        vars(twin).update(vars(edition), label=label)
    return found


def _parts(edition: Edition) -> dict[object, str]:
    """In words. Flowers, weights and symbols are compared only where there are as many."""
    flowers = "".join(colour[0].upper() for colour in edition.flowers)
    parts: dict[object, str] = {
        **_meadow(edition),
        "apples": f"apples {edition.apples}",
        "lap": f"lap {edition.lap}",
        ("flowers", len(flowers)): f"flowers {flowers}",
    }
    for letter, key in zip("AB", STICKS, strict=True):
        stick = getattr(edition, key)
        weights = ":".join(str(plain_weight(face.weight)) for face in stick)
        parts[key] = f"pips {letter} " + " ".join(str(face.pips) for face in stick)
        parts[key, len(stick)] = f"weights {letter} {weights}"
        for n, face in enumerate(stick):
            parts[key, len(stick), n] = f"face {letter}{n} " + ("+".join(face.symbols) or "blank")
    return parts


def _meadow(edition: Edition) -> dict[object, str]:
    """As a changed ring; or else by its size, and among those of one size by their paths."""
    squares, paths = len(edition.flowers), set(edition.paths)
    ring = set(ring_of(squares))
    changes = [f"+ {a}–{b}" for a, b in sorted(paths - ring)]
    changes += [f"without {a}–{b}" for a, b in sorted(ring - paths)]
    if len(changes) <= MOST_CHANGES:
        return {
            "meadow": " ".join(["ring" if squares == len(RING) else f"ring of {squares}", *changes])
        }
    size, pairs = f"{squares} squares, {len(paths)} paths", combinations(range(squares), 2)
    return {
        "meadow": size,
        **{(size, a, b): f"with {a}–{b}" if (a, b) in paths else "" for a, b in pairs},
    }
