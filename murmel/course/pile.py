"""A class's papers, gathered from files or from a served class."""

import os
import unicodedata
from collections.abc import Iterable, Iterator

from murmel.course.answers import LARGEST_FILE, Entry, LessonId, Paper, read_paper
from murmel.course.marks import MarkedPaper, is_disputed
from murmel.course.sheet import NAME, ORIGIN
from murmel.course.source import Source, source_of
from murmel.files import PathLike, as_path, check_size, read_bytes
from murmel.text import MurmelError, _, brief, listing, natural_order


class Pile:
    """The papers of a class, and a note on all that is not counted.

    A paper can belong to one of our lessons, or to one of `own`. It never opens a notebook.
    """

    def __init__(self, own: Iterable[Source] = ()) -> None:
        self._own = {source.id: source for source in own}
        self.papers: list[MarkedPaper] = []
        self.names: list[str] = []  # of those who are in the class, whether they worked or not
        self.notes: list[str] = []

    def add_folder(self, given: PathLike) -> None:
        folder = as_path(given)
        if not os.path.isdir(folder):  # unlike Path's own test, it never raises
            raise MurmelError(
                _("There is no folder {path}. Check its name.", path=folder.absolute())
            )
        for path in sorted(folder.rglob("*.[jJ][sS][oO][nN]")):
            name = path.relative_to(folder)
            if not any(part.startswith(".") for part in name.parts):
                try:
                    self.add(str(name), read_bytes(path, LARGEST_FILE))
                except MurmelError as error:
                    self.notes.append(str(error))

    def add(self, name: str, content: bytes) -> None:
        try:
            check_size(len(content), LARGEST_FILE, name)
            paper = read_paper(content, name)
        except MurmelError as error:
            return self.notes.append(str(error))
        if not paper.pupil:
            return self.notes.append(
                _("{name} was not handed in, so it is not counted.", name=name)
            )
        self.add_paper(name, paper)

    def add_paper(self, name: str, paper: Paper) -> None:
        try:
            new = MarkedPaper.of(self._source(paper.lesson), paper)
        except MurmelError as error:
            return self.notes.append(f"{name}: {error}")
        if sum(len(found.tries) for found in new.marks) < sum(map(len, paper.answers.values())):
            self.notes.append(_("{name} has answers that fit no question here.", name=name))
        if disputed := [found.posed.card.label for found in new.marks if is_disputed(found)]:
            self.notes.append(
                _(
                    "Check {name}: it has a tick for a wrong answer, at {questions}.",
                    name=name,
                    questions=listing(dict.fromkeys(disputed)),
                )
            )
        for place, other in enumerate(x.paper for x in self.papers):
            if _continues(paper, other) or _continues(other, paper):
                if _continues(paper, other) and (
                    paper.answers != other.answers or _time(paper) >= _time(other)
                ):
                    self.papers[place] = new
                twice = _("{pupil} handed in twice; the later file counts.", pupil=paper.pupil)
                return self.notes.append(twice)
            if paper.lesson == other.lesson and _is_namesake(paper, other):
                two = _("Two pieces of work have the name {name}. Both count.", name=other.pupil)
                self.notes.append(two)
            elif ORIGIN in paper.work and paper.work[ORIGIN] == other.work.get(ORIGIN):
                names = listing([other.pupil, paper.pupil])
                one = _("{names} handed in the same piece of work. Both count.", names=names)
                self.notes.append(one)
        self.papers.append(new)

    def _source(self, lesson: LessonId) -> Source:
        if isinstance(lesson, str) and lesson not in self._own:
            raise MurmelError(
                _(
                    "It belongs to the lesson {name}. Name that lesson's notebook with --lesson, "
                    "or open its teacher's copy.",
                    name=brief(lesson),
                )
            )
        return self._own.get(lesson) or source_of(int(lesson))

    def refuse_if_empty(self) -> None:
        if self.notes and not self.papers:
            raise MurmelError(_("No answers could be counted. The notes say why."))
        if not self.papers:
            raise MurmelError(_("No answers were found. Pupils make their file with “Hand in”."))

    def by_lesson(self) -> Iterator[tuple[Source, list[MarkedPaper]]]:
        papers = sorted(self.papers, key=lambda x: natural_order(x.paper.pupil))
        for source in sorted({x.source for x in papers}, key=lambda x: f"{x.id:0>2}"):
            yield source, [x for x in papers if x.source is source]


def plain_name(name: str) -> str:
    """The same for one name, however a device writes its capitals and accents."""
    return unicodedata.normalize("NFC", name).casefold()


def _time(paper: Paper) -> str:
    """When it was handed in."""
    return paper.work.get(NAME, Entry()).value


def _is_namesake(one: Paper, other: Paper) -> bool:
    return plain_name(one.pupil) == plain_name(other.pupil)


def _continues(later: Paper, earlier: Paper) -> bool:
    """Two pupils may share a name; one pupil's second file begins like the first."""
    origins = {paper.work[ORIGIN] for paper in (later, earlier) if ORIGIN in paper.work}
    if later.lesson != earlier.lesson or not _is_namesake(later, earlier) or len(origins) > 1:
        return False
    tries = earlier.answers.items()
    return all(later.answers.get(name, [])[: len(first)] == first for name, first in tries)
