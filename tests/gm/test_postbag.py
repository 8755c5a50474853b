"""One postbag for the whole zine."""

import json
import os
import shutil
import sys
from email.message import EmailMessage

import pytest

from tests.harness import CASES, GM, Game, cases, files_under, git
from tests.mail_servers import TOKEN
from tests.post import ADDRESSES, mail_from, on_file, take
from turnpost.mail import imap

system = pytest.mark.system


def sets_of(mail):
    return [(each["game"], each["player"], each["turn"], each["orders"]) for each in mail["sets"]]


def drafts(gm):
    shutil.rmtree(folder := gm.root / "private" / "drafts", ignore_errors=True)
    gm("mail", "send", "--out", folder)
    return {name: raw.decode() for name, raw in files_under(folder).items() if "turn-" not in name}


@pytest.mark.parametrize(("name", "expected"), cases("postbag/expected.json").items())
def test_the_cases(zine, name, expected):
    zine("drop", "party", "Heron")
    zine("reader", "Heron", "--email", "heron@example.org", "--email", "heron@work.example.org")
    for couple in ("Wren", "Rook"):
        zine("reader", couple, "--email", "nest@example.org")
    before = files_under(zine.root)
    checked = zine.json("mail", "take", CASES / "postbag" / name, "--check")
    assert files_under(zine.root) == before
    assert zine.json("mail", "take", CASES / "postbag" / name) == checked
    (mail,) = checked["mails"]
    assert (mail["sets"], bool(mail["held"])) == (expected["sets"], expected["held"])
    again = zine.json("mail", "take", CASES / "postbag" / name)["mails"][0]
    assert (again["sets"], len(zine.json("mail", "held")["held"])) == ([], len(mail["held"]))


PLACED = [
    ("Heron", "Orders", "move Library", [("party", "Heron", 1, ["move Library"])]),
    ("Heron", "Old News orders", "1) 1974", [("news", "Heron", 1, ["1 guess 1974"])]),
    ("Wren", "[news]", "1) 1974\n\nLove,\nRook", [("news", "Rook", 1, ["1 guess 1974"])]),
    ("Wren", "[news]", "1) 1974\n\nCheers, Wren", [("news", "Wren", 1, ["1 guess 1974"])]),
    (
        "Heron",
        "[news]",
        "1) an E\nFor next turn:\n1) 1974\n\nNow for the mansion.\nI claim.\n\nHeron",
        [
            ("news", "Heron", 1, ["1 letter E"]),
            ("news", "Heron", 2, ["1 guess 1974"]),
            ("party", "Heron", 1, ["claim"]),
        ],
    ),
    (
        "Wren",
        "Re: [news] Old News: turn 0",
        "Wren:\n1) 1974\nFilms:\n1) Jaws\n\nRook:\n2) 1773",
        [
            ("news", "Wren", 1, ["1 guess 1974"]),
            ("films", "Wren", 1, ["1 guess Jaws"]),
            ("news", "Rook", 1, ["2 guess 1773"]),
        ],
    ),
]
HELD = [
    ("Heron", "Orders", "1) 1974", "news or films"),
    ("Heron", "[news]", "For next turn:\n1) 1974", "could mean the coming turn"),
    ("Heron", "[news]", "Teal asked me to send these:\n1) 1974", "unclear whose"),
    ("Heron", "[films]", "Old News is harder than ever.\n1) 1974", "names another game"),
    ("Heron", "[news]", "Use these only if I miss the deadline.\nfilms:\n1) Jaws", "may limit"),
    ("Heron", "[news]", "1) 1974\n2) 1773\nscratch that", "may change"),
    ("Teal", "[films]", "1) Jaws", "not playing films"),
    ("Wren", "[news]", "1) 1974\nWren\n\n1) 1973\nRook", "signature"),
]


def test_a_section_is_placed_only_where_it_surely_belongs(zine):
    for sender, subject, text, sets in PLACED:
        mail = take(zine, mail_from(sender, text, subject))
        assert (sets_of(mail), mail["held"]) == (sets, []), text
    for sender, subject, text, why in HELD:
        mail = take(zine, mail_from(sender, text, subject))
        assert (mail["sets"], any(why in part["why"] for part in mail["held"])) == ([], True), text


