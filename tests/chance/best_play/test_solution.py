import itertools
import pickle
import random

import pytest

import murmel
from murmel import Edition, Face, MurmelError
from murmel.chance import compiled
from murmel.chance.best_play import solution
from murmel.chance.best_play.arrangements import rules_of

COLOURS = ("red", "yellow", "green", "blue")
EIGHT, TWELVE = Edition(lap=8), Edition(lap=12)
EDITIONS = {
    "ours": TWELVE,
    "three apples": Edition(lap=8, apples=3),
    "one apple": Edition(lap=12, apples=1),
    "a wand with no pips": Edition(
        lap=8, stick_a=[Face(0), Face(1, weight=3)], stick_b=[Face(0, ["wand"]), Face(1), Face(2)]
    ),
    "only wands": Edition(
        lap=4, stick_a=[Face(0, ["wand"]), Face(1, ["wand"])], stick_b=[Face(1), Face(0), Face(2)]
    ),
    "better not to move": Edition(
        lap=8, stick_a=[Face(0, weight=9), Face(1, ["wand"])], stick_b=[Face(0), Face(3, ["wand"])]
    ),
    "a rare wand, a far fall": Edition(
        lap=16, stick_a=[Face(0), Face(1), Face(9, ["wand"], 0.01)], stick_b=[Face(1), Face(0)]
    ),
}


@pytest.fixture(autouse=True)
def cache(tmp_path, monkeypatch):
    monkeypatch.setattr("platformdirs.user_cache_path", lambda *name, **how: tmp_path / "cache")
    return tmp_path / "cache"


def start(marmots=("red", "green"), edition=TWELVE, **more):
    return murmel.new_game("magic_apple", marmots, edition, **more)


def any_position(rng, marmots, edition, **readings):
    """Not only those that a game reaches."""
    squares = rng.sample(range(edition.lap), edition.lap)
    position = {"phase": "roll", "turn": rng.choice(marmots), "tries": rng.randint(1, 3)}
    tree, stored = dict.fromkeys(COLOURS, 0), dict.fromkeys(COLOURS, 0)
    rolling = {colour: [] for colour in COLOURS}
    for colour in marmots:
        burrow = COLOURS.index(colour) * edition.lap // 4
        count = min(rng.randint(0, edition.apples), len(squares))
        rolling[colour] = [(squares.pop() - burrow) % edition.lap for _apple in range(count)]
        stored[colour] = rng.randint(0, edition.apples - max(1, count))
        tree[colour] = edition.apples - count - stored[colour]
    position |= {"tree": tree, "stored": stored, "rolling": rolling}
    return start(marmots, edition, position=position, **readings)


def best(solved, state, colour):
    """By the engine's own choices, down to positions between throws."""
    if not state.choices():
        return solved.chances(state)[colour]
    options = [best(solved, state.choose(choice), colour) for choice in state.choices()]
    return max(options) if state.turn == colour else min(options)


@pytest.mark.parametrize(
    ("marmots", "lap", "positions", "chance"),
    [(("red", "yellow"), 8, 16_830, 0.606721074), (("red", "green"), 12, 346_550, 0.529308302)],
)
def test_the_values_of_an_independent_model(marmots, lap, positions, chance):
    solved = murmel.solve(marmots, Edition(lap=lap))
    chances = solved.chances(start(marmots, Edition(lap=lap)))
    assert solved.positions == positions and chances.exact
    assert chances == pytest.approx({marmots[0]: chance, marmots[1]: 1 - chance}, abs=1e-6)


@pytest.mark.skipif(not compiled.HAS_NUMBA, reason="it is too large without numba")
def test_the_full_lap_tells_its_cost_and_agrees_with_the_independent_model(capsys, cache):
    solved = murmel.solve()
    assert solved.chances(start(edition=None))["red"] == pytest.approx(0.523636, abs=1e-6)
    said = capsys.readouterr().err
    assert "137,559,270 positions" in said and "0.6 GB" in said and str(cache) in said
    (file,) = cache.iterdir()
    file.unlink()


