"""Games with real sticks wait in the browser for their stepper: no seed could bring them back."""

import hashlib
import json
import os
from collections.abc import Callable, Sequence
from typing import Any
from weakref import WeakKeyDictionary

from murmel.game.record import COMPUTER, PERSON, Game, game_json, parse_saved
from murmel.text import MurmelError, _
from murmel.widgets.browser import SCREEN, Screen
from murmel.widgets.keeper import LONGEST, Keeper
from murmel.widgets.shell import running_request
from murmel.widgets.stepper.story import Story, players_of

MOST_KEPT = 5
#: For each screen, its latest run of a cell, and how many steppers that has made.
_made: WeakKeyDictionary[Screen, tuple[object, int]] = WeakKeyDictionary()


def place() -> str:
    """A name for the stepper that is being made, which only its successors get. Or "".

    It tells the notebook and the cell, or else the page of a class, and which stepper it is there.
    """
    screen, run = SCREEN.get(), running_request("header").get("msg_id")
    where = [os.environ.get("JPY_SESSION_NAME"), running_request("metadata").get("cellId")]
    if hasattr(screen, "view"):
        where = [screen.view]
    if not all(where):
        return ""
    last_run, count = _made.get(screen, (run, 0))
    _made[screen] = run, (count := count + 1 if run == last_run else 1)
    return "stepper-" + _fingerprint(where, count)


def origin(game: Game, seed: int | None) -> str:
    """What the stepper was asked to show. A seed that was drawn afresh is no part of that."""
    unseeded = game.branch()
    unseeded.seed = game.seed if seed is not None else 0
    code = running_request("content").get("code", "")
    return _fingerprint(game_json(unseeded).decode("ascii"), code.split())


def _fingerprint(*parts: object) -> str:
    return hashlib.sha256(json.dumps(parts).encode("ascii")).hexdigest()[:16]


class KeptGames(Keeper):
    """The newest of a stepper's games with real sticks.

    on_greeting: is given the browser's text if there is one, for `found`.
    """

    def __init__(self, name: str, origin: str, on_greeting: Callable[[str], None]) -> None:
        super().__init__(name, on_greeting, only_if_kept=True)
        self.origin, self._has_written = origin, False
        self._texts: WeakKeyDictionary[Story, tuple[object, str]] = WeakKeyDictionary()

    def note(self, stories: Sequence[Story], shown: Story) -> None:
        """Keep the one on show, and the last of the others."""
        others = (story for story in reversed(stories) if story is not shown)
        real = [story for story in (shown, *others) if story.has_real_throws][:MOST_KEPT]
        if not real and not self._has_written:
            return
        games = [self._text(story) for story in real]
        while len(games) > 1 and sum(map(len, games)) > LONGEST // 2:
            games.pop()
        self._has_written = True
        # The origin is named only with a game that was on show, as only that one is to go on.
        self.keep(json.dumps({"origin": self.origin if shown in real else "", "games": games}))

    def _text(self, story: Story) -> str:
        """It is written anew only after a change, so a mere step costs nothing."""
        now = (story.moves, dict(story.players), story.real_sticks, dict(story.made_by))
        if self._texts.get(story, (None, ""))[0] != now:
            game = game_json(story.as_seen(), story.players, story.real_sticks).decode("ascii")
            kept = {"game": game, "moves": story.moves, "made_by": story.made_by}
            self._texts[story] = now, json.dumps(kept)
        return self._texts[story][1]

    def found(self, text: str, say: Callable[[str], None]) -> tuple[list[Story], str]:
        """The games in the browser's text that are not here yet, newest first, and their origin."""
        known = {text for _now, text in self._texts.values()}
        try:
            kept = json.loads(text)
            games = [game for game in kept["games"][:MOST_KEPT] if game not in known]
            return [_story(json.loads(game), say) for game in games], kept["origin"]
        except (MurmelError, ValueError, LookupError, TypeError, AttributeError, RecursionError):
            self.keep("")  # or each reload would tell of it again
            raise MurmelError(
                _("The game that was kept here is damaged. Please start a new one.")
            ) from None


def _story(kept: dict[str, Any], say: Callable[[str], None]) -> Story:
    game, players, real_sticks = parse_saved(kept["game"].encode("ascii"), "")
    made_by = {int(n): who for n, who in kept["made_by"].items() if who in (PERSON, COMPUTER)}
    story = Story(game, players_of(game, players), real_sticks, made_by=made_by, say=say)
    story.go_to_move(kept["moves"])
    return story
