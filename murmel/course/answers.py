"""A pupil's answers: where they are kept, and the file that is handed in."""

import contextlib
import json
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

from murmel.files import decode, free_path, read_bytes, write_bytes
from murmel.text import MurmelError, _

FOLDER = "murmel-answers"
LARGEST_FILE = 5_000_000


class Attempt(NamedTuple):
    typed: str
    value: str  # the same in every language: "3/16", an option's name, or an open answer


Answers = dict[str, list[Attempt]]  # by question, the earliest attempt first


class Paper(NamedTuple):
    """What one pupil answered in one lesson."""

    lesson: int
    pupil: str
    answers: Answers

    def to_bytes(self) -> bytes:
        answers = {name: [a._asdict() for a in tries] for name, tries in self.answers.items()}
        content = {"format": 1, "lesson": self.lesson, "pupil": self.pupil, "answers": answers}
        return json.dumps(content, indent=1, ensure_ascii=False).encode(errors="replace")


def read_paper(content: bytes, name: str) -> Paper:
    try:
        stored = json.loads(decode(content))
        is_newer = stored["format"] > 1
        if not is_newer:
            answers = {q: [Attempt(**a) for a in tries] for q, tries in stored["answers"].items()}
            texts = [stored["pupil"], *(t for tries in answers.values() for a in tries for t in a)]
            if type(stored["lesson"]) is int and all(isinstance(text, str) for text in texts):
                return Paper(stored["lesson"], stored["pupil"], answers)
    except (ValueError, LookupError, TypeError, AttributeError, RecursionError):
        is_newer = False
    if is_newer:
        raise MurmelError(_("{name} needs a newer version of Murmel Fiff.", name=name))
    raise MurmelError(_("{name} is damaged, or is not a file of answers.", name=name))


class AnswerStore:
    """Keeps answers in memory. A subclass keeps them elsewhere, and may raise MurmelError.

    >>> import murmel
    >>> class WholeClass(murmel.AnswerStore):
    ...     def pooled(self, lesson, question):
    ...         return ["3", "3", "equal"]
    >>> murmel.lesson(2, store=WholeClass())
    Lesson 2: Which throw comes most often?
    """

    def __repr__(self) -> str:
        return f"{type(self).__name__}()"

    def __init__(self) -> None:
        self._lessons: dict[int, Answers] = {}

    def load(self, lesson: int) -> Answers:
        """A new dict of each question's attempts, the earliest first, as `add` got them."""
        return {name: list(tries) for name, tries in self._lessons.get(lesson, {}).items()}

    def add(self, lesson: int, question: str, attempt: Attempt) -> None:
        """Keep an attempt: a named tuple of the text as `typed`, and of its `value`."""
        self._lessons.setdefault(lesson, {}).setdefault(question, []).append(attempt)

    def pooled(self, lesson: int, question: str) -> list[str]:
        """The values of the whole class's guesses, where the store knows them."""
        return []


class AnswerFolder(AnswerStore):
    """One file for each lesson, replaced whole or not at all. One that cannot be read is left."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder

    def path(self, lesson: int) -> Path:
        return self.folder / f"lesson-{lesson:02}.json"

    def load(self, lesson: int) -> Answers:
        path = self.path(lesson)
        try:
            path.stat()
        except (FileNotFoundError, NotADirectoryError):
            return {}
        except OSError:
            pass  # the file may well be there, and reading says why it is out of reach
        return read_paper(read_bytes(path, LARGEST_FILE), str(path)).answers

    def add(self, lesson: int, question: str, attempt: Attempt) -> None:
        answers = self.load(lesson)
        answers.setdefault(question, []).append(attempt)
        self.write(self.path(lesson), Paper(lesson, "", answers))

    def write(self, path: Path, paper: Paper) -> None:
        with contextlib.suppress(OSError):  # then writing fails too, and says why
            self.folder.mkdir(exist_ok=True)
        write_bytes(path, paper.to_bytes())

    def set_aside(self, lesson: int) -> None:
        """Make room for the next pupil or class. The old file stays, under another name."""
        if (path := self.path(lesson)).exists():
            path.rename(free_path(path.with_stem(f"{path.stem}-earlier")))


class Sheet:
    """The answers to one lesson. All its widgets listen here, so they stay in step."""

    def __init__(self, lesson: int, store: AnswerStore) -> None:
        self.lesson, self.store = lesson, store
        self.listeners: list[Callable[[], None]] = []
        self.answers: Answers = {}
        self.unsaved: list[tuple[str, Attempt]] = []
        self.trouble = ""

    def add(self, question: str, attempt: Attempt) -> None:
        self.unsaved.append((question, attempt))
        self.answers.setdefault(question, []).append(attempt)
        self.refresh()

    def refresh(self) -> None:
        """Save and reload. If that fails the lesson goes on, with its answers in memory."""
        try:
            while self.unsaved:
                self.store.add(self.lesson, *self.unsaved[0])
                del self.unsaved[0]
            self.answers, self.trouble = self.store.load(self.lesson), ""
        except MurmelError as error:
            advice = _("You can go on, but your answers are not saved. Hand in before you close.")
            self.trouble = f"{error} {advice}"
        for listener in self.listeners:
            listener()
