"""A log from someone else cannot make the audit write, import code, hang or exhaust memory."""

import json
import sys
import time
from contextlib import suppress

import pytest

from tests.forgery import read_events, write_events
from tests.harness import files_under
from tests.web_server import Handler, serving
from turnpost.audit import resource_limits
from turnpost.audit.auditor import audit_game
from turnpost.core import limits
from turnpost.games import find_rules
from turnpost.store import published
from turnpost.store.zine import Zine


@pytest.fixture(autouse=True)
def no_proxy(monkeypatch):
    monkeypatch.setenv("no_proxy", "127.0.0.1")


def crowd(game, players):
    """Each join makes a longer roster, which every later step holds a copy of."""
    created, joined, *_ = read_events(game.folder)
    joins = [
        joined | {"id": f"join-{n}", "public": joined["public"] | {"player": f"Player {n}"}}
        for n in range(players)
    ]
    write_events(game.folder, [created, *joins])


@pytest.mark.parametrize("field", ["rules", "type", "kind"])
def test_no_name_in_a_log_is_imported(game, tmp_path, monkeypatch, field):
    (tmp_path / "planted.py").write_text("RULES = None")
    monkeypatch.syspath_prepend(tmp_path)
    events = read_events(game.folder)
    holder = {
        "rules": events[0]["public"],
        "type": events[1],
        "kind": events[-1]["public"]["facts"][0],
    }
    holder[field][field] = "planted.rules" if field == "type" else "planted:RULES"
    write_events(game.folder, events)
    (failure,) = game.gm.json("audit", game.folder)["games"][0]["failures"]
    assert "planted" in failure
    assert "planted" not in sys.modules


def test_a_site_cannot_lead_the_audit_outside_itself_and_nothing_is_written(game, tmp_path):
    game.gm("build")
    (game.gm.root / "public" / "games.json").write_text(json.dumps({"games": ["../../news"]}))
    before = files_under(tmp_path)
    with serving(game.gm.root / "public") as url:
        assert "not a Turnpost site" in game.gm.refused("audit", url)
        game.gm("audit", url + "news/")
    assert files_under(tmp_path) == before


def test_a_redirect_cannot_lead_to_a_file(game):
    game.gm("build")
    state = (game.gm.root / "public" / "news" / "state.json").as_uri()

    class Redirecting(Handler):
        def do_GET(self):
            self.send_response(302)
            self.send_header("Location", state)
            self.end_headers()

    with serving(game.gm.root, Redirecting) as url:
        assert "cannot be fetched" in game.gm.refused("audit", url)


@pytest.mark.parametrize(("chunk", "cause"), [(b" " * 2**20, "limit of 8 MiB"), (b" ", "too slow")])
def test_a_reply_that_never_ends_is_given_up(gm, monkeypatch, chunk, cause):
    monkeypatch.setattr(published, "_SILENCE_SECONDS", 2)

    class Endless(Handler):
        def do_GET(self):
            self.send_response(200)
            self.end_headers()
            with suppress(ConnectionError):
                while True:
                    self.wfile.write(chunk)
                    time.sleep(0.01)

    with serving(gm.root, Endless) as url:
        assert cause in gm.refused("audit", url)


def test_a_log_that_would_take_too_long_is_stopped(game, monkeypatch):
    crowd(game, 3000)
    monkeypatch.setattr(resource_limits, "LEAST_SECONDS", 0.01)
    monkeypatch.setattr(resource_limits, "SECONDS_A_MIB", 0)
    assert "seconds of CPU time, and proves nothing" in game.refused("audit")
    assert "The limit is 200 players" in game.gm.call("audit", "--no-limits").stdout


def test_time_spent_waiting_for_a_busy_computer_does_not_count(game, monkeypatch):
    monkeypatch.setattr(resource_limits, "LEAST_SECONDS", 1)

    def slow_to_find_no_key(_):
        time.sleep(1.3)

    found = audit_game("news", Zine(game.gm.root).log("news").read, slow_to_find_no_key)
    assert found.failures == []


def test_a_large_arena_is_allowed_more_time_for_each_move(gm, tmp_path):
    (arena := tmp_path / "arena.txt").write_text(
        "\n".join(["1" + "." * 198 + "2", *["." * 200] * 199])
    )
    match = gm.new("match", "frag", arena=arena).start()

    def allowed():
        return resource_limits.seconds_for_the_rules(Zine(gm.root).log("match").replay(find_rules))

    before = allowed()
    match.turn(heron="move 100,199", wren="move 100,100")
    assert allowed() - before == pytest.approx(0.8)


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux enforces a cap on memory")
def test_a_log_that_would_exhaust_memory_is_stopped(game, monkeypatch):
    # Each pair of brackets is 3 bytes of JSON, and a list of some 60 bytes.
    first = game.folder / "000001-game.created.json"
    padded = '"public": {"padding": [' + "[]," * 2_500_000 + "[]],"
    first.write_text(first.read_text().replace('"public": {', padded))
    monkeypatch.setattr(resource_limits, "MEMORY_BYTES", 32 * limits.MIB)
    assert "32 MiB of memory" in game.refused("audit")


def test_an_option_that_no_gm_could_set_is_refused_before_any_rule_runs(gm):
    match = gm.new("match", "frag").start()
    events = read_events(match.folder)
    events[0]["public"]["options"]["starting_cards"] = 10**12
    write_events(match.folder, events)
    assert "options make no sense" in match.audit()["failures"][0]
