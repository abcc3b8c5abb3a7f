"""What a lesson shows: its questions, and the views that its module lists in `VIEWS`.

A view is a function that gives a widget. It gets the further arguments of `lesson.show`, and
before them the lesson's `Context` if its first argument is named `context`.
"""

from typing import TYPE_CHECKING, NamedTuple

if TYPE_CHECKING:
    from murmel.tallies.storing import Store


class Context(NamedTuple):
    """Where a lesson is shown."""

    files: bool  # whether widgets may read and write files on the computer that runs them
    group: str | None = None  # in a served class: whose page it is. The teacher has its work.
    tallies: "Store | None" = None  # where that group's throws go
