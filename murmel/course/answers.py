"""A pupil's answers and other work: where they are kept, and the file that is handed in."""

import contextlib
import json
import os
import sys
from collections import defaultdict
from collections.abc import Iterator
from datetime import datetime
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

from murmel.files import check_size, decode, free_path, locked, make_folder, read_bytes, write_bytes
from murmel.text import MurmelError, _

FOLDER = "murmel-answers"
FORMAT = 3  # up to 2 an attempt is only its text and value; 1 has no "work"
LARGEST_FILE = 5_000_000

LessonId = int | str  # our lessons have a number, and a teacher's has a name


class Attempt(NamedTuple):
    """An answer as it was given and marked. `marks.py` fills in all after its value."""

    typed: str
    value: str  # the same in every language: "3/16", an option's name, or an open answer
    verdict: str = ""  # "right" or "wrong", unless it is a guess or an open answer
    time: str = ""  # ISO 8601, by the clock of the computer that marked it
    asked: str = ""  # the question's words
    version: str = ""  # changes with the question, but does not tell its answer

    @property
    def is_right(self) -> bool:
        return self.verdict == "right"

    def repeats(self, tries: list["Attempt"]) -> bool:
        """A second press on the same answer is no second try."""
        said = self.typed, self.value, self.verdict
        return any((x.typed, x.value, x.verdict) == said for x in tries[-1:])

    @property
    def moment(self) -> datetime | None:
        """As that clock showed it."""
        try:
            return datetime.fromisoformat(self.time).replace(tzinfo=None)
        except ValueError:
            return None


class Entry(NamedTuple):
    """What else was entered, as it is now."""

    typed: str = ""  # in words, for the teacher
    value: str = ""  # as JSON


Answers = dict[str, list[Attempt]]  # by question, the earliest attempt first
Work = dict[str, Entry]


class Paper(NamedTuple):
    """What one pupil did in one lesson. It names its pupil once it is handed in."""

    lesson: LessonId
    pupil: str
    answers: Answers
    work: Work = {}

    def to_bytes(self) -> bytes:
        answers = {name: [a._asdict() for a in tries] for name, tries in self.answers.items()}
        work = {name: entry._asdict() for name, entry in self.work.items()}
        content = {"format": FORMAT, **self._asdict(), "answers": answers, "work": work}
        return json.dumps(content, indent=1, ensure_ascii=False).encode(errors="replace")


def read_paper(content: bytes, name: str) -> Paper:
    try:
        stored = json.loads(decode(content))
        is_newer = stored["format"] > FORMAT
        if not is_newer:
            answers = {q: [Attempt(**a) for a in tries] for q, tries in stored["answers"].items()}
            work = {name: Entry(**entry) for name, entry in stored.get("work", {}).items()}
            entries = [*work.values(), *(a for tries in answers.values() for a in tries)]
            texts = [stored["pupil"], *(text for entry in entries for text in entry)]
            if type(stored["lesson"]) in (int, str) and all(isinstance(t, str) for t in texts):
                return Paper(stored["lesson"], stored["pupil"], answers, work)
    except (ValueError, LookupError, TypeError, AttributeError, RecursionError):
        is_newer = False
    if is_newer:
        raise MurmelError(_("{name} needs a newer version of Murmel Fiff.", name=name))
    raise MurmelError(_("{name} is damaged, or is not a file of answers.", name=name))


def stem(lesson: LessonId) -> str:
    return f"lesson-{lesson:02}" if isinstance(lesson, int) else f"lesson-{lesson}"


