"""Going to press: with one command, or with none."""

import io
import re
import sys
from pathlib import Path
from urllib.parse import urlsplit

import feedparser
import pytest
from PIL import Image

from tests.faults import stopped_at
from tests.forgery import read_events
from tests.harness import Game, files_under, git
from tests.post import ADDRESSES, filled_in, mail_from, on_file, take

system = pytest.mark.system


def turns(gm):
    return [gm.json("show", game)["turn"] for game in ("news", "films", "party")]


def schedule(gm, text):
    settings = gm.root / "zine.toml"
    settings.write_text(f"{settings.read_text()}\n[schedule]\n{text}\n")


@pytest.fixture
def photo(tmp_path):
    """A large one, on its side, that says where it was taken."""
    exif = Image.Exif()
    exif[0x0112], exif[0x010E] = 6, "At home in Heron Lane"
    Image.new("RGB", (4000, 2000), "red").save(
        tmp_path / "my cat.jpg", exif=exif, comment=b"Heron Lane"
    )
    (tmp_path / "editorial.md").write_text(
        "# On cats\n\nA *sealed* thought.\n\n![A cat](my cat.jpg)"
    )
    return tmp_path / "editorial.md"


def test_an_article_and_its_picture_stay_out_of_git_until_their_issue(zine, remote, photo):
    zine("article", photo, "--by", "Heron")
    zine("note", "news", photo)
    zine("publish")
    assert not re.search(r"thought|\.jpg", git(zine.root, "log", "--patch") + "".join(zine.site()))
    zine("issue", "--force")
    (path,) = git(remote, "ls-tree", "-r", "--name-only", "main", "pictures").split()
    zine("build")
    site = files_under(zine.root / "public")
    assert Image.open(io.BytesIO(site[f"assets/{path}"])).size == (800, 1600)
    assert b"Heron Lane" not in site[f"assets/{path}"]
    assert site["issue-1.html"].count(f'<img src="assets/{path}" alt="A cat">'.encode()) == 2
    assert f'src="../assets/{path}"'.encode() in site["news/turn-1.html"]
    assert (
        b"On cats\n=======\nBy Heron\n\nA *sealed* thought.\n\n[Picture: A cat]"
        in site["issue-1.txt"]
    )


def test_a_picture_that_is_missing_or_no_picture_is_refused(zine, photo):
    for content, cause in ((b"GIF89a", "not a picture"), (None, "no file")):
        picture = photo.with_name("my cat.jpg")
        picture.unlink()
        if content:
            picture.write_bytes(content)
        assert cause in zine.refused("article", photo)


def test_an_undone_note_takes_its_picture_with_it(zine, photo):
    zine("note", "news", photo)
    zine("run", "news", "--force")
    zine("undo", "news")
    assert not list(zine.root.glob("pictures/*"))


def test_a_doubt_in_the_last_game_stops_the_first_and_a_proof_writes_nothing(zine):
    Game(zine, "news").send("Heron", "1) 1974")
    zine("new", "zoo", "--rules", "categories")
    zine("join", "zoo", "Heron")
    zine("pose", "zoo", "Long neck", "--answer", "Giraffe", "--category", "beast")
    zine("start", "zoo")
    Game(zine, "zoo").send("Heron", "1) Girafe")
    assert "not until" in zine.refused("issue")
    assert "--accept zoo:1:Girafe" in zine.refused("issue", "--force")
    before = files_under(zine.root)
    proof = zine.json("issue", "--dry-run", "--accept", "zoo:1:Girafe")["proof"]
    assert ("Solved by" in Path(proof).read_text("utf-8"), files_under(zine.root)) == (True, before)
    issued = zine.json("issue", "--force", "--accept", "zoo:1:Girafe", "--deadline", "+14d")
    assert issued["turns"] == {"films": 1, "news": 1, "party": 1, "zoo": 1}
    assert len({zine.json("show", game)["deadline"] for game in issued["turns"]}) == 1
    assert len(Game(zine, "news").report()["fragments"]) == 6


def test_the_site_leads_with_the_latest_issue_and_every_link_of_it_leads_somewhere(zine):
    zine("new", "duel", "--rules", "frag", "--title", "A <Duel>")
    for _ in range(2):
        zine("issue", "--force")
    site = zine.site()
    assert site["index.html"].index("issue-2.html") < site["index.html"].index("In play")
    assert "Back numbers" in site["index.html"]
    assert "A &lt;Duel&gt;</bdi></a>, a game of Frag" in site["issue-2.html"]
    assert feedparser.parse(site["feed.xml"]).entries[0].title == "Issue 2"
    ids = re.findall(r' id="([^"]+)"', site["issue-2.html"])
    assert len(ids) == len(set(ids))
    for link in map(urlsplit, re.findall(r'(?:href|src)="([^":]+)"', site["issue-2.html"])):
        assert link.path in site if link.path else link.fragment in ids


