"""What the game's scripts do on a served page, for pupils who have no browser."""

import json

from murmel.game.record import game_json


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
