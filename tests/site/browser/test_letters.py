import pytest
from playwright.sync_api import expect

from tests.forgery import read_events

pytestmark = pytest.mark.system


def link(game, url, player, *arguments):
    secret = game("link", player, *arguments).stdout.strip().partition("#")[2]
    return f"{url}news/player.html#{secret}"


@pytest.fixture
def url(game, site):
    game.turn(heron="1) analysis", wren="2) 1773")
    return site()


def test_a_link_opens_its_players_letters_and_nobody_elses(game, url, page):
    asked = []
    page.on("request", lambda request: asked.append(request))
    page.goto(link(game, url, "Heron"))
    expect(page.locator("h1")).to_have_text("Letters for Heron")
    expect(page.locator("main")).to_contain_text("1 analysis")
    assert "1773" not in page.inner_text("main")
    words = page.locator(".mask.words > span").all_inner_texts()
    assert [len(word) for word in words] == [7, 5, 9, 4, 9, 7]
    assert all(request.method == "GET" and "?" not in request.url for request in asked)
    page.goto(link(game, url, "Wren"))
    expect(page.locator("h1")).to_have_text("Letters for Wren")
    expect(page.locator("main")).to_contain_text("1773")
    assert "analysis" not in page.inner_text("main")


def test_after_a_reissue_the_old_link_opens_no_new_letter(game, url, site, page):
    old, new = link(game, url, "Heron"), link(game, url, "Heron", "--reissue")
    game.turn(heron="3) 1837")
    site()
    page.goto(old)
    expect(page.locator("#explanation")).to_contain_text("replaced this link")
    assert page.locator(".letter h2").all_text_contents() == ["With turn 1", "With turn 0"]
    page.goto(new)
    expect(page.locator(".letter")).to_have_count(3)
    assert "1837" in page.inner_text("main")


@pytest.mark.parametrize(
    ("spoil", "explanation"),
    [(lambda good: good[:-9], "cut off"), (lambda good: good[:-64] + "0" * 64, "opens nothing")],
)
def test_a_bad_link_is_explained(game, url, page, spoil, explanation):
    page.goto(spoil(link(game, url, "Heron")))
    expect(page.locator("#explanation")).to_contain_text(explanation)
    assert page.locator(".letter").count() == 0


def test_a_page_without_https_says_why_it_cannot_open_letters(game, url, page):
    insecure = "http://zine.invalid/"
    page.route(
        f"{insecure}**",
        lambda route: route.fulfill(
            path=game.gm.root / "public" / route.request.url[len(insecure) :]
        ),
    )
    page.goto(link(game, insecure, "Heron"))
    expect(page.locator("#explanation")).to_contain_text("https://")


def test_a_device_remembers_a_link_only_if_asked_and_can_forget_it(game, url, page):
    page.goto(link(game, url, "Heron"))
    page.wait_for_selector(".letter")
    assert page.evaluate("localStorage.length") == 0
    page.click("#remember")
    page.goto(f"{url}news/player.html")
    expect(page.locator("h1")).to_have_text("Letters for Heron")
    page.click("#forget")
    expect(page.locator(".letter")).to_have_count(0)
    page.reload()
    expect(page.locator("#explanation")).to_contain_text("Open the private link")
    assert page.evaluate("localStorage.length") == 0


def test_a_remembered_link_gives_way_to_the_one_that_replaced_it(game, url, site, page):
    page.goto(link(game, url, "Heron"))
    page.click("#remember")
    new = link(game, url, "Heron", "--reissue")
    site()
    page.goto(url)
    page.goto(new)
    page.wait_for_selector(".letter")
    assert page.evaluate("Object.values(localStorage)") == [new[-64:]]


def test_on_a_shared_phone_each_reader_keeps_to_their_own_letters(game, url, page):
    page.goto(link(game, url, "Heron"))
    page.click("#remember")
    page.goto(link(game, url, "Wren"))
    expect(page.locator("h1")).to_have_text("Letters for Wren")
    for name in ("History", "Letters"):
        page.click(f"nav >> text={name}")
        expect(page.locator("#reader")).to_contain_text("You are Wren")
    expect(page.locator("h1")).to_have_text("Letters for Wren")
    page.click("#remember")
    other = page.context.new_page()
    other.goto(f"{url}news/")
    expect(other.locator("#reader button")).to_have_text(["I am Heron", "I am Wren"])
    page.click("#forget")
    expect(page.locator("#reader button")).to_have_text(["I am Heron"])
    assert page.locator(".letter").count() == 0


@pytest.mark.parametrize("cut", ["player.html", "player.html#"])
def test_a_link_that_is_cut_off_at_the_hash_opens_nobodys_letters(game, url, page, cut):
    page.goto(link(game, url, "Heron"))
    page.click("#remember")
    from_the_mail = page.context.new_page()
    from_the_mail.goto(f"{url}news/{cut}")
    expect(from_the_mail.locator("#reader")).to_contain_text("Who is reading?")
    assert from_the_mail.locator(".letter").count() == 0


def test_a_link_that_release_1_remembered_still_opens_and_only_its_letters_load(game, url, page):
    game_id = read_events(game.folder)[0]["public"]["id"]
    page.goto(url)
    page.evaluate(f"localStorage['turnpost-link-{game_id}'] = '{link(game, url, 'Wren')[-64:]}'")
    asked = []
    page.on("request", lambda request: asked.append(request.url.rpartition("/")[2]))
    page.goto(f"{url}news/")
    expect(page.locator("#reader")).to_contain_text("Not Wren?")
    page.click("nav >> text=Letters")
    expect(page.locator(".letter")).to_have_count(2)
    assert [name for name in asked if name.startswith("letters-")] == ["letters-2-1.js"]


def test_back_does_not_bring_back_a_reader_who_has_left(game, url, page):
    page.goto(link(game, url, "Heron"))
    page.wait_for_selector(".letter")
    page.click("nav >> text=History")
    page.click("text=Not Heron?")
    page.go_back()
    expect(page.locator("#explanation")).to_contain_text("Open the private link")
    assert page.locator(".letter").count() == 0
