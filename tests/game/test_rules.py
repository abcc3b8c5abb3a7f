"""One example for each rule, worked out by hand. On the default sticks, face n has n pips."""

from fractions import Fraction

from murmel import Choice, Edition, Face, new_game
from tests.positions import apples, classic, magic

LIGHTNING_3, FIFF_1, APPLE_1, CLAW_4, WAND_2 = (0, 3), (0, 1), (1, 0), (3, 1), (0, 2)
HOME = None


def values(state):
    return [choice.value for choice in state.choices()]


def rules(state):
    return [event.rule for event in state.events]


def go(state, faces, square):
    return state.throw(*faces).choose(Choice("move", square))


def stack(state, colour):
    return "".join(apple[0] for apple in state.stacks[colour])


def test_s1_turns_go_in_seat_order_from_the_first_named():
    state, turns = new_game(marmots=("green", "yellow", "blue")), []
    for _throw in range(4):
        turns.append(state.turn)
        state = state.throw(0, 0)
    assert turns == ["green", "blue", "yellow", "green"]


def test_s2_the_meadow_has_its_flowers_and_exits():
    graph = new_game().graph
    assert [graph.nodes["meadow", n]["flower"] for n in range(8)] == apples("yggbbrry")
    assert set(graph["burrow", "green"]) == {("meadow", 4), ("meadow", 5)}
    assert len(graph) == 36


def test_s3_burrow_squares_are_a_quarter_lap_apart():
    owners = Edition(lap=32).graph.nodes(data="owner")
    found = {n: owner for (kind, n), owner in owners if kind == "track" and owner}
    assert found == {0: "red", 8: "yellow", 16: "green", 24: "blue"}


def test_s4_weights_change_the_chance_of_a_face():
    assert {throw.chance for throw in Edition().throws} == {Fraction(1, 16)}
    edition = Edition(stick_a=[Face(0, weight=0.35), Face(1, weight=0.15), Face(2, weight=0)])
    assert [row[0].chance for row in edition.table] == [Fraction(7, 40), Fraction(3, 40), 0]


def test_s5_the_wand_offers_every_action_and_other_sticks_none_or_several():
    assert values(go(classic("trade", [0, 4, 4, 4]), WAND_2, 2)) == [
        "lightning",
        "fiff",
        "apple",
        "claw",
    ]
    stick = [Face(0, ["fiff", "claw"]), Face(1)]
    state = classic("trade", [0, 4, 4, 4], edition=Edition(stick_a=stick, stick_b=stick))
    assert values(state.throw(0, 0)) == ["fiff", "claw"]
    assert go(state, (0, 1), 1).turn == "yellow"


def test_s6_a_doublet_throws_again_but_two_blanks_do_not():
    assert go(new_game(), (1, 1), 2).turn == "red"
    assert new_game().throw(0, 0).turn == "yellow"
    assert new_game(blank_doublet=True).throw(0, 0).turn == "red"
    asked = go(new_game(optional_rethrow=True), (1, 1), 2)
    assert [asked.choose(choice).turn for choice in asked.choices()] == ["red", "yellow"]


def test_s7_a_sick_marmot_cannot_win_and_partners_win_together():
    state = classic(
        "trade", [0, HOME, 4, HOME], ["b", "", "", ""], (0, 0, 0, 3), marmots=("red", "green")
    )
    state = go(state, FIFF_1, 1)
    assert (state.stored["blue"], state.phase) == (4, "trade")
    state = classic("race", [23, 1, 1, 1], stored=(4, 0, 0, 0), teams=True).throw(0, 1)
    assert state.winners == ("red", "green")


def test_s8_stored_apples_are_safe_from_the_claw():
    state = classic("trade", [0, HOME, HOME, HOME], stored=(0, 3, 0, 0)).throw(*CLAW_4)
    assert (state.stored["yellow"], stack(state, "red")) == (3, "")


def test_s9_choices_that_lead_to_the_same_position_stay_apart():
    state = go(classic("trade", [0, 4, 4, 4], ["gg", "", "", ""]), APPLE_1, 1)
    assert values(state) == [0, 1]
    assert len({state.choose(choice) for choice in state.choices()}) == 1


def test_m1_a_marmot_walks_either_way_and_four_pips_meet():
    state = classic("harvest", [1, HOME, HOME, HOME])
    assert values(state.throw(0, 3)) == [4, 6]
    assert state.throw(3, 1).at["red"] == 5


