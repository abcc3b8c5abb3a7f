import sys

import pytest

from murmel.cli import main
from tests.places import DATA

TALLY = DATA / "formats" / "tally-1.json"
DIE = "pips,count\n1,5\n2,5\n3,5\n4,5\n5,5\n6,5\n"


@pytest.fixture
def fit(tmp_path, monkeypatch, capsys):
    """Run the command on a file of this text; gives the exit code and what was printed."""
    monkeypatch.chdir(tmp_path)

    def run(text, *flags):
        (tmp_path / "t.csv").write_text(text, encoding="utf-8")
        code = main(["fit", "t.csv", *flags])
        return code, " ".join(" ".join(capsys.readouterr()).split())

    return run


@pytest.fixture
def typing(monkeypatch):
    """Someone at the keyboard gives these answers, and is asked no more."""

    def answer(*answers):
        for stream in (sys.stdin, sys.stdout):
            monkeypatch.setattr(stream, "isatty", lambda: True)
        left = list(answers)
        monkeypatch.setattr("builtins.input", lambda _question: left.pop(0))

    return answer


def test_it_prints_the_model_the_counts_and_the_verdict(fit):
    code, out = fit("pips,count\n0,27\n1,25\n2,28\n3,20\n", "--model", "stick")
    assert code == 0
    assert "Model tested: one fair stick" in out and "reconstruction" in out
    assert "3 20 25.0 20.0%" in out
    assert "Nothing unusual" in out and "χ² = 1.52, 3 degrees of freedom, p = 0.6777" in out


def test_it_asks_what_was_thrown(fit, typing):
    code, out = fit(DIE)
    assert (
        code == 1 and "--model sum" in out and "--model die" in out and "--model stick" not in out
    )
    assert "χ² = 0.00, 5 degrees" in fit(DIE, "--model", "die")[1]
    typing("2")
    assert "Model tested: an ordinary fair die with 6" in fit(DIE)[1]


def test_a_coin_may_be_written_as_0_and_1(fit):
    code, out = fit(sample("coins-as-0-and-1.csv"))
    assert code == 1 and "--model coin" in out and "Suspicious" not in out
    # 2 × 8² / 20
    assert "Heads 12" in (out := fit(sample("coins-as-0-and-1.csv"), "--model", "coin")[1])
    assert "χ² = 6.40, 1 degree" in out


def test_other_laws_are_given_by_flags_or_typed(fit, typing):
    text = "Result,Count\n0,30\n1,40\n2,20\n"  # against 40, 40 and 10: 100/40 + 100/10
    for flags in (["--binomial", "2", "1/3"], ["--chances", "0=4/9", "1=4/9", "2=1/9"]):
        assert "χ² = 12.50, 2 degrees" in fit(text, *flags)[1]
    last = fit(text)[1].count("--model") + 1
    typing(str(last), "2", "1/3", str(last + 1), "0=4/9; 1=4/9; 2=1/9")
    assert "χ² = 12.50" in fit(text)[1] and "χ² = 12.50" in fit(text)[1]


def test_it_need_not_ask_about_an_export(fit):
    rows = "".join(f"Owls,{pips},Ordinary die\n" for pips in "123456" * 5)
    code, out = fit("Group,Pips,What was thrown\n" + rows)
    assert code == 0 and "Model tested: an ordinary fair die" in out and "χ² = 0.00, 5" in out


def test_one_stick_of_pairs_by_group(fit):
    rows = "Owls,0,1\n" * 20 + "".join(f"Foxes,{n % 4},2\n" for n in range(20))
    out = fit("group,stick A,stick B\n" + rows, "--model", "A", "--per-group")[1]
    assert "Owls 20 60.00 < 0.0001 Suspicious" in out
    assert "Foxes 20 0.00 1.0000 Nothing unusual" in out
    assert "Suspicious groups: 1 of 2" in out


def test_an_edition_and_columns(fit, tmp_path):
    stick = "[{ pips = 0, symbols = [], weight = 3 }, { pips = 1, symbols = [] }]"
    toml = f'format = 1\nname = "Coins"\nstick_a = {stick}\nstick_b = {stick}\n'
    (tmp_path / "e.toml").write_text(toml, encoding="utf-8")
    table = "x,y\n" + "0,1\n" * 30 + "1,1\n" * 10
    out = fit(table, "--edition", "e.toml", "--columns", "x", "--model", "a")[1]
    assert "weighted as in the edition" in out and "χ² = 0.00, 1 degree of freedom" in out


