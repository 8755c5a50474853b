"""Commands for a game and its players."""

from collections.abc import Sequence

import click

from turnpost.cli.output import (
    complain,
    has_terminal,
    say,
    say_change,
    warn,
)
from turnpost.cli.shared import (
    command,
    game_argument,
    game_here,
    set_option,
    why_option,
    zine_here,
)
from turnpost.core.settings import Setting, written
from turnpost.core.text import count


@command("rules", "rules fragments")
@click.argument("name", metavar="[RULES]", required=False)
def rules(name: str | None) -> None:
    """List the rule sets, or one's options and orders."""
    from turnpost.games import find_rules, rule_names

    if name is None:
        say(*(f"{each:15} {find_rules(each).credit}" for each in rule_names()))
        return
    found = find_rules(name.lower())
    say(f"{found.title}. {found.credit}")
    _say_settings("Options, for `new --set` and `amend --set`", found.options)
    for verb in ("join", "drop", "adjust"):
        _say_settings(f"For `{verb} --set`", getattr(found, f"{verb}_settings"))
    say("", "Orders:", *(f"  {form:22} {effect}" for form, effect in found.order_forms))
    say(f"  {'press: TEXT':22} printed under the player's name in the next report")


def _say_settings(heading: str, settings: Sequence[Setting]) -> None:
    if settings:
        say("", f"{heading}:")
    for setting in settings:
        default = "" if setting.default is None else f"={written(setting.default)}"
        say(f"  {setting.name + default:22} {setting.help}")


@command('new news --rules fragments --title "Old News" --set target=50 --set turns=8')
@game_argument
@click.option("--rules", "rules_name", required=True, metavar="R", help="See `turnpost rules`.")
@click.option("--title", help="Its name on the site.")
@set_option("A house option. `turnpost rules R` lists them.")
@click.option("--sample", is_flag=True, help="Mark it on the site as a scripted sample.")
def new(
    game: str, rules_name: str, title: str | None, settings: dict[str, str], sample: bool
) -> None:
    """Begin a game. GAME is a short name for its folder."""
    made = zine_here().new_game(game, rules_name, title, settings, sample)
    say(f"{made.description} Next: turnpost join {game} NAME")
    warn(made.warnings)


@command("join news Heron --email heron@example.org", "join news Teal --replacing Wren")
@game_argument
@click.argument("name")
@click.option("--email", multiple=True, metavar="A", help="An address. It stays in private/.")
@click.option("--replacing", metavar="OLD", help="They are a standby, and take over OLD's seat.")
@set_option("Whatever the rules ask of a new player.")
def join(
    game: str, name: str, email: tuple[str, ...], replacing: str | None, settings: dict[str, str]
) -> None:
    """Add a player or a standby, or give a player a new address."""
    say_change(game_here(game).join(name, email, settings, replacing))


@command("drop news Heron")
@game_argument
@click.argument("name")
@set_option("Whatever the rules ask when a player leaves.")
def drop(game: str, name: str, settings: dict[str, str]) -> None:
    """Take a player out of a game. Their orders on file do not run."""
    say_change(game_here(game).drop(name, settings))


@command("link news Heron", "link news Heron --reissue")
@game_argument
@click.argument("name")
@click.option("--reissue", is_flag=True, help="Make a new link. The old one opens no new letter.")
def link(game: str, name: str, reissue: bool) -> None:
    """Print the private link that opens a player's letters."""
    say(game_here(game).link(name, reissue))
    if reissue:
        complain("It works once you have published.")
    if not zine_here().files.settings.url:
        warn(["zine.toml has no url, so this link works only on this computer."])


@command('finish news --why "Too few players are left"')
@game_argument
@why_option
@click.option(
    "--abandon", is_flag=True, help="The key is lost: end with no winner and nothing opened."
)
def finish(game: str, why: str, abandon: bool) -> None:
    """End a game early."""
    from turnpost.projections.story import result_in_words

    end = game_here(game).finish(why, abandon)
    say_change(end, result_in_words(end.winners))
    if end.sets_not_run:
        way_out = f"To count them: `turnpost undo {game}`, run the turn, then finish."
        warn([f"{count(end.sets_not_run, 'set')} of orders on file did not run. {way_out}"])


@command("unseal news")
@game_argument
def unseal(game: str) -> None:
    """Publish a finished game's key, so that anyone can replay it."""
    finished = game_here(game)
    warn(finished.unseal(dry_run=True).warnings)
    if has_terminal():
        click.confirm(f"Unseal {finished.name}?", abort=True)
    finished.unseal()
    say(f"Unsealed {finished.name}. Until you publish, `turnpost undo {game}` takes that back.")
