"""Murmel Fiff: a kit for teaching probability with a children's game.

What `__all__` lists is promised; every other name may change.
"""

import importlib
from typing import Any

from murmel.game.edition import Edition, load_edition, save_edition
from murmel.game.names import Colour, Phase, Symbol
from murmel.game.play import Choice
from murmel.game.record import Game, load_game
from murmel.game.state import State, new_game
from murmel.game.sticks import Face
from murmel.text import MurmelError, set_language

__version__ = "0.2.0"

# These load on first use, so that a stepper starts fast and without the large libraries.
_LATER = {
    "Distribution": "chance.distributions",
    "distribution": "chance.one_throw",
    "throw_sticks": "chance.samples",
    "wand_wait": "chance.lengths",
    "turn_length": "chance.lengths",
    "ThrowEvent": "chance.one_throw",
    "event": "chance.one_throw",
    "urn": "chance.school_laws",
    "binomial": "chance.school_laws",
    "normal": "chance.school_laws",
    "interval": "chance.intervals",
    "two_way_table": "chance.diagrams",
    "tree_diagram": "chance.diagrams",
    "venn_diagram": "chance.diagrams",
    "board_graph": "game.graphs",
    "draw_graph": "draw.charts.graph",
    "save_picture": "printing.pictures",
    "Chain": "chance.chains.chain",
    "lap_length": "chance.chains.examples",
    "harvest_length": "chance.chains.harvest",
    "meadow_walk": "chance.chains.examples",
    "race_chances": "chance.chains.race",
    "TooManyPositions": "chance.chains.race",
    "simulate": "chance.simulation.simulate",
    "replay": "chance.simulation.replay",
    "sweep": "chance.simulation.simulate",
    "phase_shares": "chance.simulation.phases",
    "plot_phases": "chance.simulation.phases",
    "phase_graph": "chance.simulation.phases",
    "tournament": "chance.simulation.tournament",
    "win_chances": "chance.win_chances",
    "solve": "chance.best_play.solution",
    "review": "chance.best_play.review",
    "goodness_of_fit": "chance.fit.goodness",
    "read_throws": "tallies.reading",
    "UnclearColumns": "tallies.throws",
    "lesson": "course.views.lesson",
    "lesson_page": "course.views.lesson",
    "mark": "course.questions",
    "AnswerStore": "course.answers",
    "Experiment": "widgets.experiment",
    "GameScreen": "widgets.play.play",
    "Stepper": "widgets.stepper.stepper",
    "ThrowTable": "widgets.throw_table",
    "StickCharts": "widgets.stick_charts",
    "PhaseShares": "widgets.phases.shares",
    "PhaseExplorer": "widgets.phases.explorer",
    "ChainExplorer": "widgets.chain_explorer",
    "Designer": "widgets.designer",
    "TallyPad": "widgets.class_data.tally_pad",
    "ClassData": "widgets.class_data.class_data",
}

__all__ = [
    "Choice",
    "Colour",
    "Edition",
    "Face",
    "Game",
    "MurmelError",
    "Phase",
    "State",
    "Symbol",
    "load_edition",
    "load_game",
    "new_game",
    "save_edition",
    "set_language",
    *_LATER,
]


def __getattr__(name: str) -> Any:
    if name not in _LATER:
        raise AttributeError(f"module 'murmel' has no attribute {name!r}")
    return getattr(importlib.import_module(f"murmel.{_LATER[name]}"), name)


def __dir__() -> list[str]:
    return sorted([*__all__, "__version__"])
