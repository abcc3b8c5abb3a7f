"""Any finite Markov chain, from a function that says where one step may lead."""

import copy
import math
from collections.abc import Hashable, Iterable, Iterator, Mapping, Sequence
from typing import TYPE_CHECKING, Any, Self

import networkx as nx

from murmel.chance.chains.flow import FARTHEST, Flow
from murmel.chance.chains.rows import Rows, Step, read_matrix, search, sparse_matrix
from murmel.chance.chains.solving import (
    Passage,
    closed_classes,
    likely_state,
    passage,
    reachable,
    trapped,
)
from murmel.chance.distributions import Distribution, from_chances
from murmel.chance.exact import Exact, Number
from murmel.chance.lengths import Length
from murmel.chance.lengths import Step as LengthStep
from murmel.draw.graphs import Painting, in_order, node_name, to_svg
from murmel.draw.words import edition_note
from murmel.game.board import Graph
from murmel.game.edition import Edition
from murmel.game.names import Colour
from murmel.text import MurmelError, _, brief, ngettext, number, whole_if_it_is, whole_number

if TYPE_CHECKING:
    import pandas as pd

MOST_STATES = 250_000
MOST_EXACT_STATES = MOST_IN_MATRIX = 1000
LONGEST_MEAN = 1e150  # of a length, whose variance must fit into a float


