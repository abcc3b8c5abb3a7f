"""What a served class refuses, without the join code and with it."""

import json
import re

import pytest
import websocket

from murmel.course.copies import copy_cells
from murmel.course.source import source_of
from tests.serve.room.serving import Browser, message, served, until

pytestmark = pytest.mark.xdist_group("guards")  # they share what their fixtures build
SECRET = "marks of the whole class"


@pytest.fixture(scope="module")
def room(tmp_path_factory):
    folder = tmp_path_factory.mktemp("guards") / "class"
    folder.mkdir()
    for name in ("marks.txt", "marks.png", "marks.ipynb"):
        (folder / name).write_text(SECRET, encoding="utf-8")
    with served(folder) as running:
        yield running


@pytest.fixture(scope="module")
def pad(room):
    return room.pupil("Foxes").open("/?view=tally")


def page_routes(seat):
    return [
        ("GET", f"/api/kernels/{seat}"),
        ("GET", f"/api/kernels/{seat}/channels"),
        ("POST", f"/voila/api/shutdown/{seat}"),
    ]


def test_without_the_code_no_route_gives_anything(room, pad):
    paths = [
        "/",
        "/?view=sticks",
        "/teacher",
        "/group",
        "/group/news",
        "/login",
        "/voila/static/voila.js",
    ]
    paths += [
        "/voila/labextensions/@jupyter-widgets/jupyterlab-manager/package.json",
        "/voila/files/marks.png",
    ]
    paths += ["/?token=", "/?token=wrong", "/?token=%ff", "/teacher?key=", f"/?key={room.code}"]
    routes = [("GET", path) for path in paths] + [
        ("POST", x) for x in ("/group", "/group/news", "/taps", "/api/kernels")
    ]
    for method, path in routes + page_routes(pad.seat):
        stranger = Browser(room.port)
        reply = stranger.ask(method, path)
        assert (reply.status, stranger.cookies) == (403, {}), path
        assert room.code not in reply.text and "Stick charts" not in reply.text
    with pytest.raises(websocket.WebSocketBadStatusException, match="403"):
        Browser(room.port).connect(pad.seat)


def test_the_code_can_be_typed_in_capitals_and_with_a_gap(room):
    assert 'name="token"' in Browser(room.port).get("/").text
    typed = f"{room.code[:4]}+{room.code[4:]}".upper()
    assert Browser(room.port).get(f"/group?token={typed}").status == 200


def test_a_pupil_cannot_make_a_teachers_cookie(room):
    pupil = room.pupil()
    ((name, signed),) = pupil.cookies.items()
    for forged in ("True", signed):
        pupil.cookies[name.replace("browser", "teacher")] = forged
        assert pupil.get("/teacher").status == 403
    assert pupil.get(f"/teacher?key={room.code}").status == 403
    assert pupil.get("/?view=teacher").status == 404


def test_with_the_code_there_is_no_api_and_no_file(room, pad):
    up = "../" * 12 + room.folder.as_posix().lstrip("/")
    paths = ["/api/kernels", "/api/sessions", "/api/terminals", "/api/contents", "/api/kernelspecs"]
    paths += ["/terminals/websocket/1", "/lab", "/voila/tree", "/voila/api/contents/", "/metrics"]
    paths += ["/marks.png", "/class.sqlite", "/files/marks.txt", "/voila/files/marks.png"]
    paths += ["/voila/render/marks.ipynb", f"/api/kernels/{pad.seat}/restart"]
    for static in ("static", "labextensions", "templates/lab/static", "api/themes"):
        for way in (up, up.replace("/", "%2F"), room.folder.as_posix()):
            paths.append(f"/voila/{static}/{way}/marks.txt")
    for path in paths:
        for method in ("GET", "POST"):
            reply = pad.browser.ask(method, path)
            assert reply.status in (403, 404, 405) and SECRET not in reply.text, path
    assert pad.browser.get("/voila/static/voila.js").status == 200


