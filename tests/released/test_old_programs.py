"""Programs as they were written against release 1."""

from turnpost.core.in_tray import InTray
from turnpost.core.reading import lines_of
from turnpost.gm.desk import Desk, at_desk, now
from turnpost.post.dates import read_deadline

from turnpost.core.errors import Refusal
from turnpost.gm import orders, players, repairing, status, turns
from turnpost.gm.keys import load_key
from turnpost.gm.zines import steps_left
from turnpost.store.zine import Zine


def test_a_turn_is_run_at_the_desk(game, remote):
    zine = Zine(game.gm.root)
    with at_desk(zine, game="news") as desk:
        players.join(desk=desk, typed="Rook", email="rook@example.org", settings={})
        receipt = orders.enter(desk, "Heron", lines_of("1) 1974\n9) 1066"), orders.Arrival())
        assert receipt.errors == ["line 2: there is no fragment 9"]
        assert orders.enter(desk, "Heron", lines_of("1) 1974"), orders.Arrival()).accepted
        assert InTray(dossier=desk.dossier).missing() == ["Wren", "Rook"]
        turns.run_turn(desk=desk, when="+7d")
    desk = Desk(zine, "news")
    assert (desk.game, game.report().scores["Heron"]) == ("news", 10)
    assert desk.zine_key.secret == load_key(zine.settings.key_fingerprint).secret
    assert "  Missing: Heron, Wren and Rook." in status.status_of(desk)
    assert status.if_finished(zine, "news") is None
    assert "turnpost backup" in steps_left(zine)[0]
    assert "nothing to repair" in repairing.repair(zine)[0]
    assert read_deadline("+1d", zine.zone, now(), None) > now()


def test_a_refusal_with_one_message_prints_as_that():
    assert str(Refusal("No. Try again.")) == "No. Try again."
