"""What the game's scripts do on a served page, for pupils who have no browser."""

import json

from murmel.game.record import game_json

#: A server's script. No review gets on until there is a file "go on" in the class's folder.
HELD_REVIEWS = """
import pathlib, sys, time
from murmel.widgets.long_job import LongJob
def start(job, steps, games, finish, start=LongJob.start):
    def held():
        while not pathlib.Path(sys.argv[2], "go on").exists():
            time.sleep(0.01)
            yield 0
        yield from steps
    start(job, held(), games, finish)
LongJob.start = start
import murmel.__main__
"""


def styled(page, name):
    """The state of the first widget with this CSS class."""
    return next(x for x in page.widgets.values() if name in x.get("_dom_classes", ()))


def part(page, box, index):
    return styled(page, box)["children"][index].removeprefix("IPY_MODEL_")


def post(page, mailbox, **message):
    page.tell(mailbox, method="update", state={"value": json.dumps(message)}, buffer_paths=[])


def resume(page, game, players):
    """As if the tablet had kept this game."""
    post(page, part(page, "murmel-keeper", 1), kept=game_json(game, players).decode())
