"""What one group may do with the class's file, and what all groups come to together."""

from collections import Counter
from collections.abc import Iterable, Mapping
from typing import Any, NamedTuple

from murmel.course.answers import Answers, AnswerStore, Attempt, Entry, LessonId, Paper, Work
from murmel.course.cards import Card
from murmel.course.marks import key_of, version_of
from murmel.course.pile import Pile
from murmel.course.sheet import SET_ASIDE
from murmel.course.source import Source
from murmel.game.edition import DEFAULT_EDITION, Edition
from murmel.serve.room.class_file import ClassFile, Group, Round
from murmel.tallies.storing import Tallies, Tally, throws_of
from murmel.tallies.throws import Outcome, Throws
from murmel.text import MurmelError, _, number

MOST_THROWS = 5_000  # of one group in one round
MOST_ATTEMPTS = 200  # of one group at one question
LONGEST_ANSWER = 10_000
LONGEST_WORK = 500_000
WORK = "work:"  # before a name in the table of answers, for what is no answer
OWN = "own:"  # or SQLite would take a teacher's lesson "4" for our lesson 4
GUESSES, THROWS, SIMULATION, EXACT = "guesses", "throws", "simulation", "exact"  # can be shown
_ATTEMPT = ", ".join(Attempt._fields)

# Each row with the group that it counts for now, and the rows of one such group.
_WHOLE = "JOIN groups own ON own.id = group_id JOIN groups whole"
_WHOLE += " ON whole.id = coalesce(own.part_of, own.id)"
_COUNTED = _WHOLE + " AND NOT whole.left_out"
_OURS = "group_id IN (SELECT id FROM groups WHERE coalesce(part_of, id) ="
_OURS += " (SELECT coalesce(part_of, id) FROM groups WHERE id = ?))"
_IN_POOL = "round = ? AND model = ? AND edition = ?"
_SAME_VERSION = "(version = '' OR ? IN (version, ''))"  # up to format 2, none was kept


class Asked(NamedTuple):
    """A guess in a lesson. Once it is changed, its guesses and its reveal begin afresh."""

    lesson: LessonId
    key: str
    version: str = ""

    @classmethod
    def of(cls, source: Source, card: Card) -> "Asked":
        return cls(source.id, key_of(source, card.own), version_of(source, card.own))


Topic = Round | Asked  # what the teacher can reveal


class Revealed(NamedTuple):
    shown: frozenset[str] = frozenset()
    last_guess: int | None = None  # once the answer has been shown: the last row that counts

    @property
    def takes_guesses(self) -> bool:
        return self.last_guess is None and THROWS not in self.shown


class GroupTally:
    """A pad's store. Whatever name the pad gives, it reaches one group's throws in one round.

    Of those it reaches only the ones that were thrown with the sticks of its edition.
    """

    _HERE = f"round = ? AND edition = ? AND {_OURS}"

    def __init__(
        self, file: ClassFile, group: Group, round_number: int, edition: Edition = DEFAULT_EDITION
    ) -> None:
        self._file, self._group, self.round_number = file, group, round_number
        self._edition = file.editions.index(edition)

    def _place(self) -> tuple[int, int, int]:
        return self.round_number, self._edition, self._group.id

    def why_full(self) -> str:
        count = f"SELECT count(*) FROM throws WHERE {self._HERE}"
        if self._file.ask(count, *self._place())[0][0] < MOST_THROWS:
            return ""
        return _(
            "Your tally is full, with {n} throws. Ask your teacher for a new round.",
            n=number(MOST_THROWS),
        )

    def add(self, tally: Tally, throw: Outcome) -> None:
        pips = throw if isinstance(throw, tuple) else (throw, None)
        with self._file.changing(self._group.id):
            if full := self.why_full():
                raise MurmelError(full)
            add = "INSERT INTO throws (round, edition, group_id, model, pips, pips_b)"
            add += " VALUES (?, ?, ?, ?, ?, ?)"
            self._file.ask(add, *self._place(), tally.model, *pips)

    def undo(self, tally: Tally) -> Outcome | None:
        with self._file.changing(self._group.id):
            last = self._file.ask(
                f"SELECT id, pips, pips_b FROM throws WHERE {self._HERE}"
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
            f"SELECT model, pips, pips_b FROM throws WHERE {self._HERE} ORDER BY id",
            *self._place(),
        ):
            by_model[model] = by_model.pop(model, [])  # the last changed comes last
            by_model[model].append(_outcome(*pips))
        return {Tally(self._group.nickname, model): throws for model, throws in by_model.items()}

    def guess(self) -> str | None:
        mine = f"SELECT guess FROM guesses WHERE round = ? AND {_OURS} ORDER BY rowid"
        rows = self._file.ask(mine, self.round_number, self._group.id)
        return rows[0][0] if rows else None

    def lock_guess(self, now: Round, guess: str) -> None:
        """A group's first guess in a round stands."""
        with self._file.changing(self._group.id):
            if not reveal_of(self._file, now).takes_guesses:
                raise MurmelError(_("Guessing is over for this round."))
            lock = "INSERT OR IGNORE INTO guesses VALUES (?, ?, ?)"
            self._file.ask(lock, now.number, self._group.id, guess)


