"""The readings of the rules that can be changed. Widgets, commands and texts all use this table."""

from typing import Any, NamedTuple

from murmel.text import N_, MurmelError, _, brief, pick


class Switch(NamedTuple):
    rules: tuple[str, ...]  # whose text it adds to
    when_on: str  # what the game is then like
    when_off: str = ""  # only where the rule's own text leaves that open
    off: Any = False
    on: Any = True
    starts_on: bool = False

    @property
    def default(self) -> Any:
        return self.on if self.starts_on else self.off

    def read(self, given: object, name: str) -> Any:
        """The value that was given, or an error that names both."""
        if isinstance(self.on, str):
            return pick(given, (self.off, self.on), name)
        return check_switch(given, name)


SWITCHES = {
    "blank_doublet": Switch(
        ("S6", "A6"), N_("Two blanks are a doublet"), N_("Two blanks do not count.")
    ),
    "optional_rethrow": Switch(("S6", "A6"), N_("The extra throw may be refused")),
    "deposit": Switch(("T5",), N_("Lightning stores all own apples"), off="one", on="all"),
    "shelter": Switch(("T8",), N_("The burrow shelters from the claw")),
    "clean_win": Switch(("T9",), N_("All stored and an empty stack win at once"), starts_on=True),
    "swap": Switch((), N_("Marmots that meet swap their stacks"), starts_on=True),
    "teams": Switch(("S7",), N_("Two teams: Red and Green against Yellow and Blue")),
}


def is_wanted(given: object, place: str) -> bool:
    """For options that also take 0, 1 and None. A table is neither yes nor no."""
    return check_switch(given, place) if getattr(given, "ndim", 0) else bool(given)


def check_switch(given: object, place: str) -> bool:
    """True or False, also as NumPy and pandas hand them out."""
    is_numpys = getattr(given, "shape", None) == () and str(getattr(given, "dtype", "")) == "bool"
    if not (isinstance(given, bool) or is_numpys):
        raise MurmelError(
            _("{name}: {given} is not possible. Use True or False.", name=place, given=brief(given))
        )
    return bool(given)
