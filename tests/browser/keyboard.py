"""A pupil with no mouse, in a notebook whose first cell shows one widget after another."""

from playwright.sync_api import expect

from tests.browser.driving import command

NOTEBOOK = "window.jupyterapp.shell.currentWidget.content"
CONTROLS = ":is(button, input, select, textarea, summary, [tabindex='0']):not(:disabled):visible"
MOST_TABS = 150
#: Tick off the focused control if it has a thick ring, of which no parent cuts off a whole side.
#: Tell whether the focus is still in the widget.
LOOK = """() => {
    const control = document.activeElement, style = getComputedStyle(control);
    if (!control.closest(".murmel")) return false;
    const ring = parseFloat(style.outlineOffset), box = control.getBoundingClientRect();
    if (style.outlineStyle === "none" || parseFloat(style.outlineWidth) < 2) return true;
    for (let up = control.parentElement; !up.matches(".jp-Cell"); up = up.parentElement) {
        const room = up.getBoundingClientRect();
        const spare = Math.min(box.left - room.left, room.right - box.right,
                               box.top - room.top, room.bottom - box.bottom);
        if (getComputedStyle(up).overflow === "hidden" && spare <= ring) return true;
    }
    unseen.delete(control);
    if (control.type === "radio")  // a group is one stop, and the arrows reach the others
        for (const other of document.getElementsByName(control.name)) unseen.delete(other);
    return true;
}"""


class Pupil:
    def __init__(self, page):
        self.page, self.keys = page, page.keyboard
        self.panel = page.locator(".murmel").first

    def meets(self, code):
        """Run the code in the first cell, and leave the focus on that cell."""
        command(self.page, "notebook:clear-all-cell-outputs")
        self.page.evaluate(
            f"""code => {{
                {NOTEBOOK}.widgets[0].model.sharedModel.setSource(code);
                {NOTEBOOK}.activeCellIndex = 0;
            }}""",
            code,
        )
        command(self.page, "notebook:run-cell")
        assert self.page.locator("[data-mime-type$='stderr']").all_inner_texts() == []
        self.page.wait_for_function(
            """() => document.querySelector(".murmel[lang]")
                && !document.querySelector(".murmel:not([lang])")"""
        )
        self.page.locator(".jp-Cell").first.focus()

    def goes_to(self, name, role="button"):
        """Press Tab or Shift+Tab until the control of this name has the focus."""
        control = self.page.locator(".murmel").get_by_role(role, name=name, exact=True).first
        return self.tabs_to(control)

    def tabs_to(self, control):
        expect(control).to_be_enabled()
        handle = control.element_handle()
        for _tab in range(MOST_TABS):
            place = handle.evaluate("it => document.activeElement.compareDocumentPosition(it)")
            if not place:
                return control
            if place & 1:  # it was drawn afresh
                handle = control.element_handle()
                continue
            self.keys.press("Tab" if place & 4 else "Shift+Tab")  # 4: it comes later
        raise AssertionError(f"Tab does not reach {control}")

    def presses(self, name, key="Enter", role="button"):
        self.goes_to(name, role)
        self.keys.press(key)

    def types(self, name, text):
        self.goes_to(name, "textbox")
        self.keys.press("ControlOrMeta+a")
        self.keys.type(text)

    def picks(self, name, option):
        """Open a menu's list, go down to the option, and take it."""
        menu = self.goes_to(name, "combobox")
        place = [x.startswith(option) for x in menu.locator("option").all_inner_texts()].index(True)
        for key in ("Space", "Home", *["ArrowDown"] * place, "Enter"):
            self.keys.press(key)
            self.page.wait_for_timeout(100)  # the list is a window of its own, which tells nothing
        expect(menu).to_have_js_property("selectedIndex", place)

    def hears(self, text):
        """Wait for the text in a live region."""
        live = self.page.locator(".murmel :is([aria-live=polite], [role=alert], [role=status])")
        expect(live.filter(has_text=text).first).to_be_visible()

    def is_in_the_widget(self):
        return self.page.evaluate("!!document.activeElement.closest('.murmel')")

    def walks_through(self):
        """Tab from the cell through the widget and out. Give the controls with no ring or stop."""
        controls = self.panel.locator(CONTROLS)
        self.tabs_to(controls.first)
        controls.evaluate_all("all => window.unseen = new Set(all)")
        for _tab in range(MOST_TABS):
            if not self.page.evaluate(LOOK):
                return self.page.evaluate("[...unseen].map(control => control.outerHTML)")
            self.keys.press("Tab")
        raise AssertionError("Tab does not leave the widget")
