"""The event format. Released logs depend on every name and default here: see docs/format.md."""

from datetime import datetime
from typing import Annotated, Any, ClassVar, Generic, Literal, TypeVar

from msgspec import Meta, Struct

FORMAT = 2
"""What is written today. Each format adds types and fields, and every one is still read."""

Hash = Annotated[str, Meta(pattern="^[0-9a-f]{64}$")]
Instant = Annotated[datetime, Meta(tz=True)]
Draw = Annotated[str, Meta(pattern="^[1-9][0-9]{0,17}/[1-9][0-9]{0,17}$")]
Settings = dict[str, Any]


class Record(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """Anything that is written to the log. An unknown field is refused, never skipped."""


class Kind(Record, frozen=True, tag_field="kind"):
    """One of several types that share a list: a game's facts, orders and secrets."""


class Fact(Kind, frozen=True):
    """Something that a game decided, in public."""

    erratum: ClassVar[bool] = False
    detail: ClassVar[bool] = False


class Detail(Fact, frozen=True):
    """It is told in its report, but not in the game's history."""

    detail: ClassVar[bool] = True


F = TypeVar("F")
Order = TypeVar("Order")
Secret = TypeVar("Secret")


class SealedPart(Record, frozen=True):
    nonce: str
    key_hash: str
    text: str
    wrapped_key: str | None = None


class Event(Struct, frozen=True):
    """One file of a game's log, with its text and the hash of that text."""

    game: str
    number: int
    id: str
    type: str
    at: datetime
    previous: str | None
    public: dict[str, Any]
    sealed: dict[str, SealedPart]
    text: bytes
    hash: str
    format: int = 1

    @property
    def file(self) -> str:
        return file_name(self.number, self.type)

    @property
    def command(self) -> str:
        """The same for all the events that one command wrote."""
        return self.id.partition("-")[0]

    # eventsourcing's names for the game and the number.
    @property
    def originator_id(self) -> str:
        return self.game

    @property
    def originator_version(self) -> int:
        return self.number


def file_name(number: int, type: str) -> str:
    return f"{number:06d}-{type}.json"


# What an event says in public.


class GameCreated(Record, frozen=True):
    id: str
    title: str
    rules: str
    options: Settings
    key_fingerprint: str
    game_key_hash: Hash
    next_seed_hash: Hash
    sample: bool = False
    signing_key: Hash | None = None
    """It checks receipts. A game of format 1 gives it with its next orders or turn."""


class OrdersReceived(Record, frozen=True):
    turn: int
    signing_key: Hash | None = None


class ReceiptWithdrawn(Record, frozen=True):
    """Orders had a receipt, and `undo` or `repair` then took them out of the log or moved them."""

    event: str
    why: str


class NoteAdded(Record, frozen=True):
    turn: int


class DeadlineMoved(Record, frozen=True):
    turn: int
    deadline: Instant


class LinkReissued(Record, frozen=True):
    player: str
    link_hash: Hash
    old_link: str
    """The old link's secret, wrapped for the new link, which so opens every letter."""


class PlayerReplaced(Record, frozen=True):
    """A standby takes over a seat, with all that belongs to it."""

    player: str
    replaces: str
    link_hash: Hash
    old_link: str


class EventVoided(Record, frozen=True):
    event: str
    why: str


class GameUnsealed(Record, frozen=True):
    game_key: Hash


class Failure(Record, frozen=True):
    event: str
    cause: str


class FailuresAcknowledged(Record, frozen=True):
    failures: tuple[Failure, ...]
    why: str


class ArticleAdded(Record, frozen=True):
    """Only in the zine's own log. The article is its sealed part."""


class Opening(Record, frozen=True):
    event: str
    part: str
    key: Hash


class Decided(Record, Generic[F], frozen=True, kw_only=True):
    """An event that holds a decision of the rules."""

    revision: int
    facts: tuple[F, ...] = ()
    draws: dict[str, Draw] = {}
    opened: tuple[Opening, ...] = ()


class PlayerJoined(Decided[F], frozen=True):
    player: str
    link_hash: Hash
    settings: Settings = {}


class PlayerDropped(Decided[F], frozen=True):
    player: str
    settings: Settings = {}


class PlayerAdjusted(Decided[F], frozen=True):
    player: str
    settings: Settings
    why: str


class OptionsAmended(Decided[F], frozen=True):
    options: Settings
    why: str


class ActionTaken(Decided[F], frozen=True):
    """One of a game's own actions. A secret request is a sealed part instead."""

    request: dict[str, Any] | None = None


class Press(Record, frozen=True):
    player: str
    text: str


class TurnRun(Decided[F], frozen=True):
    turn: int
    seed: Hash
    next_seed_hash: Hash
    deadline: Instant | None = None
    scores: dict[str, int] = {}
    winners: tuple[str, ...] | None = None
    """None while the game goes on."""
    notes: tuple[str, ...] = ()
    press: tuple[Press, ...] = ()
    displaced: tuple[str, ...] = ()
    """A mark for each order on file that did not stand. Only its own receipt can tell which."""
    signing_key: Hash | None = None


class GameFinished(Decided[F], frozen=True):
    why: str
    seed: Hash | None = None
    """The seed of the turn that was never run. None if the game was abandoned without its key."""
    winners: tuple[str, ...] = ()


class Article(Record, frozen=True):
    title: str
    text: str
    by: str = ""
    is_letter: bool = False


class GameInIssue(Record, frozen=True):
    game: str
    reports: tuple[str, ...]
    """The ids of their events. There are several after `--until-due`."""
    head: Hash


class IssuePublished(Record, frozen=True):
    """Only in the zine's own log."""

    number: int
    deadline: Instant | None = None
    articles: tuple[Article, ...] = ()
    opened: tuple[Opening, ...] = ()
    games: tuple[GameInIssue, ...] = ()
    other_heads: dict[str, Hash] = {}
    """Of the games that are not in it, so that its own hash pins the whole zine."""
    wanting_players: tuple[str, ...] = ()

    @property
    def heads(self) -> dict[str, str]:
        return {each.game: each.head for each in self.games} | self.other_heads


ZINE_LOG = "_zine"
"""The name of the zine's own log, and of its rules. No game can have it."""

SHARED_TYPES: dict[str, type[Record]] = {
    "game.created": GameCreated,
    "player.joined": PlayerJoined,
    "player.dropped": PlayerDropped,
    "player.replaced": PlayerReplaced,
    "player.adjusted": PlayerAdjusted,
    "options.amended": OptionsAmended,
    "orders.received": OrdersReceived,
    "receipt.withdrawn": ReceiptWithdrawn,
    "note.added": NoteAdded,
    "deadline.moved": DeadlineMoved,
    "link.reissued": LinkReissued,
    "turn.run": TurnRun,
    "event.voided": EventVoided,
    "game.finished": GameFinished,
    "game.unsealed": GameUnsealed,
    "failures.acknowledged": FailuresAcknowledged,
    "article.added": ArticleAdded,
    "issue.published": IssuePublished,
}
TYPE_NAMES = {struct: name for name, struct in SHARED_TYPES.items()}


# What its sealed parts hold.

ORDERS_PART = "orders"
NOTE_PART = "note"
REQUEST_PART = "request"
MEMO_PART = "memo"
ARTICLE_PART = "article"


def letter_part(seat: int) -> str:
    return f"letter-{seat}"


class Submission(Record, Generic[Order], frozen=True):
    """One set of one player's orders."""

    player: str
    received: Instant
    orders: tuple[Order, ...]
    press: tuple[str, ...] = ()
    mail: str | None = None
    """A digest that tells the same mail when it is entered again."""
    replaces: bool = False
    """The player's earlier sets for this turn, and their press, are withdrawn."""


class Note(Record, frozen=True):
    text: str


Verdict = Literal["accept", "warm", "reject"]


class Ruling(Record, frozen=True):
    about: str
    text: str
    verdict: Verdict


class Memo(Record, Generic[Secret], frozen=True):
    """The side of a turn that only the GM sees."""

    rulings: tuple[Ruling, ...] = ()
    draws: dict[str, Draw] = {}
    secrets: tuple[Secret, ...] = ()


class Reply(Record, frozen=True):
    text: str
    data: dict[str, Any] = {}
    """The same reply for a program, such as the player's page."""


class Letter(Record, frozen=True):
    player: str
    turn: int
    orders: tuple[str, ...] = ()
    replies: tuple[Reply, ...] = ()
