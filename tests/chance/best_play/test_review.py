import re
import statistics

import pytest

import murmel
from murmel import Edition, Face, MurmelError
from murmel.chance import compiled
from murmel.draw import verdict
from murmel.draw.verdict import Amount
from tests.positions import classic

SHORT = {"variant": "magic_apple", "marmots": ("red", "green"), "edition": Edition(lap=12)}
SHORT_CLASSIC = {"marmots": ("red", "blue"), "edition": Edition(lap=8), "deposit": "all"}


@pytest.fixture(scope="module")
def solution():
    return murmel.solve(edition=SHORT["edition"])


def within_chance_of_zero(values):
    return abs(statistics.mean(values)) < 3 * statistics.stdev(values) / len(values) ** 0.5


@pytest.mark.parametrize(
    "setup", [{}, {"teams": True, "optional_rethrow": True}, {"variant": "magic_apple"}, SHORT]
)
def test_start_luck_and_skill_add_up_to_the_outcome(setup):
    game = murmel.Game(3, **setup).play()
    review = murmel.review(game, playouts=100)
    assert set(review.start) == set(game.state.setup.marmots)
    assert (review.playouts, review.exact) == (120, False)
    for c in review.start:
        total = review.start[c] + review.luck[c] + review.skill[c]
        assert total == pytest.approx(int(c == game.state.winner), abs=1e-9)
    frame = review.to_frame()
    assert len(frame) == len(game.states) and frame.throw.iloc[-1] == game.throws
    assert frame.red.diff()[frame.kind == "throw"].sum() == pytest.approx(review.luck["red"])
    assert frame.red.diff()[frame.kind == "choice"].sum() == pytest.approx(review.skill["red"])


def test_luck_averages_nothing_however_unequal_the_players(solution):
    players = {"red": solution.strategy}
    reviews = [murmel.review(murmel.Game(n, **SHORT).play(players), solution) for n in range(300)]
    assert within_chance_of_zero([review.luck["red"] for review in reviews])
    assert not within_chance_of_zero([review.skill["red"] for review in reviews])
    assert min(review.skill["red"] for review in reviews) > -1e-9


def test_estimated_luck_averages_nothing_too_and_random_players_show_no_skill():
    def reviews(red):
        games = (murmel.replay(1, n, {"red": red}, **SHORT_CLASSIC) for n in range(50))
        return [murmel.review(game, playouts=200, seed=n) for n, game in enumerate(games)]

    greedy, random = reviews("greedy"), reviews("random")
    assert within_chance_of_zero([review.luck["red"] for review in greedy])
    assert statistics.mean(review.skill["red"] for review in greedy) > 0.05
    assert within_chance_of_zero([review.skill["red"] for review in random])


def test_two_perfect_players_have_no_skill_to_show(solution):
    for seed in range(10):
        game = murmel.Game(seed, **SHORT).play(dict.fromkeys(SHORT["marmots"], solution.strategy))
        review = murmel.review(game, solution)
        assert review.exact and review.margin == {"red": 0, "green": 0}
        assert review.skill == pytest.approx({"red": 0, "green": 0}, abs=1e-12)
        assert not review.to_frame().cost.any()


def test_a_blunder_among_perfect_moves_is_found(solution):
    game, planted = murmel.Game(2, **SHORT), None
    while not game.state.is_over:
        state = game.state
        worths = {c: solution.chances(state.choose(c))[state.turn] for c in state.choices()}
        cost = max(worths.values(), default=0) - min(worths.values(), default=0)
        if state.turn == "green" and cost > 0.01 and not planted:
            game.choose(min(worths, key=worths.get))
            planted = len(game.moves), pytest.approx(cost), max(worths, key=worths.get)
        else:
            game.step(solution.strategy)
    review = murmel.review(game, solution)
    found = review.to_frame().query("cost > 0")
    assert (*found.index, *found.cost, *found.better) == planted
    assert -review.skill["green"] == planted[1]
    red, green = (review.accounts()[colour] for colour in game.state.setup.marmots)
    assert (green.costliest, red.costliest) == (planted[0], None)
    assert (red.own.size, red.others.size) == (0, planted[1])


