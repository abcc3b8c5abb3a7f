"""The one way in. Every request passes here before any handler sees it.

Without the join code, every route gives status 403 and a box for it. With it, a browser gets the
pages on the menu, Voilà's scripts and the widgets of its own pages. The teacher's key adds the
teacher's page, until the browser is closed.
"""

import hashlib
import hmac
import secrets
import time
from dataclasses import dataclass
from typing import Any
from urllib.parse import urlsplit

from tornado import httputil, web

LETTERS = "abcdefghjkmnpqrstuvwxyz23456789"  # none that a child could take for another
COOKIE_DAYS = 180
# After so many wrong codes, an address gets one try in so many seconds, until it has been quiet.
FREE_TRIES, BETWEEN_TRIES, FORGOTTEN = 10, 3, 60


@dataclass
class Visitor:
    browser: str
    is_teacher: bool = False


def new_keys() -> tuple[str, str]:
    """A code that is short enough to type, and a key."""
    return "".join(secrets.choice(LETTERS) for _place in range(8)), secrets.token_hex(16)


class Keys:
    """Turns a join code or the teacher's key into a signed cookie, and cookies into visitors."""

    def __init__(self, code: str, key: str, name: str = "") -> None:
        self._code, self._key = code, key
        # Cookies are shared by all ports of a computer, which may serve two classes.
        self._cookie = "murmel-" + (name or hashlib.sha256(key.encode()).hexdigest()[:8])
        self._wrong: dict[str | None, tuple[int, float]] = {}  # by address: how many, and the last

    def visitor(self, request: httputil.HTTPServerRequest) -> Visitor | None:
        def kept(part: str) -> str:
            name = f"{self._cookie}-{part}"
            signed = request.cookies[name].value if name in request.cookies else None
            value = web.decode_signed_value(self._key, name, signed, COOKIE_DAYS, min_version=2)
            return (value or b"").decode()

        is_teacher = _gave(request, "key", self._key) or bool(kept("teacher"))
        if not (is_teacher or kept("browser") or self._gave_code(request)):
            return None
        return Visitor(kept("browser") or secrets.token_hex(16), is_teacher)

    def _gave_code(self, request: httputil.HTTPServerRequest) -> bool:
        """A code that comes too soon is not even looked at, so asking in parallel gains nothing."""
        if "token" not in request.query_arguments:
            return False
        now = time.monotonic()
        self._wrong = {who: x for who, x in self._wrong.items() if now - x[1] < FORGOTTEN}
        wrong, last = self._wrong.get(request.remote_ip, (0, 0))
        if wrong >= FREE_TRIES and now - last < BETWEEN_TRIES:
            request.is_too_soon = True  # type: ignore[attr-defined]
            return False
        if _gave(request, "token", self._code):
            return True
        self._wrong[request.remote_ip] = (wrong + 1, now)
        return False

    def remember(self, handler: web.RequestHandler, part: str, value: object) -> None:
        name = f"{self._cookie}-{part}"
        signed = web.create_signed_value(self._key, name, str(value))
        # The teacher may be at a shared computer, so that cookie ends with the browser.
        days = None if part == "teacher" else COOKIE_DAYS
        handler.set_cookie(name, signed, expires_days=days, httponly=True, samesite="Lax")


class Door(web.Application):
    """Sends whoever has no join code, or comes from another site's script, to `stranger`."""

    def __init__(
        self, routes: list[Any], keys: Keys, stranger: type[web.RequestHandler], **settings: Any
    ) -> None:
        super().__init__(routes, keys=keys, **settings)
        self._keys, self._stranger = keys, stranger

    def find_handler(self, request: httputil.HTTPServerRequest, **options: Any) -> Any:
        visitor = self._keys.visitor(request)
        if visitor is None or _is_foreign(request):
            return self.get_handler_delegate(request, self._stranger)
        request.visitor = visitor  # type: ignore[attr-defined]
        return super().find_handler(request, **options)

    def log_request(self, handler: web.RequestHandler) -> None:
        """Nothing is logged: an address may hold the teacher's key."""


def visitor_of(handler: web.RequestHandler) -> Visitor:
    return handler.request.visitor  # type: ignore[attr-defined]


def _gave(request: httputil.HTTPServerRequest, name: str, wanted: str) -> bool:
    given = request.query_arguments.get(name, [b""])[-1]
    return hmac.compare_digest(b"".join(given.lower().split()), wanted.encode())


def _is_foreign(request: httputil.HTTPServerRequest) -> bool:
    origin = request.headers.get("Origin")
    try:
        return origin is not None and urlsplit(origin).netloc.lower() != request.host.lower()
    except ValueError:
        return True
