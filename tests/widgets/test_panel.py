import murmel
from murmel.widgets.browser import Mailbox, Markup
from murmel.widgets.panel import Panel
from tests.operating import parts, press


def markup_of(panel):
    return "".join(part.value for part in parts(panel, Markup))


def test_a_notice_stays_text():
    assert "&lt;img src=x&gt;" in markup_of(Panel(error="<img src=x>"))


def test_an_unforeseen_error_is_named_and_nothing_more_is_claimed(monkeypatch):
    monkeypatch.setattr(Panel, "_raise_faults", False)
    pad = murmel.TallyPad(model="sum", files=False, test=lambda *_throws: 1 / 0)
    press(pad, "3")
    press(pad, "Test the throws")
    assert "ZeroDivisionError" in pad.notice and "lost" not in pad.notice


def test_the_link_to_a_file_goes_before_it_is_out_of_date():
    pad = murmel.TallyPad(model="sum", files=False)
    press(pad, "3")
    press(pad, "Download CSV")
    assert 'download="throws.csv"' in markup_of(pad)
    press(pad, "4")
    assert "throws.csv" not in markup_of(pad)


def test_panels_share_one_style_sheet_which_outlives_each():
    first, second = Panel(), Panel()
    shared = set(parts(first, Markup)) & set(parts(second, Markup))
    for part in parts(first):
        part.close()
    assert len(shared) == 1 and all(part.comm is not None for part in shared)
    assert any(".murmel-notice" in part.value for part in shared)


def test_a_mailbox_passes_on_only_messages():
    heard = []
    mailbox = Mailbox(heard.append)
    for written in ("{", "[1]", '{"choice": 1}'):
        mailbox.value = written
    assert heard == [{"choice": 1}]
