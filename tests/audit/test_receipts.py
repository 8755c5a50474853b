"""What a receipt proves. An honest GM is never convicted, and a forger convicts nobody."""

import textwrap
from email import message_from_bytes, policy

import pytest
from msgspec.structs import replace

from tests.harness import GM, Game, git
from tests.post import receipt_of
from turnpost.store.receipts import SignedReceipt, receipts_in, sign


def text_of(receipt):
    return message_from_bytes(receipt.read_bytes(), policy=policy.default).get_content()


def checked(game, receipt, place=None):
    (found,) = game.gm.json("audit", place or game.name, "--public", "--receipt", receipt)[
        "receipts"
    ]
    return found


def verdict(game, receipt, place=None):
    return checked(game, receipt, place)["verdict"]


@pytest.fixture
def receipt(game):
    """For a right guess at fragment 1, and a letter in fragment 2."""
    game.gm("build")
    game.send("Heron", "1) 1974\n2) an E")
    return receipt_of(game)


def test_orders_wait_even_before_they_are_published_and_are_then_used(game, receipt):
    assert "not in the published log yet" in checked(game, receipt, game.gm.root / "public")["why"]
    assert (verdict(game, receipt), checked(game, receipt)["orders"]) == (
        "waiting",
        ["1 guess 1974", "2 letter E"],
    )
    game.turn(wren="1) 1900")
    game("finish", "--why", "Enough")
    said = game.gm("audit", "--public", "--receipt", receipt).stdout
    assert ("were used in turn 1" in said, "gives those orders away" in said, "1900" in said) == (
        True,
        True,
        False,
    )
    assert "Whoever you show it to can read them" in text_of(receipt)


def changes_their_mind(game):
    game.send("Heron", "1) 1975")


def is_voided(game):
    game("void", game.last_event(), "--why", "Forged, says Heron")


def is_undone(game):
    game("undo")


def is_undone_and_so_is_the_turn_that_said_so(game):
    game("undo")
    game("run")
    game("undo")


def is_dropped_and_comes_back(game):
    game("drop", "Heron")
    game("join", "Heron")


def is_replaced_first(game):
    game("join", "Knot", "--replacing", "Heron")


def is_replaced_after_scoring(game):
    game("run")
    game("join", "Knot", "--replacing", "Heron")


def is_corrected_away(game):
    game("run")
    game("correct", 1, "--answer", 1975, "--why", "A slip")


def is_rerun(game):
    game("run")
    game.gm.commit()
    game("void", "--last-turn", "--why", "A slip")


def leaves_before_the_answer_is_put_right(game):
    game("correct", 1, "--answer", 1975, "--why", "A slip")
    game("run")
    game("drop", "Heron")
    game("correct", 1, "--answer", 1974, "--why", "Another slip")


def has_an_overlooked_guess_instead(game):
    game("correct", 1, "--answer", 1975, "--why", "A slip")
    game("run")
    game.send("Heron", "1) 1900", "--turn", 1)
    game("run")
    game("correct", 1, "--answer", 1974, "--why", "Another slip")


HONEST = {
    changes_their_mind: "used",
    is_voided: "voided",
    is_undone: "voided",
    is_undone_and_so_is_the_turn_that_said_so: "voided",
    is_dropped_and_comes_back: "voided",
    is_replaced_first: "voided",
    is_replaced_after_scoring: "used",
    is_corrected_away: "used",
    is_rerun: "used",
    leaves_before_the_answer_is_put_right: "used",
    has_an_overlooked_guess_instead: "used",
}


@pytest.mark.parametrize("happens", HONEST)
def test_an_honest_gm_is_never_convicted(game, receipt, happens):
    happens(game)
    assert verdict(game, receipt) != "belied"
    game("run")
    game("finish", "--why", "Enough")
    found = checked(game, receipt)
    assert (found["verdict"], game.audit()["failures"]) == (HONEST[happens], [])
    assert found["displaced"] == (["1 guess 1974"] if happens is changes_their_mind else [])


def test_orders_for_a_later_turn_an_overlooked_one_or_a_rerun_wait_until_published(game):
    game.turn()
    game.gm("build")
    site = game.gm.root / "public"
    for turn in (3, 1):
        game.send("Heron", "1) 1974", "--turn", turn)
        assert verdict(game, receipt_of(game), site) == verdict(game, receipt_of(game)) == "waiting"
    game("undo")
    game("undo")
    game.gm.commit()
    game("void", "--last-turn", "--why", "A slip")
    game.send("Heron", "2) 1773")
    assert verdict(game, receipt_of(game), site) == "waiting"


@pytest.mark.parametrize(
    ("rules", "orders", "theirs", "expected"),
    [
        ("fragments", "1) 1974", None, "used"),
        ("fragments", "1) 1974", "1) 1974", "voided"),
        ("mansion", "claim", None, "voided"),
    ],
)
def test_a_repair_convicts_nobody(gm, remote, tmp_path, rules, orders, theirs, expected):
    game = gm.new(rules=rules).start(*[("A clue", 1974)] * (rules == "fragments"))
    gm("publish")
    git(tmp_path, "clone", "--quiet", remote, "other")
    other = Game(GM(tmp_path / "other"), "news")
    other.send("Heron", orders)
    receipt = receipt_of(other)
    game.turn(**({"heron": theirs} if theirs else {}))
    gm("publish")
    other.gm("repair")
    assert verdict(other, receipt) != "belied"
    assert ("the other record counts" in checked(other, receipt)["why"]) == bool(theirs)
    other("run")
    other("finish", "--why", "Enough")
    assert (verdict(other, receipt), other.audit()["failures"]) == (expected, [])


@pytest.mark.parametrize(
    "copied",
    [
        lambda text: textwrap.indent(text, "> > "),
        lambda text: textwrap.indent(text, " GM> "),
        lambda text: text.replace("\n", "<br>") * 2,
        lambda text: textwrap.indent(textwrap.fill(text, 20), "| "),
        lambda text: textwrap.indent(text, "> ").replace("\n", " ").replace("-----", "—"),
    ],
)
def test_a_receipt_survives_being_quoted_wrapped_and_pasted(game, receipt, tmp_path, copied):
    (tmp_path / "pasted.txt").write_text(copied(text_of(receipt)), "utf-16")
    assert checked(game, tmp_path / "pasted.txt") == checked(game, receipt)


def test_a_forged_or_altered_receipt_convicts_nobody(game, receipt, tmp_path):
    (real,) = receipts_in(text_of(receipt))
    game("run")
    lost = replace(real.statement, event="0" * 16)
    for text in (
        str(sign(b"f" * 32, lost)),
        str(SignedReceipt(real.signature, real.signed.replace(b"1974", b"1975"))),
        str(real)[:-200],
        "Dear GM",
    ):
        (tmp_path / "forged.txt").write_text(text)
        result = game.gm.call("audit", "--public", "--receipt", tmp_path / "forged.txt")
        assert (result.exit_code, "BELIED" in result.output) == (2, False)


def test_a_receipt_shows_the_time_and_the_press_that_were_recorded(game):
    game.gm.clock.move_to("2099-01-03T00:00:00Z")
    game.send("Heron", "1) 1974\npress: I never wrote this.", "--received", "2099-01-02 09:30")
    said = game.gm("audit", "--public", "--receipt", receipt_of(game)).stdout
    assert "received at 2099-01-02 09:30 UTC" in said
    assert "Press: I never wrote this." in said
