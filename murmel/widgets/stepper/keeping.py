"""Saving the game on screen. A throw that was taken back is no part of it."""

from collections.abc import Callable

from murmel.files import free_path, write_bytes
from murmel.game.saved import Players, game_json
from murmel.game.story import Story
from murmel.text import _

FILE_NAME = "murmel-game.json"


def save(story: Story, players: Players) -> str:
    """Write a new file, and return what to tell the user."""
    path = free_path(FILE_NAME)
    write_bytes(path, game_json(story.so_far(), players, story.real_sticks))
    return _("Saved as {path}.", path=path.absolute()) + _left_out(story)


def hand_over(story: Story, players: Players, download: Callable[[str, bytes], None]) -> str:
    download(FILE_NAME, game_json(story.so_far(), players, story.real_sticks))
    return _("The browser saves the game as {name}.", name=FILE_NAME) + _left_out(story)


def _left_out(story: Story) -> str:
    if story.in_the_past:
        return " " + _("The file ends here: the moves that you went back over are not in it.")
    return ""
