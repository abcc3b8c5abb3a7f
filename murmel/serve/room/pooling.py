"""What one group may do with the class's file, and what all groups come to together."""

from collections import Counter

from murmel.chance.fit.models import Model, outcome_label
from murmel.course.answers import Answers, AnswerStore, Attempt, LessonId, Paper, Work
from murmel.serve.room.class_file import ClassFile, Group, Round
from murmel.tallies.storing import Tallies, Tally, throws_of
from murmel.tallies.throws import Outcome, Throws
from murmel.text import MurmelError, _, number

MOST_THROWS = 5_000  # of one group in one round
MOST_ATTEMPTS = 200  # of one group at one question
LONGEST_ANSWER = 10_000
LONGEST_WORK = 500_000
WORK = "work:"  # before a name in the table of answers, for what is no answer
ALIKE = "alike"

_COUNTED = "JOIN groups ON groups.id = group_id AND NOT left_out"


class GroupTally:
    """A tally pad's store. Whatever name the pad gives, it reaches its own group's throws only."""

    def __init__(self, file: ClassFile, group: Group) -> None:
        self._file, self._group = file, group

    def _place(self) -> tuple[int, int]:
        return self._file.round().number, self._group.id

    def add(self, tally: Tally, throw: Outcome) -> None:
        pips = throw if isinstance(throw, tuple) else (throw, None)
        with self._file.changing():
            place = self._place()
            count = "SELECT count(*) FROM throws WHERE round = ? AND group_id = ?"
            if self._file.ask(count, *place)[0][0] >= MOST_THROWS:
                raise MurmelError(
                    _(
                        "Your tally is full, with {n} throws. Ask your teacher for a new round.",
                        n=number(MOST_THROWS),
                    )
                )
            self._file.ask(
                "INSERT INTO throws VALUES (NULL, ?, ?, ?, ?, ?)", *place, tally.model, *pips
            )

    def undo(self, tally: Tally) -> Outcome | None:
        with self._file.changing():
            last = self._file.ask(
                "SELECT id, pips, pips_b FROM throws WHERE round = ? AND group_id = ?"
                " AND model = ? ORDER BY id DESC LIMIT 1",
                *self._place(),
                tally.model,
            )
            if not last:
                return None
            self._file.ask("DELETE FROM throws WHERE id = ?", last[0][0])
        return _outcome(*last[0][1:])

    def read(self) -> Tallies:
        by_model: dict[str, list[Outcome]] = {}
        for model, *pips in self._file.ask(
            "SELECT model, pips, pips_b FROM throws WHERE round = ? AND group_id = ? ORDER BY id",
            *self._place(),
        ):
            by_model[model] = by_model.pop(model, [])  # the last changed comes last
            by_model[model].append(_outcome(*pips))
        return {Tally(self._group.nickname, model): throws for model, throws in by_model.items()}

    def guess(self, round_number: int) -> str | None:
        mine = "SELECT guess FROM guesses WHERE round = ? AND group_id = ?"
        rows = self._file.ask(mine, round_number, self._group.id)
        return rows[0][0] if rows else None

    def lock_guess(self, round_number: int, guess: str) -> None:
        """A group's first guess in a round stands."""
        lock = "INSERT OR IGNORE INTO guesses VALUES (?, ?, ?)"
        self._file.ask(lock, round_number, self._group.id, guess)


