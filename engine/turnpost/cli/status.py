"""The command that says where everything stands, and what to do next."""

import sys
from collections.abc import Iterable, Iterator, Sequence
from datetime import tzinfo

import click

from turnpost.cli.output import complain, print_json, say, say_steps_left
from turnpost.cli.shared import command, json_option, zine_here
from turnpost.core.text import count, excerpt, listed
from turnpost.core.times import time_in_words
from turnpost.games import find_rules
from turnpost.gm.status import GameStatus, NextStep, SetupStep
from turnpost.gm.workflow import NO_SOURCE
from turnpost.projections.story import result_in_words
from turnpost.store.saved_mail import Held

_NEXT: dict[NextStep, str] = {
    "restore": "Its key is not here, so it cannot be played on. `turnpost restore FILE` brings it.",
    "join": "Next: turnpost join {game} NAME",
    "start": "Next, once everyone has joined: turnpost start {game}",
    "orders": "Next: turnpost orders {game} FILE, and then turnpost run {game}",
    "run": "Next: turnpost run {game}",
    "unseal": "Next, to let anyone replay it all: turnpost unseal {game}",
}
_MOST_HELD_SHOWN = 8
_NEXT_BY_MAIL = "Next: turnpost mail fetch, and then turnpost run {game}"
SETUP: dict[SetupStep, str] = {
    "backup": "Back up the key, as no game can go on without it: turnpost backup FILE, with a "
    "FILE outside the zine.",
    "source": NO_SOURCE,
    "upgrade": "The workflow is missing, or is an older Turnpost's: turnpost upgrade",
    "branch": "git is not on the branch main. To go back, with your events: turnpost repair",
    "remote": "Make a public repository on GitHub, then: git remote add origin URL",
    "pages": 'Switch Pages on: in Settings > Pages, set Source to "GitHub Actions".',
    "url": "Put the site's address in zine.toml, as url.",
    "email": "The site has no address for orders, so its forms cannot open a mail. "
    "Put yours in zine.toml, as email.",
    "publish": "Send it all to GitHub: turnpost publish",
    "deploy": "The site has not answered yet, and a deploy takes a minute or two. If it failed, "
    "run it again on GitHub: Actions > Pages > Run workflow.",
}


@command("status", "status news --json")
@click.argument("game", required=False)
@json_option
def status(game: str | None, as_json: bool) -> None:
    """Show what is due, whose orders are in, and what to do next."""
    zine = zine_here()
    found = zine.status(game)
    if as_json:
        print_json(found)
    else:
        for each in found.games:
            say(*game_in_words(each, zine.files.zone, found.by_mail))
        if found.press_was_stopped:
            say("Going to press was stopped part of the way. To finish: turnpost issue")
        elif found.issues or found.articles_waiting:
            waiting = count(found.articles_waiting, "article")
            say(f"Issue {found.issues + 1} is next, with {waiting} so far: turnpost issue")
        say(*_held_summed_up(found.held))
        if not (found.games or found.damaged):
            say("There are no games yet. Next: turnpost new GAME --rules fragments")
        if found.unpublished:
            say("", "Some events are not published yet: turnpost publish")
        say_setup(found.setup)
    for damage in found.damaged.values():
        complain(damage)
    if found.damaged:
        sys.exit(1)


def _held_summed_up(held: Sequence[Held]) -> Iterator[str]:
    if not held:
        return
    strangers, letters = (sum(each.stranger for each in held), sum(each.is_letter for each in held))
    orders = [each for each in held if not (each.stranger or each.is_letter)]
    kinds = {
        "with orders": len(orders),
        "that may be letters": letters,
        "from strangers": strangers,
    }
    parts = listed(f"{number} {kind}" for kind, number in kinds.items() if number)
    yield f"Held mail: {parts}. To go through it: turnpost mail review"
    for each in orders[:_MOST_HELD_SHOWN]:
        why = each.causes[0] if each.causes else "it has not been read yet"
        yield f"  {each.id}, from {each.player or each.sender}: {excerpt(why, 120)}"
    if len(orders) > _MOST_HELD_SHOWN:
        yield f"  And {len(orders) - _MOST_HELD_SHOWN} more: turnpost mail held"


def say_setup(steps: Iterable[SetupStep]) -> None:
    say_steps_left([SETUP[step] for step in steps])


def game_in_words(game: GameStatus, zone: tzinfo, by_mail: bool = False) -> list[str]:
    players = "" if game.finished else f", {count(len(game.players), 'player')}"
    lines = list(_details(game, zone))
    if game.next:
        step = _NEXT_BY_MAIL if by_mail and game.next in ("orders", "run") else _NEXT[game.next]
        lines.append(step.format(game=game.game))
    heading = f"{game.game}: {game.title} ({find_rules(game.rules).title}{players})"
    return [heading, *(f"  {line}" for line in lines)]


def _details(game: GameStatus, zone: tzinfo) -> Iterator[str]:
    if game.finished:
        yield f"Finished. {result_in_words(game.winners)}"
    elif not game.coming_turn:
        yield f"Not started. Players: {listed(game.players) or 'none yet'}."
    elif game.deadline:
        due = "were due" if game.overdue else "are due"
        yield f"Orders for turn {game.coming_turn} {due} on {time_in_words(game.deadline, zone)}."
    else:
        yield f"Turn {game.coming_turn} awaits orders, with no deadline."
    if game.next != "restore":
        if game.coming_turn:
            yield f"Orders in: {listed(game.orders_in) or 'none'}."
            yield f"Missing: {listed(game.missing) or 'none'}."
        for player, turns in game.sent_ahead.items():
            yield (
                f"Sent ahead: {player}, for {'turn' if len(turns) == 1 else 'turns'} "
                f"{listed(turns)}."
            )
        yield from game.reminders
