"""Mail as mail programs send it, through `orders`."""

import json
from email.message import EmailMessage

import pytest

from tests.harness import CASES, HEADLINES, cases

HEADERS = "From: Heron <heron@example.org>\nTo: gm@example.org\nSubject: Re: turn 0\n"
MASK = "1) ****a ***** ****p ***** ***** *a*** ***** ***** l (41)"
QUOTE = f"{MASK}\nWrite orders like this:\n3) guess 1066\n"
MARKED = "".join(f"> {line}\n" for line in QUOTE.splitlines())


@pytest.fixture
def game(game):
    game("join", "Heron", "--email", "heron@example.org")
    return game


def plain(text, more="", charset="utf-8", headers=""):
    return f"{HEADERS}{headers}Content-Type: text/plain; charset={charset}{more}\n\n{text}".encode(
        charset
    )


def html(text):
    return f"{HEADERS}Content-Type: text/html; charset=utf-8\n\n{text}".encode()


def both(text, markup):
    message = EmailMessage()
    message["From"], message["Subject"] = "heron@example.org", "Orders"
    message.set_content(text)
    message.add_alternative(markup, subtype="html")
    return message


def read(game, raw, *arguments):
    result = game.gm.call("orders", "news", "-", "--late", "--json", *arguments, input=raw)
    return json.loads(result.stdout)["players"]


@pytest.mark.parametrize(("name", "orders"), cases("mail/expected.json").items())
def test_the_cases(game, name, orders):
    found = read(game, (CASES / "mail" / name).read_bytes())
    assert [order for player in found for order in player["orders"]] == orders


ORDERS = "1) 1974\n2) analysis\n"
SAME = {
    "German, wrapped": plain(
        f"{ORDERS}\nAm 1. Dez. 2026 um 09:12 schrieb Der GM <\ngm@example.org>:\n{MARKED}"
    ),
    "French, unmarked": plain(f"{ORDERS}\nLe 1 déc. 2026 à 09:12, Le GM a écrit :\n\n{QUOTE}"),
    "Swedish": plain(f"1 dec. 2026 kl. 09:12 skrev GM <gm@example.org>:\n{MARKED}\n{ORDERS}"),
    "Japanese": plain(
        f"{ORDERS}2026年12月1日(火) 9:12 GM <gm@example.org>:\n{QUOTE}", charset="iso-2022-jp"
    ),
    "Russian": plain(
        f"{ORDERS}\nОт: GM\nОтправлено: 1 декабря\nТема: ход\n\n{QUOTE}", charset="koi8-r"
    ),
    "Outlook, German": plain(f"{ORDERS}\nVon: GM\nGesendet: Dienstag\nBetreff: Zug\n\n{QUOTE}"),
    "original message": plain(f"{ORDERS}-----Original Message-----\n{QUOTE}"),
    "below our own, unmarked": plain(
        f"From: GM\nSent: today\n\n{QUOTE}(End of the message from Turnpost)\n{ORDERS}"
    ),
    "after thanks": plain(f"Thanks,\nHeron\n--\n{ORDERS}"),
    "a pasted receipt": plain(
        f"{ORDERS}\nYour orders of Friday 4 December 2026, 09:00 GMT were recorded "
        "for turn 1, as:\n"
        "  3 guess 1066\n"
    ),
    "Gmail's indent": html(
        "1) 1974<blockquote style='margin:0 0 0 40px;border:none'>2) analysis</blockquote>"
    ),
    "Word's table": html(
        "<table><tr><td><p>1</p><td><p>1974</p><tr><td><p>2.</p><td><p>analysis</p></table>"
    ),
    "bar quotes": plain(f"| 3) guess 1066\n{ORDERS}"),
    "under the report's lines": plain(
        f"> {MASK}\n>    Now worth 9 points.\n>    Wrong: 1900\n>\n1974\n> 2) your order:\nanalysis"
    ),
    "under a wrapped mask": plain(
        "1) 1974\n> 2) ***** ***** *****\n> ***** ***** (55)\n\nanalysis"
    ),
    "flowed": plain(
        "1) I guess \n1974\n> 3) guess \n> 1066\n2) ask for \nanalysis", "; format=flowed"
    ),
    "flowed, delsp": plain("1) 19 \n74\n2) analysis", "; format=flowed; delsp=yes"),
    "hard wrapped": plain(
        f"{MASK} - my guess is\n1974\n2) analysis".replace("is\n1974", "\nis 1974")
    ),
    "charset untrue": plain("1) “1974”\n2) analysis").replace(b"utf-8", b"us-ascii"),
    "charset unknown": plain(ORDERS).replace(b"utf-8", b"x-unknown"),
    "CRLF": plain(ORDERS).replace(b"\n", b"\r\n"),
    "list from 2": html("<p>1)&nbsp;1974</p><ol start=2><li><p>analysis</ol>"),
    "list with own numbers": html("<ol><li>2) analysis<li>1) 1974</ol>"),
    "table": html("<style>p{}</style><table><tr><td>1</td><td>1974<tr><td>2<td>analysis</table>"),
    "struck out": html("1) <s>1973</s> 1974<br>2) analysis<div style='display:none'>3) 1066</div>"),
    "Gmail inline": html(
        f"<div class=gmail_quote><div>On 1 Dec 2026, GM wrote:</div>"
        f"<blockquote>{MASK}</blockquote><div>1974</div></div>2) analysis"
    ),
    "Outlook HTML": html(
        "<p>1) 1974<p>2) analysis<hr>"
        "<div><b>From:</b> GM<br><b>Sent:</b> today</div><p>3) guess 1066"
    ),
    "both": both(ORDERS, "<ol><li>1974<li>analysis</ol>").as_bytes(),
    "plain loses the numbers": both("1974\nanalysis", "<ol><li>1974<li>analysis</ol>").as_bytes(),
    "blank HTML": both(ORDERS, "<div><br></div>").as_bytes(),
    "Gmail's forward": html("1) 1974<br>2) analysis<div class=gmail_quote>3) 1066</div>"),
    "GMX": html('1) 1974<br>2) analysis<div name="quote"><div>3) 1066</div></div>'),
    "Finnish, no colon at the end": plain(
        f"{ORDERS}\nGM <gm@example.org> kirjoitti 5.1.2027 kello 9.30\n\n{QUOTE}"
    ),
    "Greek fields": plain(f"{ORDERS}\nΑπό: gm@example.org\nΕστάλη: 5/1/2027 9:30\n\n{QUOTE}"),
    "our own, with no header": plain(
        f"1) 1974\n(A message from Turnpost)\n{QUOTE}(End of the message from Turnpost)\n2) "
        "analysis"
    ),
    "under the player's own heading": plain(f"Name: Heron\nGame: news\nTurn: 1\n\n{ORDERS}"),
    "under a tale of a bounce": plain(
        f"I sent these at 10:30 from heron@work.example.org, but they bounced:\n{ORDERS}"
    ),
    "under contact details": plain(
        "1) 1974\n\nHeron\n2 High Street\nTel: 020 7946 0000\nMail: heron@example.org\n\nPS 2) "
        "analysis"
    ),
    "a bad byte in the press": plain(f"{ORDERS}press: caf*").replace(b"caf*", b"caf\xe9\x01"),
}


