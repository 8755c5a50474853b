"""Turnpost runs games by post. docs/python.md describes this interface."""

from importlib import import_module
from typing import Any

from turnpost.released import aliases

# Each name is loaded when it is first used, so that a command imports only what it needs.
_INTERFACE = {
    # Running a zine, and what comes back.
    "app.zine": "open_zine create_zine ZineApplication",
    "app.game": "GameApplication",
    "app.mail": "MailApplication Fetched",
    "app.outgoing_mail": "Posted",
    "app.press": "Issued",
    "app.tick": "Ticked",
    "app.checks": "Checker Audit",
    "app.results": "Build Change Finish LogEntry Note Status TurnResult Undo Void",
    "audit.findings": "Findings",
    "audit.receipts": "ReceiptCheck",
    "audit.replay": "Replay",
    "gm.status": "GameStatus",
    "gm.orders": "Receipt",
    "gm.postbag": "SortedMail",
    "gm.held_mail": "MailIsHeld",
    "store.saved_mail": "Held",
    "store.reader_list": "Reader",
    "gm.publish": "Published",
    "gm.repair": "Repaired",
    "gm.workflow": "Upgraded",
    "gm.turns": "NeedsRulings",
    "gm.computer": "Computer",
    "gm.keys": "Keys",
    "readers.text_files": "File",
    # What a game is written against.
    "core.errors": "Refusal BadLine Remark",
    "core.rules": "Rules ranked",
    "core.events": "Fact Detail Kind Letter Reply Ruling",
    "core.orders": "Line Understood Problem Sent",
    "core.outcome": "Outcome Moment Draft Doubt Explained",
    "core.table": "Table Standing",
    "core.dice": "Dice Die",
    "core.settings": "Setting whole_number one_of switch",
    "core.actions": "Action Parameter",
    "core.english": "Grammar",
}
_HOMES = {name: module for module, names in _INTERFACE.items() for name in names.split()}
__all__ = list(_HOMES)

aliases.install()


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module 'turnpost' has no attribute {name!r}")
    return getattr(import_module(f"turnpost.{_HOMES[name]}"), name)
