"""The game's screen, worked as its scripts would work it."""

import html
import json
import random
import re

import pytest

import murmel
from murmel.chance.simulation.strategies import BUILT_IN
from murmel.draw.narration import describe
from murmel.game.play import Choice
from murmel.game.record import game_json, parse_saved
from murmel.widgets import browser
from murmel.widgets.play.play import GameScreen
from murmel.widgets.play.scenes import looking_back
from murmel.widgets.stepper.review import Look, ReviewBox
from murmel.widgets.stepper.stage import Stage
from murmel.widgets.stepper.story import Story, players_of
from tests.operating import control, from_browser, parts, press, text_of
from tests.widgets.stepper.experts import lose_numba

ALONE = {"red": "person", "green": "greedy"}


def text_in(keeper):
    return html.unescape(re.search('data-kept="(.*?)"', keeper.children[0].value, re.S)[1])


class Child:
    """Sees what is on the screen, and counts its taps."""

    def __init__(self, kept=None, before=None, **arguments):
        self.widget, self.taps, self.seen = GameScreen(**arguments), 0, []
        self.screen = next(parts(self.widget, Stage))
        self.form, self.table, _assets, self.keeper_before, self.keeper = self.widget.children[-5:]
        from_browser(self.keeper_before, kept=before)
        from_browser(self.keeper, kept=kept)

    @property
    def kept(self):
        return text_in(self.keeper)

    @property
    def game(self):
        return parse_saved(self.kept.encode(), "").game

    @property
    def words(self):
        return html.unescape(re.sub("<desc>.*?</desc>|<.*?>", " ", self.screen.value, flags=re.S))

    def buttons(self):
        return [int(n) for n in re.findall(r'<button[^>]* data-choice="(\d+)"', self.screen.value)]

    def scores(self):
        """By colour: the apples drawn on its card, and whether the card is lit."""
        cards = re.findall(
            r'<div (role="img".*?) data-colour="(\w+)">(.*?)</div>', self.screen.value
        )
        return {c: (card.count(f"#murmel-apple-{c}"), "current" in tag) for tag, c, card in cards}

    def tap(self, choice=0, **more):
        self.taps += 1
        from_browser(self.screen, moment=self.screen.moment, choice=choice, **more)

    def wait(self):
        while self.seen.append(self.words) or self.screen.pace:
            from_browser(self.screen, moment=self.screen.moment)

    def play_to_the_end(self):
        chance = random.Random(0)
        while self.wait() or self.buttons():
            self.tap(chance.choice(self.buttons()))


def kept(players=ALONE, variant="classic", seed=3, until=lambda state: True):
    game = murmel.Game(seed, variant=variant, marmots=list(players))
    while not until(game.state):
        game.step()
    return game_json(game, players).decode()


def is_shown(widget):
    return widget.layout.display != "none"


@pytest.mark.parametrize("variant", ["classic", "magic_apple"])
@pytest.mark.parametrize("people", [["red"], ["green"], ["red", "yellow", "blue"]])
def test_a_game_takes_one_tap_for_each_throw_and_choice_of_a_person(variant, people):
    players = {c: "person" if c in people else "greedy" for c in ("red", "yellow", "green", "blue")}
    child = Child(kept(players, variant))
    child.play_to_the_end()
    game = child.game
    assert child.taps == sum(state.turn in people for state in game.states[:-1]) > 15
    assert f"{game.state.winner.title()} wins" in child.words
    for n, state in enumerate(game.states[:-1]):
        if state.turn not in people:
            again = game.branch(n)
            again.step(BUILT_IN["greedy"])
            assert again.moves[-1] == game.moves[n]
    assert not re.search(r"\b[ASMHTR]\d\b|[Ss]eed|_|Choice", " ".join(child.seen))


def test_the_cards_show_whose_turn_it_is_and_the_apples_in_each_burrow():
    child = Child(kept(dict.fromkeys(["red", "yellow", "blue"], "person")))
    while child.wait() or child.buttons():
        state = child.game.state
        assert child.scores() == {
            c: (state.stored[c], c is state.turn) for c in state.setup.marmots
        }
        child.tap()
    assert child.scores()[child.game.state.winner] == (4, True)


@pytest.mark.parametrize(
    ("players", "is_cheered", "thanked"),
    [
        ({"yellow": "person"}, True, []),
        ({"red": "person"}, False, ["red"]),
        ({"yellow": "person", "blue": "person"}, True, ["blue"]),
    ],
)
def test_a_persons_win_is_cheered_and_a_persons_loss_is_thanked(players, is_cheered, thanked):
    game = murmel.Game(3).play()  # Yellow wins it
    child = Child(game_json(game, players_of(game, players)).decode())
    figures = re.findall(r'play-(crown|heart)"><use href="#murmel-marmot-(\w+)', child.screen.value)
    assert figures == [("crown", "yellow"), *(("heart", colour) for colour in thanked)]
    assert ("confetti" in child.screen.value) is is_cheered
    assert all(f"Well played, {colour.title()}!" in child.words for colour in thanked)


