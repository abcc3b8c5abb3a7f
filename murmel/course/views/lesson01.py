"""The views of lesson 1."""

import murmel

VIEWS = {
    "game": lambda context: murmel.Stepper(files=context.files),
    "many-games": lambda: murmel.PhaseShares(),
    "sticks": lambda: murmel.StickCharts(exact=False),
}
