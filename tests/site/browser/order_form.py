"""Filling in a game's order form."""

from urllib.parse import parse_qs, urlsplit


def read_back(page, game, player="Heron"):
    """The form's orders, once its link and the real reader are seen to agree with them."""
    written = page.input_value("#written")
    link = urlsplit(page.get_attribute("#mail", "href"))
    mail = parse_qs(link.query)
    assert link.path == "gm@example.org"
    assert mail["subject"][0].startswith(f"[{game.name}]")
    assert mail["body"][0].splitlines() == written.splitlines()
    (read,) = game.gm.json("orders", game.name, "-", "--check", input=written)["players"]
    assert read == game.check(written, player)
    assert (read["errors"], read["unread"]) == ([], [])
    press = [f"press: {line}" for line in read["press"]]
    whole = "\n".join([f"{player}:", "replace my earlier orders", *read["orders"], *press])
    assert whole.replace('"', "") == written.replace('"', "")
    flattened = game.check(written.replace("\n", " "), player)
    assert (flattened["orders"], flattened["press"]) == (read["orders"], read["press"])
    return read["orders"]


def open_form(page, site, game, player="Heron"):
    page.goto(f"{site()}{game.name}/orders.html")
    page.select_option("#player", player)