def test_an_order_for_another_kind_of_game_is_not_lost_as_talk(zine):
    mail = take(zine, mail_from("Heron", "1) 1974\nI move to the Library", "[news]"))
    assert (len(mail["sets"]), mail["held"][0]["likeliest"]) == (1, ["move Library"])


@pytest.mark.parametrize(
    ("subject", "text"), [("[news] Orders for turn 1", ""), ("[news]", "Turn 1:\n")]
)
def test_a_mail_that_names_a_turn_which_has_been_run_is_held(zine, subject, text):
    zine("run", "news", "--force")
    (held,) = take(zine, mail_from("Heron", f"{text}1) 1974", subject))["held"]
    assert "turn 1, which has been run" in held["why"]
    assert "taken for turn 2" in zine("mail", "settle", held["id"]).stdout


def test_a_doubtful_line_is_settled_beside_the_orders_that_went_through(zine):
    mail = take(zine, mail_from("Heron", "1) Jaws; year\n2) yaer\n3) 8", "[films]"))
    (held,) = mail["held"]
    assert (held["text"], held["likeliest"]) == ("2) yaer\n3) 8", ["2 year", "3 position 8"])
    assert "mail review" in zine.refused("run", "films")
    assert "still held" in zine.refused("mail", "settle", held["id"])
    zine("mail", "settle", held["id"], "--text", "-", input="2) year\n3) an E")
    assert sorted(on_file(zine, "films", "Heron")) == [
        "1 guess Jaws",
        "1 year",
        "2 year",
        "3 letter E",
    ]
    assert zine.json("mail", "held") == {"held": []}


def test_one_receipt_answers_a_mail_and_none_a_letter_a_reaction_or_old_mail(zine):
    zine.clock.shift(days=1)
    take(
        zine,
        mail_from("Heron", "Old News:\n1) 1974\n2) 8\nDouble Bill:\n1) Jaws"),
        mail_from("Teal", "What a good issue."),
        mail_from("Teal", "1) 19", headers="Date: Mon, 1 Jan 2001 10:00:00 +0000\n"),
        mail_from("Plover", "👍", headers="Content-Disposition: reaction\n"),
    )
    (receipt,) = drafts(zine).values()
    for part in ("1 guess 1974", "1 guess Jaws", "position or a year", "some orders were NOT"):
        assert part in receipt.replace("=\r\n", "")


def test_whoever_writes_under_anothers_name_learns_nothing_of_their_orders(zine):
    take(zine, mail_from("Teal", "1) 1974"), mail_from("Heron", "Teal:\n1) 1066", "[news]"))
    (refusal,) = (text for text in drafts(zine).values() if "To: heron@" in text)
    assert ("1974" in refusal, on_file(zine, "news", "Teal")) == (False, ["1 guess 1974"])


def forwarded(raw):
    message = EmailMessage()
    message["From"], message["Subject"] = "gm@example.org", "Fwd"
    message.set_content("See below")
    message.add_attachment(raw, "application", "octet-stream", filename="orders.eml")
    return message.as_bytes()


@pytest.mark.parametrize(
    ("raw", "why"),
    [
        (mail_from("Teal", "1) 1974", headers="Auto-Submitted: auto-replied\n"), "automatic"),
        (
            mail_from("list@lists.example", "1) 1974", headers="Reply-To: teal@players.example\n"),
            "list",
        ),
        (forwarded(mail_from("Teal", "1) 1974")), "attachment"),
        (
            b"From: a@b.example\nSubject: Fwd\nContent-Type: message/rfc822\n\n"
            + mail_from("Teal", "1) 1974"),
            "attachment",
        ),
        (mail_from("Teal", "1) 1974", headers="Authentication-Results: mx; dmarc=fail\n"), "DMARC"),
    ],
)
def test_orders_that_cannot_be_trusted_unseen_are_held_ready_to_take(zine, raw, why):
    mail = take(zine, raw)
    assert (mail["sets"], why in mail["held"][0]["why"], drafts(zine)) == ([], True, {})
    zine("mail", "settle", mail["held"][0]["id"])
    assert on_file(zine, "news", "Teal") == ["1 guess 1974"]


def test_an_encrypted_mail_is_explained_and_a_lower_verdict_is_not_believed(zine):
    mail = take(zine, mail_from("Teal", "-----BEGIN PGP MESSAGE-----\n\n1hQEMA"))
    assert "encrypted" in mail["held"][0]["why"]
    results = "Authentication-Results: mx; dmarc=pass\nAuthentication-Results: x; dmarc=fail\n"
    assert take(zine, mail_from("Teal", "1) 1974", headers=results))["sets"]


