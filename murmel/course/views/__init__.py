"""What any lesson can show, by name.

A view is a function that gives a widget. It gets the further arguments of `lesson.show`, and
before them its `Place` if its first argument is named `place`.
"""

import inspect
from collections.abc import Callable, Mapping
from pkgutil import resolve_name
from typing import TYPE_CHECKING, Any, NamedTuple

from murmel.text import MurmelError, _, listing, pick

if TYPE_CHECKING:
    from murmel.course.sheet import AnswerSheet, SavedWork
    from murmel.tallies.storing import Store

#: Each loads when it is first shown, so that a lesson brings only the libraries that it needs.
VIEWS = {
    "sample": ".experiments:sample",
    "box-plots": ".experiments:box_plots",
    "tree-diagram": ".diagrams:tree_diagram",
    "two-way-table": ".diagrams:two_way_table",
    "venn-diagram": ".diagrams:venn_diagram",
    "sticks": "murmel:StickCharts",
    "table": "murmel:ThrowTable",
    "phases": "murmel:PhaseShares",
    "game": ".game:SavingStepper",
    "tally": ".tally:tally",
    "real-throws": ".real_throws:RealThrows",
    "sieve": ".experiments:sieve",
    "two-events": ".diagrams:TwoEvents",
    "after-misses": ".conditions:after_a_gap",
    "spread": ".experiments:spread",
    "longest-gap": ".experiments:longest_gap",
    "first-wand": ".experiments:first_wand",
    "tree": ".diagrams:tree",
    "more-tries": ".conditions:more_tries",
    "starters": ".experiments:starters",
    "waits": ".experiments:waits",
    "sample-means": ".samples:sample_means",
    "game-lengths": ".many_games:game_lengths",
    "deviation": ".fair_sticks:DeviationTest",
    "false-alarms": ".fair_sticks:false_alarms",
    "unfair-sticks": ".fair_sticks:unfair_sticks",
    "chain": ".diagrams:chain",
    "laps": ".conditions:laps",
    "walks": ".experiments:walks",
    "races": ".conditions:races",
    "leading-sum": ".samples:leading_sum",
    "best-player": ".experiments:best_player",
    "contest": ".samples:contest",
    "intervals": ".samples:intervals",
    "winners": ".many_games:winners",
    "greedy": ".many_games:greedy",
    "arena": ".arena:Arena",
    "workshop": ".bench:Workshop",
    "bench": ".bench:bench",
}


class Context(NamedTuple):
    """Where a lesson is shown."""

    files: bool  # whether widgets may read and write files on the computer that runs them
    group: str | None = None  # in a served class: whose page it is. The teacher has its work.
    tallies: "Store | None" = None  # where that group's throws go
    #: Takes what a view must do when those throws change elsewhere.
    on_throws: Callable[[Callable[[], None]], object] = lambda refresh: None


class Place(NamedTuple):
    """What one view is told of its lesson."""

    context: Context
    saved: "SavedWork"  # for what the pupil enters
    unrun: str  # the pupil's code, if it is back in the cell but the lesson's own has run there
    facts: Mapping[str, Any]  # the names of its cell `# Facts`
    sheet: "AnswerSheet"  # for what several views share


def view(name: str, place: Place, arguments: tuple[Any, ...], named: dict[str, Any]) -> Any:
    where = VIEWS[pick(name, VIEWS, "show")]
    make: Any = resolve_name(__name__ + where if where.startswith(".") else where)
    wanted = inspect.signature(make if inspect.isfunction(make) else make.__init__).parameters
    if "place" in wanted:
        arguments = (place, *arguments)
    try:
        return make(*arguments, **named)
    except TypeError as error:
        known = [x for x in wanted if x not in ("self", "place")]
        raise MurmelError(
            _(
                "The view {name} cannot take these arguments. Its own are: {known}.",
                name=name,
                known=listing(known) or "–",
            )
            + f" ({error})"
        ) from error
