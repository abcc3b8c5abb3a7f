"""An edition: the board, the apples and the sticks of one copy of the game, and its TOML file."""

import json
import os
import re
import tomllib
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, fields
from fractions import Fraction
from functools import cached_property
from typing import Any, Never

import networkx as nx
import tomli_w

from murmel.files import PathLike, as_path, check_ending, decode, read_bytes, write_bytes
from murmel.game.board import Board, Graph, board_of
from murmel.game.listing import Listing
from murmel.game.meadow import (
    FLOWERS,
    RING,
    Meadow,
    Paths,
    checked_flowers,
    checked_meadow,
    graph_of,
    paths_of,
    read_only,
)
from murmel.game.names import MOST_APPLES, Colour
from murmel.game.sticks import MOST_FACES, Face, Stick, Throw, throw_table
from murmel.game.switches import SWITCHES
from murmel.text import MurmelError, _, brief, listing, pick, whole_number

LONGEST_LAP = 400
LONGEST_NAME = 200

FORMAT = 1
MOST_BYTES = 100_000
MOST_DOTS = 300  # in a line: tomllib's time grows with the square of a dotted key's length
MOST_DIGITS = 30  # above and below a weight's fraction bar, so that exact sums stay quick
STICKS = ("stick_a", "stick_b")

# Our reconstruction: no source that we found gives the lap or the faces.
_STICK_A = (
    Face(0, ["lightning", "fiff"]),
    Face(1, ["apple", "claw"]),
    Face(2, ["lightning", "fiff"]),
    Face(3, ["apple", "claw"]),
)
_STICK_B = (
    Face(0, ["lightning", "apple"]),
    Face(1, ["fiff", "claw"]),
    Face(2, ["wand"]),
    Face(3, ["lightning", "claw"]),
)