def test_the_issues_hash_pins_every_game(zine):
    head = zine.json("issue", "--force")["head"]
    zine("build")
    assert zine.json("audit", zine.root / "public", "--expect", head)["ok"]
    folder = zine.root / "events" / "party"
    last, before = sorted(folder.glob("*.json"))[-1], read_events(folder)[-1]
    last.unlink()
    (folder / "HEAD").write_text(f"{before['number'] - 1} {before['previous']}\n")
    assert "party no longer holds" in zine.call("audit", "--public").stdout


def test_the_zines_own_log_can_be_undone_voided_and_repaired(zine, remote, tmp_path):
    zine("article", "-", "--title", "A slip", input="Oops")
    zine("undo", "_zine")
    zine("article", "-", "--title", "Libel", input="Oops")
    zine("publish")
    zine("void", "_zine", 2, "--why", "On advice")
    zine("issue", "--force")
    assert "Libel" not in zine.site()["issue-1.txt"]
    zine("void", "_zine", 4, "--why", "It lacked the editorial")
    assert "Voided" in zine.site()["issue-1.html"]
    git(tmp_path, "clone", "--quiet", remote, "other")
    other = type(zine)(tmp_path / "other")
    other("article", "-", "--title", "From afar", input="Hello")
    zine("publish")
    assert "Kept article.added" in other("repair").stdout
    assert other.json("issue")["turns"] == {"films": 1, "news": 1, "party": 1}
    assert "From afar" in other.site()["issue-1.txt"]
    assert "Name a game" in other.refused("join", "_zine", "Heron")


def test_a_turn_in_an_unpublished_issue_is_undone_after_the_issue(zine):
    (hook := zine.root / ".git" / "hooks" / "pre-commit").parent.mkdir(exist_ok=True)
    hook.write_text("#!/bin/sh\nexit 1\n")
    hook.chmod(0o755)
    assert "finishes the job" in zine.call("issue", "--force").stderr
    assert "undo _zine" in zine.refused("undo", "news")
    zine("undo", "_zine")
    zine("undo", "news")
    hook.unlink()
    zine("issue")
    assert turns(zine) == [1, 1, 1]


@system
def test_each_reader_gets_one_mail_and_its_form_reads_back(post):
    gm = post.gm
    gm("article", "-", input="Welcome, all.")
    post.write("Wren", "Wren:\n2) analysis", "[news]")
    head = gm.json("issue", "--force", "--deadline", "+7d")["head"]
    mails = {name: post.to(name, "issue 1") for name in ADDRESSES}
    assert {name: len(each) for name, each in mails.items() if len(each) != 1} == {
        "Wren": 2,
        "Rook": 2,
    }
    assert len(post.smtp.received) == len(ADDRESSES) + 1
    assert all("Welcome, all." in text and head in text for each in mails.values() for text in each)
    assert not re.search("Order form|player.html|alone", mails["Owl"][0].split(head)[1])
    wrens, rooks = mails["Wren"]
    assert ("10 words" in wrens, "10 words" in rooks) == (True, False)
    answers = [
        ("Old News [", "1) your order:", "1974"),
        ("Double Bill [", "2) your order:", "Rocky; year"),
        ("Double Bill [", "press:", "Yo"),
        ("The Long Weekend [", "Move to:", "Library"),
    ]
    for sender, text in (("Heron", mails["Heron"][0]), ("Rook", rooks)):
        post.write(sender, filled_in(text, *answers), "Re: The Test Post: issue 1")
    heron, rook = gm.json("mail", "fetch")["mails"]
    assert heron["held"] == rook["held"] == []
    assert [each["orders"] for each in heron["sets"]] == [
        ["2 guess Rocky", "2 year"],
        ["1 guess 1974"],
        ["move Library"],
    ]
    assert ({each["player"] for each in rook["sets"]}, rook["press"]) == ({"Rook"}, ["Yo"])


@system
def test_a_failed_push_and_failed_mail_are_finished_by_the_next_run(post, remote):
    gm = post.gm
    remote.rename(away := remote.with_name("away"))
    assert gm.call("issue", "--force").exit_code == 1
    assert "only once it is pushed" in gm("mail", "send").stderr
    assert post.smtp.received == []
    away.rename(remote)
    post.smtp.hang_up_at = 3
    assert "Issue 1 is published" in gm.call("issue", "--force").stderr
    assert "finished it" in gm("issue", "--force").stdout
    assert (turns(gm), len(post.smtp.received), post.doubled()) == ([1, 1, 1], 8, [])


@system
@pytest.mark.skipif(sys.platform != "linux", reason="it forks the tests' own process")
def test_an_issue_that_is_killed_again_and_again_is_finished_once(gm, remote, monkeypatch):
    from tests.mail_servers import PASSWORD, Smtp
    from tests.post import set_up, three_games

    monkeypatch.setenv("TURNPOST_MAIL_PASSWORD", PASSWORD)
    three_games(gm)("article", "-", input="Welcome")
    with Smtp().running("starttls") as smtp:
        set_up(gm, smtp={"port": smtp.port, "security": "starttls"})
        nth = 1
        while stopped_at(nth, "kill", gm.root.parent, ["-C", gm.root, "issue", "--force"], ""):
            nth += 1
            # The last kill may come when there is nothing left to do.
            if (status := gm.json("status"))["issues"] and not status["press_was_stopped"]:
                break
    assert (nth > 10, turns(gm), gm.json("status")["issues"]) == (True, [1, 1, 1], 1)
    # A kill between a server's taking a mail and our noting that repeats it, with the same id.
    assert len({message["Message-ID"] for message in smtp.received}) == len(ADDRESSES)


