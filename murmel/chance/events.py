"""Events as sets or functions, and what to say when a user's function fails."""

from collections.abc import Callable, Collection, Iterable
from itertools import islice
from typing import Any

from murmel.chance.exact import is_number, plain, rough
from murmel.text import MurmelError, _, brief, fault_of


def as_test(event: Any, place: str) -> Callable[[Any], bool]:
    """An event as a test of one outcome. Beside a float, what is near counts as equal."""
    if callable(event):
        return lambda x: ask_whether(event, x, place)
    if isinstance(event, range):
        return lambda x: is_number(x) and x % 1 == 0 and int(x) in event
    members = set(map(plain, event))
    near = set(map(rough, members))
    near_floats = {rough(x) for x in members if isinstance(x, float)}
    return lambda x: x in members or rough(x) in (near if isinstance(x, float) else near_floats)


def slips_among(members: Iterable[Any], outcomes: Collection[Any]) -> list[Any]:
    """Those that cannot be meant: of another kind, only the start of a path, or in another case."""
    kinds = set(map(_kind_of, outcomes))
    slips = [x for x in members if _kind_of(x) not in kinds]
    if not slips and (absent := [x for x in members if x not in outcomes and not is_number(x)]):
        shortest = min((len(x) for x in outcomes if isinstance(x, tuple)), default=0)
        spelled = {brief(x).casefold() for x in islice(outcomes, 1_000)}
        slips = [x for x in absent if isinstance(x, tuple) and len(x) < shortest]
        slips += [x for x in absent if "..." not in brief(x) and brief(x).casefold() in spelled]
    return slips


def _kind_of(outcome: Any) -> type:
    if is_number(outcome):
        return float
    try:
        hash(outcome)
    except TypeError:
        return list
    return next((kind for kind in (str, tuple) if isinstance(outcome, kind)), type(outcome))


def check_function(given: Any, place: str, example: str) -> None:
    if not callable(given):
        raise MurmelError(
            _(
                "{place}: give a function of one outcome, such as {example}.",
                place=place,
                example=example,
            )
        )


def ask(function: Callable[[Any], Any], outcome: Any, place: str) -> Any:
    """What a user's function gives for an outcome."""
    try:
        return function(outcome)
    except Exception as error:
        raise _failed(place, outcome, fault_of(error)) from None


def ask_outcome(function: Callable[[Any], Any], outcome: Any, place: str) -> Any:
    """The same, where the answer is counted as an outcome."""
    result = ask(function, outcome, place)
    if type(result) is int or type(result) is str:
        return result
    try:
        hash(result := plain(result))
    except Exception as error:
        raise _failed(place, outcome, fault_of(error)) from None
    return result


def ask_whether(function: Callable[[Any], Any], outcome: Any, place: str) -> bool:
    if (result := ask_outcome(function, outcome, place)) not in (True, False):
        raise _failed(place, outcome, _("{answer} in place of True or False", answer=brief(result)))
    return bool(result)


def _failed(place: str, outcome: Any, said: str) -> MurmelError:
    return MurmelError(
        _(
            "{place}: for the outcome {outcome}, your function gave {answer}. Make it work for "
            "every outcome.",
            place=place,
            outcome=brief(outcome),
            answer=said,
        )
    )
