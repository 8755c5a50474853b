"""Showing sorted and held mail, and going through it at a terminal."""

from collections.abc import Callable, Sequence

import click

from turnpost.app.zine import ZineApplication
from turnpost.cli.orders import say_receipt
from turnpost.cli.output import complain, say, say_change
from turnpost.core.errors import Refusal
from turnpost.core.text import count, excerpt
from turnpost.core.times import time_in_words
from turnpost.gm.held_mail import causes_of
from turnpost.gm.postbag import SortedMail
from turnpost.gm.review import WhichGame, name_of_sender
from turnpost.store.saved_mail import Held
from turnpost.store.zine import Zine

_MOST_LINES, _MOST_STRANGERS = 30, 5


def say_sorted(zine: Zine, mails: Sequence[SortedMail], check: bool = False) -> None:
    strangers = [held for mail in mails for held in mail.held if held.stranger]
    too_many = len(strangers) > _MOST_STRANGERS
    for mail in mails:
        for game, receipt in mail.sets:
            say_receipt(receipt, check, game)
        for held in mail.held:
            say(*(() if held.stranger and too_many else held_in_words(zine, held)))
        if mail.ignored:
            say(
                f'Passed over the mail from {mail.sender}, "{excerpt(mail.subject)}": '
                f"{mail.ignored}."
            )
    if too_many:
        say(f"Held {count(len(strangers), 'mail')} from strangers.")


def held_in_words(zine: Zine, held: Held) -> list[str]:
    subject = f', "{excerpt(held.subject)}"' if held.subject else ""
    when = f", {time_in_words(held.received, zine.zone)}" if held.received else ""
    lines = [f"Held mail {held.id}, from {held.sender or 'nobody'}{subject}{when}"]
    if not held.causes:
        return [*lines, "  It has not been read yet: turnpost mail fetch"]
    words = (held.text or "").splitlines()
    lines += [f"  | {excerpt(line, 400)}".rstrip() for line in words[:_MOST_LINES]]
    if len(words) > _MOST_LINES:
        lines.append(f"  | and {count(len(words) - _MOST_LINES, 'more line')}")
    lines += [f"  {cause[:1].upper()}{cause[1:]}" for cause in causes_of(held)[:5]]
    if held.likeliest:
        turn = f", turn {held.turn}" if held.turn is not None else ""
        place = f"{held.player or 'someone'} in {held.game}{turn}"
        lines.append(f"  Likeliest reading, for {place}: {'; '.join(held.likeliest)}")
    return lines


def review_all(zine: ZineApplication, only: Sequence[Held] | None = None) -> None:
    """Players' orders come first, then letters, then strangers."""
    wanted = None if only is None else {held.id for held in only}
    seen: set[str] = set()
    while waiting := [
        held
        for held in zine.mail.held()
        if held.id not in seen and held.causes and (wanted is None or held.id in wanted)
    ]:
        held = min(waiting, key=lambda each: (each.stranger, each.is_letter))
        seen.add(held.id)
        say("", f"{count(len(waiting), 'part')} to go.", *held_in_words(zine.files, held))
        if not _Review(zine, held).ask():
            break
    left = len(zine.mail.held())
    say("", f"{count(left, 'part')} still held." if left else "No mail is held.")


class _Review:
    def __init__(self, zine: ZineApplication, held: Held) -> None:
        self._zine = zine
        self._mail = zine.mail
        self._held = held
        self._text = held.text or ""

    def ask(self) -> bool:
        """False if the GM has had enough."""
        held = self._held
        choices: dict[str, tuple[str, Callable[[], object]]] = {
            "t": ("(t)ake that reading", self._take),
            "p": ("(p)lace it in a game", self._place),
            "e": ("(e)dit it", self._edit),
            "l": ("keep it as a (l)etter", self._keep),
            "j": ("let them (j)oin", self._admit),
            "d": ("(d)ismiss it", self._dismiss),
            "s": ("(s)kip", lambda: None),
        }
        if not held.likeliest:
            del choices["t"]
        if not (held.stranger or held.is_letter):
            del choices["j"]
        while True:
            say(f"  {', '.join(label for label, _ in choices.values())} or (q)uit?")
            while (key := click.getchar().lower()) not in (*choices, "q"):
                pass
            if key == "q":
                return False
            try:
                choices[key][1]()
                return True
            except Refusal as refusal:
                complain(str(refusal))

    def _take(self) -> None:
        self._settle("\n".join(self._held.likeliest), ask_all=False)

    def _place(self) -> None:
        self._settle(self._text, ask_all=True)

    def _edit(self) -> None:
        try:
            edited = click.edit(self._text + "\n")
        except click.ClickException as error:
            raise Refusal(f"{error.message}.", "Set EDITOR to a text editor.") from None
        if edited is None or not edited.strip():
            raise Refusal("Nothing was saved, so it is still held.")
        self._text = edited.strip()
        self._settle(self._text, ask_all=False)

    def _settle(self, text: str, ask_all: bool) -> None:
        held = self._held
        game, player, turn = held.game, held.player, None
        which_game = f"Which game ({', '.join(self._games())})"
        if ask_all:
            game = self._prompt(which_game, game)
        if ask_all or not player:
            player = self._prompt("Which player", player)
        if ask_all:
            coming = self._zine.status(game).games[0].coming_turn or 0
            usual = max(coming, held.turn or 0) if game == held.game else coming
            turn = click.prompt("  Which turn", default=usual, type=int)
        try:
            taken = self._mail.settle(held.id, game, player, turn, text)
        except WhichGame:
            taken = self._mail.settle(held.id, self._prompt(which_game, None), player, turn, text)
        for name, receipt in taken:
            say_receipt(receipt, game=name)

    def _keep(self) -> None:
        by = self._held.player or self._prompt("Printed under the name", self._senders_name())
        say_change(self._mail.keep_as_letter(self._held.id, by, self._text))

    def _admit(self) -> None:
        name = self._prompt(
            "Their name, which is public", self._held.player or self._senders_name()
        )
        game = self._prompt(
            f"Which game ({', '.join([*self._games(), 'none'])})", self._held.game or "none"
        )
        fetched = self._mail.admit(self._held.id, name, None if game == "none" else game)
        say(f"{name} is now {'a reader' if game == 'none' else f'in {game}'}.")
        say_sorted(self._zine.files, fetched.mails)

    def _dismiss(self) -> None:
        self._mail.dismiss([self._held.id])
        say("Dismissed. Its saved copy stays in private/.")

    def _games(self) -> list[str]:
        return [game.game for game in self._zine.status().games if not game.finished]

    def _senders_name(self) -> str | None:
        name = name_of_sender(self._zine.files, self._held)
        return name if name.isprintable() and name else None

    def _prompt(self, question: str, default: str | None) -> str:
        return str(click.prompt(f"  {question}", default=default)).strip()