@dataclass(frozen=True, init=False, repr=False)
class Edition:
    """The parts that differ between copies of the game. The defaults are our reconstruction.

    name: up to 200 characters.
    lap: the track's squares: a multiple of 4, longer than the largest throw, and at most 400.
    flowers: a colour for each meadow square, with every colour among them. Without it, a square
        has the `flower` of its node; on a meadow of 8 squares, ours fill the gaps.
    stick_a, stick_b: 2 to 20 of `Face` each. Some throw must have pips.
    meadow: a connected networkx Graph on 8 to 12 squares, numbered from 0, each with at least two
        paths; or a list of its paths, as pairs. Every path is one step, whatever its weight.
        `Edition().meadow.copy()` is the usual ring, yours to change.
    apples: how many of each colour there are, and must be stored: 1 to 4.
    others: are refused. A reading of the rules, such as `swap`, goes to `new_game`.

    Legal sticks can still make a game endless: without a wand, the magic apple cannot start.

    >>> import murmel
    >>> coin = [murmel.Face(1, ["lightning", "claw"], weight=2), murmel.Face(2, ["wand"])]
    >>> ours = murmel.Edition("Our bent coin", lap=32, stick_b=coin)
    >>> murmel.event("wand", edition=ours).chance()
    1/3
    >>> meadow = murmel.Edition().meadow.copy()
    >>> meadow.add_edge(0, 4)
    >>> murmel.Edition(meadow=meadow, apples=3)
    Edition('', lap 24, sticks [0, 1, 2, 3] and [0, 1, 2, 3], 8 squares, 9 paths, apples 3)
    """

    name: str
    lap: int
    flowers: tuple[Colour, ...]
    stick_a: Stick
    stick_b: Stick
    apples: int
    paths: Paths = field(init=False)

    def _meadow(self) -> nx.Graph:
        """The meadow as a networkx Graph, with each square's `flower`. To change it, `copy` it."""
        meadow = Meadow(graph_of(self.paths), name=self.name or _("The meadow"))
        nx.set_node_attributes(meadow, dict(enumerate(map(str, self.flowers))), "flower")
        return read_only(meadow)

    # A graph can be changed and has no hash, so only its paths are kept and compared.
    meadow: nx.Graph = field(default=property(_meadow), compare=False)

    def __init__(
        self,
        name: str = "",
        lap: int = 24,
        flowers: Sequence[str] = FLOWERS,
        stick_a: Sequence[Face] = _STICK_A,
        stick_b: Sequence[Face] = _STICK_B,
        meadow: nx.Graph | Sequence[Sequence[int]] | None = None,
        apples: int = MOST_APPLES,
        **others: Never,
    ) -> None:
        if others:
            raise _misplaced(next(iter(others)))
        if not isinstance(name, str) or len(name) > LONGEST_NAME:
            raise MurmelError(_("name: use a text of at most {n} characters.", n=LONGEST_NAME))
        object.__setattr__(self, "name", name)
        graph = checked_meadow(RING if meadow is None else meadow)
        object.__setattr__(self, "paths", paths_of(graph))
        object.__setattr__(self, "flowers", checked_flowers(flowers, graph))
        object.__setattr__(self, "apples", whole_number(apples, 1, MOST_APPLES, "apples"))
        object.__setattr__(self, "stick_a", _stick(stick_a, "stick_a"))
        object.__setattr__(self, "stick_b", _stick(stick_b, "stick_b"))
        object.__setattr__(self, "lap", whole_number(lap, 4, LONGEST_LAP, "lap"))
        if not any(throw.pips and throw.chance for throw in self.throws):
            raise MurmelError(
                _("stick_a, stick_b: no throw has pips, so nobody could move. Give a face a pip.")
            )
        if self.lap % 4 or self.lap <= self.most_pips:
            raise MurmelError(
                _(
                    "lap: {lap} is not possible. Use a multiple of 4 that is longer than the "
                    "largest throw, {pips}.",
                    lap=lap,
                    pips=self.most_pips,
                )
            )

    @cached_property
    def table(self) -> tuple[tuple[Throw, ...], ...]:
        """Every throw by its face numbers: `table[a][b]`."""
        return Listing(map(Listing, throw_table(self.stick_a, self.stick_b)))

    @cached_property
    def throws(self) -> tuple[Throw, ...]:
        """Every throw, each with its chance."""
        return Listing(throw for row in self.table for throw in row)

    @cached_property
    def most_pips(self) -> int:
        """The pips of the largest throw."""
        return max(throw.pips for throw in self.throws)

    @cached_property
    def board(self) -> Board:
        """What the rules look up in the graph: walks, exits and routes."""
        return board_of(self.paths, self.flowers, self.lap)

    @property
    def graph(self) -> nx.DiGraph:
        """The board as a networkx DiGraph: a copy, yours to change.

        Nodes are ("meadow", n), ("burrow", colour) and ("track", n), with `flower`, `owner` and
        `pos`. Edges are single steps, with a `direction`.
        """
        return Graph(self.board.graph)

    def __hash__(self) -> int:
        # That of its name, so that pandas finds a sweep's edition by its name too.
        parts = (self.lap, self.flowers, self.stick_a, self.stick_b, self.apples, self.paths)
        return hash(self.name or parts)

    def __repr__(self) -> str:
        pips = [[face.pips for face in stick] for stick in (self.stick_a, self.stick_b)]
        parts = [repr(self.name), f"lap {self.lap}", f"sticks {pips[0]} and {pips[1]}"]
        if self.paths != RING:
            parts += [f"{len(self.flowers)} squares", f"{len(self.paths)} paths"]
        if self.apples != MOST_APPLES:
            parts.append(f"apples {self.apples}")
        return f"Edition({', '.join(parts)})"


EditionLike = Edition | str | os.PathLike[str] | None


