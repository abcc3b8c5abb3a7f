"""Who holds each device. This is decided here, and nowhere else.

A new nickname starts a group. For one that exists, a device of that group or the teacher must say
yes. That holds even for last week's device, since a school's tablets change hands.
"""

import itertools
import threading
import time
from collections import Counter
from dataclasses import asdict, dataclass, field, replace

from murmel.serve.room.class_file import ClassFile, Group, today
from murmel.serve.room.door import Visitor
from murmel.text import MurmelError, _

UNUSED = 45 * 60  # seconds after which a device that nobody uses may have changed hands
# New groups in a day. A browser can forget its cookie, and a whole room can share one address.
GROUPS_PER_BROWSER, GROUPS_PER_ADDRESS = 5, 100
MOST_ASKING = 8  # devices that wait for one group
IN, ASKING, REFUSED = "in", "asking", "refused"


@dataclass
class Claim:
    """A device says that a group holds it."""

    group: int
    state: str
    number: int  # a waiting device shows it, so that whoever says yes can tell which it is
    day: str = field(default_factory=lambda: today())
    used: float = field(default_factory=lambda: time.time())  # this clock runs while we sleep

    @property
    def is_current(self) -> bool:
        return self.day == today() and time.time() - self.used < UNUSED

    @property
    def name(self) -> str:
        """A late yes must not let in the next device with that number."""
        return f"{self.number}@{self.used}"


class Holders:
    def __init__(self, file: ClassFile) -> None:
        self._file, self._lock = file, threading.RLock()
        # By browser. A change makes a new dict, so that pages can read without the lock.
        self._claims = {browser: Claim(**x) for browser, x in file.kept("devices", {}).items()}
        self._founded: Counter[tuple[str, str | None]] = Counter()

    def claim(self, browser: str) -> Claim | None:
        claim = self._claims.get(browser)
        return claim if claim and claim.is_current else None

    def group(self, browser: str) -> Group | None:
        """After a merge it has its own id still, so that its work can be separated again."""
        claim = self.claim(browser)
        if claim and claim.state == IN and (group := self._file.group(claim.group)):
            return group._replace(id=claim.group)
        return None

    def join(self, visitor: Visitor, nickname: str, address: str | None) -> None:
        """The device changes hands. No work moves with it."""
        with self._lock:
            named, ours = self._file.named(nickname), self.group(visitor.browser)
            if named is None:
                group, state = self._found(nickname, visitor.browser, address), IN
            elif ours and named in ours.members:
                return
            elif visitor.is_teacher:
                group, state = named, IN
            elif len(self._of(named, ASKING)) < MOST_ASKING:
                group, state = named, ASKING
            else:
                raise MurmelError(
                    _("Too many devices are waiting for that group. Ask your teacher.")
                )
            taken = {claim.number for claim in self._claims.values()}
            number = next(n for n in itertools.count(1) if n not in taken)
            self._keep(self._claims | {visitor.browser: Claim(group, state, number)})

    def _found(self, nickname: str, browser: str, address: str | None) -> int:
        limits = {(today(), browser): GROUPS_PER_BROWSER, (today(), address): GROUPS_PER_ADDRESS}
        if any(self._founded[who] >= most for who, most in limits.items()):
            raise MurmelError(
                _(
                    "This device has started too many groups today. Type the nickname of one "
                    "that is there, or ask your teacher."
                )
            )
        group = self._file.add_group(nickname)
        self._founded.update(limits.keys())
        return group.id

    def asking(self, visitor: Visitor) -> list[Claim]:
        """The claims that this visitor may answer, the oldest first."""
        ours = self.group(visitor.browser)
        waiting = [x for x in self._claims.values() if x.state == ASKING and x.is_current]
        mine = [x for x in waiting if visitor.is_teacher or ours and x.group in ours.members]
        return sorted(mine, key=lambda claim: claim.used)

    def has_rival(self, claim: Claim) -> bool:
        """Whether another device is in that group, or asks for it."""
        return len(self._of(claim.group, IN, ASKING)) > 1

    def answer(self, visitor: Visitor, names: list[str], is_yes: bool) -> None:
        with self._lock:
            chosen = [claim for claim in self.asking(visitor) if claim.name in names]
            state = IN if is_yes else REFUSED
            answered = {
                browser: replace(claim, state=state, used=time.time())
                for browser, claim in self._claims.items()
                if claim in chosen
            }
            self._keep(self._claims | answered)

    def leave(self, browser: str) -> None:
        with self._lock:
            self._keep({other: x for other, x in self._claims.items() if other != browser})

    def ask_all_again(self) -> None:
        self._keep({})

    def note_use(self, browser: str, seconds_ago: float) -> None:
        if (claim := self.claim(browser)) and claim.state == IN:
            claim.used = max(claim.used, round(time.time() - seconds_ago))

    def save(self) -> None:
        """So that a restart knows when each device was last used."""
        with self._lock:
            self._keep(self._claims)

    def _of(self, group: int, *states: str) -> list[Claim]:
        whole = self._file.group(group)
        claims = (x for x in self._claims.values() if x.state in states and x.is_current)
        return [claim for claim in claims if whole and claim.group in whole.members]

    def _keep(self, claims: dict[str, Claim]) -> None:
        with self._lock:
            claims = {browser: claim for browser, claim in claims.items() if claim.is_current}
            self._file.keep("devices", {browser: asdict(x) for browser, x in claims.items()})
            self._claims = claims