def test_status_sums_up_many_strangers(zine):
    mbox = b"".join(b"From x\n" + mail_from(f"s{n}@spam.example", "Buy now") for n in range(200))
    assert len(zine("mail", "take", "-", input=mbox).stdout.splitlines()) < 5
    assert "200 from strangers" in zine("status").stdout
    assert len(zine("status").stdout.splitlines()) < 40


def test_orders_for_a_later_turn_wait_sealed_and_are_checked_when_it_comes(zine):
    news, party = Game(zine, "news"), Game(zine, "party")
    news.send("Heron", "1) 1974")
    news.send("Heron", "1) an E\n2) 1900\n3) 1837", "--turn", 2)
    party.send("Heron", "move Library", "--turn", 2)
    assert "Sent ahead: Heron, for turn 2." in zine("status").stdout
    assert news.turn("--force").scores["Heron"] == 10
    party.turn("--force")
    assert "Library" not in zine("replay", "party", "--turn", 1, "--public").stdout
    zine("mail", "remind", "--out", zine.root / "private" / "drafts")
    assert not [
        n for n in files_under(zine.root / "private" / "drafts") if "heron" in n and "news" in n
    ]
    assert news.turn(heron="2) 1773").scores["Heron"] == 28
    assert 'early order "1 letter E" was left out' in news.letter("Heron")
    party.turn()
    assert "Heron moves from the Foyer to the Library" in party.text()
    assert party.audit("--public")["replayed"] == news.audit()["replayed"] == [0, 1, 2]


def test_a_standby_has_all_that_the_seat_had(zine):
    news = Game(zine, "news")
    news.turn("--force", teal="1) 1974\n2) analysis")
    old_link = news("link", "Teal").stdout
    news("join", "Knot", "--replacing", "Teal")
    assert "10 words" in news.letter("Knot", "--turn", 1)
    assert news("link", "Knot").stdout != old_link
    assert "solved fragment 1" in news.check("1) 1974", "Knot")["warnings"][0]
    assert news.turn(knot="2) 1773").scores == {"Knot": 19, "Heron": 0, "Wren": 0, "Rook": 0}
    assert "Comings and goings\n\n  Knot took over from Teal." in news.text()
    assert "Knot    19 (+9)" in news.text()
    assert take(zine, mail_from("Teal", "3) 1837", "[news]"))["sets"] == []
    assert zine.json("audit")["ok"] is zine.json("audit", "--public")["ok"] is True


@pytest.mark.parametrize("rules", ["mansion", "frag"])
def test_a_standby_takes_the_place_on_the_board(gm, rules):
    game = gm.new(rules=rules, **({"victim": "Wren"} if rules == "mansion" else {})).start()
    game.send("Heron", "move toward Wren else pass" if rules == "frag" else "move Library")
    before = game.report()
    game("join", "Knot", "--replacing", "Wren")
    same = json.dumps(game.report() | {"head": "", "options": ""}).replace("Knot", "Wren")
    assert same == json.dumps(before | {"head": "", "options": ""})
    game.turn()
    game("drop", "Heron")
    game("join", "Wren", "--replacing", "Heron")
    assert set(game.turn().scores) == {"Wren", "Knot"}
    assert game.audit("--public")["replayed"] == [0, 1, 2]
    gm("build")


def readers(gm):
    return {each["name"]: each for each in gm.json("readers")["readers"]}


def test_release_1s_addresses_carry_over_and_no_two_people_become_one(gm):
    for name in ("news", "other", "third"):
        gm.new(name, "mansion").start()
    old = {
        "news": {"Heron": "h@example.org", "Wren": "w@example.org"},
        "other": {"Heron": "H@example.org", "Wren": "another@example.org"},
    }
    (gm.root / "private" / "addresses.json").write_text(json.dumps(old))
    gm("join", "news", "Heron", "--email", "a@example.org", "--email", "b@example.org")
    assert {name: (r["addresses"], list(r["seats"])) for name, r in readers(gm).items()} == {
        "Heron": (["a@example.org", "b@example.org", "h@example.org"], ["news", "other"]),
        "Wren": (["w@example.org"], ["news"]),
        "Wren (other)": (["another@example.org"], ["other"]),
    }
    assert take(gm, mail_from("w@example.org", "claim", "[other]"))["sets"] == []
    assert sets_of(take(gm, mail_from("another@example.org", "claim")))[0][:2] == ("other", "Wren")


