import json
import random

import pytest
from playwright.sync_api import expect

from tests.harness import CASES
from tests.site.browser.order_form import open_form, read_back

pytestmark = pytest.mark.system


@pytest.fixture
def party(gm):
    return gm.new("party", "mansion", victim="Heron", lure_cost=1).start()


def rooms(page, selector):
    return set(page.eval_on_selector_all(selector, "all => all.map(e => e.dataset.room)"))


def offered(page, step):
    return page.locator("#steps fieldset").nth(step).locator("label").all_inner_texts()[1:]


@pytest.mark.parametrize("scripts", [True, False])
def test_choosing_a_room_shows_its_exits_and_where_it_is_seen_from(party, site, new_page, scripts):
    page = new_page(java_script_enabled=scripts)
    page.goto(f"{site()}party/turn-0.html")
    assert page.inner_text(".room-cards").strip() == ""
    page.click("[data-room='Trophy Room']")
    card = page.inner_text(".room-cards")
    assert "Exits: Lancaster Room, Drawing Room, Downstairs Hall" in card
    assert "Kitchen" in card.partition("Seen from:")[2]
    if scripts:
        assert rooms(page, ".exit") == {"Lancaster Room", "Drawing Room", "Downstairs Hall"}
        assert rooms(page, ".watcher") - rooms(page, ".exit") == {"Trophy Room", "Kitchen"}


def test_the_plan_has_the_players_the_trail_the_arrows_and_the_stairs(party, site, page):
    party.turn(heron="move Main Hall, Patio")
    page.goto(f"{site()}party/turn-1.html")
    assert rooms(page, ".room:has(.victim)") == {"Patio"}
    assert rooms(page, ".visited") == {"Drawing Room", "Main Hall", "Patio"}
    assert [page.locator(f"svg {kind}").count() for kind in (".trail", ".one-way")] == [2, 2]
    stairs = {"Main Hall", "Parlor", "Downstairs Hall", "Upstairs Hall"}
    assert rooms(page, ".room:has(.stairs)") == stairs


def test_the_victim_is_offered_only_legal_moves(party, site, page):
    open_form(page, site, party)
    assert offered(page, 0) == ["Foyer", "Hedge Maze", "Main Hall"]
    page.get_by_role("radio", name="Hedge Maze").check()
    assert offered(page, 1) == ["Lancaster Room", "Piazza", "Winter Garden", "Foyer"]
    page.get_by_role("radio", name="Piazza").check()
    assert page.get_by_label("Attempt now").is_disabled()
    assert read_back(page, party) == ["move Hedge Maze", "move Piazza"]
    page.get_by_role("radio", name="Main Hall").check()
    assert read_back(page, party) == ["move Main Hall"]


def test_every_other_order_is_read_back(party, site, page):
    party("adjust", "Wren", "--set", "failure=4", "--why", "x")
    open_form(page, site, party, "Wren")
    assert read_back(page, party, "Wren") == ["pass"]
    page.get_by_role("radio", name="Library").check()
    page.get_by_label("When I can").check()
    page.select_option("#destroy", "3")
    page.select_option("#lure", "Foyer")
    orders = ["move Library", "lure Foyer", "attempt if able", "destroy 3"]
    assert read_back(page, party, "Wren") == orders
    page.reload()
    assert read_back(page, party, "Wren") == orders
    page.select_option("#destroy", "4")
    assert "too little Failure" in page.inner_text("#problems")
    page.select_option("#player", "Heron")
    assert read_back(page, party) == ["pass"]


def test_a_point_is_claimed_and_destroyed_and_a_bonus_move_is_ordered_ahead(party, site, page):
    party.turn("--until-due")
    party("adjust", "Wren", "--set", "failure=2", "--why", "x")
    open_form(page, site, party, "Wren")
    page.get_by_label("Claim 1").check()
    page.select_option("#destroy", "3")
    page.get_by_role("radio", name="Library").check()
    page.get_by_role("group", name="bonus move").get_by_role("radio", name="Patio").check()
    assert "only if the Victim enters" in page.inner_text("#steps .problem")
    assert read_back(page, party, "Wren") == ["move Library", "move Patio", "claim", "destroy 3"]


def test_an_attempt_that_would_fail_is_warned_of(party, site, page):
    open_form(page, site, party, "Wren")
    page.get_by_label("Attempt now").check()
    assert "the Victim in the Drawing Room" in page.inner_text("#murder .problem")


TOUCHES = """floor => {
  const rooms = [...floor.querySelectorAll(".room")].map((room) => {
    const [x, y] = room.firstChild.getAttribute("transform").match(/\\d+/g).map(Number);
    const {width, height} = room.querySelector("rect").getBBox();
    const near = (p) => Math.abs(p.x - x) <= width / 2 + 2 && Math.abs(p.y - y) <= height / 2 + 2;
    return {name: room.dataset.room, near};
  });
  const lines = [...floor.querySelectorAll(".passage")]
    .flatMap((p) => p.getAttribute("d").split(/(?=M)/));
  return lines.map((d) => {
    const path = document.createElementNS("http://www.w3.org/2000/svg", "path");
    path.setAttribute("d", d);
    const length = path.getTotalLength();
    const points = Array.from({length: length + 1}, (_, n) => path.getPointAtLength(n));
    return rooms.filter((room) => points.some(room.near)).map((room) => room.name).sort();
  });
}"""
SPILLS = """all => all.filter((text) => {
  const own = text.getBoundingClientRect();
  const room = text.closest(".room").querySelector("rect").getBoundingClientRect();
  return own.left < room.left || own.right > room.right
    || own.top < room.top - 1 || own.bottom > room.bottom + 1;
}).map((text) => text.textContent)"""


def tangled(seed):
    chance, names = random.Random(seed), [f"Room {n}" for n in range(30)]
    rooms = [{"name": name, "x": n % 6, "y": n // 6} for n, name in enumerate(names)]
    passages = {name: [end for end in chance.sample(names, 3) if end != name] for name in names}
    start = {"players": names[-1], "victim": names[5]}
    return {"start": start, "rooms": rooms, "passages": passages}


@pytest.mark.parametrize("name", ["standard", "crossing-passages", "long-names", "tangled"])
def test_each_line_touches_just_the_rooms_that_it_joins_and_names_are_whole(
    gm, site, page, tmp_path, name
):
    file = CASES / "maps" / f"{name}.json"
    if name == "tangled":
        (file := tmp_path / "map.json").write_text(json.dumps(tangled(1)))
    party = gm.new("party", "mansion", map=name if name == "standard" else file).start()
    plan = party.report()["options"]["map"]
    floors = {room["name"]: room["floor"] for room in plan["rooms"]}
    pairs = [(room, end) for room, ends in plan["passages"].items() for end in ends]
    page.goto(f"{site()}party/turn-0.html")
    drawn = [
        tuple(each) for floor in page.locator(".floor").all() for each in floor.evaluate(TOUCHES)
    ]
    assert sorted(drawn) == sorted(
        {tuple(sorted(p)) for p in pairs if floors[p[0]] == floors[p[1]]}
    )
    assert page.eval_on_selector_all(".room text", SPILLS) == []
    for room, end in pairs:
        shown = page.locator(f'[data-room="{room}"]').text_content().replace(" ", "")
        assert room.replace(" ", "") in shown
        assert floors[room] == floors[end] or end.replace(" ", "") in shown
    page.locator(".floor:has(.victim)").evaluate("floor => scrollTo(0, floor.offsetTop)")
    expect(page.locator(".piece.victim")).to_be_in_viewport()
