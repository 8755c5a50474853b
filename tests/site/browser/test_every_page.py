"""What must hold of every kind of page, in every game."""

import os
import shutil
import subprocess
from dataclasses import dataclass
from pathlib import Path
from urllib.parse import urldefrag

import pytest
from axe_playwright_python.sync_playwright import Axe

from tests.harness import GM, REPOSITORY, system_program
from tests.web_server import serving
from turnpost.games import find_rules, rule_names

pytestmark = [pytest.mark.system, pytest.mark.xdist_group("every-page")]

MARKUP = "<img src=x onerror=alert(1)>"
LONG = "W" * 80
PRESS = f"press: [x](javascript:alert(1)) {MARKUP} </script> {LONG}"
NOTE = f"# A heading\n\n| a | b |\n| - | -: |\n| {LONG} | 2 |\n\n    {LONG}\n\n{MARKUP}"


@dataclass
class Site:
    folder: Path
    url: str
    kinds: list[str]
    """One page of each kind."""


def roughen(gm, sample):
    """Add awkward names, press and notes, and a turn that is voided and rerun."""
    game = sample.game
    for name in (MARKUP, LONG):
        gm("join", game, name)
    gm("note", game, "-", input=NOTE)
    guess = "1) guess <b>bold</b>\n" if game == "matinee" else ""
    gm("orders", game, "-", "--player", MARKUP, input=guess + PRESS)
    gm("run", game)
    gm.commit()
    gm("void", game, "--last-turn", "--why", MARKUP)
    gm("run", game, "--deadline", "+7d")


@pytest.fixture(scope="module")
def built(tmp_path_factory):
    gm = GM(tmp_path_factory.mktemp("pages") / "zine")
    public = gm.root / "public"
    samples = {find_rules(name).folder: find_rules(name).sample() for name in rule_names()}
    with pytest.MonkeyPatch.context() as patch, serving(public) as url:
        patch.setenv("TURNPOST_KEY", "5" * 64)
        for variable in ("HOME", "XDG_CONFIG_HOME", "APPDATA"):
            patch.setenv(variable, str(gm.root.parent / "home"))
        gm("demo", gm.root)
        gm("new", "waiting", "--rules", "fragments", "--title", f"{MARKUP} {LONG}")
        for sample in samples.values():
            roughen(gm, sample)
        for game in (REPOSITORY / "events").iterdir():
            if not (gm.root / "events" / game.name).exists():
                shutil.copytree(game, gm.root / "events" / game.name)
        gm("build", "--url", url)
        kinds = [
            "index.html",
            "404.html",
            "follow.html",
            "issue-3.html",
            "waiting/index.html",
            "headlines/index.html",
        ]
        kinds += ["headlines/turn-5.html", "headlines/unmasking.html", "stop-press/orders.html"]
        kinds += ["long-weekend/turn-2.html", "long-weekend/index.html", "crossfire/turn-2.html"]
        for sample in samples.values():
            last = f"turn-{gm.json('show', sample.game)['turn']}"
            kinds += [
                f"{sample.game}/{path.name}"
                for path in sorted((public / sample.game).glob("*.html"))
                if path.name.startswith(last) or not path.name.startswith("turn-")
            ]
        link = gm("link", "stop-press", "Heron").stdout.strip()
        yield Site(public, url, [*kinds, f"stop-press/player.html#{urldefrag(link).fragment}"])


def all_pages(built):
    return [path.relative_to(built.folder).as_posix() for path in built.folder.rglob("*.html")]


def test_every_link_resolves_under_a_subfolder_and_nothing_comes_from_elsewhere(built, new_page):
    page = new_page(java_script_enabled=False)
    links, anchors, asked = set(), {}, []
    page.on("request", lambda request: asked.append(request.url))
    for name in all_pages(built):
        page.goto(built.url + name)
        links |= set(page.eval_on_selector_all("[href], [src]", LINKS))
        anchors[built.url + name] = page.eval_on_selector_all("[id]", "all => all.map(e => e.id)")
    assert len(links) > 100
    assert all(url.startswith(built.url) for url in asked)
    for url, anchor in (
        urldefrag(link) for link in links if not link.startswith(("mailto:", "webcal:"))
    ):
        assert url.startswith(built.url)
        assert url in anchors or page.request.get(url).ok, url
        assert not anchor or anchor in anchors[url], (url, anchor)


