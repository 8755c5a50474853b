"""Commands for a zine as a whole."""

from pathlib import Path

import click

from turnpost.cli.output import say, say_steps_left, warn
from turnpost.cli.shared import command, history_of, this_zine
from turnpost.core.text import count, listed

_folder = click.argument("folder", metavar="DIR", type=Path)
_file = click.argument("file", type=Path)


@command('init my-zine --title "The Turning Post" --timezone Europe/London')
@_folder
@click.option("--title", required=True, help="The name at the top of every page.")
@click.option("--email", default="", help="Where players send orders. The site prints it.")
@click.option("--timezone", default="UTC", help="For deadlines, such as Europe/London.")
@click.option("--url", default="", help="Where the site will be served.")
@click.option("--source", help="What the workflow installs Turnpost from.")
def init(folder: Path, title: str, email: str, timezone: str, url: str, source: str | None) -> None:
    """Make a zine, its git repository, its key and its workflow."""
    from turnpost.gm import keys, zines
    from turnpost.gm.workflow import workflow_in

    with zines.new_zine(folder, title, email, timezone, url, source) as zine:
        kept = keys.key_file(zine.settings.key_fingerprint)
    where = f"the one in {keys.KEY_VARIABLE}" if keys.key_from_environment() else f"in {kept}"
    say(f"Made the zine {zine.settings.title} in {folder}. Its key is {where}.")
    if source and (workflow := workflow_in(zine.root)) and not workflow.source:
        warn([f"The workflow was not given {source}, as GitHub could not install from there."])
    say("To begin a game, go to that folder and run: turnpost new GAME --rules fragments")
    say_steps_left(zines.steps_left(zine))


@command("demo my-demo")
@_folder
def demo(folder: Path) -> None:
    """Make a zine with scripted games in progress, to take over as GM."""
    from turnpost.gm import zines
    from turnpost.gm.demo import play_samples
    from turnpost.gm.publishing import publish

    with zines.new_zine(folder, "The Demo Zine", email="gm@example.org") as zine:
        play_samples(zine)
        publish(zine)
    say(f"Made a zine in {folder}, with these scripted games: {', '.join(zine.games())}.")
    say("You are their GM. Go to that folder, and try: turnpost status, or turnpost serve")


@command("upgrade", "upgrade --source git+https://github.com/OWNER/turnpost@COMMIT")
@click.option("--source", help="What the workflow installs Turnpost from, if not as this copy was.")
def upgrade(source: str | None) -> None:
    """Bring the zine's workflow and git files up to this Turnpost."""
    from turnpost.gm import workflow
    from turnpost.gm.source import source_to_upgrade_to

    zine = this_zine()
    now = workflow.workflow_in(zine.root)
    done = workflow.upgrade(zine, source_to_upgrade_to(source, now.source if now else None))
    say(f"The workflow installs {done.source}")
    say(
        f"Changed {listed(done.changed)}. Next: turnpost publish"
        if done.changed
        else "Nothing needed changing."
    )


@command("backup ../my-zine-backup.zip")
@_file
def backup(file: Path) -> None:
    """Pack the key and private/ into one file."""
    from turnpost.gm.backups import back_up

    packed = back_up(this_zine(), file)
    say(f"Wrote {file}, with the key and {count(packed, 'file')} from private/.")
    say("It opens every secret, so keep it somewhere private, and off this computer too.")


@command("restore ../my-zine-backup.zip")
@_file
def restore(file: Path) -> None:
    """Unpack a backup, in a clone of its zine."""
    from turnpost.gm import backups

    warn(backups.restore(this_zine(), file))
    say("Restored the key and private/. `turnpost status` shows where each game stands.")


@command("key", "key --game news")
@click.option("--game", metavar="GAME", help="Only this game's key, for a referee.")
@click.option("--new", is_flag=True, help="Make a new key for the games that are yet to begin.")
def key(game: str | None, new: bool) -> None:
    """Print the zine's key, or one game's."""
    from turnpost.gm import keys, zines

    zine = this_zine()
    if new and game:
        raise click.UsageError("A game keeps the key that it began with. Leave out --game.")
    if new:
        say(f"New games will use the key {zines.change_key(zine)}. Run `turnpost backup FILE`.")
    elif game:
        created = history_of(zine, game).table.created
        say(keys.load_key(created.key_fingerprint).game_key(created.id).secret.hex())
    else:
        say(keys.load_key(zine.settings.key_fingerprint).secret.hex())
