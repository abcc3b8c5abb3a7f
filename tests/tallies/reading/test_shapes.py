"""The same throws, in the shapes in which teachers bring them: read, or proposed first."""

from collections import Counter

import pytest

from tests.tallies.reading.answering import accepted

PAIRS = [(2, 1), (3, 0), (0, 0), (2, 0), (1, 0), (0, 3), (3, 0), (1, 2), (3, 3), (0, 1), (2, 2)]
SUMS = [a + b for a, b in PAIRS]
TALLY = {0: 2, 1: 8, 2: 4, 3: 9, 4: 2, 5: 4, 6: 1}
TEAMS = [
    "Owls",
    "Foxes",
    "Foxes",
    "Owls",
    "Hares",
    "Owls",
    "Hares",
    "Foxes",
    "Owls",
    "Owls",
    "Hares",
]


def listed(top, row, bottom=""):
    lines = (
        row.format(a=a, b=b, s=a + b, i=i, n=i + 1, g=TEAMS[i], k=i // 4 + 1, c=i % 3 + 1)
        for i, (a, b) in enumerate(PAIRS)
    )
    return top + "\n".join(lines) + "\n" + bottom


def tallied(top, row, bottom=""):
    lines = (
        row.format(
            p=p,
            n=n,
            x=n // 2,
            y=n - n // 2,
            share=n / 30,
            comma=f"{n / 30:.3f}".replace(".", ","),
            per=100 * n / 30,
            i=p + 1,
            **{
                name: " ".join([five] * (n // 5) + [one * (n % 5)]).strip()
                for name, five, one in [
                    ("bars", "|||||", "|"),
                    ("gate", "||||/", "|"),
                    ("eyes", "IIIII", "I"),
                    ("sign", "卌", "|"),
                    ("struck", "I\u0336" * 4, "I"),
                    ("lost", "||||", "|"),
                    ("ones", "11111", "1"),
                    ("crosses", "xxxxx", "x"),
                ]
            },
        )
        for p, n in TALLY.items()
    )
    return top + "\n".join(lines) + "\n" + bottom


FORM = "ID,Start time,Completion time,Email,Name,Which group are you in?,"
BOTH_STICKS = [
    listed("STICK A;STICK B\n", "{a};{b}"),
    listed("Stick B,Stick A\n", "{b},{a}"),
    listed("stickA,stickB\n", "{a},{b}"),
    listed("dice_1,dice_2\n", "{a},{b}"),
    listed("d1,d2,total\n", "{a},{b},{s}"),
    listed("Dé 1;Dé 2;Somme\n", "{a};{b};{s}"),
    listed("DE 1;DE 2\n", "{a};{b}"),
    listed("Wurf;Würfel 1;Würfel 2;Augensumme\n", "{n};{a};{b};{s}"),
    listed("Nr.;Erstes Stäbchen;Zweites Stäbchen;Augen\n", "{n}.;{a};{b};{s}"),
    listed("Lancer n°;1er bâtonnet;2e bâtonnet;A+B\n", "{n};{a};{b};{s}"),
    listed("Red die,Blue die\n", "{a},{b}"),
    listed("red,blue\n", "{a},{b}"),
    listed("Roll,red,blue,both\n", "{n},{a},{b},{s}"),
    listed("x,y\n", "{a},{b}"),
    listed("Sum,A,B\n", "{s},{a},{b}"),
    listed("sep=;\nA;B\n", "{a},0;{b},0"),
    listed("A,B\n", "{a}.0,{b}.00"),
    listed("A,B\n", "{a} pips,{b} pips"),
    listed("A , B ,\n", " {a} ,\u00a0{b} ,"),
    listed(",A,B\n", "{i},{a},{b}"),
    listed('"","V1","V2"\n', '"{n}",{a},{b}'),
    listed("Unnamed: 0,A,B\n", "{i},{a},{b}"),
    listed("#,A,B\n", "{n},{a},{b}"),
    listed("", "{n},{a},{b}"),
    listed("", "{i}\t{a}\t{b}\t{s}"),
    listed("", "{a},{b},{s}"),
    listed("", "{a} {b}"),
    listed("", "({a}, {b})"),
    listed("", "{a}-{b}"),
    listed("", "{n}. {a} {b}"),
    listed("", "Throw {n}: {a} + {b}"),
    listed("result\n", "{a},{b}"),
    listed("result\n", "{a} {b}"),
    listed("Lancer;Résultat\n", "{n};{a},{b}"),
    listed("Result,Sum\n", "{a}/{b},{s}"),
    listed("stick A stick B\n", "{a} {b}"),
    listed("My throws\n", "{a} {b}"),
    listed("Our throws, class 5b\n", "{a};{b}"),
    listed('"A,B"\n', '"{a},{b}"'),
    listed("# thrown on 4 March, 2026\nA,B\n", "{a},{b}"),
    listed(",,,\n,Our throws,,\n,,,\n,Throw,A,B\n", ",{n},{a},{b}"),
    listed("Class:,5\nDate:,04/03/2026\nNumber of throws,11\n\nA,B\n", "{a},{b}"),
    listed("A,B\n", "{a},{b}\n", "\nTyped in by the class\n"),
    listed("Throw,A,B\n", "{n},{a},{b}", "12,,\n13,,\n"),
    listed("Throw,A,B,Sum\n", "{n},{a},{b},{s}", "12,,,0\n13,,,0\n"),
    listed("Throw,A,B,Sum\n", "{n},{a},{b},{s}", "Total,17,12,29\nMean,1.8,1.1,2.9\n"),
    listed("Throw,A,B\n", "{n},{a},{b}", "Min,0,0\nMax,3,3\nCount,11,11\n"),
    listed("Throw,A,B,Doublet?,Comment\n", "{n},{a},{b},0,fine"),
    listed("Name,A,B\n", "Max,{a},{b}"),
    listed("A,B,Symbol on stick A\n", "{a},{b},claw"),
    listed("Gruppe;A;B\n", "{c};{a};{b}"),
    listed("Group number,Throw,A,B\n", "{k},{c},{a},{b}"),
    listed(
        FORM + "How many pips on stick A?,How many pips on stick B?\n",
        "{n},3/4/26 10:01:07,3/4/26 10:02:11,anonymous,,{g},{a},{b}",
    ),
    listed(
        "Horodateur,Numéro de ton groupe,Nombre de points du bâtonnet A (0-3),"
        "Nombre de points du bâtonnet B (0-3)\n",
        "04/03/2026 10:01:07,{k},{a},{b}",
    ),
    listed(
        "Zeitstempel,Wie heißt deine Gruppe?,Wie viele Augen zeigt Stäbchen A?,"
        "Wie viele Augen zeigt Stäbchen B?\n",
        "04.03.2026 10:01:07,{g},{a},{b}",
    ),
    listed(
        "Timestamp,What did you roll on the first die this time?,"
        "What did you roll on the second die this time?\n",
        "1772618467{n},{a},{b}",
    ),
    " ".join(f"({a}, {b})" for a, b in PAIRS),
    ", ".join(f"{a}+{b}" for a, b in PAIRS),
    str(PAIRS),
    "A,2,3,0,2,1,0,3,1,3,0,2\nB,1,0,0,0,0,3,0,2,3,1,2\n",
    "Throw,1,2,3,4,5,6,7,8,9,10,11\nStick A,2,3,0,2,1,0,3,1,3,0,2\nStick B,1,0,0,0,0,3,0,2,3,1,2\n",
]


@pytest.mark.parametrize("text", BOTH_STICKS, ids=lambda text: ascii(text[:40]))
def test_lists_of_both_sticks(text):
    throws = accepted(text)
    assert throws.sequence() == PAIRS
    assert throws.counts() == Counter(PAIRS)
    assert throws.has_pairs


ONE_NUMBER = [
    listed("", "{s}"),
    listed("pips\n", "{s}"),
    listed("Owls\n", "{s}"),
    listed("Sum\n", "{s}.0"),
    listed("Augen\n", "{s},0"),
    listed("Nr;Augen\n", "{n};{s},00"),
    listed("Throws of class 5b, 4 March\n\nPips\n", "{s}"),
    listed("Date,Roll\n", "{n}-Jan-21,{s}"),
    listed("Roll,Result\n", "{n},{s}"),
    listed("Roll number,d20\n", "{n},{s}"),
    listed("Throw,Total\n", "{n},{s}"),
    listed(",pips\n", "{i},{s}"),
    listed('"","x"\n', '"{n}",{s}'),
    listed("", "{n},{s}"),
    listed("", "{n}) {s}"),
    listed("", "{g},{s}"),
    listed("Student,Pips\n", "{n},{s}"),
    listed("Group,Pips\n", "{k},{s}"),
    " ".join(map(str, SUMS)),
    ", ".join(map(str, SUMS)),
    str(SUMS),
    "Our throws on Monday\n3 3 0 2\n1 3 3 3\n6 1 4\n",
    "Throws: 3, 3, 0, 2, 1, 3, 3, 3, 6, 1, 4",
    "3;3;0;2;\n1;3;3;3;\n6;1;4\n",
    "Name,Throw 1,Throw 2,Throw 3,Throw 4,Total\nAda,3,3,0,2,8\nMax,1,3,3,3,10\nLéa,6,1,4,,11\n",
]


@pytest.mark.parametrize("text", ONE_NUMBER, ids=lambda text: ascii(text[:40]))
def test_lists_of_one_number(text):
    assert accepted(text).sequence() == SUMS


TALLIES = [
    tallied("", "{p},{n}"),
    tallied("", "{p}: {n}"),
    tallied("", "{p} {bars}"),
    tallied("", "{p}: {gate}"),
    tallied("", "{p};0;{n}"),
    tallied("Face,Frequency\n", "{p},{n}.0"),
    tallied("Roll,Times rolled\n", "{p},{n}"),
    tallied("Number,Count\n", "{p},{n}"),
    tallied("Pips,Number\n", "{p},{n}"),
    tallied("Pips,Throws\n", "{p},{n}"),
    tallied("Pips,Total\n", "{p},{n}"),
    tallied("Sum of both sticks,Number of throws\n", "{p},{n}"),
    tallied("Count,Pips\n", "{n},{p}"),
    tallied("x,f\n", "{p},{n}"),
    tallied("pips count\n", "{p}    {n}"),
    tallied(",pips,count\n", "{p},{p},{n}"),
    tallied("No.,Sum,Count\n", "{i},{p},{n}"),
    tallied("Nombre de points;Effectif;Fréquence\n", "{p};{n};{comma}", "Total;30;1\n"),
    tallied("Points;Nombre;Fréquence (%)\n", "{p};{n};{per:.0f}"),
    tallied("Points;Effectif;Fréquence\n", "{p};{n};{per:.0f}"),
    tallied("Points;Effectif;Fréquence\n", "{p};{n};{n}/30"),
    tallied("Points;Nombre de lancers;Effectifs cumulés\n", "{p};{n};99"),
    tallied("AUGENZAHL;STRICHLISTE;ABSOLUTE HÄUFIGKEIT\n", "{p};{lost};{n}", "Summe;;30\n"),
    tallied("Anzahl der Augen;Anzahl der Würfe\n", "{p};{n}"),
    tallied("Pips,Observed,Expected,(O-E)^2/E\n", "{p},{n},3.75,0.8{p}"),
    tallied("Pips,Count,\n", "{p},{n},{share:.1%}"),
    tallied("Pips,Count\n", "{p},{n}", ",30\n"),
    tallied("Pips,Count\n", "{p},{n}", ",30\nCount\n"),
    tallied("Pips,Count\n", "{p},{n}", "Total number of throws:,30\n"),
    tallied("Pips,Count\nTotal,30\n", "{p},{n}"),
    tallied("Pips,Tally\n", "{p},{eyes}"),
    tallied("Pips,Tally\n", "{p},{sign}"),
    tallied("Pips,Tally\n", "{p},{struck}"),
    tallied("Pips,Tally\n", "{p},{ones}"),
    tallied("Pips,Tally,Total\n", "{p},{crosses},{n}"),
    tallied("Pips,Tally,Total\n", "{p},{lost},{n}"),
    tallied("Pips,Tally,Count\n", "{p},,{n}"),
    tallied("Pips,Owls,Foxes\n", "{p},{x},{y}"),
    tallied(",Owls,Foxes\n", "{p},{x},{y}").replace("3,4,5", "3,-,9"),
    tallied("Pips,Ada,Max,Class,%\n", "{p},{x},{y},{n},{per:.1f}"),
    tallied("Pips,Group 1,Group 2,Class total,Mean\n", "{p},{x},{y},{n},1.5"),
    tallied("Pips,Groups,\n,Owls,Foxes\n", "{p},{x},{y}"),
    tallied("Pips,Owls,,Foxes,\n,Count,%,Count,%\n", "{p},{x},1,{y},2"),
    tallied("Pips,Owls,,Foxes,\n,Tally,Count,Tally,Count\n", "{p},,{x},,{y}"),
    tallied("group,pips,count\n", "Owls,{p},{x}\nFoxes,{p},{y}"),
    tallied("Gruppe;Augen;Anzahl\n", "1;{p};{x}\n2;{p};{y}"),
    tallied("Pips,Count\n", "{p},{n}", "\nChi-square,9.52\np-value,0.15\n"),
    tallied("Pips,Owls,Foxes,Everyone\n", "{p},{x},{y},{n}"),
    tallied("Pips,Count A,Count B\n", "{p},{x},{y}"),
    "Group,6,5,4,3,2,1,0,Throws,Mood\nOwls,1,4,2,9,4,8,2,30,fine\n",
    "0,1,2,3,4,5,6\n2,8,4,9,2,4,1\n",
    "Pips,0,1,2,3,4,5,6,Total\nCount,2,8,4,9,2,4,1,30\n",
    "Somme;0;1;2;3;4;5;6\nEffectif;2;8;4;9;2;4;1\nFréquence;0,07;0,27;0,13;0,3;0,07;0,13;0,03\n",
    "Pips,6,5,4,3,2,1,0\nCount,1,4,2,9,4,8,2\n",
    ",0,1,2,3,4,5,6\nOwls,1,4,2,4,1,2,0\nFoxes,1,4,2,5,1,2,1\nTotal,2,8,4,9,2,4,1\n",
    "Group,0,1,2,3,4,5,6,Total\n1,1,4,2,4,1,2,0,14\n2,1,4,2,5,1,2,1,16\n",
    "Name,0 pips,1 pip,2 pips,3 pips,4 pips,5 pips,6 pips\nAda,1,4,2,4,1,2,0\nMax,1,4,2,5,1,2,1\n",
    "Timestamp,Group,0,1,2,3,4,5,6\n10:01,Owls,1,4,2,4,1,2,0\n10:02,Foxes,1,4,2,5,1,2,1\n",
    "Timestamp,Group,"
    + ",".join(f"How many {pips}s?" for pips in TALLY)
    + "\n10:01,Owls,1,4,2,4,1,2,0\n10:02,Foxes,1,4,2,5,1,2,1\n",
    "Pips,Count\n3,9\n1,8\n2,4\n5,4\n0,2\n4,2\n6,1\n",
]


@pytest.mark.parametrize("text", TALLIES, ids=lambda text: ascii(text[:40]))
def test_tallies(text):
    throws = accepted(text)
    assert throws.counts() == TALLY
    assert throws.sequence() is None


SQUARE = "0,1,2,0,4\n1,3,0,1,1\n2,0,5,2,0\n3,1,1,0,2\n"
CROSSED = {
    (a, b): int(n)
    for a, line in enumerate(SQUARE.split())
    for b, n in enumerate(line.split(",")[1:])
    if int(n)
}
LONG = "".join(f"{a},{b},{n}\n" for (a, b), n in CROSSED.items())


@pytest.mark.parametrize(
    "text",
    [
        "A\\B,0,1,2,3\n" + SQUARE,
        ",0,1,2,3\n" + SQUARE,
        "Stick A / Stick B,0,1,2,3\n" + SQUARE + "Total,5,8,3,7\n",
        ",,Stick B\n,,0,1,2,3\nStick A," + SQUARE.replace("\n", "\n,"),
        "B\\A,0,1,2,3,Sum\n0,1,3,0,1,5\n1,2,0,5,1,8\n2,0,1,2,0,3\n3,4,1,0,2,7\n",
        "stick A,stick B,count\n" + LONG,
        "A,B,n\n" + LONG,
        LONG,
        "Pair,Count\n" + "".join(f"{a}+{b},{n}\n" for (a, b), n in CROSSED.items()),
    ],
)
def test_tallies_of_both_sticks(text):
    assert accepted(text).counts() == CROSSED


@pytest.mark.parametrize(
    "text",
    [
        "Face,Count\n1,53222\n2,52118\n3,52465\n4,52338\n5,52244\n6,53285\n",
        'Roll,Count\n1,"53,222"\n2,"52,118"\n3,"52,465"\n4,"52,338"\n5,"52,244"\n6,"53,285"\n',
        "Würfel;Anzahl\n1;53.222\n2;52.118\n3;52.465\n4;52.338\n5;52.244\n6;53.285\n",
        "Dé;Effectif\n⚀;53 222\n⚁;52 118\n⚂;52\u202f465\n⚃;52 338\n⚄;52 244\n⚅;53 285\n",
        "1 53222\n2 52118\n3 52465\n4 52338\n5 52244\n6 53285\n",
        "Roll,Labby\n1,53222\n2,52118\n3,52465\n4,52338\n5,52244\n6,53285\n",
        "Die,1,2,3,4,5,6\nwhite,53222,52118,52465,52338,52244,53285\n",
        "1,2,3,4,5,6\n53222,52118,52465,52338,52244,53285\n",
    ],
)
def test_a_die_thrown_very_often(text):
    counts = [53222, 52118, 52465, 52338, 52244, 53285]
    assert accepted(text).counts() == dict(enumerate(counts, 1))


def test_outcomes_that_nobody_threw_may_be_left_out():
    assert accepted("Group,0,1,4\nOwls,1,2,3\nFoxes,2,2,\n").counts() == {0: 3, 1: 4, 4: 3}
    assert accepted("pips,n\n0,3\n2,7\n").counts() == {0: 3, 2: 7}


def test_a_huge_count_is_not_unrolled():
    assert len(accepted("pips,count\n0,900000000000\n1,5\n")) == 900_000_000_005


def test_a_twenty_sided_die():
    rolls = [17, 3, 20, 12, 4, 1, 7, 15, 9, 16, 1, 12, 19]
    assert accepted("d20\n" + "\n".join(map(str, rolls))).sequence() == rolls
    assert accepted("d20\n1\n3\n2\n19\n").sequence() == [1, 3, 2, 19]


@pytest.mark.parametrize(
    ("text", "groups"),
    [
        ("Group 1,Group 2\n3,1\n2,2\n0,5\n", {"Group 1": [3, 2, 0], "Group 2": [1, 2, 5]}),
        ("Équipe A;Équipe B\n3;1\n2;\n", {"Équipe A": [3, 2], "Équipe B": [1]}),
        ("Owls,Foxes\n3,1\n2,\n4,\n", {"Owls": [3, 2, 4], "Foxes": [1]}),
        ("Owls: 3 1 4\nFoxes: 1, 5, 2, 6\n", {"Owls": [3, 1, 4], "Foxes": [1, 5, 2, 6]}),
        ("Table 1 3 1 4\nTable 2 1 5 2\n", {"Table 1": [3, 1, 4], "Table 2": [1, 5, 2]}),
        ("Owls,0,1,2\nFoxes,1,5,2\n", {"Owls": [0, 1, 2], "Foxes": [1, 5, 2]}),
        ("group,pips\nOwls,3\nowls ,1\nFoxes,2\n", {"Owls": [3, 1], "Foxes": [2]}),
        ("group,pips\nOwls,3\n,1\nFoxes,2\n,0\n", {"Owls": [3, 1], "Foxes": [2, 0]}),
        ("group,pips\n'=1+1,3\n=2+2,1\n7,2\n", {"=1+1": [3], "=2+2": [1], "7": [2]}),
        ("Class,Group,Pips\n5a,1,3\n5b,1,2\n5b,2,0\n", {"5a, 1": [3], "5b, 1": [2], "5b, 2": [0]}),
        ("Die,Roll\nred,3\nblue,1\nred,6\n", {"red": [3, 6], "blue": [1]}),
        ("Group 1\n3\n1\n\nGroup 2\n2\n0\n", {"Group 1": [3, 1], "Group 2": [2, 0]}),
        (
            "Group 1\nA,B\n3,1\n\nGroup 2\nA,B\n2,0\n1,1\n",
            {"Group 1": [(3, 1)], "Group 2": [(2, 0), (1, 1)]},
        ),
        (
            "Owls\nA,B\n3,1\n\nFoxes\nA,B\n2,0\n1,1\n",
            {"Owls": [(3, 1)], "Foxes": [(2, 0), (1, 1)]},
        ),
        (
            "Owls,,,Foxes,\nA,B,,A,B\n3,1,,2,0\n,,,1,1\n",
            {"Owls": [(3, 1)], "Foxes": [(2, 0), (1, 1)]},
        ),
        (
            "Group 1 A,Group 1 B,Sum,Group 2 A,Group 2 B,Sum\n3,1,4,2,0,2\n",
            {"Group 1": [(3, 1)], "Group 2": [(2, 0)]},
        ),
        (
            "Owls stick A,Owls stick B,Foxes stick A,Foxes stick B\n3,1,2,0\n",
            {"Owls": [(3, 1)], "Foxes": [(2, 0)]},
        ),
        (
            "Owls A,Owls B,Foxes A,Foxes B\n3,1,2,0\n",
            {"Owls": [(3, 1)], "Foxes": [(2, 0)]},
        ),
        (
            "group,pips\n7,1\nLes trois amis,3\nMax,2\n",
            {"7": [1], "Les trois amis": [3], "Max": [2]},
        ),
        ("group,pips\nM,3\nN,3\n", {"M": [3], "N": [3]}),
        ("Group 1,Group 2\n3,1\n2,1\n4,1\n,3\n", {"Group 1": [3, 2, 4], "Group 2": [1, 1, 1, 3]}),
        ("Owls,Foxes\n3+1,2+0\n", {"Owls": [(3, 1)], "Foxes": [(2, 0)]}),
    ],
)
def test_groups_and_their_order_are_kept(text, groups):
    throws = accepted(text)
    assert {name: throws.sequence(name) for name in throws.groups} == groups


@pytest.mark.parametrize("header", ["group,stick A,stick B", "groupe;bâtonnet A;bâtonnet B"])
@pytest.mark.parametrize("group", ["", "3", "Table 2"])
def test_one_throw_is_enough(header, group):
    row = header[5 if "," in header else 6].join([group, "0", "1"])
    assert accepted(f"{header}\n{row}\n").counts(group) == {(0, 1): 1}


def test_the_report_names_all_that_is_set_aside():
    text = listed("Monday's throws\nNo.,Name,A,B,Sum\n", "{n},{g},{a},{b},{s}", "Mean,,1.8,1.1\n")
    throws = accepted(text)
    for part in ["Stick A: “A”", "Monday's throws", "“No.” and “Name”", "“Sum”", "Mean"]:
        assert part in " ".join(throws.report)
        assert part in repr(throws)
