from datetime import UTC, datetime

import feedparser
import icalendar
from lxml import html

from tests.harness import GM, HEADLINES, REPOSITORY

AWKWARD = "Tea, cake; <b>&</b> ünïcödé " * 5


def test_the_front_page_sorts_games_and_names_the_champions(game):
    game.gm.new("soon")
    old = game.gm.new("old", target=10).start(*HEADLINES[:1])
    old.turn(wren="1) 1974")
    sections = html.fromstring(game.gm.site()["index.html"]).iter("section")
    assert {s.findtext("h2"): s.xpath(".//bdi/text()") for s in sections} == {
        "About this zine": [],
        "In play": ["news"],
        "Waiting for players": ["soon"],
        "Finished": ["old"],
        "Hall of fame": ["Wren", "old"],
    }


def test_feedparser_reads_the_feed(gm):
    gm("new", "news", "--rules", "fragments", "--title", AWKWARD)
    for words in (["join", "news", "Heron"], ["start", "news"], ["run", "news"]):
        gm(*words)
    gm("build", "--url", "https://example.org/my-zine")
    feed = feedparser.parse((gm.root / "public" / "feed.xml").read_bytes())
    assert (feed.bozo, feed.version) == (False, "atom10")
    assert [entry.link for entry in feed.entries] == [
        f"https://example.org/my-zine/news/turn-{turn}.html" for turn in (1, 0)
    ]
    assert feed.entries[0].title == f"{AWKWARD.strip()}: turn 1"


def test_the_calendar_has_each_deadline(gm):
    gm("new", "news", "--rules", "fragments", "--title", AWKWARD)
    gm("join", "news", "Heron")
    gm("start", "news", "--deadline", "2099-07-01 18:00")
    text = gm.site()["deadlines.ics"]
    (event,) = icalendar.Calendar.from_ical(text).walk("VEVENT")
    assert event["SUMMARY"] == f"{AWKWARD.strip()}: orders for turn 1"
    assert event.decoded("DTSTART") == datetime(2099, 7, 1, 17, tzinfo=UTC)
    assert max(len(line.encode()) for line in text.split("\r\n")) <= 75


def test_a_turn_page_with_its_styles_and_script_is_under_60_kb(tmp_path):
    GM(REPOSITORY)("build", "--out", tmp_path / "site")
    page = tmp_path / "site" / "headlines" / "turn-4.html"
    loaded = html.parse(page).xpath("//link[@rel='stylesheet']/@href | //script/@src")
    assert len(loaded) == 6
    assert sum((page.parent / name).stat().st_size for name in [page.name, *loaded]) < 60_000