class Chain:
    """A finite Markov chain, with every state that can be reached. `Chain.explore` is the same.

    start: the first state. A state is any hashable value.
    step: a function that gives {next state: probability}, or {} where the chain ends. A dict of
        such dicts does as well. A row must add up to 1: exactly, or with floats to within 1e-9.
    most_states: up to 10 million. Each one allows 20 arrows and about 2 kB of state.

    Answers are Fractions if no probability is a float and there are at most 1,000 states. They
    become floats when the fractions pass about 1,000 digits, or when solving takes too many
    operations, as it does for a densely linked chain of about a hundred states. A float's
    error is at most about 1e-7: of 1 for a chance, and of its size for a mean. A large chain is
    refused where some seconds of work cannot make sure of that.

    `endings`, `mean_steps` and `length` refuse a chain that may not end. A state that leads only
    to itself has not ended: a final state gives {}.

    >>> import murmel
    >>> from fractions import Fraction
    >>> def bet(coins):
    ...     half = Fraction(1, 2)
    ...     return {} if coins in (0, 5) else {coins - 1: half, coins + 1: half}
    >>> gambler = murmel.Chain.explore(2, bet)
    >>> gambler.endings(), gambler.mean_steps()
    ({0: 3/5, 5: 2/5}, 6)
    """

    _is_from_matrix = _has_no_start = False
    # Our own chains say more about their states.
    _edition: Edition | None = None
    _names: Mapping[Any, str] = {}  # to be translated
    _squares: Mapping[Any, dict[str, Any]] = {}  # as the nodes of the board's graph have them

    def __init__(self, start: Hashable, step: Step, most_states: int = MOST_STATES) -> None:
        most_states = whole_number(most_states, 1, 10_000_000, "most_states")
        self._hold(*search(start, step, most_states))

    def _hold(self, states: Sequence[Any], rows: Rows, start: int = 0) -> None:
        self._states, self._rows, self._start = tuple(states), rows, start
        self._exact = len(rows) <= MOST_EXACT_STATES and not any(
            isinstance(chance, float) for row in rows for chance in row.values()
        )
        self._solved: Passage | None = None

    @classmethod
    def explore(cls, start: Hashable, step: Step, most_states: int = MOST_STATES) -> Self:
        """Find every state that can be reached from `start`.

        `step(state)` gives {next state: probability}, or {} where the chain ends.
        A dict of such dicts does as well as a function.
        """
        return cls(start, step, most_states)

    @classmethod
    def from_matrix(
        cls, matrix: Any, states: Iterable[Hashable] | None = None, start: Hashable | None = None
    ) -> Self:
        """A chain from its transition matrix, which leads from row to column.

        matrix: a list of rows, an array or a DataFrame. Each row must add up to 1.
        states: their names. Those of a DataFrame, or else 0, 1, 2…, are used without.
        start: the first of them, unless you name another.

        A state that leads only to itself is a final one, as in textbooks and in `matrix()`.
        States that the start cannot reach are kept, for `starting_at`.
        """
        chain = cls.__new__(cls)
        chain._hold(*read_matrix(matrix, states))
        chain._is_from_matrix = True
        chain._has_no_start = len(chain._rows) > 1 and not chain._rows[0]
        return chain if start is None else chain.starting_at(start)

    @property
    def start(self) -> Any:
        """The first state."""
        return self._states[self._start]

    @property
    def states(self) -> tuple[Any, ...]:
        """Every state, in the order in which they were found, or in that of the matrix."""
        return self._states

    def starting_at(self, state: Hashable) -> Self:
        """The same chain from another of its states."""
        if not isinstance(state, Hashable) or state not in self._states:
            raise MurmelError(
                _("{given} is no state of this chain. Use one of its states.", given=brief(state))
            )
        other = copy.copy(self)
        if self._is_from_matrix:
            other._hold(self._states, self._rows, self._states.index(state))
            other._has_no_start = False
            return other
        kept = reachable(self._rows, self._states.index(state))
        places = {old: new for new, old in enumerate(kept)}
        rows = [{places[to]: chance for to, chance in self._rows[old].items()} for old in kept]
        other._hold([self._states[old] for old in kept], rows)
        return other

    def after(self, steps: int) -> Distribution:
        """The chance of each state after so many steps. A chain that has ended stays put.

        A chain of up to 1,000 states can take 10**18 steps. For a larger one the limit is a fixed
        amount of work.
        """
        steps = whole_number(whole_if_it_is(steps), 0, FARTHEST, "steps")
        flow = Flow(self._staying_rows(), self._exact, self._start)
        flow.advance(steps)
        name = _("After step {n}", n=number(steps))
        return self._by_state(dict(enumerate(flow.chances())), name)

    def stationary(self) -> Distribution:
        """The share of time in each state in the long run, which a further step leaves unchanged.

        A periodic chain gets its time average, which `after` never settles on. If the chain can
        settle in several ways, each counts by its chance from the start.
        """
        reached = reachable(self._rows, self._start)
        classes = closed_classes(self._rows, reached)
        entries = {classes[0][0]: 1}  # the chance of each state to be the first in its class
        settled = {state for members in classes for state in members}
        if len(classes) > 1:
            passing = [state for state in reached if state not in settled]
            entries = passage(self._rows, passing, self._exact).exits
        shares: dict[int, Any] = {}
        for members in classes:
            weight = sum(entries.get(state, 0) for state in members)
            within = {members[0]: 1}
            if len(members) > max(MOST_EXACT_STATES, len(self._rows) // 4):
                # Returns to a rare state are too far apart for floats, so count from a likely one.
                members = reachable(self._rows, likely_state(self._rows, members[0]))
            if len(members) > 1:
                part = len(members) / len(settled)
                within = passage(
                    self._rows, members, self._exact, returning=True, part=part
                ).shares()
            shares |= {state: weight * share for state, share in within.items()}
        return self._by_state({state: shares.get(state, 0) for state in range(len(self._rows))})

    def endings(self) -> Distribution:
        """The chance of each final state."""
        return self._by_state(dict(sorted(self._to_the_end().exits.items())))

    def mean_steps(self) -> Number:
        """The expected number of steps from the start to the end."""
        steps = self._to_the_end().steps
        if steps == math.inf:
            raise _too_long()
        return self._as_result(steps)

    def length(self) -> Length:
        """The distribution of the number of steps from the start to the end."""
        return ChainLength(self, _("Steps"))

    def matrix(self) -> "pd.DataFrame":
        """The transition matrix of up to 1,000 states as a DataFrame, from row to column.

        A final state stays put.
        """
        if len(self._states) > MOST_IN_MATRIX:
            raise MurmelError(
                _(
                    "A table of more than {n} states is too large. Use sparse_matrix().",
                    n=number(MOST_IN_MATRIX),
                )
            )
        import pandas as pd

        names = pd.Index(self._states, dtype=object, tupleize_cols=False)
        cells = [[self._as_result(0)] * len(names) for _name in names]
        for line, row in zip(cells, self._staying_rows(), strict=True):
            for to, chance in row.items():
                line[to] = self._as_result(chance)
        return pd.DataFrame(cells, names, names)

    def sparse_matrix(self) -> Any:
        """The transition matrix as a SciPy array of floats, in the order of `states`."""
        return sparse_matrix(self._staying_rows())

    @property
    def graph(self) -> nx.DiGraph:
        """The chain as a networkx graph, yours to change. Each edge has its `chance`.

        The nodes of `meadow_walk` have their `flower`, `owner` and `pos`, as in `Edition.graph`.
        """
        if any(state is None for state in self._states):
            raise MurmelError(_("networkx cannot have None as a node. Give that state a name."))
        graph = Graph()
        graph.add_nodes_from((state, self._squares.get(state, {})) for state in self._states)
        for state, row in zip(self._states, self._rows, strict=True):
            for to, chance in row.items():
                graph.add_edge(state, self._states[to], chance=self._as_result(chance))
        return graph

    def diagram(self, steps: int | None = None) -> "Diagram":
        """A picture of up to 50 states; with `steps`, also of the chances after so many.

        Up to 16 arrows are labelled. Of more, those under 1% of the widest are left out.
        """
        if len(self._states) > Diagram.MOST_STATES:
            raise MurmelError(
                _(
                    "A diagram of more than {n} states cannot be read. Use after() or graph.",
                    n=number(Diagram.MOST_STATES),
                )
            )
        return Diagram(self, None if steps is None else self.after(steps))

    def _to_the_end(self) -> Passage:
        if self._solved:
            return self._solved
        reached = reachable(self._rows, self._start)
        if traps := sorted(set(trapped(self._rows)).intersection(reached)):
            # Textbooks write a final state as one that leads to itself: that is the one to name.
            caught = next((state for state in traps if {*self._rows[state]} == {state}), traps[0])
            raise MurmelError(
                _(
                    "This chain may never end: from {state}, no final state can be reached. "
                    "Use after() or stationary(), or give it one: step gives an empty dict there, "
                    "and a matrix a 1 on its diagonal.",
                    state=brief(self._states[caught]),
                )
            )
        if self._has_no_start:  # an answer of 0 steps would pass for that of the whole chain
            raise MurmelError(
                _(
                    "The first state, {state}, is a final one. Say where the chain starts, with "
                    "start= or starting_at().",
                    state=brief(self.start),
                )
            )
        if not self._rows[self._start]:
            return Passage(0, {}, {self._start: 1})
        going_on = [state for state in reached if self._rows[state]]
        self._solved = passage(self._rows, going_on, self._exact)
        return self._solved

    def _staying_rows(self) -> Rows:
        return [row or {state: 1} for state, row in enumerate(self._rows)]

    def _as_result(self, value: Any) -> Number:
        return Exact(value) if self._exact and not isinstance(value, float) else float(value)

    def _by_state(self, chances: dict[int, Any], name: str = "") -> Distribution:
        kind = Exact if self._exact and float not in map(type, chances.values()) else float
        named = {self._states[state]: kind(chance) for state, chance in chances.items()}
        return from_chances(named, _("State"), name)

    def __repr__(self) -> str:
        return ngettext(
            "Chain of {n} state, starting at {start}",
            "Chain of {n} states, starting at {start}",
            len(self._states),
            start=brief(self.start),
        )

    def _repr_svg_(self) -> str | None:
        return self.diagram()._repr_svg_() if len(self._states) <= Diagram.MOST_STATES else None


class ChainLength(Length):
    """The number of steps until a chain ends."""

    def __init__(self, chain: Chain, about: str) -> None:
        self._chain, self._about, self._mean = chain, about, chain.mean_steps()
        if self._mean > LONGEST_MEAN:
            raise _too_long()

    def variance(self) -> Number:
        """The average squared distance from the mean."""
        rows, way = self._chain._rows, self._chain._to_the_end()
        if not way.steps:
            return self._mean
        # A length of n has n(n + 1)/2 pairs of a step and one not before it. So the mean of the
        # squares follows from the steps that are left, if we join the chain at a random step.
        exact = not isinstance(self._mean, float)
        shares = way.shares()
        left = passage([*rows, shares], [len(rows), *shares], exact).steps - 1
        return self._chain._as_result(max(self._mean * (2 * left - 1 - self._mean), 0 * left))

    def _steps(self) -> Iterator[LengthStep]:
        flow = self._flow()
        while True:
            yield self._read(flow)
            flow.step()

    def _after(self, steps: int) -> LengthStep:
        flow = self._flow()
        flow.advance(steps)
        return self._read(flow)

    def _flow(self) -> Flow:
        """That of the chain with two more states: "ends at this step", and then "has ended"."""
        given, start = self._chain._rows, self._chain._start
        ends, ended = len(given), len(given) + 1
        rows: Rows = []
        for row in given:
            rows.append({to: chance for to, chance in row.items() if given[to]})
            if len(rows[-1]) < len(row) or not row:
                rows[-1][ends] = sum(chance for to, chance in row.items() if not given[to]) or 1
        rows += [{ended: 1}, {ended: 1}]
        return Flow(rows, self._chain._exact, start if given[start] else ends)

    def _read(self, flow: Flow) -> LengthStep:
        ends = len(self._chain._rows)
        return LengthStep(flow.chance(ends, ends), flow.chance(0, ends - 1))

    def _longest(self) -> int | None:
        rows = self._chain._rows
        ways = nx.DiGraph([(s, to) for s in reachable(rows, self._chain._start) for to in rows[s]])
        return nx.dag_longest_path_length(ways) if nx.is_directed_acyclic_graph(ways) else None


def _too_long() -> MurmelError:
    return MurmelError(
        _("This chain takes too many steps to calculate with. Make its rarest steps likelier.")
    )


class Diagram:
    """A chain's picture, which shows itself in a notebook. `chances` shade the states."""

    MOST_STATES = 50

    def __init__(self, chain: Chain, chances: Mapping[Any, Number] | None = None) -> None:
        self._chain, self._chances = chain, chances

    def svg(self) -> str:
        """With chances, an arrow is as wide as what it carries in the next step."""
        chain, names = self._chain, state_names(self._chain)
        nodes = {state: node for node, state in enumerate(names)}  # None could not be a node
        graph = nx.DiGraph()
        for state, node in nodes.items():
            graph.add_node(node, **chain._squares.get(state, {}))
            if isinstance(state, Colour):
                graph.nodes[node]["tint"] = state
        flows, values = {}, {}
        for state, row in zip(chain.states, chain._rows, strict=True):
            held = 1 if self._chances is None else self._chances.get(state, 0)
            values[nodes[state]] = held
            for to, chance in row.items():
                arrow = nodes[state], nodes[chain.states[to]]
                graph.add_edge(*arrow, chance=chance)
                flows[arrow] = float(held * chance)
        painting = Painting(
            graph,
            size=310 if len(graph) < 13 else 385,
            names=dict(enumerate(names.values())),
            values={} if self._chances is None else values,
            flows=flows,
            finals=[node for node in graph if not graph[node]],
        )
        return to_svg(painting, _("Diagram of the chain"), board_note(chain))

    def __repr__(self) -> str:
        return repr(self._chain)

    def _repr_svg_(self) -> str:
        return self.svg()


def state_names(chain: Chain) -> dict[Any, str]:
    """Each state's name on screen. They come in the order in which to show them."""
    return {
        state: _(chain._names[state]) if state in chain._names else node_name(state)
        for state in in_order(chain.states)
    }


def transitions(chain: Chain) -> dict[Any, dict[Any, Number]]:
    """By state: where it leads, with what chance. Unlike `matrix`, this needs no pandas."""
    return {
        state: {chain.states[to]: chance for to, chance in row.items()}
        for state, row in zip(chain.states, chain._staying_rows(), strict=True)
    }


def board_note(chain: Chain) -> str:
    """The line that says whose board and sticks a chain of ours comes from."""
    return "" if chain._edition is None else edition_note(chain._edition)
