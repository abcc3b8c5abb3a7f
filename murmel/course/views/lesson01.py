"""The views of lesson 1."""

import murmel

VIEWS = {
    "game": lambda files: murmel.Stepper(files=files),
    "many-games": lambda files: murmel.PhaseShares(),
    "sticks": lambda files: murmel.StickCharts(exact=False),
}
