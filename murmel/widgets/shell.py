"""What IPython's shell knows of the cell that is running."""

import sys
from typing import Any


def running_shell() -> Any:
    """IPython's shell, or None outside it. Asking does not load IPython."""
    ipython = sys.modules.get("IPython")
    return ipython and ipython.get_ipython()


def running_request(part: str) -> dict[str, Any]:
    """The "header", "metadata" or "content" of the message by which an editor has a cell run."""
    return (getattr(running_shell(), "parent_header", None) or {}).get(part, {})
