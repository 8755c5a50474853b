import pytest
from playwright.sync_api import expect

from tests.site.browser.order_form import open_form, read_back

pytestmark = pytest.mark.system


def card(page, number):
    return page.locator(f"[data-fragment='{number}']")


@pytest.fixture
def films(gm):
    films = gm.new("films", "movie-madness")
    films.pose("Chatters, with plenty of teeth", "Jaws", type="crossword", year="1975")
    return films.start()


def test_a_tile_a_letter_a_guess_and_an_analysis_are_read_back(game, site, page):
    hidden = next(place for place in range(1, 42) if place not in game.report().shown(1))
    open_form(page, site, game)
    card(page, 1).get_by_label(f"Show position {hidden}", exact=True).check()
    card(page, 2).locator("select").select_option("Q")
    card(page, 3).locator(".guess").fill("44 b.c.")
    card(page, 4).get_by_label("Analysis").check()
    page.fill("#press", "Tea & 100% cake?\nSecond line")
    expected = [f"1 position {hidden}", "2 letter Q", "3 guess 44 BC", "4 analysis"]
    assert read_back(page, game) == expected
    assert card(page, 1).get_by_label("Analysis").is_disabled()


def test_a_guess_that_is_no_year_cannot_be_sent(game, site, page):
    open_form(page, site, game)
    for guess in ("the sixties", "AD 44 BC", "1.5.45", "4 July 76"):
        card(page, 1).locator(".guess").fill(guess)
        assert "needs one year" in card(page, 1).locator(".problem").inner_text()
        assert not page.locator("#mail").is_visible()


def test_a_full_date_is_taken_as_the_rules_take_it(game, site, page):
    open_form(page, site, game)
    for date in (
        "1.5.1945",
        "14th October 1066",
        "March 15, 44 BC",
        "1945-05-01",
        "AD 79",
        "1,066",
    ):
        card(page, 1).locator(".guess").fill(date)
        assert read_back(page, game) == game.check(f"1 guess {date}")["orders"]


def test_a_name_is_needed_and_what_was_filled_in_before_it_is_kept(game, site, page):
    page.goto(f"{site()}news/orders.html")
    card(page, 1).locator(".guess").fill("1974")
    assert "Choose your name" in page.inner_text(".field:has(#player) + .problem")
    assert not page.locator("#mail").is_visible()
    page.select_option("#player", "Wren")
    assert read_back(page, game, "Wren") == ["1 guess 1974"]


def test_the_form_reopens_as_it_was_left_until_the_turn_is_over(game, site, page):
    open_form(page, site, game)
    card(page, 1).locator(".guess").fill("1900")
    card(page, 2).locator("select").select_option("Q")
    card(page, 3).get_by_label("Analysis").check()
    page.fill("#press", "Hello")
    written = page.input_value("#written")
    page.click("nav >> text=Rules")
    for come_back in (page.go_back, page.reload):
        come_back()
        expect(page.locator("#written")).to_have_value(written)
    page.select_option("#player", "Wren")
    assert read_back(page, game, "Wren") == []
    game.turn()
    open_form(page, site, game)
    assert read_back(page, game) == []


def test_a_players_own_analyses_are_beside_the_mask_and_their_draft_is_theirs(game, site, page):
    game.turn(heron="1) analysis")
    url = site()
    page.goto(f"{url}news/player.html#{game('link', 'Heron').stdout.strip().partition('#')[2]}")
    page.wait_for_selector(".letter")
    page.click("nav >> text=Orders")
    expect(card(page, 1).locator(".known")).to_contain_text("6 words (7,5,9,4,9,7)")
    card(page, 1).locator(".guess").fill("1974")
    assert read_back(page, game) == ["1 guess 1974"]
    page.click("text=Not Heron?")
    expect(page.locator("#player")).to_have_value("")
    page.select_option("#player", "Heron")
    assert ("6 words" in page.inner_text("main"), read_back(page, game)) == (False, [])


def test_a_solver_has_no_go_at_that_fragment(game, site, page):
    game.turn(heron="1) 1974")
    open_form(page, site, game)
    assert not card(page, 1).locator(".go").is_visible()
    page.select_option("#player", "Wren")
    assert card(page, 1).locator(".go").is_visible()


def test_special_points_are_counted(films, site, page):
    open_form(page, site, films)
    page.get_by_label("Analysis, 2 SP").check()
    page.get_by_label("Type, 1 SP").check()
    assert page.inner_text("#purse").startswith("0 of 3")
    assert page.get_by_label("Year, 1 SP", exact=True).is_disabled()
    assert read_back(page, films) == ["1 analysis", "1 type"]


def test_a_title_that_looks_like_an_order_is_still_a_guess(films, site, page):
    open_form(page, site, films)
    titles = [
        "M",
        "Pass",
        "Analyze This",
        "Year One",
        "The Letter",
        "2001: A Space Odyssey",
        "1917",
    ]
    titles += ["Sex; Lies", "Guess Who", "Harold and Maude", "It", "Airplane!", "<b>x</b>", "8½"]
    for title in [*titles, "Type 2", "Please Give", "Léon", "Who's Next?", "9 to 5", "Z, then A"]:
        card(page, 1).locator(".guess").fill(title)
        read = films.check(page.input_value("#written"))
        assert [order.replace('"', "") for order in read["orders"]] == [f"1 guess {title}"], read
