import html

import pytest

import murmel
from murmel import ClassData
from murmel.tallies.exporting import to_csv, to_xlsx
from tests.operating import chart, control, downloads, parts, press, table_of, text_of, upload
from tests.places import DATA

FLAT, EVEN = {0: 35, 1: 15, 2: 35, 3: 15}, {0: 27, 1: 25, 2: 28, 3: 20}
UNCLEAR = "left,right,zork\n0,1,135\n3,2,140\n1,1,151\n"


@pytest.fixture(autouse=True)
def empty_folder_and_few_games(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("MURMEL_MOST_GAMES", "30")


def counted(groups):
    """Throws from {group: {pips or pair: how often}}, through a spreadsheet."""
    rows = [
        [group, *(throw if isinstance(throw, tuple) else [throw]), n]
        for group, counts in groups.items()
        for throw, n in counts.items()
    ]
    head = ["Group", *(["Pips"] if len(rows[0]) == 3 else ["Stick A", "Stick B"]), "Count"]
    first = 0 if any(groups) else 1
    lines = (";".join(map(str, row[first:])) for row in [head, *rows])
    return murmel.read_throws("\n".join(lines), highest=9)


def test_fifteen_groups_stand_beside_the_class():
    groups = {"<i>$x$": FLAT} | {f"Table {n}": EVEN for n in range(14)}
    widget = ClassData(counted(groups), model="stick")
    panel = chart(widget).figure.axes[0]
    names = [label.get_text() for label in panel.get_yticklabels()]
    assert (len(names), names[1:3]) == (16, ["⚠ <i>$x$", "Table 0"])
    assert list(panel.lines[1].get_xdata()[:3]) == pytest.approx([413 / 1500, 0.35, 0.27])
    assert "Suspicious groups: 1 of 15" in text_of(widget)
    control(widget, "Show").label = "Verdict of each group"
    assert "&lt;i&gt;$x$</th><td>100</td><td>16.00</td><td>0.0011</td>" in text_of(widget)


@pytest.mark.parametrize(("counts", "p_value"), [(EVEN, 0.678), (FLAT, 0.001), ({0: 99, 1: 1}, 0)])
def test_the_misfit_chart_sets_apart_the_runs_as_far_off(counts, p_value):
    widget = ClassData(counted({"": counts}), model="a", view="misfit")
    bars = chart(widget).figure.axes[0].containers
    closer, beyond = (sum(bar.get_height() for bar in part) for part in bars)
    assert closer + beyond == 10_000
    assert beyond / 10_000 == pytest.approx(p_value, abs=0.03)
    assert f"further: {beyond:,.0f} (" in chart(widget).summary


def test_evenly_spaced_misfits_give_no_bar_two_of_their_values():
    pairs = {(a, b): 2 for a in range(4) for b in range(4) if a + b}  # 30 throws
    widget = ClassData(counted({"": pairs}), model="both", view="misfit")
    first, second, *_rest = chart(widget).figure.axes[0].containers[0]
    assert second.get_x() - first.get_x() == pytest.approx(2 / (30 / 16))  # the smallest step of χ²


def test_it_asks_what_was_thrown():
    widget = ClassData()
    control(widget, "Throws").value = "1 2 3 4 5 6 6 2 4"
    press(widget, "Read the text")
    assert "What was thrown?" in text_of(widget)
    assert [label for label, _key in control(widget, "Test as").options][1:4] == [
        "Sum of the sticks",
        "Ordinary die",
        "Ordinary die with 8 sides",
    ]
    assert chart(widget).figure is None
    control(widget, "Test as").label = "Ordinary die"
    assert "Model tested: an ordinary fair die with 6 sides" in text_of(widget)
    files = downloads(widget)
    press(widget, "Export CSV")
    assert "Model tested: an ordinary fair die" in text_of(ClassData(files))


def test_the_user_may_give_the_chances():
    widget = ClassData("Result,Count\n0,30\n1,40\n2,20\n")  # against 40, 40 and 10
    control(widget, "Test as").label = "Other: a binomial law"
    control(widget, "Tries").value, control(widget, "Chance of a success").value = 2, "1/3"
    press(widget, "Test against these chances")
    assert "χ² = 12.50" in text_of(widget)
    control(widget, "Tries").value = 3
    assert "χ²" not in text_of(widget) and chart(widget).figure is None
    control(widget, "Test as").label = "Other: given chances"
    control(widget, "Chances").value = "0: 0,25\n1: 50 %\n2: 1/3"
    press(widget, "Test against these chances")
    assert "add up to 13/12" in widget.notice
    control(widget, "Chances").value = "0: 1/3\n1: 4/9\n2: 2/9"
    press(widget, "Test against these chances")
    assert "χ² = 0.00" in text_of(widget)


def test_one_group_that_strays_among_many_is_not_called_suspicious():
    odd = {0: 35, 1: 25, 2: 25, 3: 15}  # χ² = 8, and p = 0.046
    widget = ClassData(counted({"Owls": odd} | {f"Table {n}": EVEN for n in range(14)}), model="a")
    assert "Suspicious groups: 0 of 15" in text_of(widget)
    control(widget, "Throws of").label = "Owls"
    assert "Nothing unusual among 15 groups" in text_of(widget)
    assert "Suspicious: luck" in text_of(ClassData(counted({"Owls": odd}), model="a"))


@pytest.mark.parametrize(
    ("name", "group", "weights"),
    [
        ("tally-of-each-stick.csv", "All together", [14, 6, 13, 7, 6, 9, 12, 13]),
        ("names-and-sticks.csv", "All together", [9, 11, 7, 13, 13, 9, 10, 8]),
        ("two-header-rows.csv", "Owls, Stick B", [4, 6, 5, 5, 7, 3, 6, 4]),
    ],
)
def test_each_stick_of_a_tally_gets_its_own_weights(name, group, weights):
    widget = ClassData(DATA / "more-class-data" / name)
    control(widget, "Throws of").label = group
    press(widget, "Play with these sticks")
    edition = widget.measured_edition
    assert [face.weight for face in edition.stick_a + edition.stick_b] == weights


def test_a_bad_upload_leaves_the_throws_and_they_can_be_exported():
    widget = ClassData()
    upload(widget, "Upload files", {"a.csv": b"group,stick A,stick B\n=1+1,0,1\n=1+1,3,2\n"})
    assert all(line in html.unescape(text_of(widget)) for line in widget.throws.report)
    upload(widget, "Upload files", {"b.csv": b"stick A,stick B\n1,1\n2,x\n0,1\n"})
    assert "x" in widget.notice and "3" in widget.notice
    files = downloads(widget)
    press(widget, "Export CSV")
    press(widget, "Export xlsx")
    for name in ("throws.csv", "throws.xlsx"):
        assert murmel.read_throws({name: files[name]}).sequence("=1+1") == [(0, 1), (3, 2)]


def test_a_role_can_be_changed_before_the_reading_is_accepted(tmp_path):
    (tmp_path / "t.csv").write_text(UNCLEAR, encoding="utf-8")
    widget = ClassData()
    control(widget, "File or folder").value = '"t.csv"'
    press(widget, "Open")
    assert widget.throws is None and ["3", "2", "140"] in table_of(widget)
    control(widget, "left").label, control(widget, "right").label = "Stick B", "Stick B"
    assert "do not go together" in widget.notice and control(widget, "Yes, read it so").disabled
    control(widget, "right").label, control(widget, "zork").label = "Stick A", "Not used"
    assert ["A: 1", "1", "1", "0"] in table_of(widget) and not widget.notice
    press(widget, "Yes, read it so")
    assert widget.throws.sequence() == [(1, 0), (2, 3), (1, 1)]


def test_a_reading_can_be_changed_later_and_the_next_file_is_read_afresh():
    widget = ClassData("A,B\n0,1\n3,2\n1,1\n")
    press(widget, "Change how it is read")
    control(widget, "A").label = control(widget, "B").label = "One group's throws"
    press(widget, "Yes, read it so")
    assert widget.throws.sequence("Stick B") == [1, 2, 1]
    upload(widget, "Upload files", {"b.csv": b"A,B\n2,1\n0,0\n"})
    assert widget.throws.sequence() == [(2, 1), (0, 0)]


def test_a_high_number_can_be_allowed():
    widget = ClassData("Pips\n" + "0\n1\n2\n3\n" * 3 + "12\n")
    assert "“Highest number” 12" in widget.notice
    control(widget, "Highest number").value = "12"
    press(widget, "Read again")
    assert len(widget.throws) == 13


def test_a_served_class_reaches_no_file(tmp_path):
    (tmp_path / "secret.csv").write_text("1\n2\n3\n", encoding="utf-8")
    widget = ClassData(files=False)
    assert "Open" not in [getattr(part, "description", "") for part in parts(widget)]
    control(widget, "Throws").value = "secret.csv"
    press(widget, "Read the text")
    assert widget.throws is None
    press(widget, "1")
    assert [path.name for path in tmp_path.iterdir()] == ["secret.csv"]


def test_sticks_tapped_one_after_the_other_become_one_edition(tmp_path):
    widget = ClassData()
    for stick, throws in {"a": "00123", "b": "01222"}.items():
        control(widget, "We throw").value = stick
        for pips in throws:
            press(widget, pips)
    widget = ClassData()  # the cell is run again
    files = downloads(widget)
    press(widget, "Play with these sticks")
    press(widget, "Download the edition")
    (tmp_path / "e.toml").write_bytes(files["our-sticks.toml"])
    edition = murmel.load_edition("e.toml")
    assert edition == widget.measured_edition
    assert [face.weight for face in edition.stick_a + edition.stick_b] == [2, 1, 1, 1, 1, 1, 3, 0]
    assert "Chance of the wand</th><td>25.0%</td><td>60.0%" in text_of(widget)
    mean = murmel.simulate(30, edition=edition)["throws"].mean()
    assert f"takes {mean:.1f} throws on average with our sticks" in text_of(widget)
    press(widget, "1")
    assert widget.throws is None and widget.measured_edition is None


def test_sticks_that_never_show_the_wand_give_no_mean_length(monkeypatch):
    monkeypatch.setenv("MURMEL_MOST_GAMES", "2")
    widget = ClassData(counted({"": {0: 3, 1: 3, 3: 3}}), model="b", view="game")
    control(widget, "Game").value = "magic_apple"
    assert "on average" not in text_of(widget)
    assert "Chance of the wand</th><td>25.0%</td><td>0.0%" in text_of(widget)


def test_sums_make_no_edition_and_an_impossible_throw_is_named():
    widget = ClassData(counted({"x": {0: 1, 5: 4}, "y": {3: 4, 9: 1}}), model="sum")
    for view in ("counts", "misfit", "groups", "verdicts"):
        control(widget, "Show").value = view
        assert "that 9 can never come up" in text_of(widget) and not widget.notice
    control(widget, "Show").value = "game"
    assert "Sums and dice" in widget.notice


def test_a_reading_on_offer_is_taken_with_one_press():
    widget = ClassData(counted({"": EVEN}))
    upload(widget, "Upload files", {"t.csv": b"0,1\n1,2\n2,3\n3,4\n4,3\n5,2\n6,1\n"})
    assert ["Throws", "1", "2", "3", "4", "3", "2", "1"] in table_of(widget)
    assert "those of the throws before" in text_of(widget) and widget.throws.counts() == EVEN
    press(widget, "Yes, read it so")
    assert widget.throws.counts() == {0: 1, 1: 2, 2: 3, 3: 4, 4: 3, 5: 2, 6: 1}
    assert "throws before" not in text_of(widget)


@pytest.mark.parametrize("language", ["en", "fr", "de"])
@pytest.mark.parametrize("name", ["coins-no-header.csv", "symbols-row-per-group.csv"])
def test_outcomes_in_words_are_tested_drawn_and_exported(name, language):
    murmel.set_language(language)
    widget = ClassData(DATA / "more-class-data" / name, view="counts")
    ticks = [label.get_text() for label in chart(widget).figure.axes[0].get_xticklabels()]
    words = {"en": ["Heads", "Claw"], "fr": ["Face", "Griffe"], "de": ["Kopf", "Kralle"]}
    assert len({*words[language]} & {*ticks}) == 1 and "χ² = 0" in text_of(widget)
    for export in (to_csv, to_xlsx):
        back = murmel.read_throws(export(widget.throws))
        assert (back.groups, back.counts()) == (widget.throws.groups, widget.throws.counts())


def test_each_kind_of_die_is_tested_by_itself():
    widget = ClassData(DATA / "more-class-data" / "mixed-dice-two-columns.csv")
    assert "one at a time" in text_of(widget)
    control(widget, "Test as").label = "Ordinary die with 20 sides"
    assert "12 throws" in text_of(widget) and "19 degrees" in text_of(widget)


def test_the_middle_of_long_lines_shares_one_menu():
    widget = ClassData("Owls,3,3,0,2,1,3,3,1,2\nFoxes,1,2,1,3,1,2,0,2,0\n")
    control(widget, "Column 3 … Column 9").label = control(widget, "Column 10").label = "Not used"
    press(widget, "Yes, read it so")
    assert widget.throws.sequence() == [3, 1]