def thrown_away():
    """Red, by hand, throws the wand. Lightning would win at once, and it picks Fiff."""
    state = classic("trade", (0, 4, None, None), ("r", "y", "g", "b"), (3, 3, 3, 3))
    game = murmel.Game(1, position=state.to_dict())
    game.throw(0, 2)
    game.choose(murmel.Choice("move", 2))
    game.choose(murmel.Choice("symbol", "fiff"))
    return game


def test_a_blunder_in_a_real_game_is_found_by_playouts():
    game = thrown_away().play()
    review = murmel.review(game, playouts=1000)
    row = review.to_frame().loc[3]
    assert row.better == murmel.Choice("symbol", "lightning") and row.cost > 0.5
    account = review.accounts()["red"]
    assert account.costliest == 3
    said = verdict.moment(account, 3)
    assert said.index("Fiff") < said.index("better") < said.index("lightning")
    chosen = murmel.win_chances(game.states[3])["red"]
    figures = [int(n) for n in re.findall(r"wins (\d+) of 100", said)]
    assert figures == [pytest.approx(100 * chosen, abs=5), 100]


def test_a_costliest_choice_has_its_two_true_chances_and_they_differ(solution):
    told = too_close = 0
    for seed in range(150):
        game = murmel.Game(seed, **SHORT).play()
        for colour, account in murmel.review(game, solution).accounts().items():
            if not (move := account.costliest):
                too_close += any(x.cost > 0.005 for x in account.mistakes.values())
                continue
            before = game.states[move - 1]
            best = max(solution.chances(before.choose(c))[colour] for c in before.choices())
            true = [100 * solution.chances(game.states[move])[colour], 100 * best]
            said = [int(n) for n in re.findall(r"wins (\d+) of", verdict.moment(account, move))]
            assert said == pytest.approx(true, abs=0.501) and said[0] < said[1]
            told += 1
    assert told > 50 and too_close


def test_no_choice_is_called_a_mistake_within_the_noise():
    """Every mistake that a rough review names is one by a far finer estimate."""
    named = 0
    for seed in range(12):
        game = murmel.Game(seed).play()
        for move, row in murmel.review(game, playouts=400).to_frame().query("cost > 0").iterrows():
            better, made = game.states[move - 1].choose(row.better), game.states[move]
            finely = [murmel.win_chances(state, seed=9)[row.colour] for state in (better, made)]
            assert finely[0] > finely[1]
            named += 1
    assert named > 5


def test_the_margin_is_as_wide_as_the_noise():
    game = murmel.Game(5, marmots=("red", "green")).play(limit=30)
    reviews = [murmel.review(game, playouts=200, seed=seed) for seed in range(40)]
    spread = statistics.stdev(review.skill["red"] for review in reviews)
    margin = statistics.mean(review.margin["red"] for review in reviews)
    assert 1.4 * spread < margin < 3 * spread


def test_a_race_is_exact_and_all_luck():
    start = murmel.Game(seed=3).play(limit=70).state
    review = murmel.review(murmel.Game(1, position=start.to_dict()).play())
    assert review.exact and review.start == pytest.approx(murmel.race_chances(start))
    assert not any(review.skill.values()) and "exact" in repr(review)


def test_an_unfinished_game_ends_on_its_chances_and_is_not_changed():
    for moves in (0, 1, 3):
        game = thrown_away().branch(moves)
        review = murmel.review(game, playouts=2000)
        total = review.start["red"] + review.luck["red"] + review.skill["red"]
        assert total == pytest.approx(murmel.win_chances(game.state)["red"], abs=0.04)
        assert len(game.moves) == moves and review.plot().axes


