"""A served class's one SQLite file: its keys, groups, rounds, throws and answers.

A throw counts only once it is on disk. While the class runs, and after a crash, SQLite keeps its
log beside the file.
"""

import itertools
import json
import logging
import os
import shutil
import sqlite3
import tempfile
import threading
import unicodedata
from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import closing, contextmanager
from datetime import date
from pathlib import Path
from typing import Any, NamedTuple

from babel.dates import format_date

from murmel.chance.fit.models import LABELS
from murmel.files import unwritable
from murmel.game.edition import DEFAULT_EDITION, Edition, edition_from_dict, edition_to_dict
from murmel.serve.room.door import new_keys
from murmel.text import MurmelError, _, language

NAME = "class.sqlite"
FORMAT = 4
MOST_GROUPS = 200
LONGEST_NICKNAME = 24
PATIENCE = 15  # seconds to wait for another program that writes in the file

# A new file begins in format 1, so that each one goes the way of a released one.
_TABLES = (
    "settings (name TEXT PRIMARY KEY, value NOT NULL)",
    "groups (id INTEGER PRIMARY KEY, nickname TEXT NOT NULL, left_out INTEGER NOT NULL DEFAULT 0)",
    "rounds (id INTEGER PRIMARY KEY, model TEXT NOT NULL)",
    "throws (id INTEGER PRIMARY KEY, round INTEGER NOT NULL, group_id INTEGER NOT NULL,"
    " model TEXT NOT NULL, pips INTEGER NOT NULL, pips_b INTEGER)",
    "guesses (round INTEGER NOT NULL, group_id INTEGER NOT NULL, guess TEXT NOT NULL,"
    " PRIMARY KEY (round, group_id))",
    "answers (id INTEGER PRIMARY KEY, group_id INTEGER NOT NULL, lesson INTEGER NOT NULL,"
    " question TEXT NOT NULL, typed TEXT NOT NULL, value TEXT NOT NULL)",
)
_TO_FORMAT_2 = (
    "ALTER TABLE rounds ADD COLUMN day TEXT NOT NULL DEFAULT ''",
    # Merged groups keep their own rows, so that they can be separated again.
    "ALTER TABLE groups ADD COLUMN part_of INTEGER",
    "CREATE TABLE taps (id TEXT PRIMARY KEY) WITHOUT ROWID",  # one that is sent twice counts once
    # What the teacher shows, and the last guess that came before the answer.
    "CREATE TABLE reveals (topic TEXT PRIMARY KEY, shown TEXT NOT NULL, last_guess INTEGER)",
    "CREATE INDEX answers_of_group ON answers (lesson, group_id)",
    "INSERT INTO settings VALUES ('seal', lower(hex(randomblob(16))))",
)
_TO_FORMAT_3 = (
    "ALTER TABLE answers ADD COLUMN verdict TEXT NOT NULL DEFAULT ''",
    "ALTER TABLE answers ADD COLUMN time TEXT NOT NULL DEFAULT ''",
    "ALTER TABLE answers ADD COLUMN asked TEXT NOT NULL DEFAULT ''",
    "ALTER TABLE answers ADD COLUMN version TEXT NOT NULL DEFAULT ''",
    "ALTER TABLE reveals ADD COLUMN version TEXT NOT NULL DEFAULT ''",
)

_TO_FORMAT_4 = (
    # A place in `ClassFile.editions`. In a round of another edition, a lesson's throws keep 0.
    "ALTER TABLE rounds ADD COLUMN edition INTEGER NOT NULL DEFAULT 0",
    "ALTER TABLE throws ADD COLUMN edition INTEGER NOT NULL DEFAULT 0",
)


class Group(NamedTuple):
    id: int
    nickname: str
    left_out: bool
    members: tuple[int, ...]  # itself, and the groups that were merged into it


class Round(NamedTuple):
    number: int
    model: str  # what the class throws: a key of `murmel.chance.fit.models.LABELS`
    day: str = ""  # format 1 kept none
    edition: Edition = DEFAULT_EDITION  # whose sticks are thrown

    @property
    def label(self) -> str:
        day = self.day and format_date(date.fromisoformat(self.day), "d MMM y", language())
        parts = [
            _("Round {n}", n=self.number),
            day,
            _(LABELS[self.model]),
            edition_name(self.edition),
        ]
        return " · ".join(filter(None, parts))


def edition_name(edition: Edition) -> str:
    """Nothing for the default one."""
    return "" if edition == DEFAULT_EDITION else edition.name or _("Your own edition")


