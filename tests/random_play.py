"""Whole games played in memory through the GM's own actions, for seeded random play."""

import random
from contextlib import suppress

from turnpost import Computer, Keys, create_zine, open_zine
from turnpost.audit.auditor import audit_game
from turnpost.core.errors import Refusal
from turnpost.core.events import EventVoided
from turnpost.gm import games, orders, players, turns
from turnpost.gm.loaded_game import LoadedGame
from turnpost.readers.lines import lines_of


class RandomGame:
    def __init__(self, folder, seed, rules, options):
        """The game's id and key come from the seed, and so do its dice."""
        computer = Computer(random_bytes=random.Random(seed).randbytes, keys=Keys(folder / "keys"))
        if not (folder / "zine").exists():
            same_key = Computer(random_bytes=bytes, keys=computer.keys)
            create_zine(folder / "zine", "Random", source=".", computer=same_key)
        zine = open_zine(folder / "zine", computer)
        zine.new_game(f"game-{seed}", rules, settings=options)
        self.game = LoadedGame(zine.files, f"game-{seed}", computer=computer)
        # An audit takes longer than any step, so most games have only their last one audited.
        self._audits_every_step = seed % 8 == 0

    @property
    def table(self):
        return self.game.table

    def join(self, player, **settings):
        players.join(self.game, player, None, {k: str(v) for k, v in settings.items()})
        self._stepped()

    def try_to_drop(self, player, **settings):
        with suppress(Refusal):
            players.drop(self.game, player, settings)
        self._stepped()

    def send(self, player, lines):
        receipt = orders.enter(self.game, player, lines_of("\n".join(lines)), orders.Arrival())
        assert (receipt.errors, receipt.orders) == ([], list(lines))
        self._stepped()

    def perhaps_slip(self, chance):
        """Now and then the GM ends the game or runs a turn by mistake, and voids that."""
        if chance.random() < 0.2:
            if chance.random() < 0.5:
                games.finish(self.game, "A slip")
            else:
                turns.run_turn(self.game)
            self._stepped()
            self.game.stage(EventVoided(self.game.history.head.id, "A slip"))
            self._stepped()

    def run(self):
        """Returns the turn's facts."""
        turns.run_turn(self.game)
        self._stepped()
        return self.game.history.reports[-1].run.facts

    def _stepped(self):
        if self._audits_every_step:
            self.assert_replays_with_no_key()

    def assert_replays_with_no_key(self):
        log = list(self.game.history.events.values())
        found = audit_game(self.game.name, lambda: log, lambda _: None)
        assert found.failures == []
        assert found.replayed == list(range(self.table.turn + 1))
