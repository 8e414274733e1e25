import pytest

from app.rules.checks.dice import parse_formula


@pytest.mark.parametrize(
    ("text", "highest", "kind"),
    [
        ("1d8+4 slashing", 12, "slashing"),
        (" 2D6 - 1  Cold Iron ", 11, "cold-iron"),
        ("d4+d6", 10, ""),
        ("5", 5, ""),
        ("1d6\N{MINUS SIGN}1", 5, ""),
    ],
)
def test_formulas_as_people_type_them(text, highest, kind):
    formula = parse_formula(text)
    assert (formula.roll(lambda sides: sides), formula.type) == (highest, kind)


@pytest.mark.parametrize("text", ["", "d", "1d", "1d0", "fire", "101d6", "1d6+", "1d6 * 2"])
def test_anything_else_is_refused(text):
    with pytest.raises(ValueError, match=r"dice|side"):
        parse_formula(text)
