import io
import re

import pytest
from babel.messages.pofile import read_po
from pydantic import TypeAdapter

from app.i18n import CATALOGUES, LANGUAGES, in_english, speaking, term, terms
from app.rules.checks.damage import Defence
from scripts.messages import messages
from tests.support.table import bearer, ok, strike

PLACEHOLDER = re.compile(r"\{\w*\}|%\(\w+\)\+?\w")


@pytest.mark.parametrize("code", LANGUAGES.keys() - {"en"})
def test_every_message_is_translated_with_its_placeholders(code):
    catalogue = read_po(io.BytesIO((CATALOGUES / f"{code}.po").read_bytes()))
    assert {each.id for each in catalogue} == {each.id for each in messages()}, "run scripts.messages"
    for message in list(catalogue)[1:]:
        english, theirs = (message.id[1], message.string[0]) if message.pluralizable else (message.id, message.string)
        assert theirs and not message.fuzzy, english
        assert set(PLACEHOLDER.findall(theirs)) == set(PLACEHOLDER.findall(english)), english


def test_each_viewer_gets_the_log_and_refusals_in_their_own_language(gm, client):
    headers = bearer(gm.key) | {"accept-language": "fr, ko-KR;q=0.9, en;q=0.8"}
    gm.do("add_from_library", entry="selise", at=[0, 0])
    wizard = gm.created
    gm.do("add_from_library", entry="bog-zombie", at=[1, 0])
    gm.do("cast", wizard, ability="Breathe Fire", direction="e")
    gm.do("set_condition", wizard, name="frightened", value=2)
    words = [event["text"] for entry in ok(client.get(f"{gm.path}/log", headers=headers)) for event in entry["events"]]
    for body in ({"ability": "Ignition"}, {"ability": "Ignition", "rank": 11}):
        refusal = client.post(f"{gm.path}/commands", json={"type": "cast", "creature": wizard, **body}, headers=headers)
        words.append(refusal.json()["message"].removeprefix("rank"))
    assert len(words) > 7 and not re.search("[A-Za-z]", "".join(words)), words
    assert gm.log()[-1] == "Selise gains Frightened 2."


def test_a_name_with_accents_needs_no_catalogue(monkeypatch):
    monkeypatch.setattr("app.i18n._english_terms", None)
    assert in_english("Déjà Vu") == "Déjà Vu"


def test_a_thrown_weapons_name_is_translated():
    with speaking("ko"):
        assert term("Spear (thrown)") == "창 (투척)"


def test_a_defence_may_be_typed_as_a_korean_sheet_shows_it():
    written = "physical 5 except silver or force doubled against fire"
    with speaking("ko"):
        assert str(TypeAdapter(Defence).validate_python(terms(written))) == written


def test_the_rules_words_may_be_typed_in_korean(gm):
    gm.add("오우거", [0, 0], hp=50, ac=1, weaknesses=["화염 5"], reactions=["기회 공격"])
    gm.add("용사", [1, 0], side="party", strikes=[strike("횃불", damage="1d4 화염")])
    gm.do("strike", "용사", target="오우거", strike="횃불", die=1, damage=2, bonus=5)
    gm.do("damage", "오우거", amount=1, damage_type="화염")
    assert gm["오우거"]["hp"] == 37
    gm.do("start_combat")
    gm.do("move", "용사", to=[4, 0], override=True)
    assert gm.asked == "오우거"


def test_a_condition_or_a_narrowed_type_among_defences_is_translated():
    words = "unconscious, off-guard, magical-bludgeoning"
    assert terms(words) == words
    with speaking("ko"):
        assert not re.search("[a-z]", terms(words))