LINKS = "all => all.map(e => new URL(e.getAttribute('href') ?? e.src, location).href)"


@pytest.mark.parametrize("scripts", [True, False])
def test_pages_read_from_disk_with_or_without_javascript(built, new_page, scripts):
    page = new_page(java_script_enabled=scripts)
    for name in set(built.kinds) - {"404.html"}:
        page.goto(f"{built.folder.as_uri()}/{name}")
        assert page.locator("h1").is_visible(), name
        assert len(page.inner_text("main")) > 60, name
        assert page.evaluate("getComputedStyle(document.body).marginTop") == "0px", name


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_axe_finds_nothing_and_nothing_scrolls_sideways(built, new_page, scheme):
    page, faults = new_page(color_scheme=scheme), {}
    for name in built.kinds:
        page.goto(built.url + name)
        if "#" in name:
            page.wait_for_selector(".letter")
        found = Axe().run(page)
        if found.violations_count:
            faults[name] = found.generate_report()
        page.eval_on_selector_all("details", "all => all.forEach(e => e.open = true)")
        if page.evaluate("document.documentElement.scrollWidth") > 360:
            faults[name, "sideways"] = "too wide"
    assert not faults, "\n".join(f"{name}: {fault}" for name, fault in faults.items())


def test_users_markup_is_just_text(built, page):
    seen = ""
    for name in built.kinds:
        page.goto(built.url + name)
        assert page.locator("img, [onerror], [href^=javascript], b:text-is('bold')").count() == 0
        seen += page.inner_text("body")
    assert MARKUP in seen
    assert "[x](javascript:alert(1))" in seen


def test_the_html_validates(built, monkeypatch):
    installed = REPOSITORY / ".tools" / "node" / "node_modules" / ".bin"
    monkeypatch.setenv("PATH", str(installed), prepend=os.pathsep)
    command = [system_program("html-validate", "html-validate"), "--preset", "standard"]
    pages = {urldefrag(name).url for name in built.kinds}
    done = subprocess.run([*command, *pages], cwd=built.folder, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr


def test_the_deadline_is_also_in_the_readers_own_time(game, site, new_page):
    game("deadline", "2099-07-01 18:00")
    page = new_page(timezone_id="Asia/Tokyo")
    page.goto(f"{site()}news/")
    assert "1 July 2099, 18:00 BST" in page.inner_text(".notice")
    assert "2 July at 02:00" in page.inner_text(".local-time")


def test_copying_a_mask_gives_the_plain_mask(game, site, page):
    fragment = game.turn(heron="1) an A").fragment(1)
    page.goto(f"{site()}news/turn-1.html")
    page.locator(".mask").first.select_text()
    assert page.evaluate("String(getSelection())").strip() == f"{fragment['mask']} (41)"


def test_a_turn_prints_on_one_page(game, site, page):
    game.turn(heron="1) 1974\npress: Easy.")
    page.goto(f"{site()}news/turn-1.html")
    page.emulate_media(media="print")
    assert not page.locator(".masthead nav").is_visible()
    assert b"/Count 1\n" in page.pdf(format="A4")


SPLIT_WORDS = """cells => cells.flatMap((cell) => {
  const walker = document.createTreeWalker(cell, NodeFilter.SHOW_TEXT);
  const split = [];
  for (let node; (node = walker.nextNode());) {
    for (const word of node.data.matchAll(/\\p{L}+/gu)) {
      const range = new Range();
      range.setStart(node, word.index);
      range.setEnd(node, word.index + word[0].length);
      if (range.getClientRects().length > 1) split.push(word[0]);
    }
  }
  return split;
})"""


@pytest.mark.parametrize("rules", ["fragments", "mansion", "frag"])
def test_no_table_splits_an_ordinary_word_on_a_phone_or_on_paper(gm, site, page, rules):
    game = gm.new("game", rules, ["Christopher", "Mockingbird Featherstone"])
    game.start(*[("A clue", 1900)] * (rules == "fragments")).turn()
    url = site()
    for media, width in (("screen", 360), ("print", 688)):
        page.emulate_media(media=media)
        page.set_viewport_size({"width": width, "height": 740})
        for name in ("turn-1", "rules"):
            page.goto(f"{url}game/{name}.html")
            assert page.eval_on_selector_all("th, td", SPLIT_WORDS) == [], (media, name)
            assert page.evaluate("document.documentElement.scrollWidth") <= width
