import subprocess
import sys

import pytest

from murmel import Edition, Face, MurmelError, TallyPad
from tests.operating import control, from_browser, press, text_of
from tests.places import ROOT


@pytest.fixture(autouse=True)
def empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def tap(pad, *labels):
    for label in labels:
        press(pad, label)


def test_a_new_pad_finds_the_tally_again():
    pad = TallyPad()
    control(pad, "Group").value = " <Owls> "
    control(pad, "We throw").value = "both"
    tap(pad, "2 + 1", "0 + 3", "3 + 3", "Undo")
    assert pad.notice == "Taken back: 3 + 3."
    again = TallyPad()
    assert again.throws.sequence("<Owls>") == [(2, 1), (0, 3)]
    assert "2 throws counted" in text_of(again)
    control(again, "We throw").value = "die"
    assert "0 throws counted" in text_of(again)
    assert "&lt;Owls&gt; (Both sticks, 2)" in text_of(again)


def test_undo_leaves_other_groups_alone():
    owls, foxes = TallyPad(group="Owls"), TallyPad(group="Foxes")
    tap(owls, "1")
    tap(foxes, "2")
    tap(owls, "Undo", "Undo")
    assert owls.notice == "There is no throw to take back."
    assert owls.throws.sequence() == [2]


def test_a_damaged_file_is_reported_and_kept(tmp_path):
    (tmp_path / "tally.json").write_bytes(b'{"format": 1, "tall')
    pad = TallyPad()
    assert "damaged" in pad.notice
    tap(pad, "1")
    assert "damaged" in pad.notice
    assert (tmp_path / "tally.json").read_bytes() == b'{"format": 1, "tall'


def test_a_tap_that_was_not_stored_is_not_counted_and_stays_on_screen(tmp_path):
    pad = TallyPad("later/tally.json")
    tap(pad, "1")
    assert "cannot be written" in pad.notice
    (tmp_path / "later").mkdir()
    tap(pad, "2")
    assert "1 tap was not counted. 1 throw counted. Last: 2" in text_of(pad)


def test_a_store_of_ones_own_with_a_fixed_group_and_model(tmp_path):
    class Notepad(dict):
        def add(self, tally, throw):
            self.setdefault(tally, []).append(throw)

        def read(self):
            return dict(self)

    store = Notepad()
    pad = TallyPad(store=store, group="Table 3", model="die", files=False)
    tap(pad, "6")
    tap(TallyPad(files=False), "0")
    assert store.read() == {("Table 3", "die"): [6]}
    assert control(pad, "Group").disabled and control(pad, "We throw").disabled
    assert not list(tmp_path.iterdir())


def test_keys_follow_the_edition():
    edition = Edition(stick_a=[Face(0), Face(12)])
    pad = TallyPad(model="both", edition=edition)
    for typed in ("1203", "0500"):
        from_browser(pad, typed=typed)
    assert pad.throws.sequence() == [(12, 3)]
    assert pad.notice.startswith("5 + 0 was not counted")


def test_bad_names_are_refused():
    with pytest.raises(MurmelError, match="Did you mean 'both'"):
        TallyPad(model="boht")
    pad = TallyPad()
    control(pad, "Group").value = " "
    tap(pad, "1")
    assert "Give the group a name" in pad.notice
    assert not pad.throws


def test_a_group_is_tested_alone_or_with_the_others():
    tap(TallyPad(group="Foxes", model="die"), *"123456")
    pad = TallyPad(group="Owls", model="die")
    tap(pad, *"6" * 8, "Test the throws")
    assert "Model tested: an ordinary fair die" in text_of(pad)
    assert "Owls, 8 throws. Suspicious" in text_of(pad)
    control(pad, "Throws of").label = "All together"
    assert "All together, 14 throws." in text_of(pad)


def test_tapping_loads_no_large_library(tmp_path):
    script = (
        "import sys, murmel\n"
        "pad = murmel.TallyPad(sys.argv[1])\n"
        "from tests.operating import press\n"
        "[press(pad, label) for label in ('0', '1', 'Undo', 'Download CSV')]\n"
        "print(len(pad.throws), {'pandas', 'scipy', 'numba', 'matplotlib'} & set(sys.modules))"
    )
    command = [sys.executable, "-c", script, tmp_path / "tally.json"]
    assert subprocess.check_output(command, cwd=ROOT).split() == [b"1", b"set()"]


def test_a_pad_tells_of_changes_and_hands_over_its_test():
    heard = []
    pad = TallyPad(group="Owls", model="a", test=lambda *told: heard.append(told))
    tap(TallyPad(group="Owls", model="b", on_change=lambda: heard.append("change")), "3", "3")
    tap(pad, "1", "Test the throws")
    *changes, (throws, model, other_stick, group) = heard
    assert changes == ["change"] * 3  # once as it opens
    assert (throws.counts(), model, other_stick.counts(), group) == ({1: 1}, "a", {3: 2}, "Owls")
    assert "Model tested" not in text_of(pad)
    with pytest.raises(AssertionError, match="no control"):
        control(TallyPad(test=False), "Test the throws")


def test_a_group_that_names_itself_late_keeps_its_throws():
    pad = TallyPad()
    tap(pad, "2", "3")
    control(pad, "Group").value = "Owls"
    assert "2 throws counted" in text_of(pad) and TallyPad().throws.groups == ("Owls",)


@pytest.mark.parametrize("is_reopened", [False, True])
def test_a_second_name_takes_over_the_throws_only_when_asked(is_reopened):
    pad = TallyPad()
    control(pad, "Group").value = "Olws"
    tap(pad, "2", "3")
    pad = TallyPad() if is_reopened else pad
    control(pad, "Group").value = "Owls"
    tap(pad, "1")
    assert pad.throws.sequence("Olws") == [2, 3] and pad.throws.sequence("Owls") == [1]
    press(pad, "We are “Olws”: keep its throws")
    assert pad.throws.groups == ("Owls",) and TallyPad().throws.sequence() == [2, 3, 1]
