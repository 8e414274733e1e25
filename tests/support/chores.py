"""Steps of an evening in a dungeon, as a person takes them in the browser. Most check their own budget of presses."""

from contextlib import contextmanager

from playwright.sync_api import expect

from tests.support.browser import middle


@contextmanager
def within(screen, budget):
    before = screen.interactions
    yield
    assert screen.interactions - before <= budget


def start_the_fight(gm):
    """With those who are proposed."""
    with within(gm, 2):
        gm.press("Start combat")
        gm.press("Roll initiative", "dialog")


def end_the_fight(gm):
    """Once its last foe has fallen."""
    with within(gm, 1):
        gm.press("End the fight", "#prompts")
    expect(gm.page.locator(".slot")).to_have_count(0)


def move_together(gm):
    """Sets the marching order, in the order of adding."""
    gm.press("Find an action")
    gm.press("Exploring", "dialog")
    gm.press("Move together", "dialog")
    gm.shows("dialog", "Drag the first in the order")
    gm.press("Close", "dialog")


def take_up(screen, name, activity):
    screen.press("Exploring", "#turn")
    screen.fill(f"{name}'s activity", activity)
    screen.shows("#log", f"{name} explores: {activity.partition(':')[0]}.")
    screen.press("Close", "dialog")


def move_the_party(screen, leader, square):
    expect(screen.page.locator("#turn[data-leader]")).to_be_attached()
    with within(screen, 1):
        screen.swipe(middle(screen.square_of(leader)), middle(square)) if screen.touch else screen.move(leader, square)


def spring_the_trap(gm):
    with within(gm, 1):
        gm.press("Spring it", ".prompt")
    expect(gm.page.get_by_role("button", name="Spring it")).to_have_count(0)


def _open(gm, form):
    gm.press("Find an action")
    gm.press(form, "dialog")


def roll_in_secret_for_all(gm, statistic="Perception"):
    with within(gm, 3):
        _open(gm, "Ask for a check")
        gm.press(statistic, "dialog form")
    gm.shows("#log", f"The GM rolls {statistic} in secret.")


def patch_everyone_up(gm):
    with within(gm, 3):
        _open(gm, "Ten minutes' rest")
        gm.press("Repeat until healed", "dialog")
    gm.shows("#log", "The rest takes")


def take_the_stairs(gm, to):
    """With a hero beside them. `to` is the name of the map that they lead to."""
    with within(gm, 1):
        gm.press("Take the stairs", "#at-hand")
    gm.shows("#home", to)
    gm.live()


def take_the_loot(player):
    with within(player, 2):
        player.press("Loot", "#at-hand")
        player.press("Take all", "dialog")
    expect(player.page.locator("#at-hand [id^=loot-]")).to_have_count(0)


def set_landmark(gm, kind, square):
    """As far as its open dialog."""
    gm.key("k")
    gm.using("landmarks").page.locator("[data-options=landmarks]").get_by_label(kind, exact=True).check()
    gm.click(middle(square))
    gm.shows("dialog h2", kind)
