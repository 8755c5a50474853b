"""A scripted zine as release 2 wrote it. Its files are never regenerated, whatever a test says.

It has had one issue. Since then Owl has taken Teal's seat, Heron has sent orders for turn 3, an
article has been sealed and a stranger's mail has been held. `backup.zip` has `private/` and the
key, which is for tests only. `receipt.eml` is Heron's for turn 1.
"""

import json
import shutil

import pytest

from tests.audit.test_receipts import checked
from tests.harness import FORMAT_2, GM, Game
from tests.test_format_1 import digest_of, holds

FROZEN = "f0310a44f8239239723e4de63546e63d00a4ed9c1e5132958b904ef076b18a73"
OWLS_LINK = "2fc9f6c114bf56b74dc073c0fba408c1bd622afdc569047d7a6a6815b386a053"
SHOWN = json.loads((FORMAT_2 / "shown.json").read_bytes())


@pytest.fixture
def old(tmp_path):
    gm = GM(tmp_path / "old")
    gm("init", gm.root, "--title", "For its git repository")
    shutil.copytree(FORMAT_2, gm.root, dirs_exist_ok=True)
    gm("restore", FORMAT_2 / "backup.zip")
    return gm


def test_the_files_are_as_they_were_frozen():
    assert digest_of(FORMAT_2) == FROZEN


@pytest.mark.parametrize("name", SHOWN)
def test_each_game_opens_as_it_stood_and_replays(old, name):
    assert holds(old.json("show", name), SHOWN[name])
    assert old.json("audit", name, "--public")["ok"]
    found = Game(old, name).audit()
    assert (found["failures"], found["replayed"], found["bound_from"]) == ([], [0, 1], 0)


def test_the_issue_the_receipt_and_the_standby_are_as_they_were(old):
    old("build")
    news, site = Game(old, "news"), old.root / "public"
    assert "Welcome to the first issue" in (site / "issue-1.html").read_text("utf-8")
    assert (site / "assets" / "pictures" / "b4935e90b8fb51afafa5c022e1c59993.png").is_file()
    receipt = checked(news, FORMAT_2 / "receipt.eml", site)
    assert (receipt["verdict"], receipt["orders"]) == ("used", ["1 guess 1974", "2 analysis"])
    assert news("link", "Owl").stdout.strip().endswith(OWLS_LINK)
    assert news.report().scores["Owl"] == 10


def test_what_was_waiting_carries_on_into_later_issues(old, tmp_path):
    assert "May I join in?" in old("mail", "held").stdout
    for _ in range(2):
        old("issue", "--force", "--deadline", "+7d")
    assert Game(old, "news").report().scores["Heron"] == 18
    old("mail", "send", "--out", tmp_path / "drafts")
    old("build")
    assert "For the second issue" in (old.root / "public" / "issue-2.txt").read_text("utf-8")
    assert any(b"owl@players.example" in f.read_bytes() for f in (tmp_path / "drafts").iterdir())
    assert old.json("audit")["ok"]
