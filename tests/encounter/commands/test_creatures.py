def test_a_name_is_enough_to_make_a_token(gm):
    gm.add("Thing", [1, 2])
    thing = gm["Thing"]
    assert (thing["size"], thing["side"], thing["speed"], thing["at"], thing["reaction_ready"]) == (
        "medium",
        "foes",
        25,
        [1, 2],
        True,
    )


def test_editing_changes_only_what_is_given(gm):
    gm.add("Ogre", [1, 2], ac=17, hp=50, speed=30)
    gm.do("edit_creature", "Ogre", size="large", ac=None, hp=12)
    assert [gm["Ogre"][field] for field in ("name", "size", "ac", "hp", "max_hp", "speed")] == [
        "Ogre",
        "large",
        None,
        12,
        50,
        30,
    ]


def test_a_copy_is_fresh_numbered_and_in_a_free_space(gm):
    gm.add("Goblin", [0, 0], hp=10)
    gm.do("damage", "Goblin", amount=4)
    gm.do("copy_creature", "Goblin")
    gm.do("copy_creature", gm.created)
    assert [(each["name"], each["at"], each["hp"]) for each in gm.view()["creatures"][1:]] == [
        ("Goblin 2", [1, 0], 10),
        ("Goblin 3", [2, 0], 10),
    ]


def test_a_space_must_be_on_the_map(gm):
    assert gm.refused("add_creature", name="Giant", at=[28, 0], size="huge") == "off_the_map"


def test_one_of_the_party_is_knocked_out_and_healing_wakes_it(gm):
    gm.add("Cleric", [0, 0], side="party", hp=20)
    gm.do("damage", "Cleric", amount=25)
    assert {"unconscious", "prone"} <= set(gm["Cleric"]["conditions"])
    gm.do("heal", "Cleric", amount=99)
    assert gm["Cleric"]["hp"] == 20 and "unconscious" not in gm["Cleric"]["conditions"]


def test_a_misspelt_field_is_named_and_not_ignored(gm):
    response = gm.send("add_creature", name="Spy", at=[0, 0], hiden=True)
    assert response.status_code == 422 and "hiden" in response.json()["message"]
    assert gm.names() == []


def test_hit_points_never_exceed_the_most(gm):
    gm.add("Ogre", [0, 0], hp=20)
    gm.do("edit_creature", "Ogre", max_hp=10)
    assert gm["Ogre"]["hp"] == 10
