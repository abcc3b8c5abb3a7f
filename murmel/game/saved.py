"""Saved games: JSON that holds the set-up, the start, the throws and the choices.

Opening one needs no other file and no random numbers: `seed` and `number` only serve to play on.
Format 2 adds who plays each marmot, and whether the sticks are real.
"""

import hashlib
import json
from collections.abc import Mapping
from typing import Any, NamedTuple

from murmel.files import PathLike, as_path, check_size, decode, read_bytes, write_bytes
from murmel.game.edition_file import edition_from_dict, edition_to_dict
from murmel.game.names import Colour
from murmel.game.play import Choice
from murmel.game.record import Game
from murmel.game.switches import SWITCHES
from murmel.text import MurmelError, _, listing, number, pick

PERSON = "person"
PLAYERS = (PERSON, "random", "greedy", "expert")
Players = dict[Colour, str]  # one of PLAYERS for each marmot

FORMAT = 2
MOST_BYTES = 5_000_000
MOST_MOVES = 100_000
_FIRST_KEYS: dict[str, type] = {
    "variant": str,
    "marmots": list,
    "edition": dict,
    "readings": dict,
    "names": dict,
    "seed": str,  # as text, because many JSON tools round numbers above 2**53
    "number": str,
    "start": dict,
    "moves": list,
    "check": str,
}
_KEYS = {1: _FIRST_KEYS, 2: _FIRST_KEYS | {"players": dict, "real_sticks": bool}}


class SavedGame(NamedTuple):
    game: Game
    players: Players | None  # None if the file does not say
    real_sticks: bool


def save_game(game: Game, path: PathLike) -> None:
    write_bytes(path, game_json(game))


def load_game(path: PathLike) -> Game:
    """Open a game that `game.save` or the stepper wrote.

    path: its file, of at most 5 MB and 100,000 moves. An edited, cut or newer one is refused.

    >>> import murmel
    >>> murmel.Game(seed=3).play().save("final.json")
    >>> murmel.load_game("final.json").state.winner
    'yellow'
    """
    return parse_game(read_bytes(path, MOST_BYTES), as_path(path).name)


def game_json(
    game: Game, players: Mapping[Colour, str] | None = None, real_sticks: bool = False
) -> bytes:
    setup = game.state.setup
    _check_length(len(game.moves))
    content = {
        "format": FORMAT,
        "variant": setup.variant,
        "marmots": setup.marmots,
        "edition": edition_to_dict(setup.edition),
        "readings": setup.switches,
        "names": game.names,
        "players": _players(players or {}, game),
        "real_sticks": real_sticks,
        "seed": str(game.seed),
        "number": str(game.number),
        "start": game.states[0].to_dict(),
        "moves": [{m.kind: m.value} if isinstance(m, Choice) else {"throw": m} for m in game.moves],
    }
    content["check"] = _check(content)
    lines = (f" {json.dumps(key)}: {json.dumps(value)}" for key, value in content.items())
    return ("{\n" + ",\n".join(lines) + "\n}\n").encode("ascii")


def parse_game(content: bytes, name: str) -> Game:
    return parse_saved(content, name).game


def parse_saved(content: bytes, name: str) -> SavedGame:
    check_size(len(content), MOST_BYTES, name)
    try:
        return _replay(_checked(content))
    except MurmelError as error:
        raise MurmelError(_("{name} cannot be opened. {why}", name=name, why=error)) from None


def _checked(content: bytes) -> dict[str, Any]:
    try:
        saved = json.loads(decode(content))
    except json.JSONDecodeError as error:
        raise MurmelError(
            _(
                "It is cut off or damaged at line {line}, or is no saved game. Use another copy.",
                line=error.lineno,
            )
        ) from None
    except (ValueError, RecursionError):
        saved = None
    if not isinstance(saved, dict) or type(saved.get("format")) is not int or saved["format"] < 1:
        raise MurmelError(_("It is not a saved game. Choose a file that Save has written."))
    if saved["format"] > FORMAT:
        raise MurmelError(_("A newer version of Murmel Fiff saved it. Update the kit to open it."))
    keys = _KEYS[saved["format"]]
    if wrong := [key for key, kind in keys.items() if not isinstance(saved.get(key), kind)]:
        raise MurmelError(
            _("These parts are missing or damaged: {keys}. Use another copy.", keys=listing(wrong))
        )
    _check_length(len(saved["moves"]))
    unsaid = {"players": {}, "real_sticks": False}  # by format 1
    return unsaid | {key: saved[key] for key in ("format", *keys)}


def _replay(saved: dict[str, Any]) -> SavedGame:
    readings = {pick(key, SWITCHES, "readings"): value for key, value in saved["readings"].items()}
    seed, game_number = (
        int(text) if text.isascii() and text.isdigit() and len(text) <= 20 else text
        for text in (saved["seed"], saved["number"])
    )
    game = Game(
        seed,
        number=game_number,
        names=saved["names"],
        variant=saved["variant"],
        marmots=saved["marmots"],
        edition=edition_from_dict(saved["edition"]),
        position=saved["start"],
        **readings,
    )
    for n, move in enumerate(saved["moves"], 1):
        if not _played(game, move):
            raise MurmelError(_("Move {n} does not fit the game. Use an unedited copy.", n=n))
    # An edit can leave every move legal, and yet tell of a game that was never played.
    if saved["check"] != _check(saved):
        raise MurmelError(_("It was changed after it was saved. Use an unedited copy."))
    return SavedGame(game, _players(saved["players"], game) or None, saved["real_sticks"])


def _players(given: Mapping[Colour, str], game: Game) -> Players:
    marmots = game.state.setup.marmots
    return {pick(c, marmots, "players"): pick(who, PLAYERS, "players") for c, who in given.items()}


def _played(game: Game, move: object) -> bool:
    if not isinstance(move, dict) or len(move) != 1:
        return False
    ((kind, value),) = move.items()
    try:
        match kind, value:
            case "throw", [int(a), int(b)]:
                game.throw(a, b)
            case _:
                game.choose(Choice(kind, tuple(value) if isinstance(value, list) else value))
    except MurmelError:
        return False
    return True


def _check(saved: dict[str, Any]) -> str:
    """A fingerprint of the content, whatever its spacing and the order of its keys."""
    parts = {key: saved[key] for key in _KEYS[saved["format"]] if key != "check"}
    return hashlib.sha256(json.dumps(parts, sort_keys=True).encode("ascii")).hexdigest()[:16]


def _check_length(moves: int) -> None:
    if moves > MOST_MOVES:
        raise MurmelError(_("A saved game holds at most {n} moves.", n=number(MOST_MOVES)))