def test_a_short_name_heads_orders_and_forgetting_leaves_no_trace(zine, tmp_path):
    zine("reader", "Rook", "--alias", "Ro")
    assert sets_of(take(zine, mail_from("Rook", "Ro:\n1) 1974", "[news]")))[0][1] == "Rook"
    take(
        zine,
        mail_from("Teal", "1) 1974\nA private word"),
        mail_from("Teal", "Another private word"),
    )
    zine("backup", tmp_path / "backup.zip")
    assert "2 saved mails" in zine("reader", "Teal", "--forget").stdout
    everything = b"".join(files_under(zine.root).values())
    assert (b"teal@" in everything, b"private word" in everything) == (False, False)
    zine("restore", tmp_path / "backup.zip")
    assert not any(each["addresses"] for name, each in readers(zine).items() if name == "Teal")


@pytest.mark.skipif(sys.platform != "linux", reason="it needs a pseudo-terminal")
def test_review_in_a_real_terminal(gm, tmp_path, monkeypatch):
    import pexpect

    from tests.post import three_games

    three_games(gm)
    take(
        gm,
        mail_from("Teal", "1) 1974\n2) 8"),
        mail_from("Heron", "1) 1974"),
        mail_from("Plover", "1) same as before", "[films]"),
        mail_from("Owl", "A fine issue. Write to me at owl@home.example."),
        mail_from("Egret <egret@players.example>", "May I join Old News?"),
        mail_from("spam@spam.example", "Buy now"),
    )
    editor = tmp_path / "editor.sh"
    editor.write_text('echo "1) Jaws" > "$1"')
    monkeypatch.setenv("EDITOR", f"sh {editor}")
    monkeypatch.delenv("VISUAL", raising=False)
    words = ["-m", "turnpost", "-C", str(gm.root), "mail", "review"]
    terminal = pexpect.spawn(sys.executable, words, env=os.environ, encoding="utf-8", timeout=60)
    for seen, typed in [
        (r"\| 2\) 8.*2 position 8.*uit\?", "t"),
        (r"news or films.*uit\?", "p"),
        ("Which game", "news\n"),
        ("Which player", "\n"),
        ("Which turn", "\n"),
        (r"same as before.*uit\?", "e"),
        (r"A fine issue.*uit\?", "l"),
        (r"May I join.*uit\?", "j"),
        (r"\[Egret\]", "\n"),
        (r"\[news\]", "\n"),
        (r"Buy now.*uit\?", "d"),
    ]:
        terminal.expect(seen)
        terminal.send(typed)
    terminal.expect("No mail is held")
    assert on_file(gm, "news", "Teal") == ["1 guess 1974", "2 position 8"]
    assert (on_file(gm, "news", "Heron"), on_file(gm, "films", "Plover")) == (
        ["1 guess 1974"],
        ["1 guess Jaws"],
    )
    assert readers(gm)["Egret"]["seats"] == {"news": "Egret"}
    gm("issue", "--force")
    assert (
        "From Owl\n\n  A fine issue. Write to me at (address removed)." in gm.site()["issue-1.txt"]
    )


