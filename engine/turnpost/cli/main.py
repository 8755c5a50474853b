"""The `turnpost` command."""

import atexit
import gc
import os
import sys
from importlib import import_module
from pathlib import Path
from typing import Any

import click

from turnpost.cli.output import complain, discard, notices_printed, prepare_streams
from turnpost.core.errors import Refusal, WrongUsage
from turnpost.core.text import listed

# Each command's module, under its heading in --help.
_COMMANDS = {
    "A zine": ("zine", ("init", "demo", "upgrade", "backup", "restore", "key")),
    "Readers": ("readers", ("reader", "readers")),
    "A game": ("game", ("rules", "new", "join", "drop", "link", "finish", "unseal")),
    "A turn": ("turn", ("start", "note", "deadline", "run")),
    "Orders": ("orders", ("orders",)),
    "Mail": ("mail", ("mail",)),
    "An issue": ("press", ("article", "issue", "tick")),
    "Mistakes": ("mistakes", ("undo", "void", "adjust", "amend", "acknowledge", "repair")),
    "What next": ("status", ("status",)),
    "Looking": ("reports", ("show", "log")),
    "The site": ("site", ("build", "serve", "publish")),
    "Checking": ("audit", ("audit", "replay")),
}
_MODULES = {name: module for module, names in _COMMANDS.values() for name in names}


class Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        from turnpost.cli.declared import declared_commands

        return [*_MODULES, *declared_commands()]

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name in _MODULES:
            found: click.Command = getattr(
                import_module(f"turnpost.cli.{_MODULES[cmd_name]}"), cmd_name
            )
            return found
        from turnpost.cli.declared import declared_commands

        return declared_commands().get(cmd_name)

    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        sections = {heading: list(names) for heading, (_, names) in _COMMANDS.items()}
        sections["The games' own"] = [n for n in self.list_commands(ctx) if n not in _MODULES]
        for heading, names in sections.items():
            commands = {name: self.get_command(ctx, name) for name in names}
            with formatter.section(heading):
                formatter.write_dl(
                    [(f"{n:11}", c.get_short_help_str(66)) for n, c in commands.items() if c]
                )

    def invoke(self, ctx: click.Context) -> Any:
        try:
            done = self._invoke(ctx)
        finally:
            if error := ctx.meta.get("unprinted"):
                # A reader such as `head` may close its pipe on purpose.
                if _recorded(ctx) or not isinstance(error, BrokenPipeError):
                    complain(f"The output could not be printed: {error.strerror}. {_recorded(ctx)}")
        if error:
            sys.exit(1)
        return done

    def _invoke(self, ctx: click.Context) -> Any:
        """No user meets a traceback."""
        try:
            with notices_printed():
                return super().invoke(ctx)
        except (
            click.ClickException,
            click.Abort,
            click.exceptions.Exit,
            BrokenPipeError,
            EOFError,
        ):
            raise
        except WrongUsage as wrong:
            raise click.UsageError(str(wrong)) from None
        except Refusal as refusal:
            complain(str(refusal))
        except OSError as error:
            where = f" ({error.filename})" if error.filename else ""
            way_out = _recorded(ctx) or "Put that right, and run the command again."
            complain(f"{error.strerror or error}{where}. {way_out}")
        except Exception as error:
            if os.environ.get("TURNPOST_DEBUG"):
                raise
            complain(
                f"Turnpost met a fault of its own: {type(error).__name__}: {error}\n"
                + (_recorded(ctx) or "No event is ever half written.")
                + " Please report this. TURNPOST_DEBUG=1 shows where such a fault lies."
            )
        sys.exit(1)


def _recorded(ctx: click.Context) -> str:
    """A command that changed a log before it failed must not be repeated."""
    games = sorted(ctx.meta["zine"].files.changed_games) if "zine" in ctx.meta else []
    if not games:
        return ""
    return (
        f"{listed(games)} has been changed all the same, so do not repeat the command. "
        f"`turnpost log {games[0]}` shows it, and `turnpost status` says what is next."
    )


@click.group(
    cls=Commands,
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100},
    epilog='\b\nExample:\n  turnpost init my-zine --title "The Turning Post"',
)
@click.option("-C", "folder", type=Path, default=".", metavar="ZINE", help="The zine, if not here.")
@click.version_option(package_name="turnpost")
@click.pass_context
def turnpost(context: click.Context, folder: Path) -> None:
    """Run games by post from a git repository, with turns that anyone can audit."""
    context.meta["computer"], context.obj = context.obj, folder


def main() -> None:
    # A log is many objects and few cycles, so the usual sweeps would find little.
    # Five times this doubles the memory of a large build.
    gc.set_threshold(50_000)
    atexit.register(gc.freeze)
    prepare_streams()
    # On Windows, click would expand a clue's ? or ~ as if it were a file name.
    try:
        turnpost(prog_name="turnpost", windows_expand_args=False)
    except OSError as error:  # click prints --help and --version itself.
        discard(sys.stdout)
        sys.exit(f"The output could not be printed: {error.strerror}.")