@pytest.mark.parametrize("view", ["lesson-99", "lesson-10", "../marks", "game');print('", ""])
def test_a_view_comes_from_the_list_or_not_at_all(room, view):
    assert room.pupil("Foxes").get(f"/?view={view}").status == 404


def test_nobody_reaches_a_page_that_is_not_theirs(room, pad):
    other, teacher = room.pupil("Foxes"), room.teacher()
    for page in (pad, teacher):
        for method, path in page_routes(page.seat):
            assert other.ask(method, path).status == 404
        with pytest.raises(websocket.WebSocketBadStatusException, match="404"):
            other.connect(page.seat)
        page.refresh()  # it still lives
    assert room.code in teacher.text()
    assert room.key not in teacher.text() + teacher.html


def test_a_page_can_neither_read_nor_drive_the_widgets_of_another(room, pad):
    teacher, spy = room.teacher(), room.pupil().open("/?view=game")
    for page, label in ((teacher, "Start a new round"), (teacher, "Hide names"), (pad, "3")):
        heard = len(spy.heard)
        spy.tell(page.find(label), method="request_state")
        spy.tell(page.find(label), method="custom", content={"event": "click"})
        spy.tell(page.find(label), method="update", state={"value": True}, buffer_paths=[])
        spy.call("comm_close", {"comm_id": page.find(label), "data": {}})
        assert set(spy.heard[heard:]) == {"status"}
        page.refresh()
        assert page.widgets[page.find(label)].get("value") is not True
    spy.press("Next")
    spy.refresh()
    assert not spy.widgets.keys() & (teacher.widgets.keys() | pad.widgets.keys())
    assert room.code not in spy.text() and "Foxes" not in spy.text()
    assert room.stored("SELECT count(*) FROM rounds") == [(1,)]
    assert room.stored("SELECT * FROM throws WHERE group_id != 1 OR pips = 3") == []


def test_another_sites_page_cannot_use_a_pupils_cookie(room, pad):
    elsewhere = "http://127.0.0.1:1"  # only named in a header
    assert pad.browser.ask("POST", "/group", "nickname=x", Origin=elsewhere).status == 403
    with pytest.raises(websocket.WebSocketBadStatusException, match="403"):
        pad.browser.connect(pad.seat, origin=elsewhere)


def test_a_pupil_cannot_run_code(room, pad):
    proof = room.folder / "ran"
    code = {"code": f"open({str(proof)!r}, 'w')", "silent": False, "cursor_pos": 3}
    kinds = ("execute_request", "inspect_request", "complete_request", "debug_request")
    for kind in (*kinds, "history_request", "shutdown_request"):
        for channel in ("shell", "control"):
            pad.send(kind, code, channel)
    pad.refresh()
    assert not [kind for kind in pad.heard if kind.endswith("_reply") and "info" not in kind]

    other = room.pupil().open()
    plain = other.browser.connect(other.seat, subprotocols=None)  # Jupyter's older protocol
    plain.send(json.dumps(message("execute_request", code) | {"channel": "shell"}))
    assert plain.recv() == ""  # it is closed
    assert not proof.exists()


def test_a_browser_cannot_make_widgets_or_set_what_no_control_sets(room, pad):
    room.pupil("Owls")
    before = len(pad.widgets)
    state = pad.widgets[pad.find("Undo")]
    opening = {"comm_id": "own", "target_name": "jupyter.widget", "data": {"state": state}}
    pad.call("comm_open", opening, version="2.1.0")
    pad.set("Group", disabled=False)
    pad.set("Group", value="Owls")
    pad.set("Undo", description="Mine")
    pad.press("2")
    pad.refresh()
    assert len(pad.widgets) == before and "Mine" not in pad.text()
    assert "Test the throws" not in pad.text()
    assert pad.widgets[pad.find("Group")]["value"] == "Foxes"
    whose = "SELECT nickname FROM throws JOIN groups ON groups.id = group_id"
    assert room.stored(whose) == [("Foxes",)]


