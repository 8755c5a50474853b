"""A zine with three games and eight readers, and the mail between them and the GM."""

import re
import tempfile
from collections import Counter
from pathlib import Path

from tests.harness import HEADLINES, Game
from tests.mail_servers import AUTHORITY, LOOPBACK

ADDRESSES = {
    name: f"{'nest' if name in ('Wren', 'Rook') else name.lower()}@players.example"
    for name in ("Heron", "Wren", "Rook", "Teal", "Plover", "Dunlin", "Knot", "Owl")
}
FILMS = ["Jaws", "Rocky", "Spartacus", "Alien", *(f"Carry On {n}" for n in range(20, 34))]
SEATS = {
    ("news", "fragments", "Old News"): ("Heron", "Wren", "Rook", "Teal"),
    ("films", "movie-madness", "Double Bill"): ("Heron", "Wren", "Rook", "Plover"),
    ("party", "mansion", "The Long Weekend"): ("Heron", "Dunlin", "Plover"),
}


def three_games(gm, deadline="+7d"):
    """Knot and Owl only read. The years are 1974, 1773, 1837 and 1989."""
    for name, address in ADDRESSES.items():
        gm("reader", name, "--email", address)
    news = [f"{clue},{year}" for clue, year in HEADLINES if "," not in clue]
    films = [f"The plot of picture {n},{film},crossword,1975" for n, film in enumerate(FILMS)]
    (gm.root / "private" / "news.csv").write_text("\n".join(["clue,answer", *news]), "utf-8")
    (gm.root / "private" / "films.csv").write_text("\n".join(["clue,answer,type,year", *films]))
    for (name, rules, title), players in SEATS.items():
        option = "victim=Dunlin" if rules == "mansion" else "target=500"
        gm("new", name, "--rules", rules, "--title", title, "--set", option)
        for player in players:
            gm("join", name, player)
        if rules != "mansion":
            gm("pose", name, "--from", gm.root / "private" / f"{name}.csv", "--count", 4)
        gm("start", name, "--deadline", deadline)
    return gm


def mail_from(sender, text, subject="Orders", headers=""):
    return (
        f"From: {ADDRESSES.get(sender, sender)}\nSubject: {subject}\n{headers}\n{text}\n".encode()
    )


def take(gm, *mails):
    """Returns what `mail take` made of the last."""
    for raw in mails:
        gm.clock.shift(seconds=1)
        (found,) = gm.json("mail", "take", "-", input=raw)["mails"]
    return found


def on_file(gm, game, player):
    return Game(gm, game).check("press: Hello", player)["on_file"]


def set_up(gm, **servers):
    authority = gm.root / "private" / "authority.pem"
    AUTHORITY.cert_pem.write_to_path(authority)
    usual = {"host": LOOPBACK, "user": "gm", "ca_file": authority.as_posix()}
    sections = (
        f"[{name}]\n" + "".join(f"{key} = {value!r}\n" for key, value in (usual | given).items())
        for name, given in servers.items()
    )
    (gm.root / "private" / "mail.toml").write_text("\n".join(sections))


class Post:
    def __init__(self, gm, imap, smtp):
        self.gm, self.imap, self.smtp = gm, imap, smtp
        self.set_up(gm)

    def set_up(self, gm, **more):
        smtp = {"port": self.smtp.port, "security": "starttls"}
        set_up(gm, imap={"port": self.imap.tls_port} | more, smtp=smtp | more)

    def write(self, sender, text, subject="Orders", headers=""):
        self.gm.clock.shift(seconds=1)
        now = self.gm.clock()
        dated = f"{headers}Date: {now:%a, %d %b %Y %T +0000}\n"
        self.imap.deliver(mail_from(sender, text, subject, dated), now)

    def to(self, name, about=""):
        address = ADDRESSES.get(name, name)
        mine = [m for m in self.smtp.received if m["To"] == address and about in m["Subject"]]
        return [message.get_content().replace("\r\n", "\n") for message in mine]

    def doubled(self):
        sent = Counter((m["To"], m["Subject"], m.get_content()) for m in self.smtp.received)
        ids = Counter(message["Message-ID"] for message in self.smtp.received)
        return [mail for mail, times in (sent + ids).items() if times > 1]


def filled_in(issue, *answers):
    """An issue's form, above the quoted issue. Each answer is a heading, a label and words."""
    form = issue[issue.index("Order form.") :].split("\n(End")[0]
    for heading, label, words in answers:
        form = re.sub(
            rf"(?s)({re.escape(heading)}.*?{re.escape(label)})", rf"\1 {words}", form, count=1
        )
    quoted = "".join(f"> {line}\n" for line in issue.splitlines())
    return f"{form}\nOn 1 Dec 2026 at 09:12, the GM wrote:\n{quoted}"


def receipt_of(game, player="Heron"):
    """The file of the last receipt that is due to them, as a mail."""
    game.gm("reader", player, "--email", f"{player.lower()}@players.example")
    folder = Path(tempfile.mkdtemp(dir=game.gm.root.parent))
    game.gm("mail", "send", game.name, "--out", folder)
    mails = folder.glob(f"{game.name}-receipt-*-{player.lower()}.eml")
    return max(mails, key=lambda path: int(re.search(r"receipt-(\d+)", path.name)[1]))