@system
def test_six_issues_by_tick_alone(post, remote):
    gm, printed = post.gm, []

    def tick(**later):
        gm.clock.shift(**later)
        result = gm.call("tick")
        printed.append(result.output)
        assert result.exit_code == 0, result.output
        return result.stdout

    schedule(gm, 'every = "7d"\ngrace = "6h"')
    gm("publish")
    tick()
    for number in range(1, 7):
        guess = "Sparticus" if number == 3 else "an E"
        post.write("Heron", f"Old News:\n1) an E\nDouble Bill:\n3) {guess}\nThe mansion:\npass")
        post.write("Wren", "Wren:\n2) an A\nRook:\n2) an O", "[news]")
        post.write("Plover", "4) an S")
        gm.clock.move_to(Game(gm, "news").report()["deadline"])
        tick(days=-1)
        assert len(post.to("Teal", "reminder")) == number
        assert "Nothing is due" in tick(days=1, hours=1)
        post.write("Teal", "4) an N")
        if number == 3:
            assert "needs your ruling" in tick(hours=6)
            assert "needs your ruling" in tick()
            assert turns(gm) == [2, 2, 2]
            gm("run", "films", "--accept", "3:Sparticus")
        assert f"Issue {number} is out" in tick(hours=0 if number == 3 else 6)
    assert (turns(gm), len(post.to("gm@example.org")), post.doubled()) == ([6, 6, 6], 1, [])
    assert [len(post.to(name, ": issue ")) for name in ("Heron", "Owl")] == [6, 6]
    assert Game(gm, "films").report().scores["Heron"] == 8
    assert not re.search(r"@|Spart|\b1974\b", "".join(printed))
    assert git(remote, "rev-parse", "main") == git(gm.root, "rev-parse", "HEAD")
    assert gm.json("audit")["ok"]


@system
def test_tick_leaves_the_turn_alone_where_a_person_is_needed(post, monkeypatch):
    gm = post.gm

    def needs():
        gm.call("tick")
        (why,) = gm.json("tick")["needs_the_gm"]
        assert turns(gm) == [0, 0, 0]
        return why

    gm.clock.shift(days=1)
    for name in ("Heron", "Teal", "Wren"):
        post.write(name, f"{name}:\n1) 1974", "[news]")
    post.write("Plover", "1) 8", "[films]")
    gm.clock.shift(days=20)
    with monkeypatch.context() as patch:
        patch.setenv("TURNPOST_IMAP_PASSWORD", "wrong")
        assert "could not be fetched" in needs()
    gm("drop", "news", "Teal")
    assert "Most players" in needs()
    Game(gm, "news").send("Rook", "1) pass", "--late")
    assert "mail is held" in needs()
    held = {part["player"]: part["id"] for part in gm.json("mail", "held")["held"]}
    gm("mail", "settle", held["Plover"], "--text", "-", input="1) an E")
    stock = (gm.root / "private" / "news.csv").rename(gm.root / "private" / "away.csv")
    assert "stock" in needs()
    assert len(post.to("gm@example.org")) == 4
    stock.rename(gm.root / "private" / "news.csv")
    done = gm.json("tick")
    assert (done["issue"], gm.json("tick")["issue"]) == (1, None)
    assert done["deadline"] > f"{gm.clock():%F}"


@system
def test_a_quick_game_keeps_its_own_time_and_goes_early(post):
    gm = post.gm
    schedule(gm, '[schedule.games.party]\nevery = "2d"\nearly = true')
    for name in ("Heron", "Dunlin", "Plover"):
        assert gm.json("tick")["turns"] == {}
        post.write(name, "pass", "[party]")
    assert (gm.json("tick")["turns"], gm.json("tick")["turns"]) == ({"party": 1}, {})
    assert len(post.to("Dunlin", "turn 1")) == 2
    gm("issue", "--force")
    assert turns(gm) == [1, 1, 1]


def test_a_second_tick_at_once_does_nothing(zine):
    from turnpost.store.zine import Zine

    with Zine(zine.root).locked():
        assert zine.json("tick")["busy"]


def test_a_letter_holds_up_an_issue_only_if_its_writer_has_sent_no_orders(zine):
    zine.clock.shift(days=8)
    take(zine, mail_from("Teal", "The usual for me."), mail_from("Owl", "Bravo."))
    assert "from Teal" in zine.refused("issue")
    Game(zine, "news").send("Teal", "1) 1974", "--late")
    assert on_file(zine, "news", "Teal")
    zine("issue")


@system
def test_a_refused_address_does_not_make_the_same_command_run_another_turn(post):
    for exit_code in (1, 0):
        post.smtp.answers = ["550 Unknown"]
        result = post.gm.call("issue", "--force")
        assert (result.exit_code, "Mend their address" in result.stderr) == (exit_code, True)
    assert (turns(post.gm), len(post.smtp.received)) == ([1, 1, 1], 7)
