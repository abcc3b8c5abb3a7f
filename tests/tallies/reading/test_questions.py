"""What is read unaided, what is asked about, and how the caller answers."""

import pytest

import murmel
from murmel import MurmelError, UnclearColumns, read_throws
from murmel.text import _
from tests.tallies.reading.answering import lines, offered

TALLY = {0: 2, 1: 8, 2: 4, 3: 9}
SIX = "1;7/2;8/3;5/4;11/5;7/6;9"
AS_DIE, AS_SUMS = {1: 7, 2: 8, 3: 5, 4: 11, 5: 7, 6: 9}, {5: 1, 7: 2, 8: 1, 9: 1, 11: 1}


@pytest.mark.parametrize("language", ["en", "fr", "de"])
def test_our_printed_tally_sheet_is_read_unaided(language):
    murmel.set_language(language)
    sticks = [_("Stick {name}", name=name) for name in "ABC"]
    sheet = [
        [_("Tally sheet")],
        [_("Group: {line}    Date: {short}", line="Owls", short="4.3.2026")],
        [],
        [_("One stick at a time")],
        [_("Pips"), *(cell for stick in sticks for cell in (stick, _("Count")))],
        *([n, "|" * (n + 1), n + 1, "", 4 - n, "||", ""] for n in range(4)),
        [_("Total"), "", 10, "", 10, "", 8],
    ]
    sums = [[], [_("Sticks A and B together")], [_("Sum"), _("Tally marks"), _("Count")]]
    sums += [*([n, "", n] for n in range(7)), [_("Total"), "", 21]]
    first, both = ("\n".join(";".join(map(str, row)) for row in x) for x in (sheet, sheet + sums))
    throws = read_throws(first)
    assert [list(throws.counts(x).values()) for x in sticks] == [
        [1, 2, 3, 4],
        [4, 3, 2, 1],
        [2] * 4,
    ]
    throws = read_throws(both)
    assert [sum(throws.counts(group).values()) for group in throws.groups] == [10, 10, 8, 21]
    assert [key for key, _sides in throws.things.values()] == ["a", "b", "stick", "sum"]


@pytest.mark.parametrize(
    ("text", "readings"),
    [
        ("Throw;Anna/" + SIX, [AS_DIE, AS_SUMS]),
        ("Wurf;Gesamt/" + SIX, [AS_DIE, AS_SUMS]),
        (SIX, [AS_DIE, AS_SUMS]),
        ("Name,1,2,3/Ada,3,1,2/Max,2,2,3", [{1: 5, 2: 3, 3: 5}, {1: 1, 2: 3, 3: 2}]),
        ("Owls,Foxes/3,1/3,1/0,2", [{0: 1, 1: 2, 2: 1, 3: 2}, {(3, 1): 2, (0, 2): 1}]),
        ("Pips,A,B/0,0,0/1,1,0/2,1,1", [{1: 1, 2: 2}, {(0, 0): 1, (1, 0): 1, (1, 1): 1}]),
        ("Pips,Count,Prize/0,2,10/1,8,20/2,4,30/3,9,40", [TALLY]),
        ("Score;f;cf/0;2;2/1;8;10/2;4;14/3;9;23", [TALLY]),
        ("Pips,Group 1,Mean Machines/0,1,1/1,4,4/2,2,2/3,5,4", [TALLY]),
        ("Pips,Count/0,1/1,8/0,1/2,4/3,9", [TALLY]),
        ("x/3/3/0", [{0: 1, 3: 2}]),
    ],
)
def test_the_numbers_do_not_decide(text, readings):
    with pytest.raises(UnclearColumns) as raised:
        read_throws(lines(text))
    assert all(words in str(raised.value) for words in raised.value.readings)
    assert "roles=" not in raised.value.question
    on_offer = [throws.counts() for throws in offered(lines(text))]
    assert all(counts in on_offer for counts in readings)


def test_one_answer_holds_for_like_tables_and_each_other_kind_is_asked_about():
    files = {"a.csv": b"x,f\n0,2\n1,8\n2,4\n", "b.csv": b"x,f\n0,1\n1,1\n2,5\n"}
    files |= {"c.csv": b"Owls,Foxes\n0,1\n0,2\n", "d.csv": b"Pips,Count\n3,7\n"}
    how = {}
    for name in ("a.csv", "c.csv"):
        with pytest.raises(UnclearColumns, match=name) as raised:
            read_throws(files, **how)
        how = next(iter(raised.value.readings.values()))
    assert read_throws(files, **how).counts() == {0: 5, 1: 10, 2: 10, 3: 7}