class GroupAnswers(AnswerStore):
    def __init__(self, file: ClassFile, group: Group) -> None:
        self._file, self._group = file, group

    def load(self, lesson: LessonId) -> Answers:
        answers: Answers = {}
        for question, *attempt in self._rows(lesson, _ATTEMPT, is_work=False):
            answers.setdefault(question, []).append(Attempt(*attempt))
        return answers

    def load_work(self, lesson: LessonId) -> Work:
        """If two merged groups have an entry of one name, the other's is set aside."""
        work: Work = {}
        rows = self._rows(lesson, "group_id, typed, value", is_work=True)
        for question, group, *entry in sorted(rows, key=lambda row: row[1] != self._group.id):
            name = question.removeprefix(WORK)
            work[f"{name}{SET_ASIDE}{group}" if name in work else name] = Entry(*entry)
        return work

    def paper(self, lesson: LessonId, name: str) -> Paper:
        return Paper(lesson, name, self.load(lesson), self.load_work(lesson))

    def lessons(self) -> list[LessonId]:
        """Those that the group has begun."""
        rows = self._file.ask(f"SELECT DISTINCT lesson FROM answers WHERE {_OURS}", self._group.id)
        return [x if isinstance(x, int) else x.removeprefix(OWN) for (x,) in rows]

    def _rows(self, lesson: LessonId, columns: str, is_work: bool) -> list[Any]:
        return self._file.ask(
            f"SELECT question, {columns} FROM answers WHERE {_OURS} AND lesson = ?"
            f" AND (question GLOB '{WORK}*') = ? ORDER BY id",
            self._group.id,
            _stored(lesson),
            is_work,
        )

    def add(self, lesson: LessonId, question: str, attempt: Attempt) -> None:
        self._add(lesson, question, attempt, LONGEST_ANSWER, MOST_ATTEMPTS)

    def keep_work(self, lesson: LessonId, name: str, entry: Entry) -> None:
        self._add(lesson, WORK + name, Attempt(*entry), LONGEST_WORK, 1)

    def _add(
        self, lesson: LessonId, question: str, attempt: Attempt, longest: int, most: int
    ) -> None:
        # Half an emoji, as a browser may send it, cannot be stored.
        texts = [text[:longest].encode(errors="replace").decode() for text in attempt]
        place = (self._group.id, _stored(lesson), question)
        with self._file.changing(self._group.id):
            add = f"INSERT INTO answers (group_id, lesson, question, {_ATTEMPT})"
            add += " VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)"
            self._file.ask(add, *place, *texts)
            # Past the limit, the newest attempt takes the place of the one before it.
            self._file.ask(
                "DELETE FROM answers WHERE id IN (SELECT id FROM answers WHERE group_id = ?"
                " AND lesson = ? AND question = ? AND id < last_insert_rowid()"
                " ORDER BY id LIMIT -1 OFFSET ?)",
                *place,
                most - 1,
            )

    def pooled(self, lesson: LessonId, question: str) -> list[str]:
        ours = self.load(lesson).get(question)
        asked = Asked(lesson, question, ours[-1].version if ours else "")
        is_shown = GUESSES in reveal_of(self._file, asked).shown
        return list(guesses(self._file, asked).values()) if is_shown else []


def add_class(pile: Pile, file: ClassFile) -> None:
    """Put the work of all groups on the pile, but for those that the teacher has left out."""
    for group in file.groups():
        if group.left_out:
            pile.notes.append(_("{name} is left out, so it is not counted.", name=group.nickname))
            continue
        pile.names.append(group.nickname)
        answers = GroupAnswers(file, group)
        for lesson in answers.lessons():
            pile.add_paper(group.nickname, answers.paper(lesson, group.nickname))


def reveal_of(file: ClassFile, topic: Topic) -> Revealed:
    find = f"SELECT shown, last_guess FROM reveals WHERE topic = ? AND {_SAME_VERSION}"
    rows = file.ask(find, _name(file, topic), _version(topic))
    return Revealed(frozenset(rows[0][0].split()), rows[0][1]) if rows else Revealed()


