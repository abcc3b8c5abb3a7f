"""How long read_throws takes for 100,000 rows, beside pandas, and how often it is right."""

import csv
import random
import tempfile
import time
import zipfile
from collections import Counter
from collections.abc import Callable
from functools import partial
from pathlib import Path

import openpyxl
import pandas as pd

from murmel import MurmelError, UnclearColumns, read_throws
from tests.tallies.reading.written import Written, written

ROWS = 100_000
TABLES = 9_000


def seconds(job: Callable[[], object], runs: int = 3) -> float:
    """The least CPU time of a few runs."""
    times = []
    for _run in range(runs):
        start = time.process_time()
        job()
        times.append(time.process_time() - start)
    return min(times)


def write(path: Path, rows: list[list[object]]) -> None:
    if path.suffix == ".csv":
        with path.open("w", encoding="utf-8", newline="") as file:
            csv.writer(file).writerows(rows)
        return
    book = openpyxl.Workbook(write_only=True)
    sheet = book.create_sheet()
    for row in rows:
        sheet.append(row)
    book.save(path)


def refuse(path: Path) -> None:
    try:
        read_throws(path)
    except MurmelError:
        return
    raise AssertionError(f"{path.name} was not refused")


def result(table: Written) -> str:
    try:
        return "right" if read_throws(table.text).counts() == table.counts else "MISREAD"
    except UnclearColumns as question:
        offered = (read_throws(table.text, **how).pooled() for how in question.readings.values())
        place = next((n for n, counts in enumerate(offered) if counts == table.counts), None)
        return {0: "asked, right first", None: "asked, not offered"}.get(
            place, "asked, right later"
        )
    except MurmelError:
        return "refused"


def main(folder: Path) -> None:
    rng = random.Random(0)
    pairs = [(rng.randrange(4), rng.randrange(4)) for _row in range(ROWS)]
    plain: list[list[object]] = [["group", "stick A", "stick B"]]
    form: list[list[object]] = [["No.", "Timestamp", "Group", "A", "B", "Sum"]]
    for n, (a, b) in enumerate(pairs):
        plain.append([f"Table {n % 8}", a, b])
        form.append([n + 1, f"2026-03-04 10:00:00.{n}", f"Table {n % 8}", a, b, a + b])
    for name, rows in [
        ("3 columns.csv", plain),
        ("6 columns.csv", form),
        ("3 columns.xlsx", plain),
    ]:
        path = folder / name
        write(path, rows)
        assert read_throws(path).counts() == Counter(pairs)
        is_csv = path.suffix == ".csv"
        theirs = (
            partial(pd.read_csv, path)
            if is_csv
            else partial(pd.read_excel, path, engine="openpyxl")
        )
        taken, peer = (
            seconds(job, 9 if is_csv else 1) for job in (partial(read_throws, path), theirs)
        )
        print(f"{name:30} {taken:6.3f} s, {taken / peer:.1f} times pandas' {peer:.3f} s")

    (folder / "51 MB.csv").write_bytes(b"2,1\n" * 12_750_000)
    (folder / "2 million rows.csv").write_bytes(b"2,1\n" * 2_000_000)
    with zipfile.ZipFile(folder / "51 MB unpacked.ods", "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("content.xml", b" " * 51_000_000)
    for name in ["51 MB.csv", "2 million rows.csv", "51 MB unpacked.ods"]:
        print(f"refusing {name:21} {seconds(partial(refuse, folder / name)):6.3f} s")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        main(Path(scratch))
    tables = [written(seed) for seed in range(10_000, 10_000 + TABLES)]
    results = Counter((result(table), table.headers, bool(table.unrelated)) for table in tables)
    print("result, headers, with a column of unrelated numbers: tables")
    print(*(f"{kind}: {n}" for kind, n in sorted(results.items())), sep="\n")