def as_edition(given: EditionLike) -> Edition:
    """What every `edition=` argument accepts: an Edition, a path, or None for the default."""
    if given is None:
        return DEFAULT_EDITION
    if isinstance(given, Edition):
        return given
    if isinstance(given, str | os.PathLike):
        return load_edition(given)
    if isinstance(given, nx.Graph):
        raise part_of_an_edition("meadow")
    raise MurmelError(
        _(
            "edition: {given} is not possible. Use an Edition, the path of its file, or None.",
            given=brief(given),
        )
    )


def part_of_an_edition(name: str) -> MurmelError:
    call = f"edition=murmel.Edition({name}=…)"
    return MurmelError(
        _("{name}: this is a part of the edition. Write {call}.", name=name, call=call)
    )


def _misplaced(name: str) -> MurmelError:
    """For an argument that `Edition` does not have."""
    if name == "paths":  # as its file and its attribute call them
        call = "murmel.Edition(meadow=[[0, 1], [1, 2], …])"
        return MurmelError(_("paths: they are the meadow. Write {call}.", call=call))
    if name in (*SWITCHES, "variant", "marmots", "position"):
        call = f"murmel.new_game(edition=edition, {name}=…)"
        return MurmelError(
            _(
                "{name}: this belongs to the game, not to the edition. Write {call}.",
                name=name,
                call=call,
            )
        )
    own = listing((repr(part.name) for part in fields(Edition) if part.init), "or")
    return MurmelError(
        _(
            "{place}: {given} is unknown. Use {allowed}.",
            place="Edition",
            given=brief(name),
            allowed=own,
        )
    )


def _stick(given: Sequence[Face], key: str) -> Stick:
    if not (
        isinstance(given, list | tuple)
        and 2 <= len(given) <= MOST_FACES
        and all(isinstance(face, Face) for face in given)
    ):
        raise MurmelError(_("{key}: give a list of 2 to {n} faces.", key=key, n=MOST_FACES))
    if not any(face.weight for face in given):
        raise MurmelError(_("{key}: every weight is 0. Give a face a weight above 0.", key=key))
    return Listing(given)


DEFAULT_EDITION = Edition()


# An edition as a file, and as the plain dict that a saved game holds


def load_edition(path: PathLike) -> Edition:
    """Read an `Edition` from its TOML file. An error names the key and the face, or the line.

    path: a file of up to 100 kB, in UTF-8, UTF-16 with a byte-order mark, or Windows-1252.

    The keys are `format = 1` and the arguments of `Edition` and `Face`, in any letter case; the
    meadow is `paths = [[0, 1], [1, 2], ...]`. Both sticks and each face's pips must be given.
    A weight may be a fraction in quotes, with at most 30 digits above and below the bar.

    >>> import murmel
    >>> with open("coins.toml", "w", encoding="utf-8") as file:
    ...     print("format = 1", file=file)
    ...     print("stick_a = [{ pips = 0 }, { pips = 1, weight = '1/3' }]", file=file)
    ...     print("stick_b = [{ pips = 1 }, { pips = 2, symbols = ['wand'] }]", file=file)
    >>> murmel.load_edition("coins.toml")
    Edition('', lap 24, sticks [0, 1] and [1, 2])
    """
    return parse_edition(read_bytes(path, 10 * MOST_BYTES), as_path(path).name)


def save_edition(edition: Edition, path: PathLike) -> None:
    """Write `edition` to `path` as TOML, whole or not at all, in place of any file of that name.

    >>> import murmel
    >>> murmel.save_edition(murmel.Edition(lap=32), "long.toml")
    >>> murmel.load_edition("long.toml").lap
    32
    """
    if not isinstance(edition, Edition):
        raise MurmelError(_("Give the edition first, then the file: save_edition(edition, path)."))
    check_ending(path, ".toml", "murmel.new_game(edition=edition)")
    write_bytes(path, edition_toml(edition).encode("utf-8", errors="replace"))


def parse_edition(content: bytes, name: str) -> Edition:
    """The edition in a file's content. Errors start with the file's name."""
    try:
        return edition_from_dict(_toml(content))
    except MurmelError as error:
        raise MurmelError(_("{place}: {problem}", place=name, problem=error)) from None


