"""The options that each viewer chooses, a crowded fight, and a GM with only a tablet."""

from playwright.sync_api import expect

from tests.support.browser import PHONE, TABLET, middle
from tests.support.chores import start_the_fight
from tests.support.table import strike

_COUNT = """([kind, method]) => {
    const real = window[kind].prototype[method];
    window.calls = 0;
    window[kind].prototype[method] = function (...given) { calls++; return real.apply(this, given); };
}"""
_SPILLING = """() => [...document.querySelectorAll("#order, #bar, #panel, #order > li > *")]
    .filter(each => each.checkVisibility() && (each.parentElement.matches("li")
        ? each.getBoundingClientRect().right > each.parentElement.getBoundingClientRect().right + 1
        : each.getBoundingClientRect().right > innerWidth + 1))
    .map(each => each.id || each.textContent)"""


def hero_and_ogre(table, screens, **options):
    seat = table.join()
    table.add("Hero", [2, 2], seat=seat.seat, initiative=10)
    table.add("Ogre", [17, 9], initiative=20)
    table.do("start_combat")
    return screens(**options).open(seat.url).live()


def test_a_turn_is_silent_until_a_sound_is_asked_for(table, screens):
    mina = hero_and_ogre(table, screens)
    mina.page.evaluate(_COUNT, ["AudioScheduledSourceNode", "start"])

    def tones_as_her_turn_starts():
        mina.page.evaluate("calls = 0")
        table.do("end_turn", "Ogre")
        mina.page.wait_for_selector("body.my-turn")
        table.do("end_turn", "Hero")
        mina.page.wait_for_selector("body:not(.my-turn)")
        return mina.page.evaluate("calls")

    assert tones_as_her_turn_starts() == 0
    mina.key("?")
    mina.page.get_by_label("A sound on my turn").check()
    assert tones_as_her_turn_starts() == 2


def test_the_camera_follows_whoever_is_acting_only_on_request(table, screens):
    mina = hero_and_ogre(table, screens, device=PHONE)
    expect(mina.token("Ogre")).not_to_be_in_viewport()
    mina.key("?")
    mina.page.get_by_label("Follow whoever is acting").check()
    expect(mina.token("Ogre")).to_be_in_viewport()
    table.do("end_turn", "Ogre")
    expect(mina.token("Hero")).to_be_in_viewport()


def test_tokens_slide_unless_less_motion_is_asked_for(table, screens):
    mina = hero_and_ogre(table, screens)
    mina.page.evaluate(_COUNT, ["Element", "animate"])
    for motion, square, slides in (("reduce", (15, 9), 0), ("no-preference", (13, 9), 1)):
        mina.page.emulate_media(reduced_motion=motion)
        table.do("move", "Ogre", to=square)
        mina.sees("Ogre", square)
        assert mina.page.evaluate("calls") == slides


def test_long_names_thirty_combatants_and_ten_effects_stay_in_their_places(table, gm, screens):
    seat, name = table.join(), "Seraphina Aurelia Wolkenstein-Throckmorton the Thrice-Knighted of Absalom"
    table.add(name, [5, 5], seat=seat.seat, initiative=99, hp=30, strikes=[strike(name)])
    for number in range(29):
        table.add(f"Most Ancient and Venerable Goblin Warchanter {number}", [7 + number % 10, 3 + number // 10])
    for number in range(10):
        table.do(
            "add_effect",
            target=table.ids[name],
            name=f"Blessing of the Everlasting Dawn {number}",
            duration={"rounds": 3},
        )
    table.do("start_combat")
    for screen in (gm, screens(PHONE).open(seat.url).live()):
        expect(screen.page.locator("#tokens .other")).to_have_count(1)
        expect(screen.page.get_by_role("button", name="End Turn")).to_be_in_viewport(ratio=1)
        assert screen.page.evaluate(_SPILLING) == []
        assert (
            max(screen.page.locator("#tokens .name").evaluate_all("all => all.map(each => each.getBBox().width)"))
            <= 100
        )


def test_the_gm_runs_a_turn_on_a_tablet(table, screens):
    table.add("Ogre", [4, 4], initiative=20, strikes=[strike("Club")])
    table.add("Guard", [8, 4], side="party", initiative=10, ac=1, hp=50)
    gm = screens(TABLET).sign_in(table.made["gm_url"], table.encounter["url"])
    start_the_fight(gm)
    gm.shows("#bar .who", "Ogre")
    gm.swipe(middle((4, 4)), middle((7, 4)))
    gm.sees("Ogre", (7, 4))
    gm.press("Club", "#bar")
    gm.roll_by_hand("[data-options=target]", 2, 7)
    gm.click(middle((8, 4)))
    gm.shows("#log", "Guard takes")
    gm.press("End Turn")
    gm.shows("#bar .who", "Guard")
    assert table["Guard"]["hp"] < 50