def test_m2_the_exit_is_the_first_step():
    state = new_game(marmots=("green", "red"))
    assert values(state.throw(0, 1)) == [4, 5]
    assert values(state.throw(0, 3)) == [2, 7]
    assert state.throw(0, 3).choose(Choice("move", 2)).events[0].walk == (4, 3, 2)


def test_m3_no_pips_arrive_nowhere():
    state = classic("harvest", [1, HOME, HOME, HOME]).throw(0, 0)
    assert (state.at["red"], stack(state, "red"), rules(state)) == (1, "", ["S5", "M3", "S1"])


def test_h1_the_flower_gives_its_apple_if_one_is_left():
    state = go(classic("harvest", [0, 4, 4, 4], ["b", "", "", ""]), (0, 1), 1)
    assert (stack(state, "red"), state.tree["green"]) == ("bg", 3)
    state = go(classic("harvest", [0, 4, 4, 4], ["", "gggg", "yyyy", ""]), (0, 1), 1)
    assert stack(state, "red") == ""


def test_h2_the_only_fruitful_way_is_compulsory():
    state = classic("harvest", [0, 4, 4, 4], ["", "gggg", "", ""]).throw(0, 1)
    assert (state.at["red"], state.events[1].rule, state.events[1].places) == (7, "H2", (1,))


def test_h3_nobody_swaps_and_lightning_does_nothing():
    state = go(classic("harvest", [0, 3, 4, 4], ["r", "y", "", ""]), LIGHTNING_3, 3)
    assert (stack(state, "red"), stack(state, "yellow"), state.at["yellow"]) == ("rb", "y", 3)
    assert "H3" in rules(state)


def test_h4_a_doublet_on_the_last_apple_is_thrown_in_the_trade():
    state = classic("harvest", [0, 4, 4, 4], ["rrrr", "yyyy", "ggg", "bbbb"]).throw(1, 1)
    assert (state.phase, state.turn, rules(state)[-2:]) == ("trade", "red", ["H4", "S6"])


def test_t1_move_swap_pick_up_and_act_come_in_order():
    state = go(classic("trade", [0, 1, 4, 4], ["r", "y", "", ""], ground={1: "g"}), FIFF_1, 1)
    assert rules(state) == ["T1", "T2", "T3", "T6", "S1"]


def test_t2_the_mover_picks_whom_to_swap_with_empty_stacks_too():
    state = go(classic("trade", [0, 1, 1, 4], ["rg", "", "b", ""]), APPLE_1, 1)
    assert values(state) == ["yellow", "green"]
    state = state.choose(Choice("swap", "yellow"))
    assert (stack(state, "red"), stack(state, "yellow")) == ("", "rg")


def test_t3_all_that_lies_there_is_picked_up_earliest_first():
    state = go(classic("trade", [0, 4, 4, 4], ["b", "", "", ""], ground={1: "gr"}), FIFF_1, 1)
    assert (stack(state, "red"), state.ground[1]) == ("bgr", ())


def test_t4_no_pips_no_swap_no_picking_up_but_the_action():
    state = classic("trade", [0, 0, 4, 4], ["g", "", "", ""], ground={0: "b"}).throw(0, 0)
    assert (stack(state, "red"), state.ground[0], state.at["red"]) == ("g", ("blue",), HOME)


def test_t5_lightning_drops_then_stores():
    start = ([0, 2, HOME, 6], ["rgrb", "yyy", "gg", "b"])
    state = go(classic("trade", *start), LIGHTNING_3, 3)
    assert [stack(state, colour) for colour in state.stacks] == ["rgb", "y", "gg", ""]
    assert list(state.stored.values()) == [1, 1, 0, 0]
    assert state.to_dict()["ground"] == {"2": ["yellow"], "6": ["blue"]}
    state = go(classic("trade", *start, deposit="all"), LIGHTNING_3, 3)
    assert list(state.stored.values()) == [2, 2, 0, 0]


def test_t6_fiff_gives_the_top_apple_to_its_marmot():
    def fiff(top):
        return go(classic("trade", [0, 4, HOME, 4], [top, "b", "", ""]), FIFF_1, 1)

    assert stack(fiff("y"), "yellow") == "by"
    assert fiff("g").stored["green"] == 1
    assert stack(fiff("r"), "red") == "r"


def test_t7_the_top_apple_may_go_lower():
    state = go(classic("trade", [0, 4, 4, 4], ["ygr", "", "", ""]), APPLE_1, 1)
    assert [stack(state.choose(c), "red") for c in state.choices()] == ["ryg", "yrg", "ygr"]