def edition_from_dict(given: object) -> Edition:
    keys = ("format", "name", "lap", "flowers", "paths", "apples", *STICKS)
    if isinstance(given, Mapping):  # first, because a newer format may have keys unknown to us
        _check_format(given.get("format", FORMAT))
    parts = _table(given, keys, ("format", *STICKS), "format = 1")
    _check_format(parts.pop("format"))
    for key in STICKS:
        parts[key] = _read_stick(parts[key], key)
    if "paths" in parts:
        parts["meadow"] = checked_meadow(parts.pop("paths"), "paths")
    return Edition(**parts)


def edition_to_dict(edition: Edition) -> dict[str, Any]:
    """Only what JSON and TOML both hold. A weight such as 1/3 becomes the text "1/3"."""
    parts: dict[str, Any] = {
        "format": FORMAT,
        "name": edition.name,
        "lap": edition.lap,
        "flowers": [str(flower) for flower in edition.flowers],
    }
    if edition.paths != RING:
        parts["paths"] = list(map(list, edition.paths))
    if edition.apples != MOST_APPLES:
        parts["apples"] = edition.apples
    return parts | {
        key: [
            {
                "pips": face.pips,
                "symbols": [str(symbol) for symbol in face.symbols],
                "weight": plain_weight(face.weight),
            }
            for face in getattr(edition, key)
        ]
        for key in STICKS
    }


def edition_toml(edition: Edition) -> str:
    """The text of an edition's file, with one face a line."""
    parts = edition_to_dict(edition)
    lines = [
        tomli_w.dumps({key: parts[key] for key in ("format", "name", "lap")}).rstrip("\n"),
        *(f"{k} = {json.dumps(parts[k])}" for k in ("apples", "flowers", "paths") if k in parts),
    ]
    for key in STICKS:
        lines.append(f"{key} = [")
        for face in parts[key]:
            pairs = ", ".join(f"{name} = {json.dumps(value)}" for name, value in face.items())
            lines.append(f"    {{ {pairs} }},")
        lines.append("]")
    return "\n".join(lines) + "\n"


def plain_weight(weight: Fraction) -> int | float | str:
    """A number where that is exact, else a fraction as text."""
    if _short(weight).denominator == 1 and weight < 2**53:
        return int(weight)
    return float(weight) if Fraction(str(float(weight))) == weight else str(weight)


def weight_from_text(text: str) -> Fraction:
    """A weight as people type it: 2, 0.35, 0,35 or 1/3."""
    digits = f"[0-9]{{1,{MOST_DIGITS}}}"
    typed = re.sub(r" ?/ ?", "/", text.strip())
    # 1,000 is a thousand in English and one in French.
    in_doubt = re.fullmatch("[1-9][0-9]{0,2},[0-9]{3}", typed)
    if not in_doubt and re.fullmatch(f"{digits}([.,]{digits}|/(?!0+$){digits})?", typed):
        return _short(Fraction(typed.replace(",", ".")))
    raise MurmelError(
        _(
            "weight: {given} is not possible. Use a number such as 2 or 0.35, or a fraction "
            "such as 1/3.",
            given=brief(text),
        )
    )


