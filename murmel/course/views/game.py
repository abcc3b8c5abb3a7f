"""The stepper, with its game kept in the lesson."""

from collections.abc import Mapping
from typing import Any

from murmel.course.sheet import Drawer
from murmel.course.views import Place
from murmel.game.saved import game_json, parse_game
from murmel.game.story import Story
from murmel.text import ngettext
from murmel.widgets.stepper.shelf import players_of, strategies_of
from murmel.widgets.stepper.stepper import Stepper


class Game(Stepper):
    _drawer: Drawer | None = None

    def __init__(
        self,
        place: Place,
        seed: int | None = None,
        players: Mapping[str, str] | None = None,
        **set_up: Any,
    ) -> None:
        super().__init__(seed, players=players, files=place.context.files, **set_up)
        place.drawer.restore(self._put_back)
        self._drawer = place.drawer

    def _put_back(self, kept: dict[str, Any]) -> None:
        game = parse_game(kept["game"].encode(), "game")
        players = players_of(game, kept["players"])
        story = Story(game, strategies_of(players))
        story.go_to(kept["step"])
        self._add(story, players)

    def _draw(self) -> None:
        super()._draw()
        if self._drawer:
            story, game = self._story, self._story.as_seen()
            kept = {"game": game_json(game).decode(), "players": self._games.players}
            throws = ngettext("{n} throw counted.", "{n} throws counted.", game.throws)
            self._drawer.keep(throws, kept | {"step": story.step})
