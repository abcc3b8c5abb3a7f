import contextlib
import json
import re
from fractions import Fraction

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import murmel
from murmel import Edition, Face, MurmelError
from murmel.game.edition import (
    edition_from_dict,
    edition_to_dict,
    edition_toml,
    parse_edition,
    weight_from_text,
)
from tests.editions import editions
from tests.places import DATA

SAMPLE = DATA / "formats" / "edition-1.toml"
TEXT = SAMPLE.read_text(encoding="utf-8")


def parse(text):
    return parse_edition(text.encode("utf-8"), "ours.toml")


def test_the_sample_of_format_1_opens():
    edition = murmel.load_edition(SAMPLE)
    assert (edition.name, edition.lap) == ("Our cardboard set", 32)
    assert edition.flowers[:3] == ("red", "red", "yellow")
    assert edition.stick_a[1] == Face(1, ["apple", "claw"], Fraction(3, 20))
    assert edition.stick_b == (
        Face(1, ["lightning", "claw"], Fraction(1, 3)),
        Face(2, ["wand"], 1),
        Face(4, [], 1),
    )
    assert murmel.new_game(edition=SAMPLE).edition == edition


def test_lap_and_flowers_may_be_left_out():
    edition = parse(re.sub("(?m)^(lap|flowers) .*", "", TEXT))
    assert (edition.lap, edition.flowers) == (24, Edition().flowers)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("line_end", ["\r\n", "\r"])
def test_files_from_notepad(encoding, line_end):
    text = TEXT.replace("Our", "Zoé's").replace('"red"', '"Red"').replace("wand", "WAND")
    typed = text.replace("stick_a", "Stick_A").replace("pips", "Pips").replace("\n", line_end)
    assert parse_edition(typed.encode(encoding), "x") == parse(TEXT.replace("Our", "Zoé's"))


@pytest.mark.parametrize(
    ("old", "new", "says"),
    [
        ("flowers", "flowrs", "'flowrs' is unknown.*Did you mean 'flowers'"),
        ("pips = 4", "pip = 4", "stick_b, face 2.*Did you mean 'pips'"),
        ('"wand"', '"wnad"', "stick_b, face 1.*symbols.*Did you mean 'wand'"),
        ('["wand"]', "{ wand = false }", "stick_b, face 1.*symbols"),
        ("pips = 4", "pips = 21", "stick_b, face 2.*pips: 21.*0 to 20"),
        ("pips = 4", "pips = 1.5", "pips: 1.5"),
        ("pips = 4", "pips = true", "pips: True"),
        ("pips = 4", "weight = 4", "pips is missing"),
        ("{ pips = 4 }", "4", "stick_b, face 2.*keys with values"),
        ("lap = 32", "lap = 30", "lap: 30.*multiple of 4"),
        ("lap = 32", "lap = 404", "lap: 404"),
        ("lap = 32", "lap = 32\nLAP = 36", "lap is given twice"),
        ("lap = 32", "lap 32", "Line 3.*lap 32"),
        ('"blue", "blue"', '"red", "red"', "flowers.*'blue'"),
        ('"Our cardboard set"', "“Ours”", "Line 2.*straight quotes"),
        ("format = 1", "", "format is missing"),
        ("format = 1", "format = true", "format = 1"),
        ("format = 1", "format = 2\nstick_c = []", "newer"),
        ("0.35", "0,35", "Line 6.*point"),
        *(
            ('"1/3"', weight, "stick_b, face 0.*weight")
            for weight in ["-1", "nan", "inf", "1e999", "1e-999", "1e300", '"1/0"', '"1e9999999"']
        ),
        pytest.param("32", "9" * 5000, "too long", id="long decimal"),
        pytest.param('"wand"', "0x" + "f" * 5000, "symbols.*too long", id="long hexadecimal"),
        pytest.param("32", "[" * 5000 + "]" * 5000, "brackets", id="nested"),
        pytest.param("lap", "a." * 20_000 + "a", "too long", id="dotted"),
        pytest.param("lap", "#\n" * 60_000 + "lap", "too long", id="large"),
    ],
)
def test_a_mistake_is_named_with_its_file_and_key(old, new, says):
    with pytest.raises(MurmelError, match=f"^ours.toml: .*{says}"):
        parse(TEXT.replace(old, new))


def test_no_break_spaces_from_a_word_processor():
    assert parse(TEXT.replace("= ", "=\N{NO-BREAK SPACE}")) == parse(TEXT)


def test_a_missing_stick_is_not_filled_in():
    with pytest.raises(MurmelError, match="stick_b is missing"):
        parse(TEXT.partition("stick_b")[0])


def test_weights_as_people_type_them():
    typed = ["2", " 0,35", "0.125", "0,125", "1 / 3"]
    assert [weight_from_text(t) * 120 for t in typed] == [240, 42, 15, 15, 40]
    with pytest.raises(MurmelError):
        weight_from_text("1,000")


@given(editions)
def test_nothing_is_lost_in_toml_or_json(edition):
    assert parse(edition_toml(edition)) == edition
    assert edition_from_dict(json.loads(json.dumps(edition_to_dict(edition)))) == edition


def test_saving(tmp_path):
    edition = Edition('Zoé\'s "set"', stick_a=[Face(1, weight=1 / 3), Face(2, weight=1e-7)])
    murmel.save_edition(edition, tmp_path / "a.toml")
    assert murmel.load_edition(tmp_path / "a.toml") == edition
    with pytest.raises(MurmelError, match="edition first"):
        murmel.save_edition(tmp_path / "a.toml", edition)
    with pytest.raises(MurmelError, match="too long"):
        murmel.save_edition(Edition(stick_a=[Face(1, weight=1e-300), Face(2)]), tmp_path / "b")


_keys = st.sampled_from(["format", "name", "lap", "pips", "symbols", "weight", "stick_a", ""])
_values = st.recursive(
    st.none()
    | st.booleans()
    | st.integers()
    | st.floats()
    | st.text(max_size=5)
    | st.dates()
    | st.integers(0, 3).map(lambda n: -((-10) ** (5000 + n))),
    lambda inner: st.lists(inner, max_size=9) | st.dictionaries(_keys, inner),
    max_leaves=10,
)


@settings(max_examples=300)
@given(st.data(), _values)
def test_any_value_anywhere_gives_an_edition_or_an_error(data, value):
    root = [edition_to_dict(Edition())]
    holder, key = root, 0
    for _level in range(data.draw(st.integers(0, 5))):
        if isinstance(holder[key], list | dict):
            holder = holder[key]
            keys = list(holder) if isinstance(holder, dict) else range(len(holder))
            key = data.draw(st.sampled_from(keys))
    holder[key] = value
    with contextlib.suppress(MurmelError):
        edition = edition_from_dict(root[0])
        assert parse(edition_toml(edition)) == edition


@settings(max_examples=300)
@given(st.integers(0, len(TEXT)), st.integers(0, len(TEXT)), st.binary(max_size=12))
def test_any_bytes_give_an_edition_or_an_error(start, length, junk):
    content = TEXT.encode("utf-8")
    with contextlib.suppress(MurmelError):
        edition = parse_edition(content[:start] + junk + content[start + length :], "x")
        assert parse(edition_toml(edition)) == edition
