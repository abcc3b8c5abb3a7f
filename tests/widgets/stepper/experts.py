"""A computer on which the expert cannot play."""

import murmel
from murmel.chance.simulation.strategies import BUILT_IN


def lose_numba(monkeypatch, is_known):
    """Unless that is known from the start, it shows at the expert's first choice."""

    def admit():
        monkeypatch.setattr("murmel.chance.compiled.may_work", lambda: False)

    def expert(state, rng):
        admit()
        raise murmel.MurmelError("no numba")

    monkeypatch.setitem(BUILT_IN, "expert", expert)
    monkeypatch.setattr("murmel.chance.compiled.may_work", lambda: not is_known)