@pytest.mark.parametrize("name", EDITIONS)
@pytest.mark.parametrize("marmots", [("red", "green"), ("green", "yellow"), ("red", "blue")])
@pytest.mark.parametrize("blank", [False, True])
@pytest.mark.parametrize("optional", [False, True])
def test_each_value_is_the_best_over_the_engines_successors(name, marmots, blank, optional):
    edition, readings = EDITIONS[name], {"blank_doublet": blank, "optional_rethrow": optional}
    solved, rng = murmel.solve(marmots, edition, **readings), random.Random(1)
    if edition.lap > 12:  # too large with apples before the fall, so take those of real games
        arguments = {"variant": "magic_apple", "marmots": marmots, "edition": edition}
        played = (murmel.Game(n, **arguments, **readings).play().states for n in range(3))
        states = rng.sample([s for game in played for s in game[-150:] if s.awaits_throw], 60)
    else:
        states = [any_position(rng, marmots, edition, **readings) for _n in range(120)]
    for state in states:
        colour = rng.choice(marmots)
        after = [(state.throw(throw.a, throw.b), throw.chance) for throw in edition.throws]
        expected = sum(chance * best(solved, later, colour) for later, chance in after)
        assert solved.chances(state)[colour] == pytest.approx(expected, abs=1e-6), state
        later = rng.choice(after)[0]
        assert solved.chances(later)[colour] == pytest.approx(best(solved, later, colour))


@pytest.mark.parametrize("apples", [1, 2, 3])
def test_positions_with_fewer_apples_are_counted_and_kept_apart(apples):
    solved = murmel.solve(edition=Edition(lap=8, apples=apples))
    table = solved._table
    unfinished = len(table._chances) - 2 * len(table._numbers) + 1
    assert solved.positions == 2 * unfinished
    with pytest.raises(MurmelError, match="for another game"):
        solved.chances(start(edition=EIGHT))


def test_it_can_be_best_to_refuse_an_extra_throw():
    """So the test above does meet the choice inside the cycle of idle throws."""
    readings = {"optional_rethrow": True, "blank_doublet": True}
    edition = EDITIONS["better not to move"]
    solved, rng = murmel.solve(edition=edition, **readings), random.Random(1)
    states = (any_position(rng, ("red", "green"), edition, **readings) for _n in range(200))
    blanks = (state.throw(0, 0) for state in states)
    taken = {solved.strategy(state, None).value for state in blanks if state.choices()}
    assert taken == {True, False}


def test_perfect_players_win_as_often_as_the_solution_says():
    marmots = ("red", "yellow")
    perfect = murmel.solve(marmots, EIGHT).strategy
    arguments = {"variant": "magic_apple", "marmots": marmots, "edition": EIGHT}
    games = murmel.simulate(2000, strategies=dict.fromkeys(marmots, perfect), cores=1, **arguments)
    assert (games.winner == "red").mean() == pytest.approx(0.6067, abs=0.035)
    assert murmel.tournament(perfect, 1000, **arguments).intervals["perfect"][0] > 0.5


def test_without_numba_a_short_lap_gives_the_same(monkeypatch):
    monkeypatch.setattr(compiled, "HAS_NUMBA", False)
    chances = murmel.solve(("red", "yellow"), EIGHT).chances(start(("red", "yellow"), EIGHT))
    assert chances["red"] == pytest.approx(0.606721074, abs=1e-6)
    with pytest.raises(murmel.TooManyPositions, match="400,000"):
        murmel.solve(edition=Edition(lap=16))


def test_every_lap_of_24_is_within_the_limit():
    every_run = Edition(stick_a=[Face(0), Face(1)], stick_b=[Face(0, ["wand"]), Face(1)])
    for other in COLOURS[1:]:
        assert rules_of(start(("red", other), every_run).setup).positions < solution.MOST_POSITIONS


@pytest.mark.parametrize(
    ("arguments", "says"),
    [
        ({"edition": Edition(lap=28)}, "at most 300,000,000.*shorter lap"),
        ({"edition": Edition(lap=400)}, "at most 300,000,000"),
        ({"edition": Edition(stick_b=[Face(0), Face(1)])}, "endless.*No throw shows the wand"),
        ({"edition": Edition(stick_b=[Face(2), Face(3, ["wand"])])}, "endless.*exactly 1 pip"),
        ({"edition": Edition(stick_b=[Face(0), Face(1, ["wand"], 0)])}, "endless.*the wand"),
        ({"marmots": COLOURS[:3]}, "for two marmots"),
        ({"marmots": ["red"]}, "marmots"),
        ({"variant": "classic"}, "Only the magic apple"),
        ({"blank_doublets": True}, "blank_doublet"),
        ({"progress": "yes"}, "progress"),
    ],
)
def test_refusals_come_before_any_work(arguments, says, monkeypatch):
    monkeypatch.setattr(solution, "arrangements", None)
    with pytest.raises(MurmelError, match=says):
        murmel.solve(**arguments)


