"""What a game may add to its `Rules`, by topic. Every default suits a simple game."""

from collections.abc import Collection, Sequence
from typing import Any, Protocol, TypeVar

from turnpost.core.actions import Action, Tool
from turnpost.core.dice import Die
from turnpost.core.errors import Refusal
from turnpost.core.events import Fact, Ruling, Settings
from turnpost.core.orders import Order, Problem, Sent
from turnpost.core.outcome import Doubt, Moment, Outcome
from turnpost.core.samples import Sample
from turnpost.core.settings import Setting
from turnpost.core.table import State, Table

Secrets = TypeVar("Secrets")


class HouseRules(Protocol[State]):
    """Options, and what the GM can do between turns."""

    options: Sequence[Setting] = ()
    join_settings: Sequence[Setting] = ()
    drop_settings: Sequence[Setting] = ()
    adjust_settings: Sequence[Setting] = ()
    actions: Sequence[Action] = ()
    tools: Sequence[Tool] = ()

    def review_options(self, options: Settings, given: Collection[str]) -> Sequence[str]:
        """Warnings about those just given. Raises Refusal if the options do not go together."""
        return ()

    def with_options(self, state: State, options: Settings) -> State:
        """For a state that holds its options, when they are amended."""
        return state

    def options_in_force(self, table: Table[State]) -> Settings:
        """For a game in which play can change an option."""
        return table.options

    def check_name(self, table: Table[State], name: str) -> None:
        """Raises Refusal if orders could not name this newcomer. It is never replayed."""
        return

    def join(self, table: Table[State], player: str, given: Settings, die: Die) -> Sequence[Fact]:
        return ()

    takes_standbys: bool = False

    def with_standby(self, state: State, old: str, new: str, /) -> State:
        """The state with one player's seat handed to another."""
        return state

    def drop(self, table: Table[State], player: str, given: Settings, die: Die) -> Sequence[Fact]:
        return ()

    def adjust(self, table: Table[State], player: str, given: Settings) -> Sequence[Fact]:
        raise Refusal("This game has nothing to adjust.")

    def amend(self, table: Table[State], options: Settings, die: Die) -> Sequence[Fact]:
        return ()


class OrderRules(Protocol[State, Order]):
    """What a player may have on file, and when their orders are due."""

    takes_overlooked_orders: bool = False

    def merge_orders(self, on_file: Sequence[Order], new: Sequence[Order]) -> Sequence[Order]:
        """What stands of a player's orders. Return the same objects, not copies."""
        return new

    def check_orders(
        self, table: Table[State], player: str, orders: Sequence[Order], /
    ) -> Sequence[Problem]:
        return ()

    def order_form(self, table: Table[State], player: str) -> Sequence[str]:
        """The beginnings of lines, for a player to finish in their reply."""
        return ()

    def points_at(self, table: Table[State], sentence: str) -> bool:
        """Whether talk names something of the game's. Unless it is a mere remark, it is a doubt."""
        return False

    def rewordings(self, table: Table[State], line: str) -> Sequence[str]:
        """What a doubtful line may have meant, likeliest first. They only prompt the GM."""
        return ()

    def subjects_in(self, table: Table[State], line: str) -> Collection[str]:
        """Where orders are independent, what a line is about. With none, it may be about anything.

        Of a mail with a doubt in it, the orders that share no subject with the doubt go through.
        """
        return ()

    def awaits_orders(self, table: Table[State], player: str) -> bool:
        return True

    def seconds_to_decide(self, table: Table[State], facts: Sequence[Any], /) -> float:
        """The most that a slow computer could need for these facts, if that may be long."""
        return 0

    def is_quiet(self, table: Table[State], facts: Sequence[Any], /) -> bool:
        """After a turn with these facts, whether `run --until-due` goes on to the next."""
        return False


class SecretRules(Protocol[State, Secrets, Order]):
    """Secrets that outlast a turn, private letters, and guesses that the GM rules on."""

    secret_type: Any = None
    """None for a game with no lasting secrets, whose turns open their orders."""
    sends_letters: bool = False
    unsealing_shows: str = "Unsealing opens every order and note, even those that never ran."

    def initial_secrets(self) -> Secrets | None:
        return None

    def remember(self, secrets: Secrets, secret: Any, at: Moment) -> Secrets:
        return secrets

    def secrets_with_standby(self, secrets: Secrets, old: str, new: str) -> Secrets:
        return secrets

    def giveaways(self, table: Table[State], secrets: Secrets, text: str) -> Sequence[str]:
        """The secrets that a text of the GM's would betray, each named without repeating it."""
        return ()

    # Asking the GM. Neither of these is replayed, so they may match loosely.

    def read_ruling(
        self, table: Table[State], secrets: Secrets, orders: Sequence[Sent[Order]], typed: Ruling
    ) -> Ruling:
        raise Refusal("This game has no guesses to rule on.", "Leave the ruling out.")

    def doubts(
        self,
        table: Table[State],
        secrets: Secrets,
        orders: Sequence[Sent[Order]],
        rulings: Sequence[Ruling],
    ) -> Sequence[Doubt]:
        return ()

    # Checking a recorded outcome without the key. `known` holds the secrets opened since.

    def check_turn(
        self, table: Table[State], known: Secrets, outcome: Outcome, die: Die
    ) -> Sequence[str]:
        return ()

    def check_as_entered(self, orders: Sequence[Order], /) -> Sequence[str]:
        """Whether what was worked out from a player's words on entry, and stored, is true."""
        return ()

    def check_receipt(
        self,
        table: Table[State],
        known: Secrets,
        player: str,
        order: Order,
        facts: Sequence[Any],
        /,
    ) -> str | None:
        """How the game now belies an order that was used, from what is public.

        The game's `facts` are given only if the order may since have lapsed: its player has left,
        or overlooked orders may have replaced it.
        """
        return None

    def check_finish(self, table: Table[State], known: Secrets, outcome: Outcome) -> Sequence[str]:
        return ()


class Presentation(Protocol[State]):
    """What the game's pages, its JSON, `status` and `demo` show."""

    score_name: str = "Score"
    pitch: str = ""
    """Two lines that tell a stranger what the game is."""
    verbatim: str = ""
    """A pattern for text in notes and press whose asterisks are not Markdown."""

    def view(self, table: Table[State], facts: Sequence[Any], /) -> Any:
        """What its templates are given, for a table and the facts of its last report."""
        return table.state

    def parts_of_a_page(self, table: Table[State], page: str, /) -> int:
        """For a long page of its own: how many files it is cut into. Each is given its `part`."""
        return 1

    def summary(self, table: Table[State], facts: Sequence[Any], /) -> dict[str, Any]:
        """Its own keys in `show --json` and `state.json`."""
        return {}

    def reminders(self, table: Table[State]) -> Sequence[str]:
        """What `status` should tell the GM before the coming turn."""
        return ()

    def sample(self) -> Sample | None:
        """A game in progress, for `turnpost demo`."""
        return None
