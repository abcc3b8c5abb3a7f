"""“Was it luck?” in a class. The first review goes on until the test lets it end."""

import re

import murmel
from tests.serve.room.gaming import HELD_REVIEWS, part, post, resume, styled
from tests.serve.room.serving import served_lazily, until


def test_reviews_of_different_games_share_one_queue_which_the_expert_passes(tmp_path):
    with served_lazily(tmp_path / "class", script=HELD_REVIEWS) as room:
        pages = [room.pupil().open("/?view=play") for _pupil in range(3)]
        for place, page in enumerate(pages):
            game = murmel.Game(place, variant="magic_apple").play()
            resume(page, game, dict.fromkeys(game.state.setup.marmots, "person"))
            page.press("Was it luck?")
            page.wait_for(f"queue: {place}" if place else "0 of 100")
        pages[1].press("Was it luck?")  # an impatient child keeps its place

        player, game = room.pupil().open("/?view=play"), murmel.Game(3).play(limit=22)
        while not (game.state.choices() and game.state.turn != "red"):
            game.step()
        players = dict.fromkeys(game.state.setup.marmots, "expert") | {"red": "person"}
        resume(player, game, players)
        stage, kept = part(player, "murmel-screen", 0), part(player, "murmel-keeper", 0)
        before = player.widgets[kept]["value"]
        moment = re.search(r'data-moment="(\d+)"', player.widgets[stage]["value"])[1]
        post(player, part(player, "murmel-screen", -2), moment=int(moment))
        until(lambda: player.refresh() or player.widgets[kept]["value"] != before)

        pages[1].wait_for("queue: 1")
        pages[2].wait_for("queue: 2")
        pages[0].press("Play again")
        pages[2].wait_for("queue: 1")
        (room.folder / "go on").touch()
        for page in pages[1:]:
            until(lambda page=page: page.refresh() or styled(page, "murmel-verdict")["value"])