@pytest.mark.parametrize(
    "state",
    [
        murmel.new_game(marmots=("red", "green"), edition=TWELVE),
        start(("red", "yellow")),
        start(edition=EIGHT),
        start(blank_doublet=True),
        start(optional_rethrow=True),
        start(edition=Edition(lap=12, stick_a=[Face(0), Face(1)])),
    ],
)
def test_a_state_of_another_game_is_refused(state):
    solved = murmel.solve(edition=TWELVE)
    for ask in (solved.chances, lambda state: solved.strategy(state, None)):
        with pytest.raises(MurmelError, match="another game"):
            ask(state)


def test_who_starts_and_what_does_not_matter_may_differ():
    solved = murmel.solve(edition=TWELVE)
    other = start(("green", "red"), Edition("Ours", lap=12), shelter=True)
    assert solved.chances(other)["green"] == pytest.approx(0.529308302, abs=1e-6)


def test_the_perfect_player_can_be_pickled_and_needs_an_open_choice():
    perfect = pickle.loads(pickle.dumps(murmel.solve(edition=TWELVE).strategy))
    assert murmel.replay(1, 0, {"red": perfect}, **start().setup.arguments).state.is_over
    with pytest.raises(MurmelError, match="No choice is open"):
        perfect(start(), None)


def test_two_apples_on_one_square_are_refused():
    position = start().to_dict()
    position["tree"]["red"], position["rolling"]["red"] = 2, [3, 3]
    with pytest.raises(MurmelError, match="one square"):
        murmel.solve(edition=TWELVE).chances(start(position=position))


class TestTheCache:
    @pytest.fixture(autouse=True)
    def count_the_work(self, monkeypatch):
        self.solved, work_out = 0, solution._SolvedTable._work_out

        def counting(table, report):
            self.solved += 1
            work_out(table, report)

        monkeypatch.setattr(solution, "LARGE", 1000)
        monkeypatch.setattr(solution._SolvedTable, "_work_out", counting)

    def chance(self, marmots=("red", "green"), **more):
        return murmel.solve(marmots, TWELVE, **more).chances(start(marmots))[marmots[0]]

    def test_a_table_is_solved_once_for_all_seats_alike(self):
        found = [self.chance(), self.chance(), self.chance(("blue", "yellow"))]
        assert found == pytest.approx([0.529308302] * 3, abs=1e-6) and self.solved == 1

    @pytest.mark.parametrize(
        "damage",
        [
            lambda data: b"",
            lambda data: data[:-1],
            lambda data: data + b"\0",
            lambda data: bytes(len(data)),
            lambda data: data[:999] + bytes([data[999] ^ 1]) + data[1000:],
        ],
    )
    def test_a_damaged_file_is_solved_again(self, damage, cache, capsys):
        right = self.chance()
        (file,) = cache.iterdir()
        whole = file.read_bytes()
        file.write_bytes(damage(whole))
        assert self.chance() == right and self.solved == 2 and file.read_bytes() == whole
        assert "is damaged" in capsys.readouterr().err

    def test_another_games_file_does_not_pass(self, cache):
        right = self.chance()
        (ours,) = cache.iterdir()
        murmel.solve(edition=TWELVE, blank_doublet=True)
        next(file for file in cache.iterdir() if file != ours).replace(ours)
        assert self.chance() == right and self.solved == 3

    def test_a_folder_that_cannot_be_made_costs_only_a_word(self, cache, capsys):
        cache.write_text("in the way", encoding="utf-8")
        assert self.chance() == pytest.approx(0.529308302, abs=1e-6)
        assert "not kept for next time" in capsys.readouterr().err

    def test_an_interruption_keeps_nothing(self, cache):
        seen = []

        def stop_half_way(done, total):
            seen.append(done)
            if done > total / 2:
                raise KeyboardInterrupt

        with pytest.raises(KeyboardInterrupt):
            self.chance(progress=stop_half_way)
        assert len(seen) > 10 and seen == sorted(seen) and not cache.exists()
        assert self.chance() == pytest.approx(0.529308302, abs=1e-6)

    def test_the_folder_does_not_grow_without_end(self, cache, monkeypatch):
        monkeypatch.setattr(solution, "MOST_BYTES", 3_000_000)
        for blank, optional in itertools.product([False, True], repeat=2):
            murmel.solve(edition=TWELVE, blank_doublet=blank, optional_rethrow=optional)
        assert len(list(cache.iterdir())) == 2

    def test_a_large_table_is_not_sent_to_other_processes(self):
        with pytest.raises(TypeError, match="cannot be copied"):
            pickle.dumps(murmel.solve(edition=TWELVE).strategy)
