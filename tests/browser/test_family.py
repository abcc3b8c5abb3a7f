"""The tablet on the sofa, in Chromium."""

from tests.browser import driving
from tests.browser.driving import button
from tests.commands.test_play_command import on_the_wifi


def test_a_tablet_types_the_code_and_goes_on_after_a_sleep_and_after_a_restart(browser, tmp_path):
    with on_the_wifi(tmp_path / "home") as home:
        tablet = driving.new_page(browser, home.origin)
        tablet.goto(home.origin)
        tablet.get_by_label("Code").fill(home.link.partition("=")[2])
        tablet.keyboard.press("Enter")
        button(tablet, "Start the game").click()
        button(tablet, "Throw").wait_for()

        # While it sleeps it asks for nothing, and the server gives its page up.
        with tablet.expect_navigation():
            tablet.evaluate(
                """async () => {
                    const ask = murmel.ask;
                    const wake = await new Promise((asleep) => {
                        murmel.ask = (...what) => new Promise(asleep).then(() => ask(...what));
                    });
                    murmel.ask = ask;
                    await fetch(`/voila/api/shutdown/${murmel.seat}`, { method: "POST" });
                    document.dispatchEvent(new Event("visibilitychange"));
                    wake();
                }"""
            )
        button(tablet, "Throw").wait_for()

    tablet.locator("#murmel-lost").wait_for()
    with tablet.expect_navigation() as opened, on_the_wifi(tmp_path / "home", port=home.port):
        assert opened.value.status == 200
        button(tablet, "Throw").wait_for()
    tablet.context.close()
