import io

import pandas as pd
import pytest

import murmel
from murmel.cli import main


def test_the_summary_has_the_numbers_of_simulate(capsys):
    assert main(["simulate", "400", "--seed", "3"]) == 0
    games, said = murmel.simulate(400, 3), capsys.readouterr().out
    lines = {line.split()[0]: line.split()[1:] for line in said.splitlines() if line}
    assert lines["Green"][0] == str((games.winner == "green").sum())
    assert lines["Trade"][0] == f"{games.trade.mean():.1f}"
    assert "our reconstruction" in said


def test_every_flag_reaches_the_games(capsys, tmp_path):
    edition = murmel.Edition(lap=32)
    murmel.save_edition(edition, tmp_path / "long.toml")
    flags = "--games 30 --seed 2 --marmots blue,red --strategy Red=greedy --deposit all"
    flags += " --no-clean-win --no-swap --shelter --blank-doublet --optional-rethrow --csv"
    assert main(["simulate", "--edition", str(tmp_path / "long.toml"), *flags.split()]) == 0
    readings = dict.fromkeys(["shelter", "blank_doublet", "optional_rethrow"], True)
    readings |= {"deposit": "all", "clean_win": False, "swap": False}
    games = murmel.simulate(
        30, 2, {"red": "greedy"}, marmots=["blue", "red"], edition=edition, **readings
    )
    read = pd.read_csv(io.StringIO(capsys.readouterr().out), index_col="game")
    assert read.to_dict() == games.to_dict()


def test_a_file_is_replaced_only_when_asked(tmp_path, capsys):
    path = tmp_path / "games.csv"
    path.write_text("mine", "utf-8")
    assert main(["simulate", "5", "--csv", str(path)]) == 1
    assert "--overwrite" in capsys.readouterr().err and path.read_text("utf-8") == "mine"
    assert main(["simulate", "5", "--csv", str(path), "--overwrite"]) == 0
    assert len(pd.read_csv(path)) == 5 and list(tmp_path.iterdir()) == [path]


@pytest.mark.parametrize(
    ("flags", "line"),
    [
        ("9 --limit 5", "Unfinished 9 100.0%"),
        ("1 --variant magic_apple", "Whole game"),
        ("9 --teams", "Red and Green "),
    ],
)
def test_odd_summaries(flags, line, capsys):
    assert main(["simulate", *flags.split()]) == 0
    said = " ".join(capsys.readouterr().out.split())
    assert line in said and "nan" not in said.lower()


@pytest.mark.parametrize(
    ("flags", "message"),
    [
        ("20000001", "20,000,000"),
        ("--games 0", "games: 0"),
        ("--strategy greedy", "red=greedy"),
        ("--strategy red=greedy,red=random", "each marmot once"),
        ("--marmots red", "two to four"),
        ("--csv 500", "--games 500"),
        ("--csv nowhere/games.csv", "a folder that exists"),
    ],
)
def test_refusals(flags, message, capsys):
    assert main(["simulate", *flags.split()]) == 1
    assert message in capsys.readouterr().err


def test_csv_is_not_written_under_a_workbooks_name(capsys, tmp_path):
    assert main(["simulate", "2", "--csv", str(tmp_path / "games.xlsx")]) == 1
    assert "games.csv" in capsys.readouterr().err
    assert not (tmp_path / "games.xlsx").exists()
