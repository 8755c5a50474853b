import pytest

from tests.harness import settings
from tests.site.browser.order_form import open_form, read_back

pytestmark = pytest.mark.system


@pytest.fixture
def match(gm):
    match = gm.new("match", "frag").start()
    match("adjust", "Heron", "--set", "at=0,1", "--set", "hand=controls", "--why", "x")
    match("adjust", "Wren", "--set", "at=12,9", "--why", "x")
    return match


def tap(page, x, y):
    page.locator(".floor").scroll_into_view_if_needed()
    box = page.locator(".floor").bounding_box()
    page.mouse.click(
        box["x"] + box["width"] * (x + 0.5) / 13, box["y"] + box["height"] * (y + 0.5) / 11
    )


def squares(page, kind):
    """Of those that can be seen."""
    found = page.eval_on_selector_all(
        f"[data-{kind}]",
        f"""all => all.filter(e => getComputedStyle(e).visibility === "visible")
            .map(e => [e.dataset.{kind}, e.getAttribute("transform").match(/\\d+/g)])""",
    )
    return {name: (int(at[0]) // 24, int(at[1]) // 24) for name, at in found}


def test_a_tap_on_a_square_moves_and_a_tap_on_a_fighter_shoots(match, site, page):
    open_form(page, site, match)
    tap(page, 2, 2)
    assert "wall" in page.inner_text("#briefing")
    tap(page, 4, 7)
    tap(page, 12, 9)
    assert read_back(page, match) == ["move 4,7", "shoot Wren"]
    page.get_by_label("Shoot the nearest instead").check()
    page.get_by_label("Remove move 4,7").click()
    assert read_back(page, match) == ["shoot Wren else nearest"]


def test_every_order_can_be_given_without_tapping(match, site, page):
    open_form(page, site, match)
    offered = page.locator("#other option").all_inner_texts()
    for order in offered:
        page.select_option("#other", order)
        page.click("#add-other")
    page.fill("#square", "(3, 5)")
    page.click("#add-move")
    assert "play controls on Wren" in offered
    assert read_back(page, match) == [*offered, "move 3,5"]


def test_a_round_shows_paths_shots_and_fields_and_can_be_stepped_through(match, site, page):
    match("adjust", "Heron", "--set", "at=0,0", "--why", "x")
    match("adjust", "Wren", "--set", "at=11,1", "--why", "x")
    match("adjust", "Wren", "--set", "health=20", "--why", "x")
    match.turn(heron="move 1,0\nshoot Wren", wren="move 12,1")
    page.goto(f"{site()}match/turn-1.html")
    assert page.locator(".arena .walk").count() == 2
    missed = "misses by" in match.text()
    assert [page.locator(f".arena .{k}").count() for k in ("hit", "field")] == [not missed, missed]
    assert squares(page, "fighter") == {"Heron": (1, 0), "Wren": (12, 1)}
    assert squares(page, "ghost") == {"Wren": (11, 1)}
    for heron, wren, told in (
        ((0, 0), (11, 1), ""),
        ((1, 0), (11, 1), "Heron shoots at Wren"),
        ((1, 0), (12, 1), "Wren rolls"),
    ):
        page.get_by_label("The next go").click()
        assert (squares(page, "fighter"), squares(page, "ghost")) == (
            {"Heron": heron, "Wren": wren},
            {},
        )
        assert told in page.text_content(".caption")
    assert page.locator(".arena .walk:visible").count() <= 1


def test_a_second_shot_after_controls_is_no_spare_and_else_is_offered(gm, site, page):
    match = gm.new("match", "frag", ["Wren"])
    match("join", "Heron", *settings(health=3, speed=2, accuracy=2))
    match.start()("adjust", "Wren", *settings(at="3,0"), "--why", "x")
    match("adjust", "Heron", *settings(at="0,0", hand="controls"), "--why", "x")
    open_form(page, site, match)
    for order in ("play controls", "shoot Wren", "shoot Wren", "move toward Wren"):
        page.select_option("#other", order)
        page.click("#add-other")
    page.get_by_label("Only if the order above fails: move toward Wren").click()
    page.reload()
    assert read_back(page, match) == [
        "play controls",
        "shoot Wren",
        "shoot Wren else move toward Wren",
    ]
    page.get_by_label("Remove move toward Wren").click()
    assert (
        page.locator(".problem").count(),
        match.check(page.input_value("#written"))["warnings"],
    ) == (0, [])
    page.get_by_label("Remove play controls").click()
    assert "only a spare" in page.inner_text("#plan li:last-child .problem")


def test_eight_fighters_have_eight_colours_and_teams_have_shapes(gm, site, page):
    names = ("Heron", "Wren", "Rook", "Teal", "Knot", "Owl", "Snipe", "Plover")
    gm.new("solo", "frag", names).start()
    teams = gm.new("teams", "frag", ())
    for seat, name in enumerate(names):
        teams("join", name, *settings(team=f"team {seat % 3}"))
    teams.start()
    url, look = site(), "all => all.map(e => [getComputedStyle(e).fill, e.getAttribute('d')])"
    for game, aspect, kinds in (("solo", 0, 8), ("teams", 1, 3)):
        page.goto(f"{url}{game}/turn-0.html")
        assert (
            len({each[aspect] for each in page.eval_on_selector_all(".fighter path", look)})
            == kinds
        )