def test_a_second_table_can_be_left_out():
    text = lines("A,B/2,1/3,0//Sum,Count/3,1")
    with pytest.raises(UnclearColumns, match="line 6"):
        read_throws(text)
    assert read_throws(text, roles=["unused"]).sequence() == [(2, 1), (3, 0)]


@pytest.mark.parametrize(
    ("roles", "message"),
    [
        (["a", "unused"], "do not go together"),
        (["count", "count"], "do not go together"),
        (["tallied"], "“x” is no outcome"),
        (["a", "b", "total"], "There are 2"),
        (["outcom"], "Did you mean 'outcome'"),
        ([["a", "b"], ["a", "b"]], "There are 0"),
    ],
)
def test_roles_that_cannot_be(roles, message):
    with pytest.raises(MurmelError, match=message):
        read_throws("x,y\n1,2\n", roles=roles)


@pytest.mark.parametrize(
    ("text", "options", "counts"),
    [
        ("Throw;Anna/" + SIX, {"columns": ["Anna"]}, AS_SUMS),
        ("Throw;Anna/" + SIX, {"columns": ["Throw", "Anna"]}, AS_DIE),
        (SIX, {"tally": True}, AS_DIE),
        ("0,5/1,7/2,3", {"columns": [1, 2]}, {0: 5, 1: 7, 2: 3}),
        ("3,9/2,4/1,8/0,2", {"columns": [1, 2], "tally": True}, TALLY),
        ("1;3/2;5", {"columns": [1, 2], "pairs": True}, {(1, 3): 1, (2, 5): 1}),
        ("white brown/2 1/0 1", {"columns": ["brown", "white"]}, {(1, 2): 1, (1, 0): 1}),
        ("Group,A,B,Sum/Owls,2,1,3/Owls,3,0,9", {"columns": ["B", "A"]}, {(1, 2): 1, (0, 3): 1}),
        ("Group,A,B,Sum/Owls,2,1,3/Foxes,3,0,4", {"columns": "sum"}, {3: 1, 4: 1}),
        ("Owls,Foxes/2,1", {"pairs": False}, {1: 1, 2: 1}),
        ("Group 1,Group 2/2,1", {"pairs": True}, {(2, 1): 1}),
        ("2,1,3,3/0,2,1,0", {"pairs": True}, {(2, 1): 1, (3, 3): 1, (0, 2): 1, (1, 0): 1}),
        ("Name,1,2,3/Ada,3,1,2", {"tally": True}, {1: 3, 2: 1, 3: 2}),
        ("Name,1,2,3/Ada,3,1,2/Max,3,3,3", {"tally": False}, {1: 1, 2: 1, 3: 4}),
        (
            "Pips,Count,Prize/0,3,10/1,4,20",
            {"columns": ["Pips", "Count"], "tally": True},
            {0: 3, 1: 4},
        ),
    ],
)
def test_columns_pairs_and_tally_settle_a_table_too(text, options, counts):
    assert read_throws(lines(text), **options).counts() == counts


def test_a_column_that_is_not_there():
    with pytest.raises(MurmelError, match="'Summ' is unknown.*Did you mean 'Sum'"):
        read_throws("A,B,Sum\n2,1,3\n", ["Summ"])


TOP, ANNA, BEN = "Name,0,1,2,3/", "Anna,5,7,6,4/", "Ben,4,6,8,2/"
BOTH = {"Anna": 22, "Ben": 20}


def sizes(throws):
    return {group: sum(throws.counts(group).values()) for group in throws.groups or [""]}