@pytest.mark.parametrize("form", SAME)
def test_the_orders_are_found_and_no_quoted_one(game, form):
    (found,) = read(game, SAME[form])
    assert (sorted(found["orders"]), found["errors"]) == (["1 guess 1974", "2 analysis"], [])


@pytest.mark.parametrize(
    ("text", "warning"),
    [
        ("1) 1974\n> 2) your order: analysis", "line 2 is inside the quote"),
        (
            "1) 1974\n-----Original Message-----\n2) your order:\nletter e",
            "line 4 is inside the quote",
        ),
        ("1) 1974\npress:\nHello all", "line 3: it is not press"),
    ],
)
def test_what_looks_like_an_order_but_is_not_taken_gets_a_warning(game, text, warning):
    (found,) = read(game, plain(text))
    assert found["orders"] == ["1 guess 1974"]
    assert warning in found["warnings"][0]


@pytest.mark.parametrize(
    "text", ["1) 1974\n-- \nHeron\n2) analysis", "1) 1974\n\n\nanalysis please"]
)
def test_an_order_in_the_signature_or_for_no_fragment_is_a_doubt(game, text):
    (found,) = read(game, plain(text))
    assert (found["accepted"], found["errors"][0][:6]) == (False, "line 4")


def test_what_the_html_quotes_is_not_taken_from_the_plain_part(game):
    (found,) = read(game, both(ORDERS, "Hello<blockquote>1) 1974</blockquote>").as_bytes())
    assert (found["orders"], found["errors"]) == ([], ["no orders were found"])


def test_a_declared_charset_is_believed(game):
    raw = plain("press: Ã©, said Zoë", charset="iso-8859-1")
    assert read(game, raw)[0]["press"] == ["Ã©, said Zoë"]


def test_an_order_under_a_full_line_of_press_is_not_printed_as_press(game):
    (found,) = read(
        game, plain(f"press: {'Too easy. ' * 6}Far too easy.\nOn number 1 I guess 1974")
    )
    assert (found["orders"], "1974" in found["press"][0]) == (["1 guess 1974"], False)


def test_an_mbox_with_bare_separators_gives_every_mail(game):
    mbox = b"".join(
        b"From \n" + sent_at(10 + n, f"{n}) 1900\n\nFrom Heron") + b"\n\n" for n in (1, 2)
    )
    assert [found["orders"] for found in read(game, mbox)] == [["1 guess 1900"], ["2 guess 1900"]]


def test_wrapped_press_stays_whole(game):
    press = (
        "I would like it to be known that I have never once in my whole life\nGuessed at random."
    )
    assert read(game, plain(f"press: {press}\n1) 1974"))[0]["press"] == [press.replace("\n", " ")]


