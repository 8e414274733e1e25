"""What is drawn by a shortcut is what would be drawn without it."""

from contextlib import closing, suppress

import pytest
from jinja2 import Environment
from markupsafe import Markup

from app.api.access import Visit
from app.encounter.board.view import GM, ONLOOKER
from app.errors import Problem
from app.live.room import as_told
from app.web.layers import log
from app.web.layers.seated import Focus
from app.web.push import stage
from app.web.push.screen import Screen
from app.web.render.compiling import Templates, translated
from tests.support.game import Game
from tests.support.table import strike

GANGING_UP = {
    "name": "Ganging Up",
    "passive": True,
    "rules": [{"kind": "modify", "to": "attack", "value": 2, "when": [{"gte": ["allies-in-reach", 1]}]}],
}


@pytest.fixture
def game():
    with closing(Game(1)) as game:
        yield game


@pytest.mark.parametrize("fog", [False, True])
def test_a_screen_that_is_kept_through_moves_shows_what_a_new_one_would(game, fog):
    def screen(viewer, selected):
        made = Screen(Visit(game.hall, viewer, game.encounter), game.room)
        made._focus = Focus(selected=selected)
        return made

    game.do(type="set_scene", fog=fog, light="dark" if fog else "bright")
    game.do(type="add_walls", walls=[{"from": [4, 0], "to": [4, 6]}])
    game.do(type="add_creature", name="Hero", at=[0, 0], side="party", size="tiny", light=10)
    for x in (2, 6):
        game.do(type="add_creature", name=f"Wolf {x}", at=[x, 3], strikes=[strike()], abilities=[GANGING_UP])
    hero, wolf, other = ids = list(game.state.creatures)
    game.do(type="place_area", shape="burst", feet=10, origin=[2, 2])
    watching = [(GM, None), (GM, wolf), (GM, *game.state.areas), (ONLOOKER, hero)]
    kept = [screen(*each) for each in watching]
    scattered = [(game.rng.choice(ids), [game.rng.randrange(7), game.rng.randrange(7)]) for _ in range(8)]
    for creature, to in [(hero, [0, 1]), (hero, [2, 3]), (hero, [0, 0]), (other, [1, 0]), (wolf, [0, 1]), *scattered]:
        with suppress(Problem):
            game.do(type="move", creature=creature, to=to)
        stage._stages.pop(game.room)
        assert [each.contents() for each in kept] == [screen(*each).contents() for each in watching]


@pytest.mark.parametrize("viewer", [GM, ONLOOKER])
def test_the_card_of_a_move_has_its_own_path_and_id_though_another_read_alike(game, viewer):
    game.do(type="add_creature", name='"A" & <B>', at=[0, 0], side="party")
    for x in (2, 4):
        game.do(type="move", creature=next(iter(game.state.creatures)), to=[x, 0])
        entry = game.room.log(viewer)[-1]
        in_full = log._drawn(f"entry-{x}", [as_told(entry.events, viewer)], entry.id if viewer.is_gm else None, "/d")
        assert log.drawn_card(f"entry-{x}", [entry], viewer.is_gm, "/d") == in_full


@pytest.mark.parametrize("value", ["plain", *"&<>\"'", Markup("<b>"), 7, 0.5, None, True, ["<"]])
def test_templates_escape_as_jinja_does(value):
    source = "{% macro twice(x) %}{{ x }}{{ x ~ '<' }}{% endmacro %}{% set kept %}{{ twice(v) }}{% endset %}{{ kept }}"
    ours, jinjas = (kind(autoescape=True).from_string(source).render(v=value) for kind in (Templates, Environment))
    assert ours == jinjas
    assert translated("<i>%(v)s</i>", v=value) == Markup("<i>{}</i>").format(value)


@pytest.mark.parametrize(
    "body", ["{{ m(1, '<') }}", "{{ m(1) }}", "{{ m(b=1, a=2) }}", "{{ n(1) }}", "{% call c(1) %}<i>{% endcall %}"]
)
def test_macros_take_their_arguments_as_jinjas_do(body):
    macros = (
        "{% macro m(a, b=3) %}<{{ a }}{{ b }}>{% endmacro %}{% macro n(a) %}{{ varargs }}{{ kwargs }}{% endmacro %}"
    )
    source = macros + "{% macro c(a) %}{{ a }}{{ caller() }}{% endmacro %}" + body
    ours, jinjas = (kind(autoescape=True).from_string(source).render() for kind in (Templates, Environment))
    assert ours == jinjas


@pytest.mark.parametrize("fact", ["self:flanked", "self:in-difficult-terrain"])
def test_a_number_that_rests_on_where_creatures_stand_is_kept_up_to_date(game, fact):
    rule = {"kind": "modify", "to": "attack", "value": 40, "when": [fact]}
    sheet = {"strikes": [strike(bonus=7)], "abilities": [{"name": "At Bay", "passive": True, "rules": [rule]}]}
    game.do(type="add_creature", name="Hero", at=[1, 0], side="party", **sheet)
    [hero] = game.state.creatures
    for x in (0, 2):
        game.do(type="add_creature", name=f"Wolf {x}", at=[x, 3], strikes=[strike()])
    game.do(type="paint_terrain", squares=[[1, 3]], kind="difficult")
    screen = Screen(Visit(game.hall, GM, game.encounter), game.room)
    screen._focus = Focus(selected=hero)
    assert "+47" not in screen.contents()["bar"]
    game.do(type="move", creature=hero, to=[1, 3])
    assert "+47" in screen.contents()["bar"]
    game.do(type="paint_terrain", squares=[[1, 3]], kind="clear")
    assert ("+47" in screen.contents()["bar"]) == (fact == "self:flanked")
