"""The GM's post, through real servers."""

import email
import email.policy
import re
import socket
from collections import Counter

import keyring
import pytest

from tests.harness import HEADLINES, files_under, git
from tests.mail_servers import LOOPBACK, PASSWORD, Dovecot, Smtp, line_that_drops
from tests.post import set_up
from turnpost.cli import mail as mail_commands
from turnpost.core.errors import Refusal
from turnpost.mail.servers import read_mail_settings
from turnpost.store.receipts import receipts_in

PLAYERS = ["Heron", "Wren", "Plover", "Rook", "Dunlin", "Teal"]
system = pytest.mark.system


@pytest.fixture(autouse=True)
def password(monkeypatch, own_computer):
    monkeypatch.setenv("TURNPOST_MAIL_PASSWORD", PASSWORD)


@pytest.fixture(autouse=True)
def clock(gm):
    """In the past, as Dovecot will not date a mail in the future."""
    gm.clock.shift(days=-60)
    return gm.clock


@pytest.fixture
def imap(clock):
    with Dovecot().running() as server:
        server.clock = clock
        yield server


@pytest.fixture
def smtp(gm):
    with Smtp().running("starttls") as server:
        set_up(gm, smtp={"port": server.port, "security": "starttls"})
        yield server


@pytest.fixture
def game(gm):
    game = gm.new(players=())
    for name in PLAYERS:
        game("join", name, "--email", f"{name.lower()}@players.example")
    return game.start(*HEADLINES[:4], arguments=["--deadline", "+7d"])


def write(imap, player, text, subject="Re: [news] turn", headers="", folder="INBOX"):
    imap.clock.shift(seconds=1)
    now = imap.clock()
    raw = f"From: {player} <{player}@players.example>\nSubject: {subject}\n{headers}"
    imap.deliver(f"{raw}Date: {now:%a, %d %b %Y %T +0000}\n\n{text}\n".encode(), now, folder)


def reply_to(report, **orders):
    """The order form, filled in above the quoted report."""
    form = report[report.index("Order form.") :].split("\n(End")[0]
    for name, order in orders.items():
        form = form.replace(f"{name[-1]}) your order:", f"{name[-1]}) your order: {order}")
    quoted = "".join(f"> {line}\n" for line in report.splitlines())
    return f"{form}\nOn 1 Dec 2026 at 09:12, the GM wrote:\n{quoted}"


@system
def test_three_turns_with_six_players_wholly_by_mail(game, imap, smtp, clock):
    gm = game.gm
    servers = {"imap": {"port": imap.tls_port}, "smtp": {"port": smtp.port, "security": "starttls"}}
    set_up(gm, **servers)
    gm("mail", "send")
    clock.shift(days=1)
    # Turn 1. Wren changes her mind, Rook is away, Dunlin is unreadable, and Teal is late.
    write(imap, "Heron", reply_to(smtp.to("Heron")[0], f1="1974", f2="analysis"))
    write(imap, "Wren", "1) 1900\n2) 1773")
    write(imap, "Plover", "3) 1837", subject="my orders")
    write(imap, "Rook", "Away until June", headers="Auto-Submitted: auto-replied\n")
    write(imap, "Dunlin", "1) 1974\n2) somthing about tea")
    clock.shift(hours=1)
    write(imap, "Wren", "Sorry!\n1) 1974")
    with line_that_drops(imap.port, b"BODY.PEEK", times=3) as port:
        set_up(gm, imap={"port": port, "security": "none"})
        assert "Nothing is lost" in gm.call("mail", "fetch").stderr
    set_up(gm, **servers)
    assert "Orders in: Heron and Wren." in gm("status").stdout
    assert "4 new mails" in gm("mail", "fetch").stdout
    gm("mail", "send")
    assert "line 2 is addressed to a fragment" in smtp.to("Dunlin", "NOT recorded")[0]
    gm("mail", "remind")
    gm("mail", "remind")
    assert [p for p in PLAYERS if smtp.to(p, "reminder")] == ["Rook", "Teal"]
    write(imap, "Dunlin", "1) 1974\n2) an E")
    clock.shift(days=7)
    write(imap, "Teal", "4) 1989")
    gm("mail", "fetch")
    held = {each["player"]: each["id"] for each in gm.json("mail", "held")["held"]}
    gm("mail", "settle", held.pop("Teal"))
    gm("mail", "dismiss", held.pop("Dunlin"))
    assert "Held" not in gm("status").stdout
    scores = {"Wren": 20, "Heron": 10, "Plover": 10, "Dunlin": 10, "Teal": 10, "Rook": 0}
    assert game.turn("--deadline", "+7d").scores == scores
    gm("publish")
    smtp.hang_up_at = len(smtp.received) + 4
    assert "4 messages not sent" in gm.call("mail", "send").stderr
    gm("mail", "send")
    for turn, number, year in ((2, 3, "1837"), (3, 4, "1989")):
        clock.shift(days=3)
        for player in ("Heron", "Wren", "Dunlin"):
            report = smtp.to(player, f": turn {turn - 1}")[0]
            write(imap, player, reply_to(report, **{f"f{number}": year}))
        clock.shift(days=4)
        for command in (["mail", "fetch"], ["run", "news", "--deadline", "+7d"], ["publish"]):
            gm(*command)
        gm("mail", "send")
    assert game.report().scores == scores | {"Wren": 37, "Heron": 27, "Dunlin": 27}
    assert "nothing to send" in gm("mail", "send").stdout
    assert set(Counter(message["Message-ID"] for message in smtp.received).values()) == {1}
    assert {len(smtp.to(player, ": turn ")) for player in PLAYERS} == {4}
    assert [len(smtp.to(player, "your orders for")) for player in PLAYERS] == [3, 4, 1, 0, 3, 1]
    assert [p for p in PLAYERS if "10 words" in "".join(smtp.to(p))] == ["Heron"]
    assert imap.unread() == 14
    assert "players.example" not in git(gm.root, "log", "--patch")
    assert game.audit()["replayed"] == [0, 1, 2, 3]


