"""A served class's one SQLite file: its keys, groups, rounds, throws and answers.

A throw counts only once it is on disk. While the class runs, and after a crash, SQLite keeps its
log beside the file.
"""

import os
import secrets
import sqlite3
import threading
import unicodedata
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any, NamedTuple

from murmel.chance.fit.models import LABELS
from murmel.files import unwritable
from murmel.text import MurmelError, _

NAME = "class.sqlite"
FORMAT = 1
MOST_GROUPS = 200
LONGEST_NICKNAME = 24
PATIENCE = 15  # seconds to wait for another group's write
LETTERS = "abcdefghjkmnpqrstuvwxyz23456789"  # none that a child could take for another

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


class Group(NamedTuple):
    id: int
    nickname: str
    left_out: bool


class Round(NamedTuple):
    number: int
    model: str  # what the class throws: a key of `murmel.chance.fit.models.LABELS`

    @property
    def label(self) -> str:
        return _("Round {n}", n=self.number) + " · " + _(LABELS[self.model])


class ClassFile:
    """The server and every kernel open the same file. A write is on disk when its call returns."""

    def __init__(self, folder: Path) -> None:
        self.path = folder.absolute() / NAME
        self._lock = threading.RLock()  # a kernel may call from more than one thread
        with self._explained():
            folder.mkdir(parents=True, exist_ok=True)
            if not self.path.exists():  # it holds the teacher's key
                os.close(os.open(self.path, os.O_CREAT | os.O_WRONLY, 0o600))
            self._base = sqlite3.connect(
                self.path, timeout=PATIENCE, isolation_level=None, check_same_thread=False
            )
        try:
            self._prepare()
        except MurmelError:
            self.close()
            raise

    def _prepare(self) -> None:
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
            case found if found != [(FORMAT,)]:
                raise self._damaged()
        self.ask("PRAGMA journal_mode = WAL")  # so that the teacher's reading holds up no tap
        self.ask("PRAGMA synchronous = FULL")

    def _create(self) -> None:
        with self.changing():
            for table in _TABLES:
                self.ask(f"CREATE TABLE {table}")
            self.ask("CREATE INDEX throws_of_group ON throws (round, group_id)")
            self.ask("INSERT INTO settings VALUES ('format', ?)", FORMAT)
            self.renew_keys()
            self.start_round("sum")

    def close(self) -> None:
        self._base.close()

    def ask(self, statement: str, *values: object) -> list[Any]:
        with self._lock, self._explained():
            return self._base.execute(statement, values).fetchall()

    @contextmanager
    def changing(self) -> Iterator[None]:
        """All of the block is written or none of it, and nobody writes in between."""
        with self._lock, self._explained(), self._base:
            self._base.execute("BEGIN IMMEDIATE")
            yield

    def version(self) -> tuple[int, int]:
        """Changes whenever the content does."""
        return self.ask("PRAGMA data_version")[0][0], self._base.total_changes

    def keys(self) -> tuple[str, str]:
        """The pupils' join code, and the teacher's key."""
        settings = dict(self.ask("SELECT name, value FROM settings"))
        if not all(isinstance(settings.get(x), str) and settings[x] for x in ("code", "key")):
            raise self._damaged()
        return settings["code"], settings["key"]

    def renew_keys(self) -> None:
        code = "".join(secrets.choice(LETTERS) for _place in range(8))
        renew = "REPLACE INTO settings VALUES ('code', ?), ('key', ?)"
        self.ask(renew, code, secrets.token_hex(16))

    def groups(self) -> list[Group]:
        rows = self.ask("SELECT id, nickname, left_out FROM groups ORDER BY id")
        return [Group(number, nickname, bool(out)) for number, nickname, out in rows]

    def group(self, number: int | None) -> Group | None:
        return next((group for group in self.groups() if group.id == number), None)

    def join(self, given: str) -> tuple[Group, bool]:
        """The group with this nickname, in any letter case, and whether it is new."""
        nickname = " ".join(unicodedata.normalize("NFC", given).split())
        seen = nickname.replace("\u200d", "")  # it joins the parts of an emoji
        if not (seen.strip() and seen.isprintable() and len(nickname) <= LONGEST_NICKNAME):
            raise MurmelError(
                _("Give the group a name of 1 to {n} characters.", n=LONGEST_NICKNAME)
            )
        with self.changing():
            groups = self.groups()
            for group in groups:
                if group.nickname.casefold() == nickname.casefold():
                    return group, False
            if len(groups) >= MOST_GROUPS:
                raise MurmelError(
                    _(
                        "The limit of {n} groups is reached. Join one of them, or ask your "
                        "teacher for a new class folder.",
                        n=MOST_GROUPS,
                    )
                )
            self.ask("INSERT INTO groups (nickname) VALUES (?)", nickname)
            return self.groups()[-1], True

    def leave_out(self, group: int, is_out: bool = True) -> None:
        self.ask("UPDATE groups SET left_out = ? WHERE id = ?", is_out, group)

    def rounds(self) -> list[Round]:
        if rows := self.ask("SELECT id, model FROM rounds ORDER BY id"):
            return [Round(*row) for row in rows]
        raise self._damaged()

    def round(self) -> Round:
        """The round that throws go to now."""
        return self.rounds()[-1]

    def start_round(self, model: str) -> None:
        self.ask("INSERT INTO rounds (model) VALUES (?)", model)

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
            if kind.startswith(("SQLITE_NOTADB", "SQLITE_CORRUPT", "SQLITE_ERROR")):
                raise self._damaged() from None
            if kind.startswith("SQLITE_BUSY"):
                raise MurmelError(_("The class's file is busy. Try again in a moment.")) from None
            raise unwritable(self.path, error) from None