@pytest.mark.parametrize("kind", ["move", "swap", "symbol", "slot", "claw", "apple"])
def test_every_kind_of_choice_is_on_the_board_and_on_a_button(kind):
    def is_open(state):
        return any(choice.kind == kind for choice in state.choices())

    variant = "magic_apple" if kind == "apple" else "classic"
    seed = next(
        n for n in range(99) if any(map(is_open, murmel.Game(n, variant=variant).play().states))
    )
    everyone = dict.fromkeys(["red", "yellow", "green", "blue"], "person")
    child = Child(kept(everyone, variant, seed, is_open))
    state = child.game.state
    assert child.buttons() == list(range(len(state.choices())))
    rings = re.findall(r'<g data-choice="(\d+)"', child.screen.value)
    assert list(map(int, rings)) == child.buttons()
    child.tap(1)
    assert child.game.moves[-1] == state.choices()[1]


def test_a_second_tap_neither_throws_nor_chooses_however_soon_the_screen_changes():
    child = Child(kept(dict.fromkeys(["red", "green"], "person")))
    while child.buttons():
        moves, moment = len(child.game.moves), child.screen.moment
        child.tap()
        from_browser(child.screen, moment=moment, choice=0)
        child.tap()
        assert len(child.game.moves) == moves + 1 and child.screen.pace >= 400
        child.wait()
    assert child.game.state.is_over


@pytest.mark.parametrize("tapped", [1, -1, "0", 0.5, [0], None])
def test_only_a_tap_on_throw_throws(tapped):
    child = Child(kept())
    child.tap(tapped)
    assert child.game.moves == () and child.widget.notice == ""


def test_a_reload_at_any_moment_changes_nothing_of_the_game():
    steady, restless = Child(kept()), Child(kept())
    while steady.wait() or steady.buttons():
        steady.tap()
    while restless.screen.pace or restless.buttons():
        tap = {"choice": 0} if restless.buttons() else {}
        from_browser(restless.screen, moment=restless.screen.moment, **tap)
        restless = Child(restless.kept)
    assert restless.game.moves == steady.game.moves and restless.words == steady.words


def test_the_form_starts_the_game_that_was_asked_for_and_play_again_repeats_it():
    child = Child()
    assert is_shown(child.form) and not is_shown(child.table)
    assert not is_shown(control(child.widget, "Back to the game"))
    assert control(child.widget, "Which game?").label == "Magic apple: the game for small children"
    assert "our reconstruction" in text_of(child.form)
    control(child.widget, "Which game?").index = 1
    control(child.widget, "Blue").label = "Computer: clever"
    press(child.widget, "Start the game")
    players = {"red": "person", "green": "random", "blue": "greedy"}
    first = parse_saved(child.kept.encode(), "")
    assert (first.players, first.game.state.setup.variant) == (players, "classic")
    assert is_shown(child.table) and not is_shown(child.form)

    child.play_to_the_end()
    press(child.widget, "New game")
    control(child.widget, "Blue").label = "Nobody"
    press(child.widget, "Back to the game")
    press(child.widget, "Play again")
    second = parse_saved(child.kept.encode(), "")
    assert (second.players, second.game.moves) == (players, ())
    assert second.game.seed != first.game.seed


@pytest.mark.parametrize(
    ("colour", "player", "words"),
    [("Green", "Nobody", "at least two marmots"), ("Red", "Computer: easy", "Which marmot are")],
)
def test_the_form_explains_a_game_that_cannot_be_played(colour, player, words):
    child = Child()
    control(child.widget, colour).label = player
    press(child.widget, "Start the game")
    assert words in child.widget.notice and is_shown(child.form)


def test_the_game_waits_behind_the_form_and_can_go_faster():
    child = Child(kept({"red": "random", "green": "person"}))
    press(child.widget, "New game")
    from_browser(child.screen, moment=child.screen.moment)
    assert child.game.moves == () and is_shown(child.form)
    press(child.widget, "Back to the game")
    usual = child.screen.pace
    control(child.widget, "Faster").value = True
    from_browser(child.screen, moment=child.screen.moment)
    assert len(child.game.moves) == 1 and 0 < child.screen.pace < usual


def test_the_computer_thinks_in_a_job_of_its_own(monkeypatch):
    jobs = []
    monkeypatch.setattr(browser.Screen, "later", lambda _s, _t, job: jobs.append(job) or True)
    child = Child(kept(until=lambda state: state.turn == "green" and state.choices()))
    moves = len(child.game.moves)
    child.wait()
    assert "Green is thinking" in child.words and len(child.game.moves) == moves
    press(child.widget, "New game")
    jobs.pop()()
    assert len(child.game.moves) == moves and is_shown(child.form)
    press(child.widget, "Back to the game")
    child.wait()
    jobs.pop()()
    assert isinstance(child.game.moves[moves], Choice)


