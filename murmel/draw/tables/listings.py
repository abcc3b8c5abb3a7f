"""A game's events, states and moves, and an edition's throws and faces, as tables."""

import re
from collections.abc import Sequence
from html import escape
from typing import TYPE_CHECKING, Any

from murmel.draw.narration import Names, face_label, narrate
from murmel.draw.tables import MOST_ROWS, html_table
from murmel.draw.words import is_note_given, word
from murmel.game.events import Event, Moved, Thrown
from murmel.game.listing import Listing
from murmel.game.names import ACTIONS, RACE, ROLL, Colour
from murmel.game.play import Choice
from murmel.game.position import Position, start_position
from murmel.game.setup import Setup
from murmel.game.state import State
from murmel.game.sticks import Face, Throw
from murmel.text import _, in_columns, listing, number

if TYPE_CHECKING:
    import pandas as pd

ENDS = 6  # rows at each end of a long table
COLUMNS = ("throw", "phase", "colour", "event", "rule", "pips", "action", "text")
_ACTIONS = list(map(str, ACTIONS))


def events_frame(events: Sequence[Event], names: Names) -> "pd.DataFrame":
    import pandas as pd

    rows, throw, phase = [], 0, ""
    for event in events:
        pips = None
        if isinstance(event, Thrown):
            throw, phase, pips = throw + 1, str(event.after.phase), event.throw.pips
        kind = re.sub(r"(?<=.)(?=[A-Z])", "_", type(event).__name__).lower()
        action, text = event.action and str(event.action), narrate(event, names)
        rows.append((throw, phase, str(event.colour), kind, event.rule, pips, action, text))
    kinds = {"throw": "int64", "pips": "Int64", "action": pd.CategoricalDtype(_ACTIONS)}
    return pd.DataFrame(rows, columns=COLUMNS).astype(kinds)


def throws_frame(events: Sequence[Event], setup: Setup) -> "pd.DataFrame":
    import pandas as pd

    rows: list[dict[str, Any]] = []
    for event in events:
        if isinstance(event, Thrown):
            who = {"phase": str(event.after.phase), "colour": str(event.colour)}
            rows.append({"throw": len(rows) + 1, **who, "pips": event.throw.pips})
        if event.action:
            rows[-1]["action"] = str(event.action)
        if isinstance(event, Moved):
            rows[-1]["arrived"] = event.walk[-1]
        rows[-1]["after"] = event.after
    told = ["action", "arrived"] if setup.variant == "classic" else []
    columns = ["throw", "phase", "colour", "pips", *told, *_marmots(start_position(setup))]
    table = pd.DataFrame([row | _marmots(row["after"]) for row in rows], columns=columns)
    # pandas would make floats of whole numbers with gaps.
    kinds: dict[str, Any] = dict.fromkeys(("arrived", "square", "run"), "Int64")
    kinds["action"] = pd.CategoricalDtype(_ACTIONS)
    return table.astype({c: kinds[end] for c in columns if (end := c.split("_")[-1]) in kinds})


def _marmots(position: Position) -> dict[str, Any]:
    def parts(seat: int) -> dict[str, Any]:
        if position.scene is ROLL:
            return {"rolling": position.rolling[seat], "stored": position.stored[seat]}
        at, stack = position.at[seat], tuple(map(str, position.stacks[seat]))
        square, run = (None, at) if position.scene is RACE else (at, None)
        carried = {"stack": stack, "carried": len(stack), "stored": position.stored[seat]}
        return {"square": square, "run": run} | carried

    playing = (colour for colour in Colour if colour in position.setup.marmots)
    return {f"{c}_{name}": value for c in playing for name, value in parts(c.seat).items()}


def item_html(item: Face | Throw | Setup) -> str:
    cells = _cells(item)
    return html_table(list(cells), [list(cells.values())]) + f"<p>{escape(_whose(item))}</p>"


def listing_html(items: Sequence[Any]) -> str:
    head, *rows = _table(items)
    return html_table(head, rows, to_the_left=True) + f"<p>{escape(_note(items))}</p>"


def listing_text(items: Sequence[Any]) -> str:
    return in_columns(_table(items), to_the_left=True) + f"\n{_note(items)}"


def _note(items: Sequence[Any]) -> str:
    said = [_("{n} in all.", n=number(len(items)))]
    if len(items) > MOST_ROWS:
        said.append(_("A slice such as [6:30] shows others."))
    if isinstance(items[0], Event):
        said.append(_("A game's to_frame() gives its events as a pandas table."))
    return " ".join([*said, _whose(items[0])]).strip()


def _whose(item: Any) -> str:
    needs_note = isinstance(item, Face | Throw | Listing) and not is_note_given()
    return _("The default sticks are our reconstruction.") if needs_note else ""


def _table(items: Sequence[Any]) -> list[list[str]]:
    head, places = list(_cells(items[0])), range(len(items))
    shown: Any = places if len(items) <= MOST_ROWS else [*places[:ENDS], ..., *places[-ENDS:]]
    rows = [
        ["…", *[""] * len(head)] if n is ... else [str(n), *_cells(items[n]).values()]
        for n in shown
    ]
    return [["", *head], *rows]


def _cells(item: Any) -> dict[str, str]:
    match item:
        case Event():
            return {_("Rule"): item.rule, _("What happens"): narrate(item)}
        case State():
            stored = ", ".join(f"{word(colour)} {n}" for colour, n in item.stored.items())
            return {_("Phase"): word(item.phase), _("Turn"): word(item.turn), _("Stored"): stored}
        case Setup():
            return {name: str(value) for name, value in item.arguments.items()}
        case Face():
            return {_("Face"): face_label(item), _("Weight"): str(item.weight)}
        case Throw():
            return {
                _("Stick A"): face_label(item.face_a),
                _("Stick B"): face_label(item.face_b),
                _("Action"): listing(map(word, item.actions), "or"),
                _("Chance"): str(item.chance),
            }
        case Choice(kind, value):
            return {_("Throw or choice"): f"{kind}: {value}"}
        case (int(a), int(b)):
            return {_("Throw or choice"): _("faces {a} and {b}", a=a, b=b)}
    return {f"B {throw.b}": f"{throw.face_a.pips} + {throw.face_b.pips}" for throw in item}
