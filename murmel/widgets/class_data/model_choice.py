"""What was thrown: one of the kit's models, or chances of the user's own."""

from collections.abc import Callable

import ipywidgets as widgets

from murmel.chance.fit.models import Model, outcome_label
from murmel.game.edition import Edition
from murmel.tallies import choosing
from murmel.tallies.throws import Throws
from murmel.text import _
from murmel.widgets.panel import Wiring, row, set_visible


class ModelChoice:
    """`menu` offers the models, and `form` asks for the rest. `model` is None until all is said."""

    def __init__(self, wiring: Wiring, edition: Edition, changed: Callable[[], object]) -> None:
        self.model: Model | None = None
        self._wiring, self._edition, self._changed = wiring, edition, changed
        self.menu = widgets.Dropdown(description=_("Test as"))
        self._chances = widgets.Textarea(description=_("Chances"), rows=6, placeholder="0: 1/4")
        self._tries = widgets.BoundedIntText(
            1, min=1, max=choosing.MOST_TRIES, description=_("Tries")
        )
        self._chance = widgets.Text(description=_("Chance of a success"), placeholder="1/3")
        test = wiring.button(_("Test against these chances"), self._take_own, primary=True)
        self.form = row(self._chances, self._tries, self._chance, test)
        wiring.watch([self.menu, self._chances, self._tries, self._chance], self._choose)

    @property
    def advice(self) -> str:
        if self.menu.value in ("binomial", "given"):
            return _("Fill in the chances above, and press their button.")
        return _("Choose under “Test as”.")

    def offer(self, throws: Throws, key: str | None) -> None:
        """A key that does not suit these throws, such as a lesson's, gives way to their own."""
        key = key if key in choosing.testable(throws.pooled(), self._edition) else None
        named = choosing.named_model(throws, self._edition, key, None)
        models = [*choosing.possible_models(throws, self._edition), *filter(None, [named])]
        self._models = {model.choice: model for model in models}
        options = [] if named else [(_("Choose…"), "")]
        options += [(model.label, choice) for choice, model in self._models.items()]
        if not throws.are_mixed:
            options += [
                (_("Other: a binomial law"), "binomial"),
                (_("Other: given chances"), "given"),
            ]
        outcomes = Model("other", "", {}).count(throws.pooled())
        with self._wiring.setting_controls():
            self.menu.options = options
            self.menu.value = named.choice if named else ""
            self._chances.value = "\n".join(f"{outcome_label(x)}: " for x in list(outcomes)[:100])
        self._show_form()

    def _show_form(self) -> None:
        choice = self.menu.value
        self.model = self._models.get(choice)
        set_visible(self.form, choice in ("binomial", "given"))
        set_visible(self._chances, choice == "given")
        for control in (self._tries, self._chance):
            set_visible(control, choice == "binomial")

    def _choose(self) -> None:
        self._show_form()
        self._changed()

    def _take_own(self) -> None:
        if self.menu.value == "binomial":
            self.model = choosing.binomial_model(self._tries.value, self._chance.value)
        else:
            self.model = choosing.given_model(self._chances.value)
        self._changed()
