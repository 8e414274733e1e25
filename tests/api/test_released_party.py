"""The party of a table that the first release stored."""

from tests.api.test_released_data import opened, visit


def test_its_heroes_are_where_the_party_was_and_their_older_tokens_are_markers(tmp_path):
    with opened("database", tmp_path) as gm:
        visit(gm, "Dungeon")
        gm.do("damage", "Guard", amount=3)
        visit(gm, "Everything")
        assert gm.refused("damage", "Guard", amount=1) == "party_elsewhere"
        visit(gm, "Everything", show=True)
        assert gm["Guard"]["hp"] == 37
        assert {name: sheet["hp"] for name, sheet in gm.party().items()} == {"Guard": 37, "Tamsin": 45}
