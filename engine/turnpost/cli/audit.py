"""Commands that check a game."""

import sys
from collections.abc import Iterator

import click
from msgspec.structs import asdict

from turnpost.app.checks import Checker, NoReceipt
from turnpost.audit.findings import way_out
from turnpost.audit.receipts import ReceiptCheck
from turnpost.audit.replay import Replay
from turnpost.cli.output import print_json, progress, say
from turnpost.cli.shared import bytes_of, command, json_option, this_computer
from turnpost.core import limits
from turnpost.core.errors import Refusal
from turnpost.core.text import listed, sentence
from turnpost.readers.text_files import File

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
@click.option(
    "--receipt", multiple=True, metavar="FILE", help="A signed receipt: the mail, or its text."
)
@_no_limits
@json_option
def audit(
    place: str | None,
    public: bool,
    game_key: str | None,
    expect: tuple[str, ...],
    against: str | None,
    receipt: tuple[str, ...],
    no_limits: bool,
    as_json: bool,
) -> None:
    """Check the logs, and say what that proves."""
    checker = _checker(place, public, game_key, no_limits)
    files = [File(*bytes_of(file, limits.MAILBOX_BYTES)) for file in receipt]
    try:
        with progress("Auditing", len(checker.target.logs)) as advance:
            found = checker.audit(expect, against, advance, files)
    except NoReceipt as refusal:
        raise click.UsageError(str(refusal)) from None
    if as_json:
        games = [findings.as_json() for findings in found.games]
        print_json(
            {"ok": found.ok, "games": games, "failures": found.failures, "receipts": found.receipts}
        )
    else:
        say(*(line for findings in found.games for line in findings.in_words()), *found.failures)
        say(*(line for each in found.receipts for line in _receipt_in_words(each)))
        say("No audit can show orders that got no receipt, or that the GM told nobody a secret.")
    if found.failures or any(findings.failures for findings in found.games):
        raise Refusal(
            "The audit failed.", "Show this to the GM." if found.of_a_site else way_out(found.games)
        )
    if not found.ok:
        raise Refusal(
            "The log belies a receipt that the GM signed.", "Anyone can check that with it."
        )
    if any(each.verdict == "invalid" for each in found.receipts):
        # Exit 1 would say that the GM is at fault.
        sys.exit(2)


def _receipt_in_words(found: ReceiptCheck) -> Iterator[str]:
    if found.verdict == "invalid":
        yield sentence(f"A receipt proves nothing, and convicts nobody: {found.why}")
        return
    verdict = "BELIED" if found.verdict == "belied" else found.verdict
    yield f"The receipt of {found.player} for turn {found.turn} of {found.game}: {verdict}"
    yield f"  {sentence(found.why[0].upper() + found.why[1:])}"
    yield f"  Signed as received at {found.received:%Y-%m-%d %H:%M} UTC."
    yield f"  Orders: {'; '.join(found.orders) or 'none'}"
    yield from (f"  Press: {text}" for text in found.press)
    if found.displaced:
        yield (
            f"  By the log, these did not stand: {'; '.join(found.displaced)}. That is right only "
            f"if {found.player} replaced them, or sent them ahead and they no longer held."
        )
    yield "  Showing this receipt gives those orders away."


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
