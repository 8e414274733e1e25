"""What the server draws of tokens, areas and the order."""

import re

from tests.support.table import Table


def layer(person, name, until):
    page = person.page()
    return page[page.index(f'id="{name}"') :].partition(until)[0]


def names(person):
    return re.findall(r'class="label name"[^>]*>([^<]*)', layer(person, "tokens", 'id="doors"'))


def colours(person):
    tokens = layer(person, "tokens", 'id="doors"')
    return dict(re.findall(r'<title>([^<]*)</title>\s*<g data-hero="(\d)"', tokens))


def test_each_hero_keeps_a_colour_of_their_own_from_encounter_to_encounter_and_through_a_restart(server):
    gm = Table(server.client)
    mina = gm.join()
    for x, name in enumerate(("Zed", "Odo", "Ann")):
        gm.add(name, [x, 1], side="party", seat=mina.seat)
    gm.add("Ogre", [5, 1])
    first = colours(gm)
    assert first == colours(mina) == {"Zed": "1", "Odo": "2", "Ann": "3"}
    gm.prepare()
    gm.do("add_party", at=[9, 9])
    gm.show()
    server.kill()
    server.start()
    gm.add("Bea", [1, 1], side="party")
    assert colours(gm) == first | {"Bea": "4"}


def test_the_order_tells_of_conditions_and_effects_but_not_of_immunities(gm):
    hero = gm.add("Hero", [1, 1], side="party", hp=30, initiative=9)
    gm.do("start_combat")
    gm.do("add_effect", target=hero, name="Spent", blocks="Demoralize")
    assert "Demoralize" not in (order := layer(gm, "order", "</ol>"))
    assert 'class="mark' not in order
    gm.do("set_condition", "Hero", name="frightened", value=2)
    gm.do("add_effect", target=hero, name="Warding Hymn")
    order = layer(gm, "order", "</ol>")
    assert re.findall(r'class="mark ([^"]*)"', order) == ["condition frightened", "other"]
    assert all(words in order for words in ("Frightened 2", "Warding Hymn", "30/30"))


def test_a_creature_that_players_do_not_know_of_changes_no_name_that_they_see(gm):
    mina = gm.join()
    gm.add("Hero", [1, 1], seat=mina.seat)
    gm.add("Goblin Warrior", [2, 1])
    gm.add("Goblin War Chanter", [3, 1], hidden=True)
    assert (names(gm), names(mina)) == (["Hero", "Warrior", "Chanter"], ["Hero", "Goblin"])


def test_an_aura_is_one_outline_and_handles_keep_clear_of_tokens_and_of_one_another(gm):
    gm.add("Hero", [9, 9], side="party")
    for name in ("Bless", "Bane"):
        gm.do("place_area", "Hero", name=name, shape="emanation", feet=10)
    gm.do("place_area", name="Web", shape="burst", feet=15, origin=[9, 9])
    areas = layer(gm, "areas", 'id="shade"')
    assert areas.count("aura of-party") == 2
    assert [path.count("M") for path in re.findall(r'class="covered" d="([^"]*)"', areas)] == [1, 1, 1]
    corners = set(re.findall(r"translate\((\d+) (\d+)\)", layer(gm, "handles", 'id="signals"')))
    assert len(corners) == 3
    assert not any({x, y} <= {"9", "10"} for x, y in corners)


def test_of_those_whose_names_would_overprint_only_the_first_wears_one(gm):
    gm.add("Swarm", [1, 1], size="large")
    gm.add("Rat", [2, 2], size="tiny")
    gm.add("Bat", [3, 2], size="tiny")
    gm.add("Imp", [3, 2], size="tiny")
    assert names(gm) == ["Swarm", "Bat"]
