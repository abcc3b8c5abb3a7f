"""The stepper, with its game kept in the lesson."""

from collections.abc import Mapping
from typing import Any

from murmel.course.sheet import SavedWork
from murmel.course.views import Place
from murmel.game.record import game_json, parse_saved
from murmel.text import ngettext
from murmel.widgets.stepper.stepper import Stepper
from murmel.widgets.stepper.story import players_of


class SavingStepper(Stepper):
    _saved: SavedWork | None = None

    def __init__(
        self,
        place: Place,
        seed: int | None = None,
        players: Mapping[str, str] | None = None,
        **set_up: Any,
    ) -> None:
        super().__init__(seed, players=players, files=place.context.files, **set_up)
        place.saved.restore(self._put_back)
        self._saved = place.saved

    def _put_back(self, kept: dict[str, Any]) -> None:
        game, _players, real_sticks = parse_saved(kept["game"].encode(), "game")
        self._start(game, players_of(game, kept["players"]), real_sticks, kept["step"])

    def _draw(self) -> None:
        super()._draw()
        if self._saved:
            story, game = self._own, self._own.as_seen()
            text = game_json(game, real_sticks=story.real_sticks).decode()
            kept = {"game": text, "players": story.players, "step": story.step}
            throws = ngettext("{n} throw counted.", "{n} throws counted.", game.throws)
            self._saved.keep(throws, kept)
