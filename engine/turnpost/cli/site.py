"""Commands that build the site and send it out."""

from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING

import click

from turnpost.cli.output import (
    progress,
    say,
    warn,
)
from turnpost.cli.shared import command, zine_here
from turnpost.cli.status import say_setup
from turnpost.core.text import count

if TYPE_CHECKING:
    from turnpost.gm.publish import Published

_LARGE_SITE = 800_000_000


@command("build", "build --out ../site --url https://example.org/zine/")
@click.option("--out", type=Path, metavar="DIR", help="Where to put it, if not public/.")
@click.option("--url", metavar="U", help="Where it will be served, if not as in zine.toml.")
def build(out: Path | None, url: str | None) -> None:
    """Render the site. It needs no key."""
    zine = zine_here()
    with progress("Building", len(zine.games())) as advance:
        built = zine.build(out, url, advance)
    say(f"Built {count(built.files, 'file')} in {built.folder}.")
    if built.size >= _LARGE_SITE:
        size = f"The site is {built.size // 10**6} MB, and Pages serves 1 GB at most."
        warn([f"{size} Begin a second zine."])


@command("serve", "serve --port 8080")
@click.option("--port", type=click.IntRange(0, 65535), metavar="N", help="Usually 8000.")
def serve(port: int | None) -> None:
    """Preview the site on this computer, rebuilding it as the zine changes."""
    from turnpost.site.server import LOOPBACK, preview

    zine = zine_here()
    with preview(zine.files.root, port, say) as server, suppress(KeyboardInterrupt):
        zine.build(server.out)
        say(f"Serving at http://{LOOPBACK}:{server.server_port}/ until you press Ctrl-C.")
        server.serve_forever()


@command("publish")
def publish() -> None:
    """Audit, commit the zine's own files, and push."""
    say_published(zine_here().publish())


def say_published(done: "Published") -> None:
    say(
        "The audit passed.",
        f'Committed "{done.message}".' if done.message else "Nothing new to commit.",
    )
    if done.remote is None:
        say("Not pushed, as this zine has no remote yet.")
    else:
        say(f"Pushed to {done.remote}." if done.pushed else f"{done.remote} had it all already.")
    warn(done.warnings)
    say_setup(zine_here().setup_steps(may_ask=not done.first_push))
