"""Whole games played in memory through the GM's own actions, for seeded random play."""

from contextlib import suppress

from turnpost.audit.auditor import audit_game
from turnpost.core.errors import Refusal
from turnpost.core.events import EventVoided
from turnpost.core.reading import lines_of
from turnpost.gm import games, orders, players, turns
from turnpost.gm.desk import Desk
from turnpost.gm.games import create_game
from turnpost.store.seals import ZineKey
from turnpost.store.zine import Zine


class RandomGame:
    def __init__(self, gm, monkeypatch, seed, rules, options):
        """The game's id and key come from the seed, and so do its dice."""
        zine, name = Zine(gm.root), f"game-{seed}"
        key = ZineKey(bytes(32))
        monkeypatch.setattr("turnpost.gm.games.random_id", lambda: f"{seed:016x}")
        monkeypatch.setattr("turnpost.gm.games.load_key", lambda _: key)
        create_game(zine, name, rules, settings={k: str(v) for k, v in options.items()})
        self.desk = Desk(zine, name)
        self.desk.zine_key = key
        # An audit takes longer than any step, so most games have only their last one audited.
        self._audits_every_step = seed % 8 == 0

    @property
    def table(self):
        return self.desk.table

    def join(self, player, **settings):
        players.join(self.desk, player, None, {k: str(v) for k, v in settings.items()})
        self._stepped()

    def try_to_drop(self, player, **settings):
        with suppress(Refusal):
            players.drop(self.desk, player, settings)
        self._stepped()

    def send(self, player, lines):
        receipt = orders.enter(self.desk, player, lines_of("\n".join(lines)), orders.Arrival())
        assert (receipt.errors, receipt.orders) == ([], list(lines))
        self._stepped()

    def perhaps_slip(self, chance):
        """Now and then the GM ends the game or runs a turn by mistake, and voids that."""
        if chance.random() < 0.2:
            if chance.random() < 0.5:
                games.finish(self.desk, "A slip")
            else:
                turns.run_turn(self.desk)
            self._stepped()
            self.desk.stage(EventVoided(self.desk.history.head.id, "A slip"))
            self._stepped()

    def run(self):
        """Returns the turn's facts."""
        turns.run_turn(self.desk)
        self._stepped()
        return self.desk.history.reports[-1].run.facts

    def _stepped(self):
        if self._audits_every_step:
            self.assert_replays_with_no_key()

    def assert_replays_with_no_key(self):
        log = list(self.desk.history.events.values())
        found = audit_game(self.desk.game, lambda: log, lambda _: None)
        assert found.failures == []
        assert found.replayed == list(range(self.table.turn + 1))
