"""Whatever a diagram is given, as one thing: paths of labels, each with its chance."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence, Set
from dataclasses import dataclass, field, replace
from fractions import Fraction
from itertools import islice, product
from typing import Any

from murmel.chance.distributions import Distribution, as_distribution, from_chances
from murmel.chance.exact import Exact, as_meant, is_chance, is_decimal, plain
from murmel.chance.one_throw import as_event, denominator, shared_edition
from murmel.chance.stages import as_path
from murmel.draw.tables.chances import DECIMALS, stage_text
from murmel.draw.words import edition_note
from murmel.game.edition import Edition, EditionLike
from murmel.text import MurmelError, _, as_text, brief, ngettext, whole_number

MOST_LEVELS = 6
MOST_IN_A_TREE = 36  # paths: two dice
MOST_LABELLED = 1_000  # paths, of which no diagram shows nearly so many

Labels = tuple[str, ...]


@dataclass(frozen=True)
class Paths:
    chances: Mapping[Labels, Fraction]
    out_of: int  # a number of cases that makes every count whole
    in_decimals: bool = False
    forks: Mapping[Labels, int] = field(default_factory=dict)  # as a Distribution has them
    stages: Labels = ()  # their names, if they were given or the labels do not tell them apart
    marked: frozenset[Labels] = frozenset()
    aliases: Mapping[Any, str] = field(default_factory=dict)  # what a user may write for a label
    title: str = ""
    edition: Edition | None = None  # if the sticks are thrown

    @property
    def levels(self) -> int:
        return max(map(len, self.chances))

    @property
    def note(self) -> str:
        return edition_note(self.edition) if self.edition else ""

    def chance(self, way: Labels) -> Fraction:
        """Of all the paths that begin so."""
        return sum((p for path, p in self.chances.items() if path[: len(way)] == way), Exact(0))

    def written_over(self, way: Labels) -> int:
        return self.forks.get(way, DECIMALS if self.in_decimals and not self.forks else 1)

    def sides(self) -> list[Labels]:
        """The labels of each stage; none if some paths end early."""
        if len(set(map(len, self.chances))) > 1:
            return []
        return [tuple(dict.fromkeys(stage)) for stage in zip(*self.chances, strict=True)]

    def named(self, stage: int, label: str) -> str:
        return _("{name}: {value}", name=self.stages[stage], value=label) if self.stages else label

    def labels(self, given: Any) -> Labels:
        """A path as a user wrote it."""
        parts = given if isinstance(given, tuple | list) else [given]
        return tuple(self.aliases.get(text, text) for text in map(stage_text, parts))

    def backwards(self) -> "Paths":
        if not (sides := self.sides()):
            raise MurmelError(
                _("backwards: some paths end early, so there is no last stage. Leave it out.")
            )

        def order(path: Labels) -> list[int]:
            return [side.index(label) for side, label in zip(sides, path, strict=True)][::-1]

        return replace(
            self,
            chances={path[::-1]: self.chances[path] for path in sorted(self.chances, key=order)},
            forks={},
            stages=self.stages[::-1],
            marked=frozenset(path[::-1] for path in self.marked),
        )

    def possible(self) -> "Paths":
        """Nothing follows a branch that cannot happen."""
        taken = {path[:n] for path, p in self.chances.items() if p for n in range(len(path))}

        def cut(path: Labels) -> Labels:
            return next((path[:n] for n in range(len(path)) if path[:n] not in taken), path)

        return replace(self, chances={cut(path): p for path, p in self.chances.items()})


def paths_of(
    first: Any, events: Sequence[Any], edition: EditionLike, stages: Any, mark: Any = None
) -> Paths:
    """From events on a throw, a distribution with events or in stages, or branches of one's own."""
    if not isinstance(first, Mapping):
        paths = _of_a_throw([first, *events], edition, mark)
    elif events:
        paths = _of_events(as_distribution(first), _named(events), mark)
    elif isinstance(first, Distribution) or any(isinstance(x, tuple) for x in first):
        paths = _of_stages(as_distribution(first), mark)
    else:
        paths = _of_stages(_of_branches(first), mark)
    return _with_stages(paths, stages)


