"""Whether a sentence tells the GM to do something about the orders, in whatever words.

There is no end to the ways of saying so, but they share a shape: a command or a wish, and
something in it that refers to an order.
"""

import re

from turnpost.core.names import folded

_VERBS = """
    abandon abort add alter amend analyse analyze ask axe belay bin bung buy call cancel change
    chuck consider count cross cut delete discard disregard ditch do drop dump enter erase forget
    gimme give go have hit hold ignore kill knock leave lemme let lose make mark move nix pencil
    pretend put redo remove repeat replace rescind retract reverse rub run save scrap scratch scrub
    send show skip spare spend stick stop strike substitute swap switch take tear throw treat try
    turn undo use void wipe withdraw write
"""
_OPENS_A_CLAUSE = (
    r"(?:^\W*|[,;:(.!?–—] ?| - |\b(?:and|so|then|just|please|pls|plz|kindly|also|oh|no|nah|ok"
    r"|actually|better|ps|don't|dont|(?:can|could|would|will) (?:you|u)) )"
)
_COMMAND = (
    rf"{_OPENS_A_CLAUSE}(?:{'|'.join(_VERBS.split())})\b"
    r"(?! (?:you|me know|care|keep|my (?:regards|love|best))\b)"
)
_WISH = (
    r"\b(?:i|we)(?:'ll| will| shall|(?:'d| would| should) (?:like|rather|prefer)| want"
    r"|(?: don't| do not| no longer) want|(?:'m| am) (?:going to|gonna)|(?:'ve| have) decided)"
    r"(?! (?:be|never|not be)\b)|\bi (?:\w+ )?(?:take back|withdraw|retract)\b"
)
_AN_ORDER = (
    r"\b(?:th(?:at|ose|ese)(?= ?\W*$| ?[,;.]| (?:one|last|lot|out|off|to|for|as|any|in|with)\b)"
    r"|(?:it|them) (?:out|off|to|for|as|a miss|all)|both|above|the (?:lot|slate|foregoing)"
    r"|the (?:first|second|third|fourth|middle|last|top|bottom|other)"
    r"(?: one| two| three|\W*$| ?,| with| i )"
    r"|orders?|guess(?:es)?|answer|request|(?:the|my|that) (?:letter|move|shot|card|target|go)"
    r"|pass|this (?:turn|round|go))\b|#\d"
)
_A_VALUE = r"(?<![\w'’.&/-])(?:[B-HJ-Z](?![\w'’&/-])(?!\.\w)|[12]\d{3}\b)"


def is_a_command(clause: str) -> bool:
    return re.match(_COMMAND, folded(clause)) is not None


def instructs(sentence: str, about_the_game: bool) -> bool:
    """As `Knock ten years off that` and `Lose the E` do, and `Take care` does not."""
    plain = folded(sentence)
    opening = re.search(f"{_COMMAND}|{_WISH}", plain)
    if opening is None:
        return False
    refers = re.search(_AN_ORDER, plain[opening.start() :]) or re.search(_A_VALUE, sentence)
    return about_the_game or refers is not None
