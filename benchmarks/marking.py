"""Marking an answer, and printing versions: `python -m benchmarks.marking`. All is CPU time."""

import murmel
from benchmarks.exploring import compare, seconds
from murmel.course.source import example
from murmel.course.worksheets import versions_pdf

HARD = ("9^9^9", "(1-1/13983816)^1000000", "1400!/1399!", "+".join(["(2/3)^8000"] * 18))


def main() -> None:
    for typed in HARD:
        compare(
            typed[:50],
            lambda x=typed: murmel.mark(x, "2/15"),
            lambda: murmel.mark("4/10*3/9", "2/15"),
        )
    exercises = example("exercises")
    versions_pdf(exercises, 1, 0)
    few, many = (seconds(lambda n=n: versions_pdf(exercises, n, n)) for n in (20, 100))
    print(f"20 versions {few:.0f} s, 100 versions {many:.0f} s: {many / few:.1f} times")


if __name__ == "__main__":
    main()
