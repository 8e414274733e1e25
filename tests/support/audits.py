"""Checks of a whole page."""

from pathlib import Path

from axe_playwright_python.sync_playwright import Axe

_SMALL = """() => [...document.querySelectorAll("a, button, select, summary, input:not([type=checkbox]), .check")]
    .filter((each) => each.checkVisibility({visibilityProperty: true}))
    .filter((each) => Math.min(each.offsetWidth, each.offsetHeight) < 44)
    .map((each) => each.outerHTML.slice(0, 90))"""


def serious_faults(screen):
    """By axe, and on a touch screen any control of less than 44 pixels."""
    found = Axe().run(screen.page, options={"resultTypes": ["violations"]}).response["violations"]
    faults = [
        (each["id"], each["nodes"][0]["html"][:150]) for each in found if each["impact"] in ("serious", "critical")
    ]
    return faults + (screen.page.evaluate(_SMALL) if screen.touch else [])


def crowded_words(screen):
    """Those that are clipped or overprinted."""
    return screen.page.evaluate(Path(__file__).with_name("crowding.js").read_text())