class GroupAnswers(AnswerStore):
    def __init__(self, file: ClassFile, group: Group) -> None:
        self._file, self._group = file, group

    def load(self, lesson: LessonId) -> Answers:
        return {name: x for name, x in self._rows(lesson).items() if not name.startswith(WORK)}

    def load_work(self, lesson: LessonId) -> Work:
        rows = self._rows(lesson).items()
        return {name.removeprefix(WORK): x[-1] for name, x in rows if name.startswith(WORK)}

    def _rows(self, lesson: LessonId) -> Answers:
        answers: Answers = {}
        for question, *attempt in self._file.ask(
            "SELECT question, typed, value FROM answers WHERE group_id = ? AND lesson = ?"
            " ORDER BY id",
            self._group.id,
            lesson,
        ):
            answers.setdefault(question, []).append(Attempt(*attempt))
        return answers

    def add(self, lesson: LessonId, question: str, attempt: Attempt) -> None:
        self._add(lesson, question, attempt, LONGEST_ANSWER, MOST_ATTEMPTS)

    def keep_work(self, lesson: LessonId, name: str, entry: Attempt) -> None:
        self._add(lesson, WORK + name, entry, LONGEST_WORK, 1)

    def _add(
        self, lesson: LessonId, question: str, attempt: Attempt, longest: int, most: int
    ) -> None:
        # Half an emoji, as a browser may send it, cannot be stored.
        texts = [text[:longest].encode(errors="replace").decode() for text in attempt]
        place = (self._group.id, lesson, question)
        with self._file.changing():
            self._file.ask("INSERT INTO answers VALUES (NULL, ?, ?, ?, ?, ?)", *place, *texts)
            # Past the limit, the newest attempt takes the place of the one before it.
            self._file.ask(
                "DELETE FROM answers WHERE id IN (SELECT id FROM answers WHERE group_id = ?"
                " AND lesson = ? AND question = ? AND id < last_insert_rowid()"
                " ORDER BY id LIMIT -1 OFFSET ?)",
                *place,
                most - 1,
            )

    def pooled(self, lesson: LessonId, question: str) -> list[str]:
        return first_answers(self._file, lesson, question)


def pools(file: ClassFile) -> list[Round]:
    """Each round with each thing that was thrown in it. The newest round comes first."""
    rows = file.ask("SELECT DISTINCT round, model FROM throws ORDER BY round DESC, model")
    return list(dict.fromkeys([file.round(), *map(Round._make, rows)]))


def pooled_throws(file: ClassFile, pool: Round) -> Throws:
    """The throws of all groups that are not left out."""
    tallies: Tallies = {}
    for nickname, *pips in file.ask(
        f"SELECT nickname, pips, pips_b FROM throws {_COUNTED} WHERE round = ? AND model = ?"
        " ORDER BY throws.id",
        *pool,
    ):
        tallies.setdefault(Tally(nickname, pool.model), []).append(_outcome(*pips))
    return throws_of(tallies, pool.model)


def throws_by_group(file: ClassFile, pool: Round) -> Counter[int]:
    count = "SELECT group_id, count(*) FROM throws WHERE round = ? AND model = ? GROUP BY group_id"
    return Counter(dict(file.ask(count, *pool)))


def guess_options(model: Model) -> dict[str, str]:
    """What a group may guess to come most often: each option as it is stored, and in words."""
    return {x: x for x in map(outcome_label, model.chances)} | {ALIKE: _("All equally often")}


def right_guesses(model: Model) -> list[str]:
    top = max(model.chances.values())
    best = [outcome_label(x) for x, chance in model.chances.items() if chance == top]
    return [ALIKE] if len(best) == len(model.chances) else best


def round_guesses(file: ClassFile, round_number: int) -> list[str]:
    rows = file.ask(f"SELECT guess FROM guesses {_COUNTED} WHERE round = ?", round_number)
    return [guess for (guess,) in rows]


def first_answers(file: ClassFile, lesson: LessonId, question: str) -> list[str]:
    rows = file.ask(
        f"SELECT value, min(answers.id) FROM answers {_COUNTED} WHERE lesson = ? AND question = ?"
        " GROUP BY group_id",
        lesson,
        question,
    )
    return [value for value, _first in rows]


def answered(file: ClassFile) -> list[tuple[int, str]]:
    """The lessons' questions that have an answer. The one that was begun last comes first."""
    return file.ask(
        "SELECT lesson, question FROM answers GROUP BY lesson, question ORDER BY min(id) DESC"
    )


def papers(file: ClassFile, lesson: int) -> list[Paper]:
    counted = (group for group in file.groups() if not group.left_out)
    stores = ((group.nickname, GroupAnswers(file, group)) for group in counted)
    every = (Paper(lesson, name, x.load(lesson), x.load_work(lesson)) for name, x in stores)
    return [paper for paper in every if paper.answers or paper.work]


def _outcome(pips: int, pips_b: int | None) -> Outcome:
    return pips if pips_b is None else (pips, pips_b)