def paths_of_tries(
    event: Any, tries: int, stop: bool, edition: EditionLike, stages: Any, mark: Any
) -> Paths:
    """Several throws; with `stop`, none follows a success."""
    edition = shared_edition(edition, event)
    success, tries = as_event(event, edition), whole_number(tries, 1, MOST_LEVELS, "tries")
    hit, miss = success.name, (~success).name
    once = Distribution({hit: success.chance(), miss: 1 - success.chance()})
    source = once.repeat(tries, until=hit if stop and once[hit] else None)
    title = ngettext("{n} throw", "{n} throws", tries)
    if stop:
        title = _("At most {throws}, stopping at: {event}", throws=title, event=hit)
    aliases = {event: hit, f"not {event}": miss} if isinstance(event, str) else {}
    paths = _of_stages(source, aliases.get(mark, mark) if isinstance(mark, str) else mark)
    return _with_stages(replace(paths, title=title, aliases=aliases, edition=edition), stages)


def check_tree(paths: int, levels: int = 1) -> None:
    if paths > MOST_IN_A_TREE or levels > MOST_LEVELS:
        raise MurmelError(
            _(
                "This is too large to read. A tree has at most {levels} levels and {paths} paths. "
                "Put outcomes together with map(), or give named events.",
                levels=MOST_LEVELS,
                paths=MOST_IN_A_TREE,
            )
        )


def _of_a_throw(given: Sequence[Any], edition: EditionLike, mark: Any) -> Paths:
    edition = shared_edition(edition, *given)
    events = [as_event(each, edition) for each in given]
    throws = {(throw.a, throw.b): throw.chance for throw in edition.throws}
    paths = _sorted_by(
        from_chances(throws, "", out_of=denominator(edition)),
        [(event.name, (~event).name, event.throws.__contains__) for event in events],
        None if mark is None else as_event(mark, edition).throws,
    )
    aliases: dict[str, str] = {}
    for word, event in zip(given, events, strict=True):
        if isinstance(word, str | int):
            aliases |= {str(word): event.name, f"not {word}": (~event).name}
    return replace(paths, title=_("One throw"), aliases=aliases, edition=edition)


def _named(events: Sequence[Any]) -> Mapping[Any, Any]:
    """Events that come without names are called A, B and C."""
    if isinstance(events[0], Distribution):
        way = "coin.then(die)"
        raise MurmelError(_("Join two stages into one experiment, as in {example}.", example=way))
    if isinstance(events[0], Mapping) and events[0] and not events[1:]:
        return events[0]
    listed = events[0] if isinstance(events[0], list) and events[0] else events
    return {chr(ord("A") + n): event for n, event in enumerate(listed)}


def _of_events(source: Distribution, events: Mapping[Any, Any], mark: Any) -> Paths:
    check_tree(1, len(events))
    if isinstance(mark, str) and mark in events:
        mark = events[mark]
    sides = [
        (name, _("not {event}", event=name), source._event(event, name))
        for name, event in zip(map(stage_text, events), events.values(), strict=True)
    ]
    aliases = {f"not {name}": other for name, other, _holds in sides}
    return replace(_sorted_by(source, sides, mark), aliases=aliases)


def _sorted_by(
    source: Distribution, sides: Sequence[tuple[str, str, Callable[[Any], bool]]], mark: Any
) -> Paths:
    """Each side is an event's name, that of its opposite, and its test."""
    return _paths(
        source,
        lambda x: tuple(name if holds(x) else other for name, other, holds in sides),
        mark,
        product(*(side[:2] for side in sides)),
    )


def _of_stages(source: Distribution, mark: Any) -> Paths:
    def labels(outcome: Any) -> Labels:
        return tuple(stage_text(x, source._about) for x in as_path(outcome))

    if len(source) > MOST_LABELLED:
        check_tree(len(source))
    if not (mark is None or callable(mark) or isinstance(mark, Set | range | tuple)):
        mark = {x for x in source if stage_text(mark, source._about) in labels(x)}
    paths = _paths(source, labels, mark)
    ways = {path[:n] for path in paths.chances for n in range(len(path))}
    if ways & paths.chances.keys():
        raise MurmelError(
            _("One path ends where another goes on. Give it a last stage of its own, with map().")
        )
    forks = source._forks or ({} if paths.levels > 1 or paths.in_decimals else {(): paths.out_of})
    return replace(paths, forks={labels(way): total for way, total in forks.items()})