@system
def test_a_changed_uidvalidity_doubles_nothing_and_loses_nothing(game, imap):
    with imap.signed_in() as client:
        client.create("Orders")
    set_up(game.gm, imap={"port": imap.port, "security": "starttls", "folder": "Orders"})
    write(imap, "Heron", "1) 1900", folder="Orders")
    write(imap, "Wren", "1) 1974", folder="Orders")
    game.gm("mail", "fetch")
    events = game.last_event()
    with imap.signed_in() as client:
        client.select("Orders")
        client.store("1", "+FLAGS", r"\Deleted")
        client.expunge()
    imap.renumber()
    write(imap, "Rook", "1) 1974", folder="Orders")
    assert "1 new mail." in game.gm("mail", "fetch").stdout
    assert game.last_event() == events + 1


@system
def test_what_cannot_be_recorded_is_held(game, imap, smtp):
    gm = game.gm
    other = gm.new("other", players=())
    other("join", "Heron", "--email", "heron@players.example")
    other.start(*HEADLINES[4:5])
    set_up(gm, imap={"port": imap.tls_port}, smtp={"port": smtp.port, "security": "starttls"})
    write(imap, "Heron", "1) 1974", subject="Orders")
    write(imap, "Heron", "1) 1066", subject="=?utf-8?q?AW=3A_=5BOther=5D?=")
    write(imap, "Egret", "1) 1974")
    write(imap, "Spammer", "Buy now")
    gm("mail", "fetch")
    said = gm("mail", "held").stdout
    assert "could be for news or other" in said
    assert said.count("No reader has that address") == 2
    assert "mail held, and not in this turn" in game("run", "--dry-run").stderr
    gm("mail", "send")
    assert smtp.to("Egret") == smtp.to("Spammer") == []
    game("join", "Egret", "--email", "egret@players.example")
    assert "Egret in news: recorded" in gm("mail", "fetch").stdout
    gm("mail", "dismiss", "--strangers")
    assert len(gm.json("mail", "held")["held"]) == 1
    game("undo")
    assert "taken back by undo" in gm("status").stdout
    assert other.turn("--force").scores == {"Heron": 10}


@system
def test_a_wrong_password_and_an_untrusted_certificate_are_explained(game, imap, smtp, monkeypatch):
    servers = {"imap": {"port": imap.tls_port}, "smtp": {"port": smtp.port, "security": "starttls"}}
    set_up(game.gm, **{name: given | {"ca_file": ""} for name, given in servers.items()})
    for command in ("fetch", "send"):
        assert "certificate is not trusted" in game.gm.refused("mail", command)
    set_up(game.gm, **servers)
    monkeypatch.setenv("TURNPOST_MAIL_PASSWORD", "wrong")
    for command in ("fetch", "send"):
        assert "app password" in game.gm.refused("mail", command)


def test_a_server_that_says_nothing_times_out(game):
    with socket.create_server((LOOPBACK, 0)) as silent:
        given = {"port": silent.getsockname()[1], "security": "none", "timeout": 0.2}
        set_up(game.gm, imap=given, smtp=given)
        for command in ("fetch", "send"):
            assert "did not answer in time" in game.gm.refused("mail", command)


def test_settings_that_are_unsafe_or_missing_are_refused_before_any_connection(game):
    assert "[imap]" in game.gm.refused("mail", "fetch")
    assert "--out" in game.gm.refused("mail", "send")
    for given, cause in (
        ({"password": "x"}, "must hold no password"),
        ({"hots": "x"}, "unknown field"),
        ({"host": "mail.invalid", "security": "none"}, "in the clear"),
    ):
        set_up(game.gm, smtp=given)
        with pytest.raises(Refusal, match=cause):
            read_mail_settings(game.gm.root / "private" / "mail.toml")


