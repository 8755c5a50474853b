import json
import os
import subprocess
import sys
from urllib.error import HTTPError
from urllib.request import ProxyHandler, build_opener

import pytest

from tests.harness import HEADLINES, files_under


def test_each_game_has_its_pages_and_its_data(game):
    game.turn(heron="1) 1974")
    site = game.gm.site()
    pages = ["index.html", "history.html", "rules.html", "turn-0.html", "turn-1.html", "turn-1.txt"]
    assert {"index.html", *(f"news/{page}" for page in pages)} <= set(site)
    assert site["news/turn-1.txt"].strip() == game.text("--turn", 1).strip()
    assert json.loads(site["news/state.json"]) == game.report()
    logged = [json.loads(line) for line in site["news/log.jsonl"].splitlines()]
    assert logged == [path.read_text("utf-8") for path in sorted(game.folder.glob("0*"))]


def test_the_rules_page_has_the_options_in_force_and_the_warning(gm):
    gm.new(target=30, turns=8, letters="all")
    rules = gm.site()["news/rules.html"]
    for told in (
        "reaches 30 points, or after 8 turns",
        "Every hidden one",
        "who guessed what",
        "Stagg",
    ):
        assert told in rules


def test_a_note_is_markdown_with_no_raw_html_and_is_sealed_until_its_report(game):
    mask = "***** **a** ***** * (16)"
    game(
        "note",
        "-",
        input=f"# Hello\n\n**Bold** <script>x</script> ![p](https://example.org/p)\n\n{mask}",
    )
    assert not any(b"Bold" in content for content in files_under(game.gm.root).values())
    game.turn()
    page = game.gm.site()["news/turn-1.html"]
    assert "<strong>Bold</strong> &lt;script&gt;" in page
    assert mask in page
    assert "<img" not in page


def test_a_note_that_gives_an_answer_away_gets_a_warning(game):
    assert "the answer to fragment 2" in game("note", "-", input="Nobody got 1773.").stderr


def test_users_text_stays_text_on_every_page(gm):
    markup = "<img src=x onerror=alert(1)>"
    gm("new", "news", "--rules", "categories", "--title", markup, "--set", f"theme={markup}")
    game = gm.new("other")
    game.name = "news"
    game("join", markup)
    game.start((markup, f"{markup} too"))
    game.turn(**{markup: "1) guess <b>bold</b>\npress: [x](javascript:alert(1)) <img src=x>"})
    game("finish", "--why", markup)
    pages = [text for name, text in gm.site().items() if name.endswith(".html")]
    assert not any(bad in page for page in pages for bad in ("<img", "<b>bold", 'href="javascript'))
    assert any("&lt;img src=x onerror=alert(1)&gt;" in page for page in pages)


def test_a_rebuild_removes_only_what_it_wrote(game):
    game.turn()
    game.gm("build")
    theirs = game.gm.root / "public" / "news" / "photo.txt"
    theirs.write_text("mine")
    game("undo")
    site = game.gm.site()
    assert "news/turn-1.html" not in site
    assert site["news/photo.txt"] == "mine"


def test_a_folder_with_someones_files_is_refused(game):
    assert "did not write" in game.gm.refused("build", "--out", game.gm.root)


def test_a_failed_build_leaves_the_last_site_whole(game):
    game.gm("build")
    game.turn()
    (game.gm.root / "site_templates").mkdir()
    (game.gm.root / "site_templates" / "rules.html").write_text("one\n{{ nonsense }}")
    assert "site_templates/rules.html, line 2: 'nonsense' is undefined" in game.gm.refused("build")


@pytest.mark.skipif(os.name == "nt", reason="making a link needs a privilege")
@pytest.mark.parametrize("link", ["site_templates/leak.css", "public/news"])
def test_the_builder_follows_no_link(game, tmp_path, link):
    game.gm("build", "--out", tmp_path / "elsewhere")
    (game.gm.root / "public" / ".turnpost-site").write_text("")
    (game.gm.root / link).parent.mkdir(exist_ok=True)
    (game.gm.root / link).symlink_to(tmp_path / "elsewhere")
    assert "is a link" in game.gm.refused("build")


def test_a_zines_own_template_or_style_takes_the_packaged_ones_place(game):
    own = game.gm.root / "site_templates"
    (own / "fragments").mkdir(parents=True)
    (own / "style.css").write_text("body { color: teal }")
    (own / "fragments" / "rules.html").write_text("<p>House rules of {{ zine.title }}</p>")
    (own / "house.css").write_text(":root { --red: teal }")
    site = game.gm.site()
    assert 'href="../assets/house.css"' in site["news/turn-0.html"]
    assert site["assets/style.css"] == "body { color: teal }"
    assert "House rules of The Test Post" in site["news/rules.html"]


def test_serve_previews_on_loopback_and_follows_events_and_templates(gm):
    game = gm.new().start(*HEADLINES[:1])
    command = [sys.executable, "-m", "turnpost", "-C", gm.root, "serve", "--port", "0"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        try:
            url = server.stdout.readline().split()[2]

            def fetch(name):
                with build_opener(ProxyHandler({})).open(url + name) as page:
                    return page.read()

            assert url.startswith("http://127.0.0.1:")
            assert b"(41)" in fetch("news/turn-0.txt")
            with pytest.raises(HTTPError) as missing:
                fetch("news/turn-1.txt")
            assert b"Not known at this address" in missing.value.read()
            game.turn(heron="1) 1974")
            assert b"Solved by Heron" in fetch("news/turn-1.txt")
            (gm.root / "site_templates").mkdir()
            (gm.root / "site_templates" / "turn.txt").write_text("Turn {{ report.turn }}")
            assert fetch("news/turn-1.txt") == b"Turn 1"
        finally:
            server.terminate()


def test_a_long_unmasking_is_cut_into_pages_and_old_links_still_lead_there(game, monkeypatch):
    monkeypatch.setattr("turnpost.games.fragments.view.FRAGMENTS_ON_A_PAGE", 3)
    site = game.gm.site()
    first, second = site["news/unmasking.html"], site["news/unmasking-2.html"]
    assert ("<h2>Fragment 3" in first, "<h2>Fragment 4" in first) == (True, False)
    assert ("<h2>Fragment 3" in second, "<h2>Fragment 4" in second) == (False, True)
    assert '<a id="fragment-4" href="unmasking-2.html#fragment-4">' in first
    assert 'href="unmasking-2.html#fragment-4"' in site["news/turn-0.html"]
