"""What a GM does to the zine as a whole."""

from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from msgspec.structs import replace

from turnpost.app.results import Build, Change, Status
from turnpost.core.errors import DamagedLog, Refusal
from turnpost.core.events import ZINE_LOG, Ruling
from turnpost.core.text import count, listed
from turnpost.games import find_rules
from turnpost.gm.computer import THIS_COMPUTER, Computer
from turnpost.gm.loaded_game import LoadedGame
from turnpost.gm.status import GameStatus, SetupStep, finished_status, game_status, setup_steps
from turnpost.projections.issues import articles_due, issues_in
from turnpost.store import press_run
from turnpost.store.git import Git
from turnpost.store.reader_list import Reader, ReaderList
from turnpost.store.zine import Zine

if TYPE_CHECKING:
    from turnpost.app.game import GameApplication, Typed
    from turnpost.app.mail import Fetched, MailApplication
    from turnpost.app.press import Issued
    from turnpost.app.tick import Ticked
    from turnpost.gm.publish import Published
    from turnpost.gm.repair import Repaired
    from turnpost.gm.workflow import Upgraded
    from turnpost.mail.passwords import Ask


def open_zine(path: str | Path = ".", computer: Computer = THIS_COMPUTER) -> "ZineApplication":
    """The zine in that folder, or above it."""
    return ZineApplication(Zine.find(Path(path)), computer)


def create_zine(
    path: str | Path,
    title: str,
    *,
    email: str = "",
    timezone: str = "UTC",
    url: str = "",
    source: str | None = None,
    samples: bool = False,
    computer: Computer = THIS_COMPUTER,
) -> "ZineApplication":
    """With `samples`, it holds a scripted game of each kind, to take over."""
    from turnpost.gm.demo import play_samples
    from turnpost.gm.zines import new_zine

    with new_zine(Path(path), title, email, timezone, url, source, computer) as zine:
        made = ZineApplication(zine, computer)
        if samples:
            play_samples(zine, computer)
            made.publish()
    return made