@system
def test_four_turns_of_three_games_with_eight_readers(post, remote, tmp_path):
    gm, write = post.gm, post.write

    def turn(gm):
        gm.clock.shift(days=7)
        gm("mail", "fetch")
        for game in ("news", "films", "party"):
            gm("run", game, "--deadline", "+7d", "--force")
        gm("publish")
        gm("mail", "send")

    gm("mail", "send")
    gm("reader", "Heron", "--email", "heron@work.example")
    write(
        "heron+z@work.example",
        "Old News:\n1) 1974\n\nDouble Bill:\n1) Jaws\n\nThe mansion:\nmove Library",
    )
    write("Wren", "Wren:\n1) 1974\n\nAnd Rook says:\n2) 1773", "Re: [news] Old News: turn 0")
    write("Teal", "Off on holiday!\n\nTurn 1:\n1) 1974\nTurn 2:\n2) 1773\nTurn 3:\n3) 1837")
    write("Egret <egret@players.example>", "Could I join Old News, please?")
    turn(gm)
    (newcomer,) = gm.json("mail", "held")["held"]
    gm("mail", "settle", newcomer["id"], "--join", "--game", "news")
    gm("join", "films", "Knot", "--replacing", "Plover")
    write("Egret <egret@players.example>", "4) 1989")
    write("Knot", "2) Rocky")
    write("Heron", "1) 19744", "[news]")
    gm("deadline", "news", "+1h")
    gm("mail", "send")
    turn(gm)
    gm("backup", tmp_path / "out.zip")
    git(tmp_path, "clone", "--quiet", remote, "deputy")
    deputy = GM(tmp_path / "deputy")
    deputy.clock = gm.clock
    deputy("restore", tmp_path / "out.zip")
    deputy("mail", "dismiss", deputy.json("mail", "held")["held"][0]["id"])
    deputy("reader", "Teal", "--email", "teal@new.example", "--without", ADDRESSES["Teal"])
    write("Heron", "3) Spartacus", "[films]")
    turn(deputy)
    deputy("backup", tmp_path / "back.zip")
    gm("reader", "Owl", "--alias", "Hoot")
    git(gm.root, "pull", "--quiet")
    assert not gm("restore", tmp_path / "back.zip").stderr
    assert "nothing to send" in gm("mail", "send").stdout
    assert (gm.json("mail", "held")["held"], readers(gm)["Owl"]["aliases"]) == ([], ["Hoot"])
    turn(gm)
    assert Game(gm, "news").report().scores == {
        "Teal": 27,
        "Heron": 10,
        "Wren": 10,
        "Rook": 10,
        "Egret": 9,
    }
    assert Game(gm, "films").report().scores == {"Heron": 18, "Knot": 9, "Wren": 0, "Rook": 0}
    assert (len(post.to("Teal", ": turn ")), len(post.to("teal@new.example", ": turn "))) == (3, 2)
    assert (len(post.to("heron@work.example")), len(post.to("Teal", "new deadline"))) == (1, 1)
    assert (post.doubled(), gm.json("audit")["ok"]) == ([], True)


@system
def test_a_token_or_a_password_may_come_from_a_command(post, monkeypatch):
    monkeypatch.delenv("TURNPOST_MAIL_PASSWORD")
    for command in ({"token_command": f"echo {TOKEN}"}, {"password_command": "echo correct horse"}):
        post.set_up(post.gm, **command)
        post.write("Teal", f"press: {list(command)}")
        assert "1 new mail" in post.gm("mail", "fetch").stdout
        assert "Sent to Teal" in post.gm("mail", "send").stdout
    post.set_up(post.gm, token_command="echo stale")
    assert 'It said: "[AUTHENTICATIONFAILED]' in post.gm.refused("mail", "fetch")
    assert 'It said: "535' in post.gm.refused("mail", "remind")
    post.set_up(post.gm, token_command="echo Sign in first >&2; exit 3")
    assert "Sign in first" in post.gm.refused("mail", "fetch")


@system
def test_only_a_refused_recipient_is_blamed_and_a_421_is_tried_again(post):
    post.smtp.answers = [
        "451 Greylisted",
        "421 Too many",
        None,
        "554 5.7.1 Relay denied",
        "550 Unknown",
    ]
    said = post.gm.call("mail", "send", "news").stderr.splitlines()
    assert ["Mend their address" in line for line in said[:3]] == [False, False, True]
    assert ("should pass" in said[0], len(post.smtp.received)) == (True, 1)
    post.gm("mail", "send", "news")
    assert (len(post.smtp.received), post.doubled()) == (4, [])


@system
def test_a_large_folder_is_searched_a_slice_at_a_time(post, monkeypatch):
    monkeypatch.setattr(imap, "SEARCHED_AT_ONCE", 3)
    for mails in (7, 4):
        for _ in range(mails):
            post.write("Teal", "1) 1974")
        assert f"{mails} new mails" in post.gm("mail", "fetch").stdout


FORM = """> Old News [news], turn 1:
> 1) your order:{}
> press:
>
> Double Bill [films], turn 1:
> 1) your order:{}
> press:
"""