class AnswerStore:
    """Keeps answers in memory. A subclass keeps them elsewhere, and may raise MurmelError.

    A lesson is a number, or the id of a teacher's own. A question is a name, with its numbers if
    they are not the lesson's own: "shots(p=7/10)", or "shots+(p=7/10)" for further practice.

    >>> import murmel
    >>> class WholeClass(murmel.AnswerStore):
    ...     def pooled(self, lesson, question):
    ...         return ["3", "3", "equal"]
    >>> murmel.lesson(2, store=WholeClass())
    Lesson 2: Which throw comes most often?
    """

    def __repr__(self) -> str:
        return f"{type(self).__name__}()"

    @cached_property
    def _papers(self) -> dict[LessonId, Paper]:
        return defaultdict(lambda: Paper("", "", {}, {}))

    def load(self, lesson: LessonId) -> Answers:
        """A new dict of each question's attempts, the earliest first, as `add` got them."""
        return {name: list(tries) for name, tries in self._papers[lesson].answers.items()}

    def add(self, lesson: LessonId, question: str, attempt: Attempt) -> None:
        """Keep an attempt whole. It is a named tuple of texts.

        They are `typed`, `value`, `verdict`, `time`, and the question's `asked` and `version`.
        """
        self._papers[lesson].answers.setdefault(question, []).append(attempt)

    def pooled(self, lesson: LessonId, question: str) -> list[str]:
        """The values of the whole class's guesses, where the store knows them."""
        return []

    def load_work(self, lesson: LessonId) -> Work:
        """What else the pupil has entered, by name, as `keep_work` last got it."""
        return dict(self._papers[lesson].work)

    def keep_work(self, lesson: LessonId, name: str, entry: Entry) -> None:
        """Keep counts, a design or a game, in place of the entry with the same name."""
        self._papers[lesson].work[name] = entry


class AnswerFolder(AnswerStore):
    """A file for each pupil and lesson. Work goes into a new one, until an earlier one is chosen.

    A file is locked, read afresh and replaced whole. One that cannot be read is left as it is.
    """

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.chosen: dict[LessonId, Path] = {}

    def earlier(self, lesson: LessonId) -> list[tuple[Path, float, Paper | MurmelError]]:
        """The other files of this lesson, each with its time, the newest first."""
        found: list[tuple[Path, float, Paper | MurmelError]] = []
        with contextlib.suppress(OSError):
            for path in set(self.folder.glob(f"{stem(lesson)}*.json")) - {self.chosen.get(lesson)}:
                try:
                    paper = self._read(lesson, path)
                    if paper.lesson == lesson and not paper.pupil:
                        found.append((path, path.stat().st_mtime, paper))
                except MurmelError as error:
                    found.append((path, 0, error))
        return sorted(found, key=lambda file: (-file[1], file[0]))

    def load(self, lesson: LessonId) -> Answers:
        return self._read(lesson, self.chosen.get(lesson)).answers

    def load_work(self, lesson: LessonId) -> Work:
        return self._read(lesson, self.chosen.get(lesson)).work

    def add(self, lesson: LessonId, question: str, attempt: Attempt) -> None:
        with self._changing(lesson) as paper:
            paper.answers.setdefault(question, []).append(attempt)

    def keep_work(self, lesson: LessonId, name: str, entry: Entry) -> None:
        with self._changing(lesson) as paper:
            paper.work[name] = entry

    def hand_in(self, name: str, paper: Paper) -> None:
        with self._turn(paper.lesson):
            write_bytes(free_path(self.folder / name), paper.to_bytes())

    def _read(self, lesson: LessonId, path: Path | None) -> Paper:
        is_blocking = sys.platform == "win32" and path  # there, a reader blocks a writer
        with self._turn(lesson) if is_blocking else contextlib.nullcontext():
            return _paper_in(path) if path else Paper(lesson, "", {}, {})

    def _turn(self, lesson: LessonId) -> contextlib.AbstractContextManager[None]:
        make_folder(self.folder, parents=False)
        return locked(self.folder / f"{stem(lesson)}.json")

    @contextlib.contextmanager
    def _changing(self, lesson: LessonId) -> Iterator[Paper]:
        with self._turn(lesson):
            path = self.chosen.get(lesson) or free_path(self.folder / f"{stem(lesson)}.json")
            paper = _paper_in(path) if os.path.lexists(path) else Paper(lesson, "", {}, {})
            yield paper
            content = paper.to_bytes()
            check_size(len(content), LARGEST_FILE, path.name)
            write_bytes(path, content)
            self.chosen[lesson] = path


def _paper_in(path: Path) -> Paper:
    return read_paper(read_bytes(path, LARGEST_FILE), str(path))