def test_the_password_may_come_from_the_keyring_or_a_prompt(game, monkeypatch):
    monkeypatch.delenv("TURNPOST_MAIL_PASSWORD")
    with Smtp().running("tls") as smtp:
        set_up(game.gm, smtp={"port": smtp.port})
        assert "TURNPOST_MAIL_PASSWORD" in game.gm.refused("mail", "send")
        with monkeypatch.context() as patch:
            patch.setattr(mail_commands, "has_terminal", lambda: True)
            game.gm("mail", "send", input=f"{PASSWORD}\n")
        monkeypatch.setattr(keyring, "get_password", lambda *at: {("turnpost", "gm"): PASSWORD}[at])
        game.gm("mail", "remind")
    assert len(smtp.received) == 12


def test_a_report_has_the_letter_the_link_the_hash_the_deadline_and_a_form(game, smtp):
    game.gm("mail", "send")
    game.turn("--force", heron="1) 1974\n2) analysis")
    report = game.turn("--deadline", "2030-03-01 18:00")
    game.gm("mail", "send")
    (text,) = smtp.to("Heron", ": turn 2")
    link = game("link", "Heron").stdout.strip()
    for part in (game.text().strip(), "10 words", link, report["head"], "1 March 2030, 18:00"):
        assert part in text
    assert re.findall(r"(\d)\) your order:", text) == ["2", "3", "4"]
    assert link not in smtp.to("Wren", ": turn 2")[0]
    assert "has been mailed" in game.refused("undo")


def test_a_receipt_reads_the_same_for_a_right_guess_as_for_a_wrong_one(game, smtp):
    game("orders", "-", input="Heron:\n1) 1974\nHello\nWren:\n1) 1900\nHello")
    game.gm("mail", "send")
    (right,), (wrong,) = (smtp.to(player, "your orders") for player in ("Heron", "Wren"))
    assert "  1 guess 1974\n" in right
    assert "not taken as orders:\n  Hello" in right
    (signed_right,), (signed_wrong,) = map(receipts_in, (right, wrong))
    assert (
        right.replace(str(signed_right), str(signed_wrong)).replace("guess 1974", "guess 1900")
        == wrong
    )
    assert str(signed_right.statement.orders).replace("1974", "1900") == str(
        signed_wrong.statement.orders
    )


def test_a_player_is_told_what_stands_and_what_was_voided(game, smtp):
    game.send("Heron", "1) 1974")
    standing = game.last_event()
    game.send("Heron", "1) 1950", "--late", "--received", "yesterday 09:00")
    game.gm("mail", "send")
    assert "On file for you now, for turn 1:\n  1 guess 1974" in smtp.to("Heron", "orders for")[1]
    game("void", standing, "--why", "Forged")
    game.gm("mail", "send")
    assert "  1 guess 1950" in smtp.to("Heron", "were voided")[0]


def test_one_bad_address_holds_up_nobody_and_its_mail_goes_once_it_is_mended(game, smtp):
    game("join", "Heron", "--email", "gone@players.example")
    assert "refused Heron's mail: 550" in game.gm.call("mail", "send").stderr
    assert len(smtp.received) == 5
    game("join", "Heron", "--email", "heron@players.example")
    game.gm("mail", "send")
    assert len(smtp.received) == 6


@pytest.mark.parametrize(
    "title",
    ["A\r\nBcc: x@example.org", "=?utf-8?q?=0D=0ABcc:_x@example.org?=", "Zoë, [other] " * 12],
)
def test_no_title_can_add_a_header_or_a_tag(gm, tmp_path, title):
    gm("new", "news", "--rules", "fragments", "--title", title)
    gm("join", "news", title[:60].replace("@", " "), "--email", "heron@players.example")
    gm("start", "news")
    gm("mail", "send", "--out", tmp_path / "out")
    (raw,) = files_under(tmp_path / "out").values()
    message = email.message_from_bytes(raw, policy=email.policy.default)
    assert (message["Bcc"], message["To"]) == (None, "heron@players.example")
    assert re.findall(r"\[.*?\]", message["Subject"]) == ["[news]"]


def test_drafts_and_slips_are_kept_out_of_git_and_off_the_site(game):
    gm = game.gm
    game("join", "Egret")
    gm.commit()
    assert "hold secrets" in gm.refused("mail", "send", "--out", gm.root / "public" / "mail")
    gm("mail", "send", "--out", gm.root / "out")
    written = files_under(gm.root / "out")
    assert len([name for name in written if name.endswith(".eml")]) == 6
    assert b"1) your order:" in written["news-turn-0-7-egret-slip.txt"]
    assert git(gm.root, "status", "--porcelain", "-uall") == ""