def test_the_game_before_can_be_opened_again_however_often_a_new_one_is_started():
    child = Child(ended := kept(until=lambda state: state.is_over))
    assert not is_shown(control(child.widget, "Open the game before"))
    press(child.widget, "Play again")
    fresh = child.kept
    press(child.widget, "Play again")  # a second tap that was on its way
    assert child.kept == fresh
    press(child.widget, "New game")
    press(child.widget, "Start the game")
    child.tap()
    begun = child.kept

    tomorrow = Child(begun, text_in(child.keeper_before))
    for wanted in (ended, begun, ended):
        press(tomorrow.widget, "New game")
        press(tomorrow.widget, "Open the game before")
        assert tomorrow.kept == wanted and is_shown(tomorrow.table)


def test_people_enter_real_throws_and_can_take_one_back():
    child = Child()
    control(child.widget, "We throw real sticks").value = True
    press(child.widget, "Start the game")
    for unfinished in ([], [1], None, [0, "2"], [0, 9]):
        child.tap(ticked=unfinished)
        assert child.game.moves == ()
    child.tap(ticked=[1, 2])  # three pips and the wand
    child.wait()
    assert child.game.moves[0] == (1, 2) and child.game.state.rolling["red"] == (3,)
    assert len(child.game.moves) > 1  # the computer has thrown for itself

    child = Child(child.kept)
    press(child.widget, "Take back")
    assert child.game.moves == ()
    child.tap(ticked=[3, 2])
    assert child.game.state.rolling["red"] == (5,)


def test_an_edition_is_played_and_a_game_on_another_board_is_kept():
    ours = murmel.Edition("Ours", lap=12, apples=2)
    child = Child(usual := kept(until=lambda state: state.phase == "trade"), edition=ours)
    assert is_shown(child.form) and "Edition: Ours" in text_of(child.form)
    press(child.widget, "Start the game")
    assert child.game.state.edition == ours and text_in(child.keeper_before) == usual
    child.play_to_the_end()
    assert child.scores()[child.game.state.winner] == (2, True)
    assert is_shown(Child(child.kept, edition=ours).table)


def unusual(**arguments):
    return game_json(murmel.Game(1, marmots=list(ALONE), **arguments), ALONE).decode()


@pytest.mark.parametrize(
    "damaged",
    [
        kept()[:-40],
        kept().replace("greedy", "random"),
        json.dumps(json.loads(kept()) | {"format": 99}),
        game_json(murmel.Game(1)).decode(),
        game_json(murmel.Game(1), ALONE).decode(),
        unusual(optional_rethrow=True),
        "<b>é\ud800",
        ["no", "text"],
    ],
    ids=range(8),
)
def test_a_damaged_game_gives_a_notice_and_a_fresh_start(damaged):
    child = Child(damaged)
    assert child.widget.notice == "The game that was kept here is damaged. Please start a new one."
    assert is_shown(child.form) and child.kept == ""
    press(child.widget, "Start the game")
    assert "Your turn, Red" in child.words and child.widget.notice == ""


def test_a_look_back_at_a_choice_shows_its_throw_as_used():
    game = murmel.Game(4, variant="magic_apple").play()
    moves = next(n for n, state in enumerate(game.states) if state.choices())
    assert "Throws left: 0" in looking_back(Story(game, players_of(game)), Look(moves, ""))


def test_the_review_shows_an_earlier_position_and_leads_back_to_the_end():
    child = Child(kept(until=lambda state: state.phase == "race", seed=1))
    review = next(parts(child.widget, ReviewBox))
    assert not is_shown(review)
    child.play_to_the_end()
    end, game = child.screen.value, child.game
    assert is_shown(review)
    press(child.widget, "Was it luck?")
    press(child.widget, "Luckiest throw")
    throws = int(re.search(rf"Looking back: throw (\d+) of {game.throws}", child.words)[1])
    state = next(x for n, x in enumerate(game.states) if game.branch(n).throws == throws)
    assert html.escape(describe(state.position)) in child.screen.value
    child.tap()
    assert child.game.moves == game.moves and "Looking back" in child.words
    press(child.widget, "Back to the end")
    assert child.screen.value == end and not is_shown(control(child.widget, "Back to the end"))
    press(child.widget, "Play again")
    assert not is_shown(review)


@pytest.mark.parametrize("is_known", [True, False], ids=["missing", "broken"])
def test_without_numba_the_clever_computer_plays_on_for_the_expert_and_is_named(
    is_known, monkeypatch
):
    lose_numba(monkeypatch, is_known)
    child = Child(kept(ALONE | {"green": "expert"}, until=lambda state: state.phase == "trade"))
    assert ("“Computer: clever” plays Green" in child.widget.notice) is is_known
    child.play_to_the_end()
    clever = Child(kept(until=lambda state: state.phase == "trade"))
    clever.play_to_the_end()
    assert child.game.state.is_over and child.game.moves == clever.game.moves
    for screen in (child.widget, Child(child.kept).widget):
        assert "“Computer: clever” plays Green" in screen.notice
        assert control(screen, "Green").value == "greedy"
    for screen in (child.widget, Child().widget):
        assert "expert" not in dict(control(screen, "Red").options).values()
    press(child.widget, "Play again")
    assert child.widget.notice == ""
