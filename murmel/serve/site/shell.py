"""Commands for a user to type, in a terminal where no environment is active."""

import re
import shlex
import sys
from importlib.util import find_spec


def python() -> str:
    """The Python that runs the kit. A bare `python` may be another one, or none."""
    if sys.platform != "win32":
        return shlex.quote(sys.executable)
    if re.fullmatch(r"[\w:\\.-]+", sys.executable):
        return sys.executable
    return f'& "{sys.executable}"'  # PowerShell runs a path in quotes only after &


def pip() -> str:
    return f"{python()} -m pip" if find_spec("pip") else "uvx pip"  # uv's environments have none


def npm() -> str:
    return "npm.cmd" if sys.platform == "win32" else "npm"  # PowerShell blocks npm.ps1
