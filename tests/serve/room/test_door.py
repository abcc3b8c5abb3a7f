from types import SimpleNamespace

from tornado.httputil import HTTPServerRequest, RequestStartLine

from murmel.serve.room import door


def test_wrong_codes_slow_down_their_address_and_no_other(monkeypatch):
    keys, clock = door.Keys("right", "key"), SimpleNamespace(monotonic=lambda: now)
    monkeypatch.setattr(door, "time", clock)

    def is_let_in(query, address="192.0.2.1"):
        request = HTTPServerRequest(start_line=RequestStartLine("GET", f"/?{query}", "HTTP/1.0"))
        request.remote_ip = address
        return keys.visitor(request) is not None

    now = 0
    assert not any(is_let_in("token=wrong") for _try in range(9)) and is_let_in("token=right")
    assert not is_let_in("token=wrong") and not is_let_in("token=right")
    assert is_let_in("token=right", "192.0.2.2") and is_let_in("key=key")
    now = 3
    assert not is_let_in("token=wrong") and not is_let_in("token=right")
    now = 6
    assert is_let_in("token=right")
    now = 70
    assert not is_let_in("token=wrong") and is_let_in("token=right")
