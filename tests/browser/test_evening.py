from tests.support.audits import serious_faults
from tests.support.evening import Evening


def test_a_whole_evening_keeps_to_its_budget_with_a_phone_and_a_player_in_korean(server, screens):
    faults = {}
    evening = Evening(server, screens, lambda name, screen: faults.setdefault(name, serious_faults(screen)))
    evening.play()
    assert len(evening.spent) == 30
    assert {name: found for name, found in faults.items() if found} == {}