def test_a_form_is_answered_between_its_quoted_lines_or_else_held(zine):
    mail = take(zine, mail_from("Heron", FORM.format("\n1974", "\nJaws")))
    assert [each[::3] for each in sets_of(mail)] == [
        ("news", ["1 guess 1974"]),
        ("films", ["1 guess Jaws"]),
    ]
    mail = take(zine, mail_from("Heron", FORM.format("", "") + "\n2) 1773"))
    assert (mail["sets"], "news or films" in mail["held"][0]["why"]) == ([], True)
    mail = take(zine, mail_from("Heron", "See below.\n" + FORM.format(" 1975", " Alien")))
    assert (mail["sets"], [each["likeliest"] for each in mail["held"]]) == (
        [],
        [["1 guess 1975"], ["1 guess Alien"]],
    )


def test_one_part_is_settled_into_several_games(zine):
    (held,) = take(zine, mail_from("Heron", "1) 1974\n2) Rocky"))["held"]
    zine("mail", "settle", held["id"], "--text", "-", input="Old News:\n1) 1974\nfilms:\n2) Rocky")
    assert on_file(zine, "news", "Heron") + on_file(zine, "films", "Heron") == [
        "1 guess 1974",
        "2 guess Rocky",
    ]


@pytest.mark.parametrize(
    ("game", "text", "taken"),
    [
        ("news", "1) 1969\nFor issue 3:\n2) 79 AD", []),
        ("news", "1) 1969\nAnd these are for February, while I am away.\n2) 79 AD", []),
        ("films", "1) Spartacus\nNow the history one.\n2) 1979", []),
        ("news", "3) 44 BC\n\nHeron\nExt. 2 1066", ["3 guess 44 BC"]),
        ("films", "1) Jaws\n\nCheers,\nHeron\n2 Rue de Rivoli\n75001 Paris", ["1 guess Jaws"]),
        ("films", '1) "Crocodile" Dundee', []),
        ("films", '1) I am "Sam"', []),
        ("party", "I move to the Library\n[[ not yet, but next nweek\nI attempt murder", []),
        ("party", "I destroy 1 Failure point.\nI do this twice.", []),
    ],
)
def test_a_line_that_may_mean_something_else_is_held(zine, game, text, taken):
    mail = take(zine, mail_from("Heron", text, f"[{game}]"))
    recorded = [order for each in mail["sets"] for order in each["orders"]]
    assert (set(recorded) <= set(taken), bool(mail["held"])) == (True, True)


@pytest.mark.parametrize(
    "below",
    [
        "2. jan. 2027 kl. 19:00 skrev GM <gm@example.org>:\n\n> hello",
        "Heron\n2 High Street\nOxford",
    ],
)
@pytest.mark.parametrize("game", ["news", "films"])
def test_a_header_or_a_street_that_begins_with_a_number_is_no_guess(zine, game, below):
    mail = take(zine, mail_from("Heron", f"1) an E\n\n{below}", f"[{game}]"))
    assert (sets_of(mail)[0][3], mail["held"]) == (["1 letter E"], [])


def test_a_letter_is_printed_without_its_writers_contacts(zine):
    words = (
        "From 1066 1067 1068 on. Ring 07700 900456 or (555) 555-0123, or owl at example dot org, "
        "or call at 12 Mill Lane, Ely CB7 4AA any day.\n-- \nDr Owl, The Old Oak"
    )
    zine("mail", "settle", take(zine, mail_from("Owl", words))["held"][0]["id"], "--letter")
    zine("issue", "--force")
    printed = zine.site()["issue-1.txt"].partition("From Owl")[2].split("\n\n")[1]
    assert printed.strip() == (
        "From 1066 1067 1068 on. Ring (number removed) or (number removed), or (address removed), "
        "or call at (address removed) any day."
    )


def test_a_deputy_is_told_of_unpublished_orders_and_their_forgetting_comes_back(
    zine, remote, tmp_path
):
    take(zine, mail_from("Owl", "A private word"))
    zine("publish")
    take(zine, mail_from("Teal", "1) 1974"))
    assert "turnpost publish" in zine("backup", tmp_path / "out.zip").stdout
    git(tmp_path, "clone", "--quiet", remote, "deputy")
    deputy = GM(tmp_path / "deputy")
    assert "events of news that this clone lacks" in deputy("restore", tmp_path / "out.zip").stderr
    deputy("reader", "Owl", "--forget")
    deputy("backup", tmp_path / "back.zip")
    zine("restore", tmp_path / "back.zip")
    everything = b"".join(files_under(zine.root).values())
    assert (b"owl@" in everything, b"private word" in everything) == (False, False)
