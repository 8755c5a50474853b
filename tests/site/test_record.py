"""The pages agree with each other after a void, a moved deadline or an adjustment."""

import re

import feedparser
from icalendar import Calendar


def void(game):
    game.gm.commit()
    game("void", "--last-turn", "--why", "A slip")


def test_a_void_strikes_out_only_its_turn_which_keeps_its_address(game):
    game("join", "Rook")
    game("adjust", "Wren", "--set", "score=+2", "--why", "Owed")
    game.turn(heron="1) 1974")
    void(game)
    site = game.gm.site()
    assert re.findall("<s>(.*?)</s>", site["news/history.html"]) == [
        "Heron solved fragment 1 for 10 points."
    ]
    assert "<li>Rook joined.</li>" in site["news/history.html"]
    assert "yet to be run again" in site["news/turn-1.html"]
    assert "SUPERSEDED" in site["news/turn-1.txt"]


def test_the_feed_announces_a_void_and_an_early_finish(game):
    game.turn()
    void(game)
    game("finish", "--why", "Enough")
    site = game.gm.site()
    end, voided, _ = (entry.title for entry in feedparser.parse(site["feed.xml"]).entries)
    assert (end.startswith("news: the game has ended"), voided) == (True, "news: turn 1 was voided")
    assert "are wanted" not in site["news/turn-0.txt"] + site["news/turn-0.html"]


def test_a_moved_deadline_is_right_everywhere(game):
    game.gm("issue", "--deadline", "2099-03-01 18:00")
    game("deadline", "2099-04-09 18:00")
    site = game.gm.site()
    for name in ("news/turn-1.txt", "news/turn-1.html", "feed.xml", "issue-1.html", "issue-1.txt"):
        assert ("9 April 2099" in site[name], "1 March 2099" in site[name]) == (True, False), name
    assert re.search('og:description" content="[^"]*9 April', site["news/turn-1.html"])


def test_an_adjustment_is_in_the_latest_report_and_is_no_part_of_a_turn(game):
    game.turn(heron="1) 1974")
    game("adjust", "Wren", "--set", "score=+20", "--why", "Owed")
    site = game.gm.site()
    assert "Wren gains 20 points" in site["news/turn-1.html"]
    assert "Wren gains 20 points" in site["news/turn-1.txt"]
    assert re.findall(r'class="number change">(.*?)<', site["news/index.html"]) == ["", "+10"]
    ends = re.findall(
        r'<circle cx="\d+" cy="(\d+)" r="3"/><text[^>]*>(\w+)', site["news/index.html"]
    )
    assert min(ends, key=lambda end: int(end[0]))[1] == "Wren"
    game.turn(wren="2) 1773")
    assert "Wren    29 (+9) (+20 adjusted)" in game.text()


def test_each_turn_says_how_it_was_decided_as_far_as_that_is_public(game):
    game.turn(heron="1) 1974", wren="2) 1900")
    game.gm.new("party", "mansion", victim="Heron").start().turn(wren="move Library")
    site = game.gm.site()
    decided = site["news/turn-1.html"].partition("How this turn was decided")[2]
    assert "in turn 1 it was worth 10" in decided
    assert ("Heron: 0 to 10" in decided, "reveal/1/1: " in decided) == (True, True)
    assert ("1974" in decided, "guess 1900" in decided) == (False, False)
    assert "Wren: <code>move Library</code>" in site["party/turn-1.html"]
    game("finish", "--why", "Enough")
    game("unseal")
    assert "Wren: <code>2 guess 1900</code>" in game.gm.site()["news/turn-1.html"]


def test_a_stranger_is_told_what_this_is_and_how_to_join(gm):
    for rules in ("fragments", "mansion", "frag"):
        gm.new(rules, rules, players=())
    site = gm.site()
    assert (
        "games by post</strong>" in site["index.html"],
        site["index.html"].count("Ask for a seat"),
    ) == (True, 3)
    assert "A shoot-out on a grid" in site["index.html"]
    for rules in ("fragments", "mansion", "frag"):
        assert re.search("<h2.*?>(.*)</h2>", site[f"{rules}/rules.html"])[1] == "How to play"
    (gm.root / "site_templates").mkdir(exist_ok=True)
    (gm.root / "site_templates" / "introduction.md").write_text("We are *birds* {{ <b>")
    assert "We are <em>birds</em> {{ &lt;b&gt;" in gm.site()["index.html"]


def test_status_warns_when_the_site_has_no_address_for_orders(gm):
    assert "no address for orders" not in gm("status").stdout
    settings = gm.root / "zine.toml"
    settings.write_text(settings.read_text().replace("gm@example.org", ""))
    assert "no address for orders" in gm("status").stdout


def test_the_calendar_can_be_subscribed_to_and_is_valid_with_no_deadline(gm):
    gm("build", "--url", "https://zine.example/post/")
    public = gm.root / "public"
    assert 'href="webcal://zine.example/post/deadlines.ics"' in (public / "follow.html").read_text(
        "utf-8"
    )
    assert Calendar.from_ical((public / "deadlines.ics").read_bytes()).subcomponents


def test_the_next_issue_tells_of_a_game_that_ended_between_issues(game):
    gm = game.gm
    gm.new("party", "mansion").start()
    game.send("Heron", "1) 1974")
    gm("issue")
    gm.clock.shift(days=1)
    game("finish", "--why", "Enough")
    for _ in range(2):
        gm("issue")
        gm.clock.shift(days=1)
    site = gm.site()
    assert ["news. Heron wins." in site[f"issue-{n}.txt"] for n in (1, 2, 3)] == [
        False,
        True,
        False,
    ]
