"""The game's words in the language on screen."""

from collections.abc import Callable, Hashable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from functools import cache, lru_cache
from typing import Any, TypeVar

from murmel.draw.palette import FILL, ON_FILL, OTHER_MARBLES
from murmel.game.edition import DEFAULT_EDITION, Edition
from murmel.text import LANGUAGES, N_, _, language, speaking

Made = TypeVar("Made")
_NOTE_GIVEN = ContextVar("note_given", default=False)
_WORDS = {
    "red": N_("Red"),
    "yellow": N_("Yellow"),
    "green": N_("Green"),
    "blue": N_("Blue"),
    "white": N_("White"),
    "black": N_("Black"),
    "grey": N_("Grey"),
    "orange": N_("Orange"),
    "purple": N_("Purple"),
    "pink": N_("Pink"),
    "brown": N_("Brown"),
    "lightning": N_("Lightning"),
    "fiff": N_("Fiff"),
    "apple": N_("Apple"),
    "claw": N_("Claw"),
    "wand": N_("Wand"),
    "heads": N_("Heads"),
    "tails": N_("Tails"),
    "harvest": N_("Harvest"),
    "trade": N_("Trade"),
    "race": N_("Race"),
    "roll": N_("Rolling"),
    "over": N_("Game over"),
    "classic": N_("Classic game"),
    "magic_apple": N_("Magic apple"),
}


def word(name: str) -> str:
    """A colour, symbol, side of a coin, phase or variant, as a label."""
    return _(_WORDS[name])


def goal(apples: int) -> str:
    """The apples of one colour, which a marmot must store. German has them in the accusative."""
    return (_("one apple"), _("two apples"), _("three apples"), _("four apples"))[apples - 1]


def letter(colour: str) -> str:
    """The letter that goes with a colour, for those who cannot tell the colours apart."""
    letters = _("R Y G B").split()
    return letters[("red", "yellow", "green", "blue").index(colour)]


def marble_colours(label: str) -> tuple[str, str] | None:
    """If the label is a colour in one of our languages: that colour, and one to write on it."""
    return _marbles().get(label.casefold())


@cache
def _marbles() -> dict[str, tuple[str, str]]:
    colours = {x: (FILL[x], ON_FILL[x]) for x in FILL} | OTHER_MARBLES
    found: dict[str, tuple[str, str]] = {}
    for code in LANGUAGES:
        with speaking(code):
            found |= {word(name).casefold(): look for name, look in colours.items()}
    # In French, a ball and an apple are feminine.
    feminine = {"verte": "green", "bleue": "blue", "blanche": "white", "noire": "black"}
    return found | {name: colours[colour] for name, colour in feminine.items()}


@contextmanager
def note_given(is_given: bool = True) -> Iterator[None]:
    """The page already says "our reconstruction", so what is drawn in this block does not.

    A widget that is built in the block leaves it out for good.
    """
    before = _NOTE_GIVEN.set(is_given)
    try:
        yield
    finally:
        _NOTE_GIVEN.reset(before)


def is_note_given() -> bool:
    return _NOTE_GIVEN.get()


def shared(make: Callable[..., Made], *arguments: Hashable) -> Made:
    """`make(*arguments)`, for what a whole class sees alike. It is made once: do not change it."""
    return _shared(language(), is_note_given(), make, *arguments)


@lru_cache(200, typed=True)
def _shared(_language: str, _is_note_given: bool, make: Any, *arguments: Hashable) -> Any:
    return make(*arguments)


def edition_note(edition: Edition) -> str:
    """The line that goes wherever the board or the sticks are shown. It may be empty."""
    name = edition.name or _("your own")
    if is_note_given():
        return "" if edition == DEFAULT_EDITION else _("Edition: {name}.", name=name)
    if edition == DEFAULT_EDITION:
        return _("Board and sticks are our reconstruction, not the publisher's.")
    return _("Edition: {name}. What it leaves unchanged is our reconstruction.", name=name)