def _toml(content: bytes) -> dict[str, Any]:
    text = decode(content[:MOST_BYTES]).replace("\r\n", "\n").replace("\r", "\n")
    if len(content) > MOST_BYTES or any(line.count(".") > MOST_DOTS for line in text.split("\n")):
        raise MurmelError(_("This is too long for an edition. Check that it is the right file."))
    try:
        return tomllib.loads(text, parse_float=_float)
    except tomllib.TOMLDecodeError as error:
        # Text pasted from a page or a word processor has spaces that only look like spaces.
        if (plain := re.sub("[\u00a0\u202f]", " ", text)) != text:
            return _toml(plain.encode("utf-8"))
        lines = text.rstrip().split("\n")
        found = re.search(r"at line (\d+), column \d+\)$", str(error))
        line = min(int(found[1]), len(lines)) if found else len(lines)
        raise MurmelError(
            _(
                "Line {line} cannot be read as TOML: {text} ({reason}). Check the commas and "
                'brackets there; put words in straight quotes, as in "red", and write decimals '
                "with a point.",
                line=line,
                text=repr(lines[line - 1].strip()[:80]),
                reason=str(error).rpartition(" (at ")[0][:80],
            )
        ) from None
    except (ValueError, RecursionError):
        raise MurmelError(
            _("A number is too long, or there are too many brackets. Check the file.")
        ) from None


def _float(text: str) -> float | str:
    """1e-999 would turn into 0 unseen. It stays text, to be refused under its key."""
    vanishes = float(text) == 0 and re.match("[^eE]*[1-9]", text)
    return text if vanishes else float(text)


def _check_format(given: object) -> None:
    if type(given) is int and given > FORMAT:
        raise MurmelError(
            _("format: this edition is from a newer Murmel Fiff. Update the kit to open it.")
        )
    if type(given) is not int or given != FORMAT:
        raise MurmelError(_("format: write format = 1."))


def _table(
    given: object, keys: tuple[str, ...], needed: tuple[str, ...], example: str
) -> dict[str, Any]:
    """A table's values by their proper keys, whatever the letter case."""
    if not isinstance(given, Mapping):
        raise MurmelError(_("Use keys with values here, as in {example}.", example=example))
    table = {}
    for written, value in given.items():
        key = pick(written, keys, _("key"))
        if key in table:
            raise MurmelError(_("{key} is given twice. Keep one.", key=key))
        _check_size(value, key)
        table[key] = value
    for key in needed:
        if key not in table:
            if key in STICKS:
                example = f"{key} = [{{ pips = 0 }}, {{ pips = 1 }}]"
            raise MurmelError(
                _("{key} is missing. Add it, as in {example}.", key=key, example=example)
            )
    return table


def _check_size(value: object, key: str, depth: int = 0) -> None:
    """Python refuses to print a very long number, so no later message could show it."""
    if depth > 8 or (isinstance(value, int) and abs(value) >= 10**MOST_DIGITS):
        problem = _("A number is too long, or there are too many brackets. Check the file.")
        raise MurmelError(_("{place}: {problem}", place=key, problem=problem))
    if key not in STICKS and isinstance(value, list | tuple | Mapping):
        for part in value.values() if isinstance(value, Mapping) else value:
            _check_size(part, key, depth + 1)


def _read_stick(given: object, key: str) -> list[Face]:
    if not isinstance(given, list | tuple) or not 2 <= len(given) <= MOST_FACES:
        raise MurmelError(_("{key}: give a list of 2 to {n} faces.", key=key, n=MOST_FACES))
    faces = []
    for index, face in enumerate(given):
        try:
            faces.append(_face(face))
        except MurmelError as error:
            place = _("{key}, face {n} (the first is 0)", key=key, n=index)
            raise MurmelError(_("{place}: {problem}", place=place, problem=error)) from None
    return faces


def _face(given: object) -> Face:
    example = '{ pips = 2, symbols = ["claw"] }'
    parts = _table(given, ("pips", "symbols", "weight"), ("pips",), example)
    if isinstance(parts.get("weight"), str):
        parts["weight"] = weight_from_text(parts["weight"])
    if isinstance(parts.get("symbols"), Mapping):  # its keys would pass for a list
        parts["symbols"] = [parts["symbols"]]
    face = Face(**parts)
    _short(face.weight)
    return face


def _short(weight: Fraction) -> Fraction:
    if max(weight.numerator, weight.denominator) >= 10**MOST_DIGITS:
        raise MurmelError(
            _("weight: this number is too long. Use at most {n} digits.", n=MOST_DIGITS)
        )
    return weight