def today() -> str:
    return date.today().isoformat()


class ClassFile:
    """All pages share it. A write is on disk when its call returns.

    If the file fails while the class runs, `trouble` has the cause, for the teacher. The error
    that is raised may reach any pupil, so it names no path.

    With `read_only`, it is a copy in memory of the file as it is now, and the disk is left alone.
    An `edition` other than the last round's starts a new round.
    """

    def __init__(
        self,
        folder: Path,
        new_links: bool = False,
        read_only: bool = False,
        edition: Edition | None = None,
    ) -> None:
        self.path, self._is_copy = folder.absolute() / NAME, read_only
        self.trouble = ""
        self._is_open = False
        self._lock = threading.RLock()
        self._changes: Counter[int | None] = Counter()
        self._groups: tuple[int, list[Group]] = (-1, [])
        self._round = (-1, Round(0, ""))
        with self._explained():
            if not read_only and not self.path.exists():
                folder.mkdir(parents=True, exist_ok=True)
                os.close(os.open(self.path, os.O_CREAT | os.O_WRONLY, 0o600))  # it holds a key
            self._base = sqlite3.connect(
                ":memory:" if read_only else self.path,
                timeout=PATIENCE,
                isolation_level=None,
                check_same_thread=False,
            )
        try:
            if read_only:
                self._copy()
            self._prepare(edition)
            if new_links:
                self._renew_keys()
        except MurmelError:
            self.close()
            raise
        self._is_open = True

    def _copy(self) -> None:
        """Even to read a file that nobody has open, SQLite would make others beside it."""
        with self._explained(), tempfile.TemporaryDirectory() as spare:
            source = self.path.as_uri() + "?mode=ro&readonly_shm=1"
            if not self.path.with_name(f"{NAME}-shm").exists():
                for path in (self.path, *self.path.parent.glob(f"{NAME}-*")):
                    shutil.copyfile(path, Path(spare, path.name))
                source = Path(spare, NAME).as_uri()
            with closing(sqlite3.connect(source, timeout=PATIENCE, uri=True)) as base:
                base.backup(self._base)

    def _prepare(self, edition: Edition | None) -> None:
        self.ask("PRAGMA synchronous = FULL")
        self.ask("PRAGMA fullfsync = ON")  # on macOS, a plain fsync stops at the drive's cache
        with self.changing():
            if not self.ask("SELECT 1 FROM sqlite_master"):
                self._create()
            match self.ask("SELECT value FROM settings WHERE name = 'format'"):
                case [(int(found),)] if found > FORMAT:
                    raise MurmelError(
                        _(
                            "{name} comes from a newer Murmel Fiff. Update the kit to open it.",
                            name=self.path,
                        )
                    )
                case [(1 | 2 | 3 as found,)]:
                    steps = (_TO_FORMAT_2, _TO_FORMAT_3, _TO_FORMAT_4)[found - 1 :]
                    for statement in itertools.chain(*steps):
                        self.ask(statement)
                    self._tell_twins_apart()
                    self.ask("UPDATE settings SET value = ? WHERE name = 'format'", FORMAT)
                case found if found != [(FORMAT,)]:
                    raise self._damaged()
            self.seal = self._setting("seal")  # tells this class from others, whatever its links
            self.keys()
            self.editions = self._read_editions()
            if edition and edition not in self.editions:
                self.editions.append(edition)
                self.keep("editions", list(map(edition_to_dict, self.editions[1:])))
            if not self._is_copy:
                self.turn_the_day(edition)
        self.ask("PRAGMA query_only = ON" if self._is_copy else "PRAGMA journal_mode = WAL")

    def _read_editions(self) -> list[Edition]:
        """The default one, and each that the class has had. Their files may have changed since."""
        try:
            editions = [DEFAULT_EDITION, *map(edition_from_dict, self.kept("editions", []))]
        except (MurmelError, TypeError):
            raise self._damaged() from None
        used = self.ask("SELECT edition FROM rounds UNION SELECT edition FROM throws")
        if any(place not in range(len(editions)) for (place,) in used):
            raise self._damaged()
        return editions

    def _create(self) -> None:
        for table in _TABLES:
            self.ask(f"CREATE TABLE {table}")
        self.ask("CREATE INDEX throws_of_group ON throws (round, group_id)")
        self.ask("INSERT INTO settings VALUES ('format', 1)")
        self._renew_keys()

    def _tell_twins_apart(self) -> None:
        """In format 2, groups could come to have one nickname. The younger gets a number."""
        for group, nickname in self.ask("SELECT id, nickname FROM groups ORDER BY id"):
            if self.named(nickname) != group:
                stem = nickname[: LONGEST_NICKNAME - 4].rstrip()
                numbered = (f"{stem} {n}" for n in itertools.count(2))
                self._name(group, next(x for x in numbered if self.named(x) is None))

    def close(self) -> None:
        with self._lock:
            self._base.close()

    def ask(self, statement: str, *values: object) -> list[Any]:
        with self._lock, self._explained():
            return self._base.execute(statement, values).fetchall()

    @contextmanager
    def changing(self, group: int | None = None) -> Iterator[None]:
        """All of the block is written or none. It concerns one group, or else the whole class."""
        with self._lock, self._explained():
            try:
                if self._base.in_transaction:
                    yield
                else:
                    before = self._base.total_changes
                    with self._base:
                        self._base.execute("BEGIN IMMEDIATE")
                        yield
                    if self._base.total_changes > before:
                        self.trouble = ""
            finally:
                self._changes[group] += 1

    def version(self, groups: Iterable[int] | None = None) -> int:
        """Grows with each change to the whole class, or to one of these groups. None means all."""
        changes = self._changes.copy()  # another thread may add to it
        return changes.total() if groups is None else sum(changes[x] for x in (None, *groups))

    def _setting(self, name: str) -> str:
        match self.ask("SELECT value FROM settings WHERE name = ?", name):
            case [(str(value),)] if value:
                return value
        raise self._damaged()

    def kept(self, name: str, default: Any) -> Any:
        rows = self.ask("SELECT value FROM settings WHERE name = ?", name)
        try:
            return json.loads(rows[0][0]) if rows else default
        except (ValueError, TypeError):
            raise self._damaged() from None

    def keep(self, name: str, value: object) -> None:
        """A setting that outlasts a restart. It changes nobody's work, and so no version."""
        self.ask(
            "INSERT INTO settings VALUES (?, ?) ON CONFLICT (name)"
            " DO UPDATE SET value = excluded.value WHERE value != excluded.value",
            name,
            json.dumps(value),
        )

    def keys(self) -> tuple[str, str]:
        """The pupils' join code, and the teacher's key."""
        return self._setting("code"), self._setting("key")

    def _renew_keys(self) -> None:
        self.ask("REPLACE INTO settings VALUES ('code', ?), ('key', ?)", *new_keys())
        self.keep("devices", {})  # their cookies end with the key

    def groups(self) -> list[Group]:
        """Every page asks for them all the time, so they are read only after a change."""
        if self._groups[0] != self._changes[None]:
            with self._lock:
                rows = self.ask("SELECT id, nickname, left_out, part_of FROM groups ORDER BY id")
                members: dict[int, tuple[int, ...]] = {}
                for number, _nickname, _out, whole in rows:
                    members[whole or number] = (*members.get(whole or number, ()), number)
                found = [Group(n, x, bool(out), members[n]) for n, x, out, of in rows if not of]
                self._groups = (self._changes[None], found)
        return self._groups[1]

    def group(self, number: int | None) -> Group | None:
        """That group, or the one that it was merged into."""
        return next((group for group in self.groups() if number in group.members), None)

    def named(self, given: str) -> int | None:
        """The id of the group with this nickname in any letter case, whether merged or not."""
        wanted, rows = _likeness(given), self.ask("SELECT id, nickname FROM groups ORDER BY id")
        return next((group for group, name in rows if _likeness(name) == wanted), None)

    def add_group(self, given: str) -> Group:
        with self._lock:
            if self.named(given):
                raise _taken(given)
            if self.ask("SELECT count(*) FROM groups")[0][0] >= MOST_GROUPS:
                raise MurmelError(
                    _(
                        "The limit of {n} groups is reached. Join one of them, or ask your "
                        "teacher for a new class folder.",
                        n=MOST_GROUPS,
                    )
                )
            self._change("INSERT INTO groups (nickname) VALUES (?)", as_nickname(given))
            return self.groups()[-1]

    def rename(self, group: int, given: str) -> None:
        """If it takes the nickname of a group that was merged into it, the two swap."""
        with self.changing():
            whole, other = self.group(group), self.named(given)
            if not whole or other not in (None, *whole.members):
                raise _taken(given)
            if other:
                self._name(other, whole.nickname)
            self._name(whole.id, as_nickname(given))

    def _name(self, group: int, nickname: str) -> None:
        self.ask("UPDATE groups SET nickname = ? WHERE id = ?", nickname, group)

    def merge(self, group: int, into: int) -> None:
        with self._lock:
            part, whole = self.group(group), self.group(into)
            if not part or not whole or part == whole:
                raise MurmelError(_("Choose two different groups."))
            self._change(
                "UPDATE groups SET part_of = ? WHERE ? IN (id, part_of)", whole.id, part.id
            )

    def separate(self, group: int) -> None:
        self._change("UPDATE groups SET part_of = NULL WHERE part_of = ?", group)

    def leave_out(self, group: int, is_out: bool = True) -> None:
        self._change("UPDATE groups SET left_out = ? WHERE id = ?", is_out, group)

    def rounds(self) -> list[Round]:
        return self.as_rounds("SELECT id, model, day, edition FROM rounds ORDER BY id")

    def as_rounds(self, statement: str) -> list[Round]:
        return [Round(n, model, day, self.editions[x]) for n, model, day, x in self.ask(statement)]

    def round(self) -> Round:
        """The round that the pads show now."""
        if self._round[0] != self._changes[None]:
            with self._lock:
                self._round = (self._changes[None], self.rounds()[-1])
        return self._round[1]

    def start_round(self, model: str, edition: Edition | None = None) -> None:
        """Without an edition, that of the last round goes on."""
        start = "INSERT INTO rounds (model, day, edition) VALUES (?, ?, ?)"
        self._change(start, model, today(), self.editions.index(edition or self.round().edition))

    def turn_the_day(self, edition: Edition | None = None) -> None:
        """A new day or edition starts a new round, or the earlier throws would pool with these."""
        with self._lock:
            last = (self.rounds() or [Round(0, "sum")])[-1]
            if edition not in (None, last.edition):
                self.start_round("sum", edition)
            elif last.day != today():
                self.start_round(last.model, last.edition)

    def _change(self, statement: str, *values: object) -> None:
        with self.changing():
            self.ask(statement, *values)

    def _damaged(self) -> MurmelError:
        return MurmelError(
            _(
                "{path} is damaged, or is not a class's file. It is left as it is. Serve "
                "another folder.",
                path=self.path,
            )
        )

    @contextmanager
    def _explained(self) -> Iterator[None]:
        try:
            yield
        except (OSError, sqlite3.Error) as error:
            kind = getattr(error, "sqlite_errorname", "")
            if kind.startswith("SQLITE_BUSY"):
                raise MurmelError(_("The class's file is busy. Try again in a moment.")) from None
            cause = str(self._cause(error, kind))
            if not self._is_open:
                raise MurmelError(cause) from None
            if cause != self.trouble:
                logging.getLogger(__name__).error(cause)
            self.trouble = cause
            told = _("The class's work cannot be saved just now. The teacher's page says why.")
            raise MurmelError(told) from None

    def _cause(self, error: Exception, kind: str) -> MurmelError:
        if kind.startswith(("SQLITE_NOTADB", "SQLITE_CORRUPT", "SQLITE_ERROR")):
            return self._damaged()
        if self._is_copy:
            reason = getattr(error, "strerror", error)
            return MurmelError(
                _("{path} cannot be read ({reason}).", path=self.path, reason=reason)
            )
        if isinstance(error, OSError):
            return unwritable(self.path, error)
        cause = _("{path} cannot be written ({reason}).", path=self.path, reason=error)
        if kind == "SQLITE_FULL":
            way_out = _("The disk is full. Free some space, and try again.")
        else:  # SQLite tells neither a quota nor a drive that has gone from other faults
            way_out = _("Check that its drive is connected, has free space, and can be written.")
        return MurmelError(f"{cause} {way_out}")


def as_nickname(given: str) -> str:
    nickname = " ".join(unicodedata.normalize("NFC", given).split())
    seen = nickname.replace("\u200d", "")  # it joins the parts of an emoji
    if not (seen.strip() and seen.isprintable() and len(nickname) <= LONGEST_NICKNAME):
        raise MurmelError(_("Give the group a name of 1 to {n} characters.", n=LONGEST_NICKNAME))
    return nickname


def _likeness(nickname: str) -> str:
    """The same for nicknames that differ only in case, spacing or what cannot be seen."""
    plain = unicodedata.normalize("NFKC", nickname).casefold()
    return " ".join(plain.replace("\u200d", "").replace("\ufe0f", "").split())


def _taken(given: str) -> MurmelError:
    return MurmelError(
        _(
            "The nickname “{name}” is taken. Choose another. The teacher can merge two groups.",
            name=as_nickname(given),
        )
    )