def test_an_attachment_that_cannot_be_read_is_named(game):
    message = both("1) 1974", "1) 1974")
    message.add_attachment(b"PK", "application", "msword", filename="more.doc")
    assert "more.doc is not text" in read(game, message.as_bytes())[0]["warnings"][0]


@pytest.mark.parametrize(
    "header",
    [
        "Auto-Submitted: auto-replied",
        "X-Autoreply: yes",
        "Return-Path: <>",
        "Precedence: auto_reply",
    ],
)
def test_automatic_mail_is_ignored(game, header):
    assert read(game, plain(ORDERS, headers=f"{header}\n")) == []
    assert read(game, plain(ORDERS, headers="Auto-Submitted: no\n"))[0]["accepted"]


def test_the_same_mail_twice_is_recorded_once_even_a_turn_later(game):
    raw = plain("1) 1900", headers="Message-ID: <a@example.org>\n")
    assert read(game, raw)[0]["accepted"]
    game.turn()
    events = game.last_event()
    again = b"From heron Tue Dec  1 10:00:00 2026\r\nX-Saved: yes\r\n" + raw.replace(b"\n", b"\r\n")
    assert "recorded already" in read(game, again)[0]["warnings"][0]
    assert game.last_event() == events
    assert read(game, raw.replace(b"1900", b"1974"))[0]["accepted"]


def sent_at(hour, text, date="Tue, 01 Dec 2026 23:00:00 +0000"):
    stamp = f"Received: by mx.example.org; Tue, 01 Dec 2026 {hour}:00:00 +0000\nDate: {date}\n"
    return plain(text, headers=stamp)


@pytest.mark.parametrize("later_first", [True, False])
def test_mail_received_earlier_never_overrides_mail_received_later(game, later_first):
    mails = [
        sent_at(10, "1) 1900\n2) 1773"),
        sent_at(11, "1) 1974", "Mon, 30 Nov 2026 01:00:00 +0000"),
    ]
    for raw in reversed(mails) if later_first else mails:
        read(game, raw)
    assert game.turn().scores["Heron"] == 20


def test_an_mbox_holds_many_and_a_stranger_holds_up_nobody(game):
    stranger = plain("1) 1974").replace(b"heron@", b"who@")
    mbox = b"".join(
        b"From x@example.org Tue Dec  1 10:00:00 2026\n" + raw + b"\n\n"
        for raw in (stranger, sent_at(10, ">From me:\n1) 1974"))
    )
    heron, nobody = read(game, mbox)
    assert (heron["accepted"], heron["unread"], nobody["player"]) == (True, ["From me:"], None)
    assert "--player" in nobody["errors"][0]
    assert read(game, stranger, "--player", "wren")[0]["player"] == "Wren"


def test_mail_that_is_tagged_for_another_game_is_refused(game):
    game.gm.new("other").start(*HEADLINES[:1])
    assert (
        "is for other" in read(game, plain(ORDERS).replace(b"Re:", b"Re: [Other]"))[0]["errors"][0]
    )


def test_a_mail_with_orders_for_another_game_or_player_is_refused(game):
    game.gm.new("other")
    assert (
        "this is for other" in read(game, plain("news:\n1) 1974\nother:\n2) 1773"))[0]["errors"][0]
    )
    assert "under the name Wren" in read(game, plain("1) 1974\nWren:\n2) 1773"))[0]["errors"][0]


def nested(depth):
    parts = "".join(
        f"Content-Type: multipart/mixed; boundary=b{n}x\n\n--b{n}x\n" for n in range(depth)
    )
    return f"{HEADERS}{parts}\n1) 1974\n".encode()


def test_the_limits_of_a_mail(game):
    assert read(game, nested(20))[0]["accepted"]
    for depth in (21, 990, 5000):
        assert "more than 20 deep" in read(game, nested(depth))[0]["errors"][0]
    assert "25 MiB" in read(game, plain("x" * 25 * 2**20))[0]["errors"][0]
    assert "256 KiB" in read(game, plain("x" * (2**18 + 1)))[0]["errors"][0]


@pytest.mark.parametrize("unit", ["<a ", "<div>", "&", "<!--", "> ", "wrote:\n", "a@b ", "From:\n"])
def test_a_mail_of_nonsense_is_answered(game, unit):
    for form in (plain, html):
        assert read(game, form("1) 1974\n<br>\n" + unit * (200_000 // len(unit))), "--check")


@pytest.mark.parametrize(
    "sender",
    [
        "heron@example.org <heron@example.org>",
        "Heron, Grey <heron@example.org>",
        "wren@example.org <Heron@Example.org>",
        '"Heron <wren@example.org>" <heron@example.org>',
        "heron@example.org (Heron <wren@example.org>)",
        "Heron [home]; Esq. < heron@example.org >",
        "=?utf-8?q?H=C3=A9ron=2C_Grey?= <heron@example.org>",
    ],
)
def test_a_sender_is_known_by_their_address_whatever_their_name_holds(game, sender):
    raw = f"From: {sender}\nSubject: Orders\n\n1) 1974\n".encode()
    assert game.gm.json("orders", "news", "-", input=raw)["players"][0]["player"] == "Heron"