@pytest.mark.parametrize(
    ("text", "groups"),
    [
        (TOP + ANNA + TOP + BEN, BOTH),
        ("Group," + TOP + "A,Ada,1,2,1,1/A,Bo,1,2,1,1/B,Cy,3,0,0,0", {"A": 10, "B": 3}),
        ("Anna/Pips,0,1,2,3/Count,5,7,6,4//Ben/Pips,0,1,2,3/Count,2,4,6,8", BOTH),
        ("Anna/Pips,Count/0,5/1,17//Ben/Pips,Count/0,4/1,16", BOTH),
        ("Anna,,,Ben,/Pips,Count,,Pips,Count/0,5,,0,4/1,7,,1,6/2,10,,2,10", BOTH),
        (TOP + ANNA + "Sous-total,5,7,6,4/" + BEN + "Subtotal,4,6,8,2/Σ,9,13,14,6", BOTH),
        (TOP + ANNA + BEN + "Total général,9,13,14,6/Theoretical,10,10,10,10", BOTH),
        ("Counts/" + TOP + ANNA + BEN + "/Expected/" + TOP + "Anna,23,32,27,18", BOTH),
        ("Name,Class,0,1,2,3/Anna,7b,5,7,6,4/Ben,7b,4,6,8,2/Cleo,7b,ill,,,", BOTH),
        ("Name,Zeros,Ones,Twos,Threes/" + ANNA + BEN, BOTH),
        ("Nom,Prénom,0,1/Roy,Ada,1,2/Roy,Léo,3,1", {"Roy, Ada": 3, "Roy, Léo": 4}),
        (
            TOP + "A & P,1,1,1,1/Chi,2,2,2,0/The Rolls,0,0,0,1",
            {"A & P": 4, "Chi": 6, "The Rolls": 1},
        ),
        (",Stick A,,Stick B,/Name,0,1,0,1/Ada,1,2,3,4", {"Ada, Stick A": 3, "Ada, Stick B": 7}),
        (
            "No;Klasse 7a;7b/" + "/".join(f"{n};1;2" for n in range(1, 10)),
            {"Klasse 7a": 9, "7b": 9},
        ),
        ("Wurf;Augen/1;2/2;3/3;0/4;1/5;2/Häufigster Wert;2", {"": 5}),
        ("No.,Stick A,Stick B/Example,2,1/1,3,0/2,0,2/3,1,1/4,1,1/5,0,0/,5,4", {"": 5}),
        ("Name,Number of pips,,,/,0,1,2,3/" + ANNA + BEN, BOTH),
        ("Pips,Group 1,Group 2,Class/0,5,4,9/1,7,6,13", {"Group 1": 12, "Group 2": 10}),
    ],
)
def test_sheets_as_teachers_lay_them_out(text, groups):
    assert sizes(read_throws(lines(text))) == groups


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("Stick 1,Stick 2,Stick 3/1,2,3/0,1,1/3,3,0", "go together"),
        ("Name,Tosses,Heads/Anna,10,6/Ben,10,4", "go together"),
        ("Würfe;Stäbchen A;Stäbchen B/1;2;1/2;3;1/3;0;2/4;2;2", "go together"),
        ("Score,My count,Class count/0,5,20/1,7,31", "go together"),
        (TOP + ANNA + BEN + "5b,9,13,14,6", "Line 4.*adds up other lines"),
        (TOP + "5b,9,13,14,6/" + ANNA + BEN, "Line 2.*adds up other lines"),
        (TOP + ANNA + BEN + "Total,9,13,14,6/Fair,10,10,10,10", "below the total in line 4"),
        (TOP + ANNA + BEN + ANNA, "Line 4.*repeats line 2"),
        (TOP + ANNA + "Ben 4 6 8 2", "Line 3 is not split"),
        ("Pips,Anna,Ben/0,,/1,,/2,,/3,,", "only list the outcomes"),
        ("Result,Anna,Ben/Heads,,/Tails,,", "only list the outcomes"),
        ("0-5/1-7/2-6/3-4", "only list the outcomes"),
        ("Count,Pips/1,2/2,3/3,0/4,1", "go together"),
        ("Pips/1/2/then 3 and 2 again/0", "Line 4"),
        ("Results in %/" + TOP + "Anna,25,35,30,10", "percentages"),
        ("Pips,Percent/0,23/1,32/2,27/3,18", "percentages"),
        ("Name,Throws/Anna,1 2 3 0 2/Ben,2 2 1 0 3", "Line 2.*cannot be read"),
    ],
)
def test_sheets_that_would_be_misread(text, message):
    with pytest.raises(MurmelError, match=message):
        read_throws(lines(text))


def test_a_copy_is_known_by_its_groups_and_a_chart_by_its_sums():
    sheet = lines(TOP + ANNA + BEN).encode()
    assert sizes(read_throws({"7b.csv": sheet, "7b final.csv": sheet})) == BOTH
    later = sheet + b"Cleo,1,2,3,5\n"
    assert sizes(read_throws({"monday.csv": sheet, "friday.csv": later})) == BOTH | {"Cleo": 11}
    with pytest.raises(MurmelError, match="“chart.csv” seems to add up"):
        read_throws({"7b.csv": sheet, "chart.csv": b"Pips,Count\n0,9\n1,13\n2,14\n3,6\n"})
