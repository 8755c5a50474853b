"""A GM who holds the key, recomputes every hash, and cheats. Each cheat is one function."""

import json
from datetime import timedelta
from email import message_from_bytes
from email.policy import default

import msgspec
from msgspec.structs import replace

from tests.forgery import fact, forge_turn, read_events, write_events
from tests.post import receipt_of
from turnpost.store.receipts import public_half, receipts_in, sign
from turnpost.store.seals import GameKey, ZineKey, commitment, displaced_mark
from turnpost.store.zine import Zine

ORDERS = {
    "fragments": {"Heron": "1) 1974", "Wren": "2) 1900"},
    "mansion": {"Heron": "move Main Hall", "Wren": "move Library"},
    "frag": {"Heron": "move 5,5", "Wren": "move 7,5"},
}
CHEATS = {}


def cheat(told, *games):
    return lambda function: CHEATS.setdefault(told, (function, games or tuple(ORDERS)))[0]


class DishonestGM:
    """Of a game whose turn 1 has been run on those orders."""

    def __init__(self, game, rules):
        self.game, self.rules = game, rules
        created = read_events(game.folder)[0]["public"]
        secret = bytes.fromhex(game.gm("key", "--game", game.name).stdout)
        self.key = GameKey(secret, created["id"])
        self.published = game.report()["head"]
        """The last head hash that players have seen."""
        self.receipt = None
        """Heron's, if they were sent one."""
        self.site = {}
        """What is done to each of these files, once the site is built."""

    def forge(self, change):
        forge_turn(self.game.folder, 1, change)

    def reseal(self, type, place, part, change):
        """Change a sealed part of an event, and any key to it that has been published."""
        events = read_events(self.game.folder)
        target = [event for event in events if event["type"] == type][place]
        whole = Zine(self.game.gm.root).log(self.game.name).read()[target["number"] - 1]
        secret = json.loads(self.key.open_part(whole, part))
        change(secret)
        sealed = self.key.seal(target["id"], part, json.dumps(secret).encode())
        target["sealed"][part] = msgspec.to_builtins(sealed)
        for opening in (each for event in events for each in event["public"].get("opened", ())):
            if opening["event"] == target["id"]:
                opening["key"] = self.key.part_key(sealed.nonce).hex()
        write_events(self.game.folder, events)

    def cut(self, events):
        write_events(self.game.folder, read_events(self.game.folder)[:-events])

    def before_anyone_sees(self):
        """Whatever follows is done before turn 1 is first published."""
        self.cut(3)
        self.published = self.game.report()["head"]

    def sign_for_new_orders(self):
        """Turn 1 is taken back, and Heron's orders for it get a receipt."""
        self.before_anyone_sees()
        self.game.send("Heron", ORDERS[self.rules]["Heron"])
        self.receipt = receipt_of(self.game)

    def change_wrens_orders(self):
        other = {
            "fragments": {"kind": "ask", "fragment": 2, "question": "analysis"},
            "mansion": {"kind": "pass"},
            "frag": {"kind": "pass"},
        }[self.rules]
        self.reseal("orders.received", 1, "orders", lambda sent: sent.update(orders=[other]))


@cheat("prints another answer than the sealed one", "fragments")
def print_another_answer(gm):
    gm.cut(1)
    gm.game("retire", 2)
    gm.game("run")
    gm.forge(lambda turn: fact(turn, "closed").update(answers=["1999"]))


@cheat("swaps a sealed answer, and runs the turn again", "fragments")
def swap_an_answer(gm):
    gm.cut(1)
    other = {"answers": ["1900"], "keys": ["1900"]}
    gm.reseal("fragment.posed", 1, "request", lambda clue: clue["solution"].update(other))
    assert gm.game.turn().scores["Wren"] == 10


@cheat("changes a score")
def change_a_score(gm):
    def change(turn):
        turn["scores"]["Heron"] += 1
        if gm.rules == "fragments":
            fact(turn, "solved")["points"] += 1
        else:
            more = (
                {"what": "body_count", "old": 0, "new": 1}
                if gm.rules == "mansion"
                else {"frags": 1}
            )
            turn["facts"].append({"kind": "adjusted", "player": "Heron"} | more)

    gm.forge(change)


@cheat("invents a solver", "fragments")
def invent_a_solver(gm):
    def change(turn):
        turn["facts"].insert(0, {"kind": "solved", "fragment": 3, "player": "Wren", "points": 10})
        turn["scores"]["Wren"] += 10

    gm.forge(change)


def without_the_solver(turn):
    turn["facts"].remove(fact(turn, "solved"))
    turn["scores"]["Heron"] = 0


@cheat("drops a right guess from the result", "fragments")
def drop_a_right_guess(gm):
    gm.sign_for_new_orders()
    gm.game("run")
    gm.forge(without_the_solver)


