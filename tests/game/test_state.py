import pytest

from murmel import Choice, Edition, Face, Game, MurmelError, new_game
from tests.positions import classic, magic


def changed(state=None, **parts):
    position = (state or new_game()).to_dict()
    for key, value in parts.items():
        position[key] = position[key] | value if isinstance(value, dict) else value
    return position


@pytest.mark.parametrize(
    ("call", "says"),
    [
        (lambda: new_game(marmots=("red", "purple")), "'purple' is unknown. Use 'red'"),
        (lambda: new_game(marmots=("red",)), "two to four"),
        (lambda: new_game(marmots="red"), "two to four"),
        (lambda: new_game(marmots=3), "two to four"),
        (lambda: new_game(marmots=("red", "Red")), "different colours"),
        (lambda: new_game("magic"), "'classic' or 'magic_apple'"),
        (lambda: new_game(blank_doublets=True), "Did you mean 'blank_doublet'"),
        (lambda: new_game(marmot=("red", "blue")), "Did you mean 'marmots'"),
        (lambda: new_game(shelter="false"), "True or False"),
        (lambda: new_game(deposit=True), "'one' or 'all'"),
        (lambda: new_game(marmots=("red", "blue"), teams=True), "all four"),
        (lambda: new_game(edition=24), "Use an Edition"),
        (lambda: new_game().throw(7, 0), "stick A: 7 .* from 0 to 3"),
        (lambda: new_game().throw(0, -1), "stick B: -1"),
        (lambda: new_game().throw(True, 0), "stick A"),
        (lambda: new_game().throw(1.5, 0), "stick A"),
        (lambda: new_game().choose(Choice("move", 1)), "Throw the sticks"),
        (lambda: new_game().throw(0, 1).throw(0, 1), "First choose .*value=0.* or .*value=1"),
        (lambda: new_game().throw(0, 1).choose(Choice("move", 5)), "not an open choice"),
        (lambda: new_game().throw(0, 1).choose(1), "not an open choice"),
        (lambda: new_game().throw(0, 1).to_dict(), "First choose"),
        (lambda: Game(1).play().throw(), "game is over"),
        (lambda: Game(1).throw(1), "stick B"),
        (lambda: Game(1).undo(), "nothing to undo"),
        (lambda: Game("one"), "seed"),
        (lambda: Game(names={"red": "a\0b"}), "names"),
        (lambda: new_game(position=[]), "use a dict"),
        (lambda: new_game(position={"phase": "trade"}), "add turn, tree"),
        (lambda: new_game(position=changed(phase="roll")), "'harvest'"),
        (lambda: new_game(position=changed(winner="red")), "only a game that is over"),
        (lambda: new_game(position=changed(tree={"red": 3})), "'red' add up to 3"),
        (lambda: new_game(position=changed(tree={"pink": 0})), "'pink' is unknown"),
        (lambda: new_game(position=changed(at={"red": 8})), "position.at.red: 8"),
        (lambda: new_game(position=changed(ground={"8": []})), "position.ground: '8'"),
        (lambda: new_game(position=changed(stacks={"red": "red"})), "use a list"),
        (lambda: new_game(marmots=("green", "blue"), position=changed()), "position.turn"),
        (lambda: classic("trade", [0, 1, None, None], marmots=("red", "blue")), "sick"),
        (lambda: classic("race", [24, 0, 0, 0], stored=(0, 4, 0, 0)), "is home"),
        (lambda: classic("race", [25, 0, 0, 0], stored=(0, 4, 0, 0)), "from 0 to 24"),
        (lambda: classic("race", [0, 0, 0, 0]), "all its apples stored"),
        (lambda: magic([[24], [], [], []]), "from 0 to 23"),
        (lambda: magic([[], [], [], []], tries=4), "from 1 to 3"),
        (lambda: magic([[], [], [], []], marmots=("red", "blue")), "'yellow' add up to 4"),
        (lambda: Edition(lap=26), "multiple of 4"),
        (lambda: Edition(lap=4), "largest throw, 6"),
        (lambda: Edition(flowers=["red"] * 8), "no 'yellow'"),
        (lambda: Edition(stick_a=[Face(1)]), "2 to 20 faces"),
        (lambda: Edition(stick_a=[Face(0), Face(1, weight=0)], stick_b=[Face(0)] * 2), "no throw"),
        (lambda: Face(1, weight=float("nan")), "weight"),
    ],
)
def test_bad_input_says_what_would_be_right(call, says):
    with pytest.raises(MurmelError, match=says):
        call()


def test_states_are_equal_when_the_rest_of_their_throw_is():
    harvest, trade = classic("harvest", [0, 4, 4, 4]), classic("trade", [0, 4, 4, 4])
    assert len({harvest.throw(0, 1), harvest.throw(1, 0)}) == 1  # symbols do nothing here
    assert trade.throw(0, 1) != trade.throw(1, 0)  # fiff against apple
    assert harvest.throw(1, 1) != harvest.throw(0, 2)  # a doublet is still to come
    assert new_game() != new_game(shelter=True)
    assert new_game(marmots=("red", "blue", "green")) == new_game(marmots=("red", "green", "blue"))


def test_a_state_cannot_be_changed():
    state = new_game()
    with pytest.raises(AttributeError):
        state.turn = "blue"
    state.to_dict()["stacks"]["red"].append("red")
    state.stored["red"] = 4
    state.graph.clear()
    state.throw(0, 1)
    assert state == new_game()
    assert len(state.graph) == 36


def test_a_finished_game_needs_only_its_phase_and_winner():
    state = new_game(position={"phase": "over", "winner": "blue"})
    assert (state.is_over, state.winner, state.awaits_throw) == (True, "blue", False)


def test_a_state_prints_readably():
    state = classic("trade", [3, None, 7, 3], ["gr", "", "", ""], (2, 0, 0, 0), {5: "y"})
    assert "Red     2 stored; on square 3; stack from the bottom: green, red." in repr(state)
    assert "Lying on square 5: yellow." in repr(state)
