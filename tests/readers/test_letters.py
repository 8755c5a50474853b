"""Mails as hobbyists write them. Their right results were set down beforehand, by a model."""

from tests.harness import HEADLINES, cases
from tests.post import mail_from

PLAYERS = ("Heron", "Wren", "Rook", "Teal")


def five_games(gm):
    gm.new("news", "fragments", PLAYERS).start(*HEADLINES[:4])
    cats, films = gm.new("cats", "categories", PLAYERS), gm.new("films", "movie-madness", PLAYERS)
    for clue, answer in (
        ("Long neck and patchy coat", "Giraffe"),
        ("Iron lady of the Champ de Mars", "Eiffel Tower"),
        ("He wrote of the wheel of fortune", "Boethius"),
    ):
        cats.pose(clue, answer, category="thing")
        films.pose(clue, answer, type="crossword", year=1975)
    for game in (cats, films, gm.new("party", "mansion", PLAYERS, victim="Teal")):
        game.start()
    gm.new("match", "frag", PLAYERS).start()
    gm("reader", "Heron", "--email", "heron@players.example")
    return gm


def plain(orders, game):
    """Without what changes nothing: case, quotes, a pass, and the sequence of Fragments' orders."""
    kept = [each.lower().replace('"', "").rstrip(".") for each in orders]
    kept = [each for each in kept if each.split()[-1] != "pass"]
    return kept if game in ("party", "match") else sorted(kept)


def test_none_is_misread_and_nine_in_ten_clear_ones_need_no_question(gm):
    five_games(gm)
    clear, asked = [each for each in cases("letters.json") if not each["ambiguous"]], 0
    for case in cases("letters.json"):
        game, wanted = case["game"], plain(case["orders"], case["game"])
        raw = mail_from("Heron", case["text"], f"[{game}] orders")
        (mail,) = gm.json("mail", "take", "-", "--check", input=raw)["mails"]
        assert {(each["game"], each["turn"]) for each in mail["sets"]} <= {(game, 1)}, case
        read = plain([order for each in mail["sets"] for order in each["orders"]], game)
        if any(wanted or case["ambiguous"] or not part["is_letter"] for part in mail["held"]):
            assert set(read) <= set(wanted), case
            asked += not case["ambiguous"]
        else:
            assert (read, case["ambiguous"]) == (wanted, False), case
    assert asked < len(clear) / 10