def test_a_lesson_sends_no_solution_before_it_is_earned(room):
    query = "teacher=1&template=classic&theme=dark&key=guess&voila-template=reveal"
    page = room.pupil("Hares").open(f"/?view=lesson-2&{query}")
    page.press("Guess A: show the result")  # it is disabled until the guess is in
    page.refresh()
    told, source = page.html + page.text(), source_of(2)
    hidden = [x for c in source.cards.values() for x in (c.own.solution, *c.own.hints.values())]
    hidden += [cell.text for cell in source.cells if "teacher" in cell.only and not cell.is_code]
    asked = " ".join(cell.text for cell in copy_cells(source))
    asked += " ".join(x for card in source.cards.values() for x in card.own.options.values())
    phrases = {x for text in hidden for x in re.findall(r"[\w ,]{25,}", text) if x not in asked}
    assert len(phrases) > 20
    assert not [phrase for phrase in phrases if phrase in told]
    for private in (room.key, str(room.folder), "murmel.serve"):
        assert private not in told

    page.set("Your guess", index=1)
    page.press("Lock in my guess")
    page.press("Guess A: show the result")
    assert [phrase for phrase in phrases if phrase in page.text()]


def test_a_nickname_stays_text_and_a_taken_one_is_asked_about(room):
    name = "<script>x</script>"
    first, second = room.pupil(name), room.pupil()
    assert name not in first.get("/group").text and "&lt;script&gt;x" in first.get("/group").text
    reply = second.get(second.post("/group", nickname=name.upper()).headers["Location"])
    assert "already a group" in reply.text and name not in reply.text
    assert second.get("/?view=tally").headers["Location"] == "/group?view=tally"
    assert second.post("/group", nickname=" ").status == 400
    assert second.post("/group?view=//x", nickname="Mice").headers["Location"] == "/?view=play"


def test_a_corrected_nickname_keeps_the_work_and_a_tablet_can_pass_to_another_group(room):
    def answers(pupil):
        return "Right!" in pupil.open("/?view=lesson-2").text()

    pupil = room.pupil("Badgrs")
    lesson = pupil.open("/?view=lesson-2")
    lesson.set("Your answer", value="1/8")
    lesson.press("Check")
    pupil.post("/group", spelling="Badgers")
    assert answers(pupil) and not room.stored("SELECT 1 FROM groups WHERE nickname = 'Badgrs'")
    friend, lesson = room.pupil("Badgers"), pupil.open("/?view=lesson-2")
    pupil.post("/group", nickname="Stoats")
    until(lambda: pupil.get(f"/api/kernels/{lesson.seat}").status == 404)  # left open in a tab
    assert not answers(pupil) and answers(friend)
    assert "is taken" in pupil.post("/group", spelling="Badgers").text and not answers(pupil)


def test_a_pause_holds_the_nickname_form_too(room):
    pupil, teacher = room.pupil(), room.teacher()
    teacher.press("Pause all screens")
    assert json.loads(pupil.get("/group/news").text)["paused"]
    assert pupil.post("/group", nickname="Too early").status == 400
    room.teacher().press("Let the class go on")
    assert not room.stored("SELECT 1 FROM groups WHERE nickname = 'Too early'")


def test_the_exact_chances_are_served_only_while_the_teacher_allows_it(room):
    pupil = room.pupil()
    for view in ("sticks", "table"):
        reply = pupil.get(f"/?view={view}")
        assert reply.status == 403 and "kernelId" not in reply.text
    room.teacher().browser.open("/?view=table")
    room.open_pages()
    page = pupil.open("/?view=sticks")
    assert "3/16" in page.text()
    room.teacher().press("Close them")
    until(lambda: pupil.get(f"/api/kernels/{page.seat}").status == 404)


def test_one_browser_cannot_use_up_the_groups(room):
    pupil = room.pupil()
    replies = [pupil.post("/group", nickname=f"Joker {n}") for n in range(7)]
    assert [reply.status for reply in replies] == [303] * 5 + [400] * 2
    assert "too many groups today" in replies[-1].text
    assert pupil.post("/group", nickname="Joker 0").status == 303
    room.pupil("Somebody else")


def test_the_teachers_window_shows_no_traceback(room):
    assert "Traceback" not in room.output()
