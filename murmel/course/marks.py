"""What an attempt is: marked once, when it is made, and kept with the question that it answered."""

import hashlib
import json
import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from datetime import date, datetime
from decimal import Context
from fractions import Fraction
from typing import NamedTuple

from murmel.course.answers import Answers, Attempt, Entry, Paper, Work
from murmel.course.arithmetic import exactly, simplest
from murmel.course.cards import Card, PosedQuestion
from murmel.course.questions import KINDS, LONGEST_TEXT, RIGHT, UNCLEAR, Question
from murmel.course.source import Source
from murmel.course.typesetting import as_label
from murmel.text import MurmelError

_FRACTION = re.compile(r"-?[0-9]{1,4200}(/[1-9][0-9]{0,4200})?")
_KEY = re.compile(r"([\w/-]+)(\+?)(?:\((.*)\))?")
_PICTURE = re.compile(r"!\[.*?\]\([^)\n]*\)")
_PUNCTUATION = re.compile(r"[,.;:?*_\"'“”„«»’](?![0-9])")


class Marked(NamedTuple):
    """A pupil's attempts at one version of a question, with one set of numbers."""

    posed: PosedQuestion
    is_practice: bool
    tries: list[Attempt]
    is_earlier: bool = False  # the lesson no longer asks it so

    @property
    def rights(self) -> list[bool]:
        """For each try. One that is unclear does not count, unless there is no other."""
        return [x.is_right for x in self.tries if x.verdict != "unclear"] or [False]

    @property
    def marking(self) -> str:
        """The same for versions of a question that have the same answer."""
        return self.tries[-1].version.partition("-")[0]

    @property
    def needed(self) -> int:
        """The tries up to the first right one, or all of them."""
        return self.rights.index(True) + 1 if any(self.rights) else len(self.rights)

    @property
    def day(self) -> date | None:
        """Of the first right try, or else of the last."""
        moment = next((x for x in self.tries if x.is_right), self.tries[-1]).moment
        return moment and moment.date()


class MarkedPaper(NamedTuple):
    source: Source
    paper: Paper
    marks: list[Marked]

    @classmethod
    def of(cls, source: Source, paper: Paper) -> "MarkedPaper":
        answers = with_drafts(source, paper.answers, paper.work)
        return cls(source, paper, list(marked(source, answers)))

    def at(self, card: Card) -> Marked | None:
        """The attempts that count: at the question as it is, or else as it was last answered.

        New words for the same answer give no second first try, and take no point away.
        """
        found = [x for x in self.marks if x.posed.card is card and not x.is_practice]
        last = min(reversed(found), key=lambda x: x.is_earlier, default=None)
        if last is None or not last.marking or card.own.question.kind not in (*KINDS, "choice"):
            return last
        before = [x for x in found if x is not last and x.marking == last.marking]
        if card.is_guess or not before:
            return last
        return last._replace(tries=[t for x in (*before, last) for t in x.tries], is_earlier=True)

    @property
    def day(self) -> date | None:
        """The latest of its questions' days."""
        return max((found.day for found in self.marks if found.day), default=None)

    @property
    def points(self) -> tuple[Fraction, Fraction]:
        """Earned at the first try, and in the end."""
        given = [(x.points, found.rights) for x in self.source.counted if (found := self.at(x))]
        return (
            sum((n for n, rights in given if rights[0]), Fraction(0)),
            sum((n for n, rights in given if any(rights)), Fraction(0)),
        )


def key_of(source: Source, posed: PosedQuestion) -> str:
    """The name under which the answers are stored. Our own lessons' numbers never change."""
    is_own = posed is posed.card.own
    if not posed.numbers or is_own and source.is_ours:
        return posed.card.name
    numbers = ", ".join(f"{name}={Fraction(value)}" for name, value in posed.numbers.items())
    return f"{posed.card.name}{'' if is_own else '+'}({numbers})"


def version_of(source: Source, posed: PosedQuestion) -> str:
    """Changes with what is right and, after a dash, with what is asked.

    It stays the same with other hints, points or punctuation, and in another language.
    """
    card, question, marking = posed.card, posed.question, [posed.question.kind]
    if question.is_exercise and question.kind == "choice":
        marking.append(question.right)
    elif question.is_exercise and question.kind in KINDS:
        right = exactly(question.right)  # a float's last digits differ between computers
        marking += [f"{Context(9).divide(right.numerator, right.denominator):.8e}"]
        marking += [str(question.within), str(question.places)]
    if source.is_ours:  # our words are translated
        return _hash(marking)
    marking += [f"{name}: {text}" for name, text in sorted(card.said["option"].items())]
    texts = (card.stem.ask, card.ask, card.stem["picture"], card["picture"])
    words = [_PUNCTUATION.sub("", _PICTURE.sub("", text)).casefold() for text in texts]
    return f"{_hash(marking)}-{_hash(words)}"


