"""Commands for a zine as a whole."""

from pathlib import Path

import click

from turnpost.app.zine import create_zine
from turnpost.cli.output import say, warn
from turnpost.cli.shared import command, game_here, this_computer, zine_here
from turnpost.cli.status import say_setup
from turnpost.core.text import count, listed
from turnpost.gm.keys import KEY_VARIABLE
from turnpost.store.git import Git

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
    zine = create_zine(
        folder,
        title,
        email=email,
        timezone=timezone,
        url=url,
        source=source,
        computer=this_computer(),
    )
    keys, settings, steps = zine.computer.keys, zine.files.settings, zine.setup_steps()
    where = f"in {keys.file(settings.key_fingerprint)}"
    if keys.from_environment():
        where = f"the one in {KEY_VARIABLE}"
    say(f"Made the zine {settings.title} in {folder}. Its key is {where}.")
    if source and "source" in steps:
        warn([f"GitHub could not install Turnpost from {source}."])
    say("To begin a game, go to that folder and run: turnpost new GAME --rules fragments")
    say_setup(steps)


@command("demo my-demo")
@_folder
def demo(folder: Path) -> None:
    """Make a zine with scripted games in progress, to take over as GM."""
    zine = create_zine(
        folder, "The Demo Zine", email="gm@example.org", samples=True, computer=this_computer()
    )
    say(f"Made a zine in {folder}, with these scripted games: {', '.join(zine.games())}.")
    say("You are their GM. Go to that folder, and try: turnpost status, or turnpost serve")


@command("upgrade", "upgrade --source git+https://github.com/OWNER/turnpost@COMMIT")
@click.option("--source", help="What the workflow installs Turnpost from, if not as this copy was.")
def upgrade(source: str | None) -> None:
    """Bring the zine's workflow and git files up to this Turnpost."""
    done = zine_here().upgrade(source)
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
    packed = zine_here().back_up(file)
    say(f"Wrote {file}, with the key and {count(packed, 'file')} from private/.")
    say("It opens every secret, so keep it somewhere private, and off this computer too.")
    if Git(zine_here().files.root).has_unpublished("events"):
        say(
            "It holds no events, and some are not published. Before you hand over: turnpost publish"
        )


@command("restore ../my-zine-backup.zip")
@_file
def restore(file: Path) -> None:
    """Unpack a backup, in a clone of its zine."""
    warn(zine_here().restore(file))
    say("Restored the key and private/. `turnpost status` shows where each game stands.")


@command("key", "key --game news")
@click.option("--game", metavar="GAME", help="Only this game's key, for a referee.")
@click.option("--new", is_flag=True, help="Make a new key for the games that are yet to begin.")
def key(game: str | None, new: bool) -> None:
    """Print the zine's key, or one game's."""
    if new and game:
        raise click.UsageError("A game keeps the key that it began with. Leave out --game.")
    if new:
        say(f"New games will use the key {zine_here().new_key()}. Run `turnpost backup FILE`.")
    else:
        say(game_here(game).key() if game else zine_here().key())