def test_t8_the_claw_takes_a_top_or_a_lying_apple():
    start = ([0, HOME, 2, 2], ["", "ry", "b", ""])
    state = classic("trade", *start, ground={6: "gbg"}).throw(*CLAW_4)
    assert values(state) == ["yellow", "green", (6, "green"), (6, "blue")]
    assert state.choose(Choice("claw", (6, "green"))).ground[6] == ("green", "blue")
    assert stack(classic("trade", *start, shelter=True).throw(*CLAW_4), "red") == "b"


def test_t9_four_stored_win_at_once_or_start_the_race():
    def end(stacks, **readings):
        return classic("trade", [0, 2, 4, 6], stacks, (3, 0, 3, 0), **readings).throw(0, 0)

    assert end(["rb", "", "gb", ""]).winner == "green"
    raced = end(["rb", "", "gb", ""], clean_win=False, blank_doublet=True)
    assert (raced.phase, raced.turn) == ("race", "red")
    assert "S6" not in rules(raced)


def test_r1_runners_pick_up_from_their_exits_and_store_nothing():
    state = classic(
        "trade",
        [HOME] * 4,
        ["", "", "b", ""],
        (0, 0, 4, 0),
        {0: "r", 1: "y", 2: "b"},
        marmots=("red", "green"),
    ).throw(0, 0)
    assert (state.turn, stack(state, "red"), state.stored["red"]) == ("green", "ry", 0)
    assert (list(state.at.values()), state.ground[2]) == ([0, None, 0, None], ("blue",))


def test_r2_a_runner_runs_its_pips_whatever_the_symbols():
    assert classic("race", [1, 0, 0, 0], stored=(4, 0, 0, 0)).throw(*LIGHTNING_3).at["red"] == 4


def test_r3_occupied_squares_are_not_counted_but_a_marmot_at_home_stands_nowhere():
    assert classic("race", [4, 0, 19, 0], stored=(4, 0, 0, 0)).throw(0, 3).at["red"] == 9
    assert classic("race", [4, 24, 0, 0], stored=(4, 0, 0, 0)).throw(0, 3).at["red"] == 7


def test_r4_passing_a_burrow_stores_all_its_apples():
    state = classic("race", [4, 0, 0, 0], ["ygy", "", "", ""], (4, 0, 0, 0)).throw(0, 3)
    assert (state.stored["yellow"], stack(state, "red")) == (2, "g")


def test_r5_home_stops_the_runner_and_ends_its_throws():
    state = classic("race", [22, 18, 1, 1], stored=(0, 0, 4, 0)).throw(3, 3)
    assert (state.at["red"], state.turn) == (24, "yellow")
    assert (
        classic("race", [24, 1, 1, 1], stored=(0, 0, 4, 0), turn="blue").throw(0, 0).turn
        == "yellow"
    )


def test_r6_a_marmot_waiting_at_home_wins_in_mid_move():
    state = classic("race", [5, 24, 0, 0], ["y", "", "", ""], (4, 3, 0, 0)).throw(0, 3)
    assert (state.winner, state.at["red"]) == ("yellow", 6)


def test_a1_three_tries_and_a_doublet_is_just_a_failed_one():
    state = new_game("magic_apple").throw(1, 1)
    assert (state.turn, state.to_dict()["tries"]) == ("red", 2)
    assert state.throw(0, 1).throw(3, 3).turn == "yellow"


def test_a2_the_wand_must_bring_an_apple_down():
    state = magic([[10], [18], [], []]).throw(1, 2)
    assert (state.rolling["red"], state.rolling["yellow"]) == ((3, 10), (18,))


def test_a3_an_apple_may_not_overshoot():
    state = magic([[2, 9, 22], [], [], []]).throw(0, 3)
    assert values(state) == [2, 9]
    assert (state.events[1].rule, state.events[1].places) == ("A3", (22,))


def test_a4_pushes_go_down_the_line():
    state = magic([[4, 8], [1], [17], []]).throw(0, 3).choose(Choice("apple", 4))
    assert list(state.rolling.values()) == [(7, 9), (2,), (17,), ()]


def test_a5_a_stored_apple_pushes_nothing():
    state = magic([[2], [23], [18], []]).throw(0, 3)
    assert (state.stored["yellow"], state.rolling["green"]) == (1, (18,))


def test_a6_a_doublet_gives_one_throw_not_three():
    state = magic([[22], [], [], []]).throw(1, 1)
    assert (state.turn, state.to_dict()["tries"], state.rolling["red"]) == ("red", 1, ())
    assert state.throw(3, 3).turn == "yellow"


def test_a7_a_push_can_make_another_colour_win():
    assert magic([[2], [23], [], []], (0, 3, 0, 0)).throw(0, 3).winner == "yellow"
