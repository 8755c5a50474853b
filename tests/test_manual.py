"""The manual's commands, run as they are printed."""

import os
import re
import sys
from pathlib import Path
from typing import get_args

import click
import pytest

import turnpost as interface
from tests.harness import GM, REPOSITORY, block, git
from tests.installing import MACHINE, UV, run
from turnpost.cli.main import turnpost
from turnpost.core.events import SHARED_TYPES
from turnpost.games import find_rules

needs_bash = pytest.mark.skipif(os.name == "nt", reason="the manual's commands are for bash")
PAGES = [REPOSITORY / "README.md", *sorted((REPOSITORY / "docs").glob("*.md"))]


def shell(commands, folder, **more):
    path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
    return run("bash", "-ec", commands, cwd=folder, env=os.environ | {"PATH": path} | more)


@needs_bash
def test_the_readmes_game(tmp_path):
    said = shell(block("README.md", "sh", "turnpost init"), tmp_path)
    assert "Solved by Heron (10)" in said
    assert "3 words (8,6,7)" in said


@needs_bash
def test_the_first_game_prints_what_its_page_shows(tmp_path):
    page = (REPOSITORY / "docs" / "first-game.md").read_text("utf-8")
    commands, shown = (re.findall(rf"```{kind}\n(.*?)```", page, re.S) for kind in ("sh", "text"))
    said = shell("".join(commands), tmp_path)
    lines = [line for line in "".join(shown).splitlines() if "*" not in line]
    assert len(lines) > 10
    assert [line for line in lines if line not in said] == []


@needs_bash
def test_from_nothing_to_a_live_site(tmp_path):
    git(tmp_path, "init", "--quiet", "--bare", "--initial-branch", "main", "remote.git")
    (tmp_path / "home").mkdir(exist_ok=True)
    # git sends to the bare repository whatever is meant for GitHub.
    instead = (f"url.{tmp_path / 'remote.git'}.insteadOf", "https://github.com/NAME/my-zine.git")
    git(tmp_path, "config", "--global", *instead)
    said = shell(block("docs/running.md", "sh", "turnpost init"), tmp_path)
    assert "https://NAME.github.io/my-zine/news/player.html#" in said
    git(tmp_path, "clone", "--quiet", "remote.git", "clone")
    assert "Old News" in GM(tmp_path / "clone").site()["news/turn-0.html"]


@needs_bash
@pytest.mark.parametrize(
    ("page", "holding", "told"),
    [
        ("mansion", "turnpost new", "Turns 1 to 4 are recorded"),
        ("frag", "turnpost new", "Heron rolls"),
        ("frag", "turnpost stray", "Wren at 7,2"),
    ],
)
def test_each_games_page(gm, page, holding, told):
    assert told in shell(block(f"docs/{page}.md", "sh", holding), gm.root)


def test_the_sample_map_and_arena_are_read(gm, tmp_path):
    for rules, option, language in (("mansion", "map", "json"), ("frag", "arena", "text")):
        (tmp_path / option).write_text(block(f"docs/{rules}.md", language))
        assert gm.new(rules, rules, **{option: tmp_path / option}).start().turn()["turn"] == 1


@needs_bash
def test_the_added_game_is_installed_through_its_entry_point_and_played(gm, tmp_path):
    page, package, installed = "docs/adding-a-game.md", tmp_path / "lowball", tmp_path / "installed"
    package.mkdir()
    (package / "lowball.py").write_text(block(page, "python"))
    (package / "pyproject.toml").write_text(block(page, "toml"))
    assert block(page, "python").count("\n") < 150
    how = ("--python", sys.executable, "--target", installed)
    run(UV, "pip", "install", *how, package, cwd=tmp_path, env=MACHINE)
    said = shell(block(page, "sh") + "turnpost build", gm.root, PYTHONPATH=str(installed))
    assert "Heron wins." in said
    assert "Adjudicated again in full, and the same: turns 0 and 1" in said
    assert "Wren picks 5" in (gm.root / "public" / "low" / "turn-1.html").read_text("utf-8")


def test_the_page_of_commands_names_every_command():
    page = (REPOSITORY / "docs" / "commands.md").read_text("utf-8")
    names = turnpost.list_commands(click.Context(turnpost))
    assert [name for name in names if not re.search(f"`{name}[ `]", page)] == []


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_every_link_leads_somewhere(page):
    for link in re.findall(r"\]\((?!http)([^)]*)\)(?!`)", page.read_text("utf-8")):
        file, _, heading = link.partition("#")
        target = page.parent / file if file else page
        assert target.exists(), link
        assert not heading or f"# {heading.replace('-', ' ')}\n" in target.read_text(
            "utf-8"
        ).lower().replace(".", "")


@pytest.mark.parametrize("name", ["fragments", "mansion", "frag"])
def test_the_page_on_the_format_names_every_type_kind_and_field(name):
    page, rules = (REPOSITORY / "docs" / "format.md").read_text("utf-8"), find_rules(name)
    kinds = [
        k
        for union in (rules.fact_type, rules.order_type, rules.secret_type)
        for k in get_args(union)
    ]
    words = {*SHARED_TYPES, *(kind.__struct_config__.tag for kind in kinds)}
    words |= {
        field for each in (*kinds, *SHARED_TYPES.values()) for field in each.__struct_fields__
    }
    assert [word for word in sorted(words) if f"`{word}`" not in page] == []


def test_the_game_that_is_played_from_python(tmp_path):
    said = run(sys.executable, "-c", block("docs/python.md", "python"), cwd=tmp_path)
    assert said == block("docs/python.md", "text")


def test_the_page_on_python_and_the_stub_name_the_whole_interface():
    page = (REPOSITORY / "docs" / "python.md").read_text("utf-8")
    stub = (REPOSITORY / "engine" / "turnpost" / "__init__.pyi").read_text("utf-8")
    for name in interface.__all__:
        assert getattr(interface, name).__name__ == name
        assert re.search(f"`{name}[`(]", page), name
        assert f" as {name}\n" in stub
