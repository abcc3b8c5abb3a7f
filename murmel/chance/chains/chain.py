"""Any finite Markov chain, from a function that says where one step may lead."""

import copy
from collections.abc import Hashable, Iterator
from typing import TYPE_CHECKING, Any, Self

import networkx as nx

from murmel.chance.chains.flow import MOST_STEPS, Flow, Length
from murmel.chance.chains.rows import (
    Number,
    Rows,
    Step,
    as_result,
    brief,
    in_fractions,
    search,
    sparse_matrix,
)
from murmel.chance.chains.solving import Passage, closed_classes, passage, trapped
from murmel.text import MurmelError, _, ngettext, number, whole_number

if TYPE_CHECKING:
    import pandas as pd

MOST_STATES = 250_000
MOST_IN_MATRIX = 1000


class Chain:
    """A finite Markov chain, with every state that can be reached. `Chain.explore` is the same.

    start: the first state. A state is any hashable value.
    step: a function that gives {next state: probability}, or {} where the chain ends. A dict of
        such dicts does as well. A row must add up to 1: exactly, or with floats to within 1e-9.
    most_states: up to 10 million. Each one allows 20 arrows and about 2 kB of state.

    Answers are Fractions if no probability is a float and there are at most 1,000 states. They
    become floats when the fractions pass about 1,000 digits, or when solving takes too many
    operations, as it does for a densely linked chain of about a hundred states.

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

    def __init__(self, start: Hashable, step: Step, most_states: int = MOST_STATES) -> None:
        most_states = whole_number(most_states, 1, 10_000_000, "most_states")
        states, self._rows = search(start, step, most_states)
        self._states = tuple(states)
        self._exact = in_fractions(self._rows)
        self._solved: Passage | None = None

    @classmethod
    def explore(cls, start: Hashable, step: Step, most_states: int = MOST_STATES) -> Self:
        """Find every state that can be reached from `start`.

        `step(state)` gives {next state: probability}, or {} where the chain ends.
        A dict of such dicts does as well as a function.
        """
        return cls(start, step, most_states)

    @property
    def start(self) -> Any:
        """The first state."""
        return self._states[0]

    @property
    def states(self) -> tuple[Any, ...]:
        """Every state, in the order in which they were found."""
        return self._states

    def starting_at(self, state: Hashable) -> Self:
        """The same chain from another of its states."""
        if state not in self._states:
            raise MurmelError(
                _("{given} is no state of this chain. Use one of its states.", given=brief(state))
            )
        rows = dict(zip(self._states, self._rows, strict=True))
        other = copy.copy(self)
        Chain.__init__(
            other,
            state,
            lambda now: {self._states[to]: chance for to, chance in rows[now].items()},
            max(len(rows), MOST_STATES),
        )
        return other

    def after(self, steps: int) -> dict[Any, Number]:
        """The chance of each state after so many steps. A chain that has ended stays put.

        The limit is a million steps. A large chain is refused sooner, after a fixed amount of work.
        """
        flow = Flow(self._rows, self._exact)
        for _step in range(whole_number(steps, 0, MOST_STEPS, "steps")):
            flow.step()
        return dict(zip(self._states, flow.chances(), strict=True))

    def stationary(self) -> dict[Any, Number]:
        """The share of time in each state in the long run, which a further step leaves unchanged.

        A periodic chain gets its time average, which `after` never settles on. If the chain can
        settle in several ways, each counts by its chance from the start.
        """
        classes = closed_classes(self._rows)
        entries = {classes[0][0]: 1} if len(classes) == 1 else self._entries(classes)
        shares: dict[int, Any] = {}
        for members in classes:
            weight = sum(entries.get(state, 0) for state in members)
            within = {members[0]: 1}
            if len(members) > 1:
                within = passage(self._rows, members, self._exact, returning=True).shares
            shares |= {state: weight * share for state, share in within.items()}
        return self._by_state({state: shares.get(state, 0) for state in range(len(self._rows))})

    def endings(self) -> dict[Any, Number]:
        """The chance of each final state."""
        return self._by_state(dict(sorted(self._to_the_end().exits.items())))

    def mean_steps(self) -> Number:
        """The expected number of steps from the start to the end."""
        steps = self._to_the_end().steps
        return as_result(steps, self._exact and not isinstance(steps, float))

    def length(self) -> Length:
        """The distribution of the number of steps from the start to the end."""
        return Length(self.mean_steps(), self._chances_and_tails)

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
        cells = [[as_result(0, self._exact)] * len(names) for _name in names]
        for line, row in zip(cells, self._staying_rows(), strict=True):
            for to, chance in row.items():
                line[to] = as_result(chance, self._exact)
        return pd.DataFrame(cells, names, names)

    def sparse_matrix(self) -> Any:
        """The transition matrix as a SciPy array of floats, in the order of `states`."""
        return sparse_matrix(self._staying_rows())

    @property
    def graph(self) -> nx.DiGraph:
        """The chain as a networkx graph, yours to change. Each edge has its `chance`."""
        if any(state is None for state in self._states):
            raise MurmelError(_("networkx cannot have None as a node. Give that state a name."))
        graph = nx.DiGraph()
        graph.add_nodes_from(self._states)
        for state, row in zip(self._states, self._rows, strict=True):
            for to, chance in row.items():
                graph.add_edge(state, self._states[to], chance=as_result(chance, self._exact))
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
        if traps := trapped(self._rows):
            # Textbooks write a final state as one that leads to itself: that is the one to name.
            caught = next((state for state in traps if {*self._rows[state]} == {state}), traps[0])
            raise MurmelError(
                _(
                    "This chain may never end: from {state}, no final state can be reached. "
                    "Let step give an empty dict where it should end, or use after() or "
                    "stationary().",
                    state=brief(self._states[caught]),
                )
            )
        if not self._rows[0]:
            return Passage(0, {}, {0: 1})
        going_on = [state for state, row in enumerate(self._rows) if row]
        self._solved = passage(self._rows, going_on, self._exact)
        return self._solved

    def _entries(self, classes: list[list[int]]) -> dict[int, Any]:
        """The chance of each state to be the first that is reached in a closed class."""
        settled = {state for members in classes for state in members}
        passing = [state for state in range(len(self._rows)) if state not in settled]
        return passage(self._rows, passing, self._exact).exits

    def _chances_and_tails(self) -> Iterator[tuple[Number, Number]]:
        flow = Flow(self._rows, self._exact)
        while True:
            yield flow.just_ended(), flow.going_on()
            flow.step()

    def _staying_rows(self) -> Rows:
        return [row or {state: 1} for state, row in enumerate(self._rows)]

    def _by_state(self, chances: dict[int, Any]) -> dict[Any, Number]:
        exact = self._exact and not any(isinstance(p, float) for p in chances.values())
        return {self._states[state]: as_result(p, exact) for state, p in chances.items()}

    def __repr__(self) -> str:
        return ngettext(
            "Chain of {n} state, starting at {start}",
            "Chain of {n} states, starting at {start}",
            len(self._states),
            start=brief(self.start),
        )

    def _repr_svg_(self) -> str | None:
        return self.diagram()._repr_svg_() if len(self._states) <= Diagram.MOST_STATES else None


class Diagram:
    """A chain's picture, which shows itself in a notebook."""

    MOST_STATES = 50

    def __init__(self, chain: Chain, chances: dict[Any, Number] | None) -> None:
        self._chain, self._chances = chain, chances

    def __repr__(self) -> str:
        return repr(self._chain)

    def _repr_svg_(self) -> str:
        from murmel.draw.board.chain_diagram import chain_svg

        return chain_svg(self._chain, self._chances)
