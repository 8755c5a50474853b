"""Plays the scripted games under events/, through the command line: `make samples`.

A game that is there already is left alone, as its events may never change. The key is
thrown away, so the finished games are unsealed and the one in progress can only be read.
"""

import os
import re
import shlex
import shutil
import tempfile
from datetime import UTC, datetime, timedelta
from pathlib import Path

from click.testing import CliRunner

from samples.demo import play_issues
from turnpost import Computer
from turnpost.cli.main import turnpost

SCRIPTS = Path(__file__).parent
EVENTS = SCRIPTS.parent / "events"
OVER = re.compile(r" (wins|share the win)\.$", re.MULTILINE)


def call(zine: Path, words: list[str], given: str = "", now: datetime | None = None) -> str:
    computer = Computer(clock=lambda: now) if now else Computer()
    result = CliRunner().invoke(
        turnpost, ["-C", str(zine), *words], given, catch_exceptions=False, obj=computer
    )
    if result.exit_code:
        raise SystemExit(f"turnpost {shlex.join(words)}\n{result.output}")
    return result.output


def commands_in(script: Path) -> list[tuple[list[str], str]]:
    """A command on each line. The indented lines under one are its standard input."""
    commands: list[tuple[list[str], str]] = []
    for line in script.read_text("utf-8").splitlines():
        if line.startswith("  "):
            commands[-1] = (commands[-1][0], f"{commands[-1][1]}{line[2:]}\n")
        elif line and not line.startswith("#"):
            commands.append((shlex.split(line), ""))
    return commands


def play(script: Path, zine: Path) -> bool:
    """A week passes before each set of orders, and the last command is yesterday's.

    Returns whether the dice gave every pattern that the script's `expect` lines ask for.
    """
    commands, printed = commands_in(script), ""
    weeks = sum(words[0] == "orders" for words, _ in commands)
    evening = datetime.now(UTC).replace(hour=18, minute=0, second=0)
    now = evening - timedelta(days=1, weeks=weeks)
    for words, given in commands:
        if words[0] in ("orders", "run") and OVER.search(printed):
            continue
        if words[0] == "orders":
            now += timedelta(weeks=1)
        if words[0] != "expect":
            printed += call(zine, words, given, now)
        elif not re.search(words[1], printed):
            return False
    return True


def main() -> None:
    os.environ["TURNPOST_KEY"] = os.urandom(32).hex()
    os.chdir(SCRIPTS.parent)
    with tempfile.TemporaryDirectory() as folder:
        zine = Path(folder)
        call(zine, ["init", folder, "--title", "Samples", "--timezone", "Europe/London"])
        for script in sorted(SCRIPTS.glob("*.txt")):
            if not (EVENTS / script.stem).exists():
                while not play(script, zine):
                    shutil.rmtree(zine / "events" / script.stem)
                shutil.copytree(zine / "events" / script.stem, EVENTS / script.stem)
                print(f"Played {script.stem}.")
    if not (EVENTS / "_zine").exists():
        with tempfile.TemporaryDirectory() as folder:
            play_issues(Path(folder))
            shutil.copytree(Path(folder, "events"), EVENTS, dirs_exist_ok=True)
        print("Played the issues.")


if __name__ == "__main__":
    main()
