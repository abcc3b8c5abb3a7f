"""Does the kit install without a compiler? Run `python .ci/wheels.py`, with uv on the PATH.

It prints the table of docs/installing.md, and fails if that page says something else. The answer
changes whenever a library is released, so this is for before a release, and CI does not run it.
"""

import os
import re
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).parents[1]
PYTHONS = ("3.11", "3.12", "3.13", "3.14")
SYSTEMS = {
    "Linux, x86-64": "x86_64-manylinux_2_28",
    "Linux, ARM": "aarch64-manylinux_2_28",
    "macOS, Apple silicon": "aarch64-apple-darwin",
    "macOS, Intel": "x86_64-apple-darwin",
    "Windows, x86-64": "x86_64-pc-windows-msvc",
    "Windows, ARM": "aarch64-pc-windows-msvc",
}
OLDEST_MACOS = "13.0"


def resolve(system: str, python: str, *words: str, pins: str = "") -> str:
    """Unlike pip's --platform, uv's option also switches the environment markers."""
    line = ["uv", "pip", "compile", "--quiet", "--no-header", "--no-annotate", *words]
    line += ["--python-platform", system, "--python-version", python]
    environment = os.environ | {"MACOSX_DEPLOYMENT_TARGET": OLDEST_MACOS}
    done = subprocess.run(
        line, input=pins, cwd=ROOT, env=environment, capture_output=True, encoding="utf-8"
    )
    if done.returncode:
        raise LookupError(" ".join(done.stderr.split()))
    return done.stdout


def verdict(system: str, python: str) -> str:
    # First pick as pip and uvx do: the newest versions, even those that come only as source.
    pins = resolve(system, python, "pyproject.toml", "--extra", "test")
    lacking = []
    while True:
        try:
            resolve(system, python, "-", "--no-deps", "--only-binary", ":all:", pins=pins)
            break
        except LookupError as error:
            if not (found := re.search(r"([\w.-]+)==\S+ has no usable wheels", str(error))):
                raise
            lacking.append(found[1])
            pins = re.sub(rf"(?m)^{found[1]}==.*", "", pins)
    if lacking:
        return f"**no**: {', '.join(sorted(lacking))}"
    return "yes" if "\nnumba==" in pins else "yes, without numba"


def main() -> int:
    rows = [f"| Python | {' | '.join(PYTHONS)} |", "|---" * (1 + len(PYTHONS)) + "|"]
    print(*rows, sep="\n")
    for name, system in SYSTEMS.items():
        rows.append(f"| {name} | {' | '.join(verdict(system, python) for python in PYTHONS)} |")
        print(rows[-1], flush=True)
    if "\n".join(rows) in (ROOT / "docs/installing.md").read_text(encoding="utf-8"):
        return 0
    print("docs/installing.md says something else. Mend pyproject.toml's markers, or that page.")
    return 1


if __name__ == "__main__":
    sys.exit(main())
