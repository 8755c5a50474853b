"""From the form, through its mailto: text and a real mail server, to the report."""

from urllib.parse import parse_qs, urlsplit

import pytest

from tests.harness import Game
from tests.mail_servers import PASSWORD, Dovecot, Smtp
from tests.post import Post, three_games
from tests.site.browser.order_form import open_form

pytestmark = pytest.mark.system


def card(page, number):
    return page.locator(f"[data-fragment='{number}']")


def news(page):
    card(page, 1).get_by_label("Analysis").check()
    card(page, 3).locator(".guess").fill("1900")
    yield
    for number in (1, 3):
        card(page, number).get_by_label("No order").check()
    card(page, 2).get_by_label("Analysis").check()
    yield ["2 analysis"]


def films(page):
    card(page, 1).get_by_label("Analysis, 2 SP").check()
    yield
    card(page, 2).get_by_label("Type, 1 SP").check()
    card(page, 2).locator(".guess").fill("Rocky")
    yield ["1 analysis", "2 guess Rocky", "2 type"]


def party(page):
    page.select_option("#destroy", "1")
    yield
    page.select_option("#destroy", "2")
    yield ["destroy 2"]


def match(page):
    for order in ("move toward Wren", "shoot nearest"):
        page.select_option("#other", order)
        page.click("#add-other")
    yield
    page.get_by_label("Remove move toward Wren").click()
    yield ["shoot nearest"]


@pytest.mark.parametrize("player", [news, films, party, match])
def test_what_runs_is_what_the_form_last_showed(gm, site, page, monkeypatch, player):
    gm.clock.shift(days=-3)
    three_games(gm).new("match", "frag").start()
    gm("adjust", "party", "Heron", "--set", "failure=5", "--why", "x")
    game = Game(gm, player.__name__)
    monkeypatch.setenv("TURNPOST_MAIL_PASSWORD", PASSWORD)
    with Dovecot().running() as imap, Smtp().running("starttls") as smtp:
        post = Post(gm, imap, smtp)
        open_form(page, site, game)
        for press, wanted in zip(("A slipp", "A slip"), player(page), strict=True):  # noqa: B007
            page.fill("#press", press)
            mail = parse_qs(urlsplit(page.get_attribute("#mail", "href")).query)
            post.write("Heron", mail["body"][0], mail["subject"][0])
            assert gm.json("mail", "fetch")["mails"][0]["held"] == []
            page.reload()
            page.wait_for_selector("#mail")
    assert page.input_value("#written").replace('"', "").splitlines()[2:-1] == wanted
    game("run", "--force")
    assert [each["order"] for each in gm.json("replay", game.name, "--turn", 1)["orders"]] == wanted
    assert (game.text().count("A slip"), "slipp" in game.text()) == (1, False)