@cheat("does so, and says that the guess was replaced", "fragments")
def call_a_guess_replaced(gm):
    drop_a_right_guess(gm)
    (orders,) = (e for e in read_events(gm.game.folder) if e["type"] == "orders.received")
    mark = displaced_mark(gm.key.part_key(orders["sealed"]["orders"]["nonce"]), 0)
    gm.forge(lambda turn: turn.update(displaced=[mark]))


@cheat(
    "does so, and then takes overlooked orders and corrects the fragment, in public", "fragments"
)
def make_a_guess_seem_lapsed(gm):
    drop_a_right_guess(gm)
    gm.game.send("Wren", "2) pass", "--turn", 1)
    gm.game("correct", 1, "--answer", 1974, "--answer", 1975, "--why", "To be fair")
    gm.game("run")

    def without_the_credit(turn):
        turn["facts"].remove(fact(turn, "credited"))
        turn["scores"]["Heron"] = 0

    forge_turn(gm.game.folder, 2, without_the_credit)


@cheat("takes back a solver's points", "fragments")
def take_points_back(gm):
    def change(turn):
        turn["facts"].insert(0, {"kind": "revoked", "fragment": 1, "player": "Heron", "points": 10})
        turn["scores"]["Heron"] = 0

    gm.receipt = receipt_of(gm.game)
    gm.game("run")
    forge_turn(gm.game.folder, 2, change)


@cheat("prints other press than was recorded")
def forge_press(gm):
    gm.forge(lambda turn: turn.update(press=[{"player": "Wren", "text": "I give up."}]))


@cheat("prints a right guess as wrong", "fragments")
def print_a_right_guess_as_wrong(gm):
    gm.forge(lambda turn: fact(turn, "wrong").update(guess="1773"))


@cheat("alters recorded orders after the turn")
def alter_orders(gm):
    gm.change_wrens_orders()


@cheat("alters recorded orders, and runs the turn again")
def alter_orders_and_run_again(gm):
    gm.cut(1)
    gm.change_wrens_orders()
    gm.game("run")


@cheat("fakes a roll")
def fake_a_roll(gm):
    events = read_events(gm.game.folder)
    draws = next(e["public"]["draws"] for e in reversed(events) if "draws" in e["public"])
    label, written = next(iter(draws.items()))
    value, sides = map(int, written.split("/"))
    draws[label] = f"{value % sides + 1}/{sides}"
    write_events(gm.game.folder, events)


@cheat("shows a wrong character", "fragments")
def show_a_wrong_character(gm):
    def change(turn):
        shown = fact(turn, "shown", fragment=3)["characters"]
        shown[next(iter(shown))] = "#"

    gm.forge(change)


@cheat("sends a false letter", "fragments")
def send_a_false_letter(gm):
    false = [{"text": "Fragment 2 has three words."}]
    gm.reseal("turn.run", 1, "letter-2", lambda letter: letter.update(replies=false))


@cheat("falls back to an older revision of the rules")
def fall_back(gm):
    gm.forge(lambda turn: turn.update(revision=1))


@cheat("cuts off the last turn")
def cut_history(gm):
    gm.cut(1)


@cheat("puts orders after their turn")
def reorder_history(gm):
    *earlier, orders, turn = read_events(gm.game.folder)
    write_events(gm.game.folder, [*earlier, turn, orders])


@cheat("chooses the next turn's seed")
def choose_a_seed(gm):
    gm.forge(lambda turn: turn.update(next_seed_hash=commitment(b"6" * 32)))


@cheat("leaves the chain, by going back to format 1")
def leave_the_chain(gm):
    events = read_events(gm.game.folder)
    events[-1]["format"] = 1
    events[-1]["public"]["next_seed_hash"] = commitment(gm.key.seed(2))
    write_events(gm.game.folder, events)


@cheat("drops orders after a receipt")
def drop_orders(gm):
    gm.sign_for_new_orders()
    gm.cut(1)
    gm.game("run")


@cheat("changes orders after a receipt")
def change_orders(gm):
    gm.sign_for_new_orders()
    gm.reseal("orders.received", 0, "orders", lambda sent: sent.update(orders=[]))
    gm.game("run")


@cheat("changes their time, and so their sequence")
def backdate_orders(gm):
    gm.sign_for_new_orders()
    gm.reseal("orders.received", 0, "orders", lambda s: s.update(received="2020-01-01T00:00:00Z"))
    gm.game("run")


@cheat("puts them off to a later turn")
def put_orders_off(gm):
    gm.sign_for_new_orders()
    events = read_events(gm.game.folder)
    events[-1]["public"]["turn"] = 40
    write_events(gm.game.folder, events)
    gm.game("run")


