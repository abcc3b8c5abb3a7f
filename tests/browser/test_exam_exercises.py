"""Exercises with parts, pictures and formulas: in JupyterLab, and served to a phone."""

import re

import pytest
from playwright.sync_api import expect

from murmel.cli import main
from tests.browser import driving
from tests.browser.driving import button
from tests.browser.fetching import axe_source, serious_findings
from tests.browser.test_served_class import PHONE, fits, joined
from tests.serve.room.serving import served_lazily


@pytest.fixture(autouse=True)
def patient():
    expect.set_options(timeout=driving.PATIENCE * 1000)


def work_through(page):
    entry = page.get_by_label("Your answer").nth(1)
    entry.fill("4/10*3/9")
    expect(page.get_by_role("math", name="4/10 × 3/9", exact=True)).to_be_visible()
    entry.press("Enter")
    expect(page.get_by_role("img", name="4/10 × 3/9 = 2/15")).to_be_visible()
    option = page.locator(".murmel-options label", has_text="No, since")
    option.get_by_role("img").click()
    expect(option.get_by_role("radio")).to_be_checked()
    expect(option.get_by_role("img")).to_be_visible()
    assert page.outside == []


def test_a_teacher_follows_the_manual_from_a_new_lesson_to_its_preview(browser, lab):
    main(["new-lesson", str(lab.folder / "exam.ipynb"), "--from", "exercises"])
    page = lab.open(browser, "exam.ipynb")
    driving.run_all(page)
    work_through(page)
    expect(page.locator("[data-mime-type$='stderr']")).to_have_count(0)
    page.context.close()


def test_a_phone_gets_typeset_parts_that_fit_and_can_be_read_out(browser, tmp_path):
    main(["new-lesson", str(lesson := tmp_path / "exam.ipynb"), "--from", "exercises"])
    with served_lazily(tmp_path / "class", "--lesson", str(lesson)) as room:
        page = joined(browser, room, "Foxes", "tally", **PHONE)
        page.goto(page.locator("nav a", has_text="Nine").evaluate("link => link.href"))
        work_through(page)
        button(page, "Another one like this").first.click()
        expect(page.locator(".murmel-practice figure img")).to_be_visible()
        expect(page.locator("main")).not_to_contain_text(
            re.compile(r"\$|\\frac"), use_inner_text=True
        )
        assert fits(page) and serious_findings(page, axe_source(tmp_path)) == []
        page.reload()
        expect(page.get_by_role("img", name="4/10 × 3/9 = 2/15")).to_be_visible()
        page.context.close()
