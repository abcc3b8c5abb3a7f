"""The stepper's chances to win. They are worked out only on request."""

from typing import TYPE_CHECKING
from weakref import WeakKeyDictionary

import ipywidgets as widgets

from murmel.draw.board.timeline import chances_svg
from murmel.game.play import Choice
from murmel.game.state import State
from murmel.text import _, number
from murmel.widgets.panel import Text, set_visible
from murmel.widgets.stepper.story import Story

if TYPE_CHECKING:
    from murmel.chance.win_chances import Chances

CATCH_UP = 12  # how many earlier throws are filled in after a jump


class Odds(widgets.VBox):
    """A chart that gains a point for each throw that is shown."""

    def __init__(self) -> None:
        self._chart, self._method = widgets.HTML().add_class("murmel-strip"), Text(small=True)
        self._points: WeakKeyDictionary[Story, dict[State, Chances]] = WeakKeyDictionary()
        super().__init__([self._chart, self._method])
        set_visible(self, False)

    def show(self, story: Story) -> dict[Choice, float]:
        """Draw the chances up to now, and return what each open choice is worth."""
        from murmel.chance.win_chances import choice_worths, win_chances

        set_visible(self, True)
        if not self._chart.value:
            self._method.show(_("Working out the chances. The first time takes longest."))
        states, known = story.between_throws(), self._points.setdefault(story, {})
        for state in [*states[:: len(states) // CATCH_UP + 1], states[-1]]:
            if state not in known and (state is states[-1] or len(known) < len(states) // 2):
                known[state] = win_chances(state)
        chances = {n: known[state] for n, state in enumerate(states) if state in known}
        self._chart.value = chances_svg(chances, len(states) - 1)
        now = known[states[-1]]
        if all(chance.exact for chance in chances.values()):
            self._method.show(_("These chances are exact."))
        elif now.exact:
            self._method.show(_("These chances are exact now. The earlier ones are estimates."))
        else:
            self._method.show(
                _(
                    "These chances are estimates: random players played the game out {n} times "
                    "from here.",
                    n=number(now.playouts),
                )
            )
        return dict(choice_worths(story.state)) if story.choices else {}