@cheat("signs for a guess that is sealed so as to be wrong", "fragments")
def seal_a_false_guess(gm, text="1974"):
    gm.before_anyone_sees()
    gm.game.send("Heron", "1) 1974")
    false = {"text": text, "keys": ["1"], "spelling": "1"}
    gm.reseal("orders.received", 0, "orders", lambda sent: sent["orders"][0].update(false))
    gm.receipt = receipt_of(gm.game)
    gm.game("run")


@cheat("does so with a guess that has accents", "fragments")
def seal_a_false_guess_with_accents(gm):
    seal_a_false_guess(gm, "Amélie")


@cheat(
    "does so with a guess that has a combining mark or a character newer than Unicode 3.2",
    "fragments",
)
def seal_a_false_guess_with_an_emoji(gm):
    seal_a_false_guess(gm, "1974 🎬")


@cheat("seals a clue so that its analysis is false", "fragments")
def seal_false_words(gm):
    gm.before_anyone_sees()
    gm.reseal("fragment.posed", 0, "request", lambda clue: clue.update(words=[41]))
    gm.published = gm.game.turn(heron="1) analysis")["head"]


@cheat("drops orders, with a receipt that claims to follow unpublished turns")
def sign_as_if_ahead(gm):
    drop_orders(gm)
    (real,) = receipts_in(message_from_bytes(gm.receipt.read_bytes(), policy=default).get_content())
    secret = ZineKey(bytes.fromhex(gm.game.gm("key").stdout)).signing_secret(gm.key.game_id)
    gm.receipt.write_text(str(sign(secret, replace(real.statement, runs=9999))))


@cheat("adds a second key for receipts")
def add_a_signing_key(gm):
    gm.forge(lambda turn: turn.update(signing_key="1" * 64))


@cheat("swaps the key for receipts, to disown one")
def swap_the_signing_key(gm):
    drop_orders(gm)
    events = read_events(gm.game.folder)
    events[0]["public"]["signing_key"] = public_half(b"1" * 32)
    write_events(gm.game.folder, events)


@cheat("signs receipts with another key all along")
def sign_with_another_key(gm):
    swap_the_signing_key(gm)
    gm.published = gm.game.report()["head"]


@cheat("makes up later orders in a player's name")
def make_up_later_orders(gm):
    gm.sign_for_new_orders()
    gm.game.turn(heron=f"replace my earlier orders\n{ORDERS[gm.rules]['Wren']}")


@cheat("voids orders or withdraws their receipt, in public")
def withdraw_a_receipt(gm):
    gm.sign_for_new_orders()
    gm.game("undo")
    gm.game("run")
    assert "withdrew the receipt" in gm.game.text()


@cheat("foresees the dice, and reruns a turn with a friend's new orders, in public")
def rerun_for_a_friend(gm):
    gm.game.gm.commit()
    gm.game("void", "--last-turn", "--why", "A slip")
    gm.game.turn(wren=ORDERS[gm.rules]["Heron"])
    assert "changed orders" in gm.game.text()


@cheat("changes a score, and acknowledges that in public")
def acknowledge_a_cheat(gm):
    change_a_score(gm)
    gm.game("acknowledge", "--why", "A fault in the program")
    gm.published = gm.game.report()["head"]
    assert "acknowledges a failed check" in gm.game.gm.site()["news/index.html"]


@cheat("ignores a mail and sends no receipt, or makes orders or press up")
def make_orders_up(gm):
    gm.before_anyone_sees()
    gm.game.turn(heron=f"{ORDERS[gm.rules]['Wren']}\npress: I give up.")


@cheat("reads a rival's sealed orders, and backdates a friend's")
def backdate_for_a_friend(gm):
    earlier = gm.game.gm.clock() + timedelta(hours=1)
    gm.game.gm.clock.shift(days=1)
    gm.sign_for_new_orders()
    assert "Heron" in gm.game("log").stdout
    gm.game.send("Wren", ORDERS[gm.rules]["Wren"], "--received", f"{earlier:%Y-%m-%d %H:%M} UTC")
    gm.game("run")


@cheat("takes a friend's late orders as overlooked, in public", "fragments")
def take_late_orders(gm):
    gm.game.send("Wren", "3) 1837", "--turn", 1)
    assert gm.game.turn().scores["Wren"] == 10


@cheat("tells a friend an answer", "fragments")
def tell_a_friend(gm):
    assert gm.game.turn(wren="3) 1837").scores["Wren"] == 9


@cheat("tries many keys before the game", "mansion", "frag")
def try_many_keys(gm):
    """Any game is one that could have been picked from many, so nothing need be changed."""
    assert gm.game.audit("--public")["bound_from"] == 0


@cheat("prints other scores in the site's `state.json`")
def lie_in_the_state(gm):
    gm.site = {"state.json": lambda text: text.replace('"score": ', '"score": 1', 1)}


@cheat("prints other scores on a page of the site")
def lie_on_a_page(gm):
    gm.site = {"turn-1.html": lambda text: text.replace('score">', 'score">1', 1)}