def _paths(
    source: Distribution, path_of: Callable[[Any], Labels], mark: Any, listed: Iterable[Labels] = ()
) -> Paths:
    """Those that are `listed` are there even if no outcome takes them."""
    weights: dict[Labels, int] = defaultdict(int, dict.fromkeys(listed, 0))
    holds = (lambda x: False) if mark is None else source._event(mark, "mark")
    inside, outside = set[Labels](), set[Labels]()
    # Yes comes before No, so that a circle stands for Yes.
    for outcome, weight in sorted(source._weights().items(), key=lambda x: _noes(x[0])):
        weights[path := path_of(outcome)] += weight
        if weight:
            (inside if holds(outcome) else outside).add(path)
    if mark is not None and (not inside or inside & outside):
        raise MurmelError(
            _("mark: that event has no path here, or only a part of one. Mark whole paths.")
        )
    total, is_rough = sum(weights.values()), source._kind is float
    return Paths(
        {
            path: as_meant(weight / total) if is_rough else Exact(weight, total)
            for path, weight in weights.items()
        },
        total,
        in_decimals=is_rough or DECIMALS in source._forks.values(),
        marked=frozenset(inside),
        title=source._name,
    )


def _noes(outcome: Any) -> list[bool]:
    return [stage is False for stage in as_path(outcome) if isinstance(stage, bool)]


def _with_stages(paths: Paths, given: Any) -> Paths:
    levels, sides = paths.levels, paths.sides()
    if given is None:
        labels = [label for side in sides for label in side]
        if len(set(labels)) == len(labels) or paths.edition:
            return paths
        given = [_("First"), _("Second"), _("Third")][:levels]
        given += [_("Stage {n}", n=n) for n in range(4, levels + 1)]
    if not isinstance(given, list | tuple) or len(given) != levels:
        raise MurmelError(_("stages: give a list with one name for each stage: {n}.", n=levels))
    return replace(paths, stages=tuple(map(stage_text, given)))


def _of_branches(branches: Mapping[Any, Any]) -> Distribution:
    """From {label: chance} or {label: (chance, {the branches that follow})}."""
    ends: dict[tuple[Any, ...], Fraction] = {}
    forks: dict[tuple[Any, ...], int] = {}

    def follow(fork: Mapping[Any, Any], way: tuple[Any, ...], so_far: Fraction) -> None:
        total, forks[way] = Fraction(0), 1
        for label, given in islice(fork.items(), MOST_IN_A_TREE + 1):
            check_tree(len(ends) + 1, len(way) + 1)
            is_pair = isinstance(given, tuple | list) and len(given) == 2
            chance, then = given if is_pair and isinstance(given[1], Mapping) else (given, None)
            if not is_chance(chance):
                raise MurmelError(
                    _(
                        "{place}: {given} is not possible. Use a chance from 0 to 1, or a pair of "
                        "a chance and the branches that follow.",
                        place=" → ".join(map(as_text, (*way, label))),
                        given=brief(chance),
                    )
                )
            forks[way] = DECIMALS if is_decimal(chance) else forks[way]
            total += (chance := as_meant(plain(chance)))
            if then is None:
                ends[*way, label] = so_far * chance
            else:
                follow(then, (*way, label), so_far * chance)
        if abs(total - 1) > 1e-12:
            raise MurmelError(
                _(
                    "{place}: the branches add up to {total}. Make them add up to 1.",
                    place=" → ".join(map(as_text, way)) or _("Start"),
                    total=float(total) if forks[way] == DECIMALS else total,
                )
            )

    follow(branches, (), Fraction(1))
    made = from_chances(ends, "")
    made._forks = forks
    return made
