"""A scripted zine whose last issue came out yesterday, for `make demo`."""

import os
import shutil
import sys
from pathlib import Path

import turnpost

REPOSITORY = Path(__file__).parent.parent


def play_issues(folder: Path) -> None:
    """The key is thrown away, so the games can only be read."""
    os.environ["TURNPOST_KEY"] = os.urandom(32).hex()
    turnpost.create_zine(
        folder, "The Turning Post", email="gm@example.org", timezone="Europe/London", samples=True
    )


def main(folder: Path) -> None:
    shutil.rmtree(folder, ignore_errors=True)
    play_issues(folder)
    for game in (REPOSITORY / "events").iterdir():
        if game.is_dir() and not (folder / "events" / game.name).exists():
            shutil.copytree(game, folder / "events" / game.name)


if __name__ == "__main__":
    main(Path(sys.argv[1]))
