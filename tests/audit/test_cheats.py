"""Who catches each cheat, and when. The table in docs/audit.md must say the same."""

import pytest

from tests.audit.dishonest_gm import CHEATS, ORDERS, DishonestGM
from tests.harness import HEADLINES, REPOSITORY
from turnpost.games import find_rules


def documented():
    section = (REPOSITORY / "docs" / "audit.md").read_text("utf-8").partition("| the GM who")[2]
    rows = (line.strip("| ").split(" | ") for line in section.partition("\n\n")[0].splitlines()[2:])
    return {
        (told, rules): verdict
        for told, in_fragments, in_others in rows
        for rules, verdict in zip(ORDERS, (in_fragments, in_others, in_others), strict=True)
        if verdict != "-"
    }


def who_catches_it(cheat, lose_key):
    game = cheat.game

    def fails(*how, place=game.name):
        return game.gm.call("audit", place, "--public", *how).exit_code == 1

    def receipt_convicts():
        return cheat.receipt and fails("--receipt", cheat.receipt)

    if cheat.site:
        game.gm("build")
        for name, change in cheat.site.items():
            path = game.gm.root / "public" / game.name / name
            before = path.read_text("utf-8")
            path.write_text(change(before), "utf-8")
            assert path.read_text("utf-8") != before
        return "anyone, at once" if fails(place=game.gm.root / "public") else "nobody"
    if fails():
        return "anyone, at once"
    if receipt_convicts():
        return "anyone who is shown the receipt"
    key = game.gm("key", "--game", game.name).stdout.strip()
    by_referee, by_hash = fails("--game-key", key), fails("--expect", cheat.published)
    game("finish", "--why", "To open every clue")
    if fails():
        return "anyone, when the fragment closes"
    if receipt_convicts():
        return "anyone who is shown the receipt, when the fragment closes"
    game("unseal")
    lose_key()
    assert fails() == by_referee
    if not by_referee and receipt_convicts():
        return "anyone who is shown the receipt, after `unseal`"
    if by_referee:
        return "a referee at once; anyone after `unseal`"
    return "anyone who kept a head hash" if by_hash else "nobody"


@pytest.mark.parametrize(
    ("told", "rules"), [(t, r) for t, (_, games) in CHEATS.items() for r in games]
)
def test_a_cheat_is_caught_as_the_manual_says(gm, lose_key, monkeypatch, told, rules):
    # So that there is an older revision to fall back to.
    monkeypatch.setattr(find_rules(rules), "revision", 2)
    game = gm.new(rules=rules, **({"victim": "Heron"} if rules == "mansion" else {}))
    game.start(*HEADLINES[: 4 if rules == "fragments" else 0]).turn(**ORDERS[rules])
    cheat = DishonestGM(game, rules)
    assert game.audit("--expect", cheat.published)["failures"] == []
    CHEATS[told][0](cheat)
    assert who_catches_it(cheat, lose_key) == documented()[told, rules]


def test_the_manual_lists_no_cheat_that_is_not_tried():
    assert documented().keys() == {
        (t, rules) for t, (_, games) in CHEATS.items() for rules in games
    }
