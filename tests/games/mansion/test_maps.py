import json

import pytest

from turnpost.core.errors import Refusal
from turnpost.games.mansion.map_file import read_map
from turnpost.games.mansion.standard_map import STANDARD

COTTAGE = {
    "start": {"players": "Porch", "victim": "b"},
    "rooms": [
        {"letter": "P", "name": "The Porch"},
        {"letter": "B", "name": "Bed and Board"},
        {"letter": "S", "name": "Scullery"},
    ],
    "passages": {"P": "BS", "B": "PS", "S": "P"},
    "peepholes": {"P": "B"},
}


@pytest.fixture
def saved(tmp_path):
    def save(plan, encoding="utf-8"):
        (tmp_path / "map.json").write_text(json.dumps(plan), encoding)
        return f"map={tmp_path / 'map.json'}"

    return save


def read(**changes):
    return read_map(json.dumps(COTTAGE | changes))


def test_the_standard_map_has_the_printed_pairs_and_reads_back_with_its_one_way_ones(gm, saved):
    sizes = [sum(map(len, STANDARD[kind].values())) for kind in ("passages", "peepholes")]
    assert [len(STANDARD["rooms"]), *sizes] == [27, 92, 123]
    printed = gm("mansion-map").stdout
    assert read_map(printed) | {"title": "standard"} == STANDARD
    warned = gm("new", "copy", "--rules", "mansion", "--set", saved(json.loads(printed))).stderr
    assert "Passage (Trophy Room, Drawing Room) is one-way" in warned
    assert "Peephole (Drawing Room, Library) is one-way" in warned
    assert warned.count("one-way") == 6


def test_a_game_is_played_on_the_gms_own_map(new_party, saved):
    party = new_party(map=saved(COTTAGE, "utf-16")[4:]).start()
    party.turn(heron="go to the Scullery", wren="I move to the Bed and Board, then attempt")
    rooms = [each["room"] for each in party.report()["players"]]
    assert rooms == ["Scullery", "Bed and Board", "Porch"]
    assert "Bed and Board" in party.gm.site()["party/turn-1.html"]


def test_a_player_in_a_removed_room_goes_to_the_start_and_old_turns_stand(party, saved):
    party.turn(wren="move Library")
    party.send("Dunlin", "move Piazza")
    assert (
        "(Bed and Board, Scullery) is one-way"
        in party("amend", "--set", saved(COTTAGE), "--why", "A fire").stderr
    )
    rooms = [each["room"] for each in party.turn()["players"]]
    assert rooms == ["Bed and Board", "Porch", "Porch"]
    assert "the Piazza is no longer on the map" in party.text()
    assert "Library" in party.gm.site()["party/turn-1.html"]


def test_pairs_read_alike_however_they_are_written():
    named = {"porch": ["Bed and Board", "S"], "B": "Porch, Scullery", "The Scullery": "Porch"}
    pairs = [["P", "B"], ["P", "S"], ["B", "P"], ["B", "S"], ["S", "P"], ["S", "P"]]
    assert read(passages=named) == read(passages=pairs) == read()


def test_a_room_out_of_reach_gets_a_warning(gm, saved):
    plan = COTTAGE | {"passages": {"P": "B", "B": "P", "S": "P"}}
    warned = gm("new", "party", "--rules", "mansion", "--set", saved(plan)).stderr
    assert "The Scullery is out of reach from the Porch" in warned


def at(*cells):
    return [room | cell for room, cell in zip(COTTAGE["rooms"], cells, strict=True)]


@pytest.mark.parametrize(
    ("changes", "cause"),
    [
        ({"passages": {"P": "BQ"}}, r'Passage \(P, Q\): there is no room called "Q"'),
        ({"peepholes": {"Sculery": "P"}}, r"Peephole \(Sculery, P\).* Is it Scullery"),
        ({"passages": {"P": "BS", "B": "P"}}, "the Scullery has no exit"),
        ({"passages": {"P": "PB"}}, r"\(Porch, Porch\) leads nowhere"),
        ({"passages": None}, 'needs "passages"'),
        ({"peephole": {}}, 'has "peephole"'),
        ({"start": {"players": "P"}}, "no Drawing Room"),
        ({"start": {"players": "P", "victim": "Attic"}}, 'in "start".*Attic'),
        ({"rooms": ["Porch", "the porch"]}, "both go by"),
        ({"rooms": [{"letter": "P"}]}, "the name of room 1"),
        ({"rooms": at({"x": 0, "y": 0}, {"x": 1, "y": 0}, {})}, "the Scullery needs an x"),
        ({"rooms": at(*[{"x": 0, "y": 0}] * 3)}, "the Porch and the Bed and Board have the same"),
        ({"rooms": at({"x": 0.5}, {}, {})}, "the x of the Porch"),
    ],
)
def test_a_faulty_map_names_the_room_or_the_pair(changes, cause):
    with pytest.raises(Refusal, match=cause):
        read(**changes)


def test_a_key_given_twice_or_a_spare_comma_is_refused():
    with pytest.raises(Refusal, match='"P" is given twice'):
        read_map(json.dumps(COTTAGE).replace('"S": "P"', '"S": "P", "P": "B"'))
    with pytest.raises(Refusal, match="line 2 is not JSON"):
        read_map('{"rooms":\n["Porch",]}')


def test_an_automatic_layout_keeps_neighbours_close():
    rooms = [room["name"] for room in STANDARD["rooms"]]
    plan = read_map(json.dumps(STANDARD | {"rooms": rooms}))
    cells = {room["name"]: (room["x"], room["y"]) for room in plan["rooms"]}
    lengths = [
        max(abs(a - b) for a, b in zip(cells[room], cells[end], strict=True))
        for room, ends in plan["passages"].items()
        for end in ends
    ]
    assert len(set(cells.values())) == 27
    assert sum(lengths) / len(lengths) < 1.4