def test_the_readers_advice_names_flags_that_work(fit):
    text = "Pips\n" + "0\n1\n2\n3\n" * 3 + "12\n"
    assert "--highest 12" in fit(text)[1]
    assert "typing mistake" in fit(text, "--highest", "12", "--model", "stick")[1]


def test_a_pad_file_knows_its_model(capsys):
    assert main(["fit", str(TALLY)]) == 0
    out = capsys.readouterr().out
    assert "Model tested: both sticks" in out and "set aside: One stick" in out
    assert main(["fit", str(TALLY), "--model", "stick"]) == 0
    assert "3 throws" in capsys.readouterr().out


def sample(name):
    return (DATA / "more-class-data" / name).read_text(encoding="utf-8")


@pytest.mark.parametrize(
    ("name", "model", "figures"),
    [
        # (5 - 6)² / 6 + (7 - 6)² / 6
        ("coins-flip-outcome.csv", "a fair coin", "χ² = 0.33, 1 degree"),
        # 15 are due of three symbols, and 7.5 of two: 2 × 1.5² / 7.5
        ("symbols-row-per-group.csv", "the symbol that two fair sticks", "χ² = 0.60, 4 degrees"),
        # The squares of the counts add up to 2,163: 2163 × 20 / 201 - 201
        ("d20-tally.csv", "an ordinary fair die with 20 sides", "χ² = 14.22, 19 degrees"),
    ],
)
def test_coins_symbols_and_larger_dice_have_their_models(fit, name, model, figures):
    code, out = fit(sample(name), "--per-group", *(["--sides", "20"] if "d20" in name else []))
    assert code == 0 and f"Model tested: {model}" in out and figures in out
    assert "typing mistake" not in out


def test_a_die_has_six_sides_unless_more_is_said(fit):
    four = "Die,Count\n1,50\n2,50\n3,50\n4,50\n"
    assert fit(four)[0] == 1
    assert "die with 6 sides" in fit(four, "--model", "die")[1]
    assert "die with 6 sides" in fit(DIE.replace("pips", "Die"))[1]
    code, out = fit(sample("d20-tally.csv"))
    assert code == 1 and out.count("--model") == 1 and "--model die --sides 20" in out


@pytest.mark.parametrize("flags", [[], ["--model", "sum"], ["--model", "die"]])
def test_different_dice_are_never_pooled(fit, flags):
    code, out = fit(sample("mixed-dice-two-columns.csv"), *flags)
    assert code == 1 and "--model die --sides 6" in out and "--model die --sides 20" in out
    code, out = fit(sample("mixed-dice-long.csv"), "--model", "die", "--sides", "4")
    assert code == 0 and "d4" in out and "8 throws" in out and "χ² = 1.00, 3 degrees" in out


def test_a_table_in_doubt_is_asked_about_once_or_takes_flags(fit, typing):
    text = "Stick A,Stick B,Shoe size\n0,1,35\n3,2,40\n1,1,38\n0,1,37\n"
    code, out = fit(text)
    assert code == 1 and "--roles a b unused: 4 throws" in out and "roles=" not in out
    assert "Shoe size 0 1 35" in out and "A: 0 2 0" in out
    assert fit(text, "--roles", "a", "b", "unused")[0] == fit(text, "--columns", "1", "2")[0] == 0
    typing("")
    assert "Model tested: both sticks" in fit(text)[1]


@pytest.mark.parametrize(
    ("text", "sides"),
    [
        ("d12 5 9 3 10 7 6", 12),
        ("W8 1 6 3 2 5", 8),
        ("d10 0 9 3 1 7 0", 10),
        ("die,roll d12,5 d12,9 d12,3", 12),
    ],
)
def test_the_die_that_the_table_names_is_the_one_tested(fit, text, sides):
    code, out = fit(text.replace(" ", "\n"))
    assert code == 0 and f"die with {sides} sides" in out and f"{sides - 1} degrees" in out