def _hash(parts: list[str]) -> str:
    text = "".join("|".join(parts).split())
    return hashlib.sha256(text.encode(errors="replace")).hexdigest()[:8]


def stamped(source: Source, posed: PosedQuestion, attempt: Attempt) -> Attempt:
    """A new attempt as it is kept."""
    words = [posed.ask]
    if attempt.value in posed.options:  # the other options' names might tell the answer
        words.append(f"{attempt.value}: {posed.options[attempt.value]}")
    if posed.card.letter:
        words.insert(0, posed.card.stem.posed(posed.numbers).ask)
    return _judged(posed.question, attempt)._replace(
        time=datetime.now().astimezone().isoformat(timespec="seconds"),
        asked=as_label(_PICTURE.sub("", "\n".join(words))).strip()[:LONGEST_TEXT],
        version=version_of(source, posed),
    )


def _judged(question: Question, attempt: Attempt) -> Attempt:
    if not question.is_exercise:
        return attempt
    verdict = {RIGHT: "right", UNCLEAR: "unclear"}.get(question.judge(attempt), "wrong")
    return attempt._replace(verdict=verdict)


def is_disputed(found: Marked) -> bool:
    """Whether a kept "right" is one that its question would not give."""
    rights = (x for x in found.tries if x.is_right and not found.is_earlier)
    return not all(_judged(found.posed.question, x).is_right for x in rights)


def current(source: Source, posed: PosedQuestion, tries: list[Attempt]) -> list[Attempt]:
    """The attempts at the question as it is now.

    One from before format 3 does not say what it answered, so it is marked against this.
    """
    version = version_of(source, posed) if tries else ""
    fitting = usable(posed.question, (x for x in tries if x.version in (version, "")))
    return [x if x.version else _judged(posed.question, x) for x in fitting]


def with_drafts(source: Source, answers: Answers, work: Work) -> Answers:
    """What is written under an open question counts as its answer, sent or not."""
    answers = dict(answers)
    for card in source.cards.values():
        key = key_of(source, card.own)
        draft = work.get(f"{card.name}.{key}", Entry())
        if draft.typed.strip() and card.own.question.kind == "open":
            attempt = Attempt(draft.typed, draft.typed)
            with suppress(ValueError, TypeError, RecursionError):  # up to format 2, it is bare text
                attempt = Attempt(**{x: str(y) for x, y in dict(json.loads(draft.value)).items()})
            answers[key] = [*answers.get(key, []), attempt]
    return answers


def usable(question: Question, tries: Iterable[Attempt]) -> list[Attempt]:
    """Those whose value is of the question's kind."""
    return [a for a in tries if question.kind not in KINDS or _FRACTION.fullmatch(a.value)]


def marked(source: Source, answers: Answers) -> Iterator[Marked]:
    """All that belong to a question of this lesson, as it is or as it was."""
    for key, tries in answers.items():
        parts = _KEY.fullmatch(key)
        if not (parts and (card := source.cards.get(parts[1]))):
            continue
        posed, is_practice = _posed(card, parts[3]), bool(parts[2])
        earlier: dict[str, list[Attempt]] = {}
        now = version_of(source, posed) if posed else ""
        for attempt in (x for x in tries if x.version not in (now, "")):
            earlier.setdefault(attempt.version, []).append(attempt)
        for same in earlier.values():
            yield Marked(posed or card.own, is_practice, same, is_earlier=True)
        if posed and (fitting := current(source, posed, tries)):
            yield Marked(posed, is_practice, fitting, not is_practice and posed is not card.own)


def _posed(card: Card, written: str | None) -> PosedQuestion | None:
    if written is None:
        return card.own
    given = dict(pair.partition("=")[::2] for pair in written.split(", "))
    if given.keys() != card.own.numbers.keys() or not all(map(_FRACTION.fullmatch, given.values())):
        return None
    numbers = {name: simplest(Fraction(given[name])) for name in card.own.numbers}
    if any(abs(value) > 100 * card.largest[name] for name, value in numbers.items()):
        return None  # a pupil can edit the file, and a formula may count to n
    try:
        posed = card.posed(numbers)
        posed.check()
    except MurmelError:
        return None
    return posed