def test_the_same_review_each_time_and_without_numba(monkeypatch):
    game = thrown_away().play(limit=4)
    with_numba = murmel.review(game, playouts=40).to_frame()
    monkeypatch.setattr(compiled, "HAS_NUMBA", False)
    assert murmel.review(game, playouts=40).to_frame().equals(with_numba)


def test_the_sentence_tells_the_childs_choices_from_the_rivals(solution):
    """Green plays perfectly, and Red as badly as can be."""

    def worst(state, rng):
        return min(state.choices(), key=lambda c: solution.chances(state.choose(c))[state.turn])

    said = set()
    for seed in range(12):
        game = murmel.Game(seed, names={"red": "Ann"}, **SHORT)
        review = murmel.review(game.play({"red": worst, "green": solution.strategy}), solution)
        people = {"has_person": True, "made_by": dict.fromkeys(range(len(game.states)), "person")}
        said |= {verdict.verdict(x._replace(**people)) for x in review.accounts().values()}
    anns, greens = ({x for x in said if x.startswith(name)} for name in ("Ann", "Green"))
    assert any(x.startswith("Ann, you lost mostly by your own choices") for x in anns)
    assert any(x.startswith("Green, you won mostly by the others' choices") for x in greens)
    assert all(x.endswith("your own choices made no clear difference.") for x in greens)
    assert not any("helped" in x for x in anns)


def test_advice_that_suits_only_random_players_is_held_back(solution):
    players = dict.fromkeys(SHORT["marmots"], solution.strategy)
    games = [murmel.Game(seed, **SHORT).play(players) for seed in range(15)]
    faulted = sum(murmel.review(game, playouts=8000).to_frame().cost.gt(0).sum() for game in games)
    assert faulted == 0


def test_the_figures_on_screen_add_up_and_a_narrow_lead_is_no_chief_cause():
    game = murmel.Game(1, teams=True).play()
    review = murmel.review(game, playouts=200)
    assert "add the partners' rows" in repr(review)
    for colour in review.start:
        account = review.accounts()[colour]
        *parts, end = verdict.points(account)
        assert sum(parts) == end == 100 * (colour in game.state.winners)
        assert all(game.states[move - 1].turn == colour for move in account.mistakes)
    loser = review.accounts()[next(c for c in review.start if c not in game.state.winners)]
    luck = Amount(-0.27, 0.03, True)
    for others, said in ((-0.29, "partly by bad luck"), (-0.4, "mostly by the others' choices")):
        account = loser._replace(
            luck=luck, own=Amount(0, 0.02, False), others=Amount(others, 0.03, True)
        )
        assert said in verdict.verdict(account)


def test_the_picture_marks_the_moments_and_keeps_names_as_text():
    game = thrown_away().play()
    game.names = {"red": "_$x^$", "blue": "_$x^$"}
    figure = murmel.review(game, playouts=400).plot("red")
    figure._repr_png_()
    keys = [text.get_text() for text in figure.legends[0].get_texts()]
    assert keys[:4] == ["_$x^$ (Red)", "Yellow", "Green", "_$x^$ (Blue)"]
    assert {"Luckiest throw", "Costliest choice"} <= set(keys)
    box = figure.legends[0].get_window_extent()
    assert box.x0 >= 0


def test_refusals(solution):
    endless = Edition(stick_b=[Face(0), Face(1)])
    for ask, says in [
        (lambda: murmel.review(murmel.new_game()), "is not a Game"),
        (lambda: murmel.review(murmel.Game(), "perfect"), "solution: .*solve"),
        (lambda: murmel.review(murmel.Game(), solution), "another game"),
        (lambda: murmel.review(murmel.Game(), playouts=0), "playouts"),
        (lambda: murmel.review(murmel.Game(**SHORT), solution).plot("blue"), "colour"),
        (lambda: murmel.review(murmel.Game(**SHORT | {"edition": endless}).play()), "too long"),
    ]:
        with pytest.raises(MurmelError, match=says):
            ask()
