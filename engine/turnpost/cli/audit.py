"""Commands that check a game."""

from collections.abc import Iterator

import click
from msgspec.structs import asdict

from turnpost.app.checks import Checker
from turnpost.audit.findings import way_out
from turnpost.audit.replay import Replay
from turnpost.cli.output import print_json, progress, say
from turnpost.cli.shared import command, json_option, this_computer
from turnpost.core.errors import Refusal
from turnpost.core.text import listed, sentence

_public = click.option(
    "--public", is_flag=True, help="Leave this computer's keys out, as a player would."
)
_game_key = click.option(
    "--game-key", metavar="K", help="One game's key, as the GM gave it to a referee."
)
_no_limits = click.option(
    "--no-limits", is_flag=True, help="Take any time and memory, for a log you trust."
)


@command("audit news --public", "audit https://example.org/my-zine/news/ --expect HASH")
@click.argument("place", metavar="[GAME | FOLDER | URL]", required=False)
@_public
@_game_key
@click.option("--expect", multiple=True, metavar="HASH", help="A head hash from an earlier report.")
@click.option("--against", metavar="REF", help="A git commit: events may only have been added.")
@_no_limits
@json_option
def audit(
    place: str | None,
    public: bool,
    game_key: str | None,
    expect: tuple[str, ...],
    against: str | None,
    no_limits: bool,
    as_json: bool,
) -> None:
    """Check the logs, and say what that proves."""
    checker = _checker(place, public, game_key, no_limits)
    with progress("Auditing", len(checker.target.logs)) as advance:
        found = checker.audit(expect, against, advance)
    if as_json:
        games = [findings.as_json() for findings in found.games]
        print_json({"ok": found.ok, "games": games, "failures": found.failures})
    else:
        say(*(line for findings in found.games for line in findings.in_words()), *found.failures)
        say("No audit can show which orders the GM was sent, or that the GM told nobody a secret.")
    if not found.ok:
        raise Refusal(
            "The audit failed.", "Show this to the GM." if found.of_a_site else way_out(found.games)
        )


@command("replay news --turn 3 --player Heron", "replay https://example.org/my-zine/news/ --turn 3")
@click.argument("place", metavar="GAME | FOLDER | URL")
@click.option("--turn", type=int, required=True, metavar="N", help="The turn, as on its report.")
@click.option("--player", metavar="NAME", help="Leave out what concerns only others.")
@_public
@_game_key
@_no_limits
@json_option
def replay(
    place: str,
    turn: int,
    player: str | None,
    public: bool,
    game_key: str | None,
    no_limits: bool,
    as_json: bool,
) -> None:
    """Show how a turn was decided: its orders, draws, results and scores."""
    found = _checker(place, public, game_key, no_limits).replay(turn, player)
    if as_json:
        verdict = {key: getattr(found, key) for key in ("game", "turn", "replayed", "failures")}
        print_json(verdict | asdict(found.record))
    else:
        say(*_replay_in_words(found))
    if found.failures:
        raise Refusal(f"Turn {turn} does not follow from the rules.", "`turnpost audit` says more.")


def _checker(place: str | None, public: bool, game_key: str | None, no_limits: bool) -> Checker:
    return Checker(
        place,
        start=click.get_current_context().find_root().obj,
        public=public,
        game_key=game_key,
        limited=not no_limits,
        computer=this_computer(),
    )


def _replay_in_words(found: Replay) -> Iterator[str]:
    record = found.record
    if found.failures:
        verdict = "FAILED"
    elif found.replayed:
        verdict = "adjudicated again in full, and the same"
    else:
        verdict = "its public arithmetic holds, but it was not adjudicated again"
    yield f"{found.game}, turn {found.turn}: {verdict}."
    yield from (f"  {sentence(failure)}" for failure in found.failures)
    if record.sealed:
        yield f"Sealed, and so not shown without the game's key: the {listed(record.sealed)}."
    parts = {
        "Orders": [
            f"{each.player}: {each.order}{' (overlooked last turn)' if each.overlooked else ''}"
            for each in record.orders
        ],
        "The GM's rulings": [f'{r.verdict} "{r.text}" at {r.about}' for r in record.rulings],
        "Draws": list(map(str, record.draws)),
        "Results": [
            f"{each.result}\n    Cause: {sentence(each.cause)}" if each.cause else each.result
            for each in record.results
        ],
        "Scores": [
            f"{each.player}: {each.before} to {each.after} ({each.after - each.before:+})"
            for each in record.scores
        ],
    }
    for heading, lines in parts.items():
        if lines:
            yield f"\n{heading}"
            yield from (f"  {line}" for line in lines)
