"""How large each input may be. Past a limit the answer is a refusal that names it."""

from turnpost.core.errors import Refusal

KIB = 1024
MIB = 1024 * KIB

CLUE_CHARACTERS = 500
NAME_CHARACTERS = 80
TITLE_CHARACTERS = 200
REASON_CHARACTERS = 1000
ORDER_LINE_CHARACTERS = 2000
TEXT_BYTES = 256 * KIB
ORDERS_IN_A_TURN = 200
PRESS_CHARACTERS = 4000
MAIL_BYTES = 25 * MIB
MAIL_DEPTH = 20
MAILBOX_BYTES = 256 * MIB
SHEET_BYTES = 10 * MIB
SHEET_UNPACKED_BYTES = 100 * MIB
SETTING_FILE_BYTES = 2 * MIB
EVENT_BYTES = 8 * MIB
FETCHED_LOG_BYTES = 256 * MIB
EVENT_DEPTH = 64
PICTURE_BYTES = 30 * MIB
PICTURE_PIXELS = 100_000_000
PICTURES_IN_A_TEXT = 20
PLAYERS = 200
TURNS_AHEAD = 50


def size_in_words(size: int) -> str:
    return f"{size // MIB} MiB" if size >= MIB else f"{size // KIB} KiB"


def check_size(size: int, limit: int, what: str) -> None:
    if size > limit:
        raise Refusal(f"{what} is over the limit of {size_in_words(limit)}.", "Make it smaller.")
