import base64
import hashlib
import os

import pytest
from msgspec.structs import replace

from tests.harness import cases
from turnpost.core.errors import DamagedLog
from turnpost.core.events import Event
from turnpost.store.receipts import SignedReceipt, public_half, sign
from turnpost.store.seals import ZineKey, displaced_mark, open_with, padded_size
from turnpost.store.seeds import Seeds

V = cases("vectors.json")
ZINE_KEY = ZineKey(bytes.fromhex(V["zine_key"]))
KEY = ZINE_KEY.game_key(V["game_id"])


def event_with(**sealed):
    return Event("news", 2, V["event_id"], "note.added", None, None, {}, sealed, b"", "")


def test_keys_and_seeds_match_the_vectors():
    assert ZINE_KEY.fingerprint == V["fingerprint"]
    assert KEY.secret.hex() == V["game_key"]
    assert KEY.part_key(V["nonce"]).hex() == V["part_key"]
    assert KEY.seed(3).hex() == V["seed_of_turn_3"]
    assert ZINE_KEY.link(V["game_id"], V["event_id"]).hex() == V["link"]


def test_a_sealed_part_matches_the_vectors(monkeypatch):
    monkeypatch.setattr(os, "urandom", lambda _: bytes.fromhex(V["nonce"]))
    part = KEY.seal(V["event_id"], V["part"], V["text"].encode(), link=bytes.fromhex(V["link"]))
    assert (part.nonce, part.key_hash) == (V["nonce"], V["key_hash"])
    assert hashlib.sha256(base64.b64decode(part.text)).hexdigest() == V["sha256_of_sealed_bytes"]
    assert part.wrapped_key == V["wrapped_key"]


def test_draws_match_the_vectors():
    dice = KEY.dice(3)
    for die, expected in ((dice.public, V["draws"]), (dice.secret, V["secret_draws"])):
        for label, written in expected.items():
            die.roll(label, int(written.split("/")[1]))
        assert die.draws == expected


@pytest.mark.parametrize(
    ("length", "size"), [(0, 1024), (1024, 1024), (1025, 2048), (2048, 2048), (5000, 8192)]
)
def test_text_is_padded_to_a_kibibyte_and_then_to_a_power_of_two(length, size):
    assert padded_size(length) == size


def test_a_part_opens_only_in_its_own_place():
    part = KEY.seal(V["event_id"], "note", b"{}")
    assert KEY.open_part(event_with(note=part), "note").strip() == b"{}"
    with pytest.raises(DamagedLog, match="was changed"):
        KEY.open_part(event_with(orders=part), "orders")
    with pytest.raises(DamagedLog, match="was changed"):
        KEY.open_part(replace(event_with(note=part), id="another"), "note")
    with pytest.raises(DamagedLog, match="was changed"):
        open_with(KEY.part_key(part.nonce), "another game", event_with(note=part), "note")


def test_opening_one_part_opens_no_other():
    one, other = (KEY.seal(V["event_id"], "note", b"{}") for _ in range(2))
    with pytest.raises(DamagedLog, match="another key"):
        open_with(KEY.part_key(one.nonce), V["game_id"], event_with(note=other), "note")


def test_chained_seeds_and_a_receipt_match_the_vectors():
    for each in V["chained_seeds"]:
        assert Seeds(KEY, each["first"]).seed(each["turn"]).hex() == each["seed"]
    assert Seeds(KEY, 4).seed(3).hex() == V["seed_of_turn_3"]
    assert displaced_mark(bytes.fromhex(V["part_key"]), 0) == V["displaced_mark_of_order_0"]
    secret = ZINE_KEY.signing_secret(V["game_id"])
    receipt = SignedReceipt(bytes.fromhex(V["signature"]), V["statement"].encode())
    assert (public_half(secret), sign(secret, receipt.statement)) == (V["signing_key"], receipt)