def reveal(file: ClassFile, topic: Topic, shown: Iterable[str]) -> None:
    """Hiding the answer again does not make the class forget it, so guessing stays over."""
    with file.changing():
        last, shown = reveal_of(file, topic).last_guess, sorted(shown)
        if last is None and (SIMULATION in shown or EXACT in shown):
            table = "guesses" if isinstance(topic, Round) else "answers"
            last = file.ask(f"SELECT coalesce(max(rowid), 0) FROM {table}")[0][0]
        row = _name(file, topic), " ".join(shown), last, _version(topic)
        file.ask("REPLACE INTO reveals VALUES (?, ?, ?, ?)", *row)


def shown_pool(file: ClassFile, now: Round) -> Round:
    """Of the things thrown in this round and edition, the one that the teacher has shown last."""
    rows = file.ask(
        "SELECT topic FROM reveals WHERE topic GLOB ? AND shown != '' ORDER BY rowid DESC",
        _name(file, now._replace(model="*")),
    )
    return now._replace(model=rows[0][0].split()[-1]) if rows else now


def guesses(file: ClassFile, topic: Topic) -> dict[int, str]:
    """The first guess of each group that counts, if it came before the answer."""
    if isinstance(topic, Round):
        rows = file.ask(
            f"SELECT whole.id, guess, min(guesses.rowid) FROM guesses {_COUNTED}"
            f" JOIN rounds ON rounds.id = round WHERE {_IN_POOL} GROUP BY whole.id",
            *_pool(file, topic),
        )
    else:
        rows = file.ask(
            f"SELECT whole.id, value, min(answers.id) FROM answers {_COUNTED}"
            f" WHERE lesson = ? AND question = ? AND {_SAME_VERSION} GROUP BY whole.id",
            _stored(topic.lesson),
            topic.key,
            topic.version,
        )
    last = reveal_of(file, topic).last_guess
    return {group: guess for group, guess, row in rows if last is None or row <= last}


def pools(file: ClassFile) -> list[Round]:
    """Each round with each thing that was thrown or guessed in it. The newest round comes first."""
    found = file.as_rounds(
        "SELECT id, model, day, edition FROM rounds WHERE id IN (SELECT round FROM guesses) UNION"
        " SELECT round, throws.model, day, throws.edition FROM throws"
        " JOIN rounds ON rounds.id = round ORDER BY 1 DESC, 2, 4"
    )
    return list(dict.fromkeys([file.round(), *found]))


def pooled_throws(file: ClassFile, pool: Round, names: Mapping[int, str] | None = None) -> Throws:
    """The throws of all groups that are not left out, under their nicknames or other names."""
    tallies: Tallies = {}
    for group, nickname, *pips in file.ask(
        f"SELECT whole.id, whole.nickname, pips, pips_b FROM throws {_COUNTED}"
        f" WHERE {_IN_POOL} ORDER BY throws.id",
        *_pool(file, pool),
    ):
        name = nickname if names is None else names.get(group, "")
        tallies.setdefault(Tally(name, pool.model), []).append(_outcome(*pips))
    return throws_of(tallies, pool.model)


def pooled_counts(file: ClassFile, pool: Round) -> tuple[dict[Outcome, int], int]:
    """How often each outcome came in the groups that are not left out, and in how many groups."""
    rows = file.ask(
        f"SELECT whole.id, count(*), pips, pips_b FROM throws {_COUNTED}"
        f" WHERE {_IN_POOL} GROUP BY whole.id, pips, pips_b",
        *_pool(file, pool),
    )
    counts: Counter[Outcome] = Counter()
    for _group, n, *pips in rows:
        counts[_outcome(*pips)] += n
    return counts, len({row[0] for row in rows})


def throws_by_group(file: ClassFile, round_number: int) -> Counter[int]:
    count = f"SELECT whole.id, count(*) FROM throws {_WHOLE} WHERE round = ? GROUP BY whole.id"
    return Counter(dict(file.ask(count, round_number)))


def last_lesson(file: ClassFile, among: Iterable[LessonId]) -> LessonId | None:
    """The one in which a group has worked last, if it is among these."""
    last = file.ask("SELECT lesson FROM answers ORDER BY id DESC LIMIT 1")
    return next((lesson for lesson in among if last == [(_stored(lesson),)]), None)


def _stored(lesson: LessonId) -> LessonId:
    return lesson if isinstance(lesson, int) else OWN + lesson


def _version(topic: Topic) -> str:
    return topic.version if isinstance(topic, Asked) else ""


def _pool(file: ClassFile, pool: Round) -> tuple[int, str, int]:
    return pool.number, pool.model, file.editions.index(pool.edition)


def _name(file: ClassFile, topic: Topic) -> str:
    if isinstance(topic, Round):
        n, model, edition = _pool(file, topic)
        return f"round {n}/{edition} {model}" if edition else f"round {n} {model}"
    return f"lesson {_stored(topic.lesson)} {topic.key}"


def _outcome(pips: int, pips_b: int | None) -> Outcome:
    return pips if pips_b is None else (pips, pips_b)