class ZineApplication:
    def __init__(self, files: Zine, computer: Computer) -> None:
        self.files = files
        self.computer = computer

    def games(self) -> list[str]:
        return self.files.games()

    def game(self, name: str) -> "GameApplication":
        from turnpost.app.game import GameApplication

        return GameApplication(self.files, name, self.computer)

    @property
    def mail(self) -> "MailApplication":
        from turnpost.app.mail import MailApplication

        return MailApplication(self.files, self.computer)

    def new_game(
        self,
        name: str,
        rules: str,
        title: str | None = None,
        settings: "Typed | None" = None,
        sample: bool = False,
    ) -> Change:
        from turnpost.app.game import as_text
        from turnpost.gm.games import create_game

        typed = as_text(settings)
        history, warnings = create_game(
            self.files, name, rules, title, typed, sample, self.computer
        )
        return Change(f"Created {name}, a game of {history.rules.title}.", tuple(warnings))

    def readers(self) -> list[Reader]:
        return ReaderList(self.files).readers

    def reader(
        self,
        name: str,
        emails: Sequence[str] = (),
        aliases: Sequence[str] = (),
        without: Sequence[str] = (),
    ) -> Reader:
        """Add a reader, or add to one. `without` are addresses or aliases to take away."""
        from turnpost.gm.people import change_reader

        with self.files.locked():
            given = (_several(emails), _several(aliases), _several(without))
            return change_reader(self.files, name, *given, self.computer.now())

    def forget(self, name: str) -> Change:
        """Erase a reader's addresses and saved mail. Their name stays in the public logs."""
        from turnpost.gm.people import forget_reader

        with self.files.locked():
            reader, mails, sharers = forget_reader(self.files, name, self.computer.now())
        warnings = ["Backups and drafts that you made earlier still hold them."]
        if sharers:
            warnings.append(
                f"The address that they shared with {listed(sharers)} is kept, with its mail."
            )
        told = f"Erased {reader.name}'s addresses, and {count(mails, 'saved mail')}."
        return Change(told, tuple(warnings))

    def add_article(
        self, text: str, title: str | None = None, by: str | None = None, folder: str | Path = "."
    ) -> Change:
        """Markdown for the next issue. `folder` is where its pictures are."""
        from turnpost.gm import articles

        with self.files.locked():
            log = articles.own_log(self.files, self.computer)
            article = articles.add_article(log, text, title, by, Path(folder))
            log.save()
        warnings = articles.giveaways([article], articles.games_in_play(self.files, self.computer))
        number = len(self.files.issues()) + 1
        told = f'"{article.title}" will be in issue {number}. Until then it is sealed.'
        return Change(told, tuple(warnings))

    def issue(
        self,
        deadline: str | None = None,
        games: Sequence[str] = (),
        *,
        rulings: Mapping[str, Sequence[Ruling]] | None = None,
        force: bool = False,
        despite_held_mail: bool = False,
        mail: bool = True,
        dry_run: bool = False,
        ask_password: "Ask | None" = None,
        on_fetch: "Callable[[Fetched], None]" = lambda _: None,
    ) -> "Issued":
        """Fetch, run every game, publish and mail. It raises what a game's `run` does."""
        from turnpost.app.press import go_to_press
        from turnpost.gm.press import PressOrders

        if (
            mail
            and not dry_run
            and self.mail.settings().imap
            and not press_run.unfinished(self.files)
        ):
            on_fetch(fetched := self.mail.fetch(ask_password))
            if fetched.failure:
                way_out = "No turn was run. Try again, or go on without the mail with --no-mail."
                raise Refusal(f"{fetched.failure}\n", way_out)
        orders = PressOrders(
            deadline, _several(games), rulings or {}, force or dry_run, despite_held_mail
        )
        return go_to_press(self, orders, mail, dry_run, ask_password)

    def tick(self) -> "Ticked":
        from turnpost.app.tick import tick

        return tick(self)

    def status(self, game: str | None = None) -> Status:
        from concurrent.futures import ThreadPoolExecutor

        from turnpost.gm.held_mail import held_for

        zine = self.files
        # In a large zine, git takes as long over this as reading the games does.
        unpublished = ThreadPoolExecutor(1).submit(Git(zine.root).has_unpublished, "events")
        names = [zine.game_named(game)] if game else zine.games()
        found, damaged = [], {}
        for name in names:
            try:
                found.append(self._status_of(name, in_full=bool(game)))
            except DamagedLog as damage:
                damaged[name] = str(damage)
        own_log = zine.log(ZINE_LOG).replay(find_rules) if zine.has_log(ZINE_LOG) else None
        return Status(
            games=tuple(found),
            damaged=damaged,
            held=tuple(held_for(zine, names[0] if game else None)),
            by_mail=(zine.private / "mail.toml").exists(),
            unpublished=bool(names) and unpublished.result(),
            setup=self.setup_steps(),
            issues=len(issues_in(own_log)),
            articles_waiting=len(articles_due(own_log)) if own_log else 0,
            press_was_stopped=press_run.unfinished(zine) is not None,
        )

    def setup_steps(self, may_ask: bool = True) -> tuple[SetupStep, ...]:
        """What is left before the site is live. `may_ask` allows a request to the site itself."""
        return tuple(setup_steps(self.files, self.computer.keys, may_ask))

    def build(
        self,
        out: str | Path | None = None,
        url: str | None = None,
        advance: Callable[[], None] = lambda: None,
    ) -> Build:
        """It needs no key. `advance` is called after each game."""
        from turnpost.site import builder

        zine, out = Zine(self.files.root), Path(out or self.files.root / "public")
        if url:
            zine.settings = replace(zine.settings, url=url).checked()
        return Build(out, *builder.build(zine, out, advance))

    def publish(self) -> "Published":
        from turnpost.gm.publish import publish

        def try_theme(commit: Zine) -> None:
            from turnpost.site import builder

            builder.rehearse(commit)

        return publish(self.files, try_theme, self.computer)

    def repair(self) -> "Repaired | None":
        """None if there was nothing to repair."""
        from turnpost.gm.repair import repair

        return repair(self.files, self.computer)

    def upgrade(self, source: str | None = None) -> "Upgraded":
        from turnpost.gm.source import source_to_upgrade_to
        from turnpost.gm.workflow import upgrade, workflow_in

        now = workflow_in(self.files.root)
        return upgrade(self.files, source_to_upgrade_to(source, now.source if now else None))

    def back_up(self, file: str | Path) -> int:
        """Returns how many files of `private/` went in beside the key."""
        from turnpost.gm.backups import back_up

        return back_up(self.files, Path(file), self.computer)

    def restore(self, file: str | Path) -> list[str]:
        """Returns a warning for each file that had to go beside another."""
        from turnpost.gm.backups import restore

        return restore(self.files, Path(file), self.computer)

    def key(self) -> str:
        return self.computer.keys.load(self.files.settings.key_fingerprint).secret.hex()

    def new_key(self) -> str:
        """For the games that are yet to begin. Returns its fingerprint."""
        from turnpost.gm.zines import change_key

        fingerprint = change_key(self.files, self.computer)
        self.files = Zine(self.files.root)
        return fingerprint

    def _status_of(self, name: str, in_full: bool) -> GameStatus:
        if not in_full and (ending := self.files.log(name).ending(find_rules)):
            return finished_status(name, ending, self.computer.keys)
        return game_status(LoadedGame(self.files, name, computer=self.computer))


def _several(given: Sequence[str]) -> Sequence[str]:
    """One text alone is not its letters."""
    return [given] if isinstance(given, str) else given
