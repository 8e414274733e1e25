"""Selectors that would have Chromium style every token and portrait again after each update."""

import re

from app.resources import resource

# Each swap puts a hidden element beside the body, which such a sibling rule takes for a change to the whole page.
_AFTER_ANY_ELEMENT = re.compile(
    r"(?:\*|\[hidden\]\)?| :[\w-]+|\b(?:circle|rect|path|g|use|text|li|p|div|span|small)) [+~] "
)
# Chromium cannot tell which elements such a rule means, so picking up any tool restyles them all.
_ANYTHING_WITH_A_TOOL = re.compile(r"data-using[^,]* \*")
_ROUND_THE_CREATURES = re.compile(r"(?:\b(?:html|body|main)|#board|#viewport|#top|#tokens|#order):has\(")


def test_no_selector_makes_an_update_restyle_the_whole_screen():
    lines = [line for file in (resource("static") / "css").glob("*.css") for line in file.read_text().splitlines()]
    selectors = [line.partition("{")[0] for line in lines if "{" in line]
    assert selectors
    for slow in _AFTER_ANY_ELEMENT, _ANYTHING_WITH_A_TOOL, _ROUND_THE_CREATURES:
        assert not list(filter(slow.search, selectors))
