"""What a program can see of the kit: names, arguments, attributes and flags."""

import contextlib
import inspect
import io
import re
from types import FunctionType, MethodType

import murmel
from murmel.cli import main

#: What the functions give back. The classes have no public name, but their attributes are promised.
RESULTS = {
    "a throw": lambda: murmel.new_game().throw(0, 1).last_throw,
    "an event of a game": lambda: murmel.new_game().throw(0, 1).events[0],
    "a wait": murmel.wand_wait,
    "a length": murmel.lap_length,
    "a two-way table": lambda: murmel.two_way_table("claw", "doublet"),
    "a tournament": lambda: murmel.tournament("greedy", 4),
    "chances": lambda: murmel.win_chances(murmel.new_game(), 20),
    "a fit": lambda: murmel.goodness_of_fit({0: 9, 1: 11}, {0: 0.5, 1: 0.5}),
    "throws": lambda: murmel.read_throws("1 2 3 0"),
    "a lesson": lambda: murmel.lesson(2, files=False),
    "a game": murmel.Game,
    "an edition": murmel.Edition,
    "a face": lambda: murmel.Face(1),
    "a solution": lambda: murmel.solve(("red", "green"), murmel.Edition(lap=8)),
    "a review": lambda: murmel.review(murmel.Game(3).play(), playouts=400),
}


def parameters(thing):
    """Those of a function, or those that make an object of a class."""
    is_plain_class = isinstance(thing, type) and not issubclass(thing, tuple)
    if is_plain_class and thing.__init__ is object.__init__:
        return {}
    return inspect.signature(thing.__init__ if is_plain_class else thing).parameters


def arguments(thing):
    """Each argument as it is written in a signature. A `*` precedes those that need their name."""
    found, star = [], ["*"]
    for name, it in parameters(thing).items():
        if it.kind is it.KEYWORD_ONLY:
            found, star = found + star, []
        stars = {it.VAR_POSITIONAL: "*", it.VAR_KEYWORD: "**"}.get(it.kind, "")
        value = getattr(it.default, "__name__", repr(it.default))
        default = "" if it.default is it.empty else f"={value}"
        found += [stars + name + default] * (name != "self")
    return found


def members(thing):
    """The kit's own public members of a class or object, each method with its arguments."""
    kind = thing if isinstance(thing, type) else type(thing)
    names = {name for base in kind.__mro__ if "murmel" in base.__module__ for name in vars(base)}
    names |= set() if thing is kind else set(getattr(thing, "__dict__", ()))
    return {
        name: arguments(member) if isinstance(member, FunctionType | MethodType) else None
        for name in sorted(names)
        if not name.startswith("_")
        for member in [getattr(kind, name, None)]
    }


def flags(command):
    said = io.StringIO()
    with contextlib.redirect_stdout(said), contextlib.suppress(SystemExit):
        main([command, "--help"])
    options = re.findall(r"(?m)^  (-.*?)(?:  |$)", said.getvalue())
    return sorted(re.findall(r"(?<![\w-])--?[a-z][a-z-]*", " ".join(options)))
