"""Commands that build the site and send it out."""

from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING

import click
from msgspec.structs import replace

from turnpost.cli.output import progress, say, say_steps_left, warn
from turnpost.cli.shared import command, this_zine
from turnpost.core.text import count

if TYPE_CHECKING:
    from turnpost.store.zine import Zine

_LARGE_SITE = 800_000_000


@command("build", "build --out ../site --url https://example.org/zine/")
@click.option("--out", type=Path, metavar="DIR", help="Where to put it, if not public/.")
@click.option("--url", metavar="U", help="Where it will be served, if not as in zine.toml.")
def build(out: Path | None, url: str | None) -> None:
    """Render the site. It needs no key."""
    from turnpost.site import builder

    zine = this_zine()
    if url:
        zine.settings = replace(zine.settings, url=url).checked()
    out = out or zine.root / "public"
    with progress("Building", len(zine.games())) as advance:
        files, size = builder.build(zine, out, advance)
    say(f"Built {count(files, 'file')} in {out}.")
    if size >= _LARGE_SITE:
        warn(
            [f"The site is {size // 10**6} MB, and Pages serves 1 GB at most. Begin a second zine."]
        )


@command("serve", "serve --port 8080")
@click.option("--port", type=click.IntRange(0, 65535), metavar="N", help="Usually 8000.")
def serve(port: int | None) -> None:
    """Preview the site on this computer, rebuilding it as the zine changes."""
    from turnpost.site import builder
    from turnpost.site.server import LOOPBACK, preview

    zine = this_zine()
    with preview(zine.root, port, say) as server, suppress(KeyboardInterrupt):
        builder.build(zine, server.out)
        say(f"Serving at http://{LOOPBACK}:{server.server_port}/ until you press Ctrl-C.")
        server.serve_forever()


@command("publish")
def publish() -> None:
    """Audit, commit the zine's own files, and push."""
    from turnpost.gm import publishing
    from turnpost.gm.zines import steps_left

    zine = this_zine()
    done = publishing.publish(zine, _try_theme)
    say(
        "The audit passed.",
        f'Committed "{done.message}".' if done.message else "Nothing new to commit.",
    )
    if done.remote is None:
        say("Not pushed, as this zine has no remote yet.")
    else:
        say(f"Pushed to {done.remote}." if done.pushed else f"{done.remote} had it all already.")
    warn(done.warnings)
    say_steps_left(steps_left(zine, may_ask=not done.first_push))


def _try_theme(zine: "Zine") -> None:
    from turnpost.site import builder

    builder.rehearse(zine)
