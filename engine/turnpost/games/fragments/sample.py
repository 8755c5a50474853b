"""The scripted games that `turnpost demo` hands over. Their clues are no secret."""

from turnpost.core.samples import Act, Join, Run, Sample, Send, Write


def _pose(clue: str, answer: str, **more: str) -> Act:
    values = {name: tuple(text.split("|")) for name, text in more.items()}
    return Act("pose", {"clue": (clue,), "answer": (answer,), **values})


_PLAYERS = (Join("Heron"), Join("Wren"), Join("Plover"), Join("Rook"))

_HEADLINES = Sample(
    "stop-press",
    "Stop Press",
    (
        *_PLAYERS,
        _pose("Beeping ball beats the Americans into orbit", "1957"),
        _pose("Boy king's tomb holds wonderful things", "1922"),
        Write("Welcome to **Stop Press**. Each headline hides an event: name its *year*."),
        Run(),
        Send("Heron", "1) analysis\n2) an O"),
        Send("Wren", "1) first letter\n2) 1066\npress: I always open with 1066."),
        Send("Plover", "1) a B\n2) analysis"),
        Send("Rook", "1) an E\n2) 8th letter"),
        _pose("Beekeeper and Sherpa run out of mountain", "1953"),
        _pose("Guard finds a guy and gunpowder in the cellar", "1605"),
        Run(),
        Send("Heron", "1) 1957\n2) a T\n3) an R\n4) first letter"),
        Send("Wren", "1) 1961\n2) a W\n3) analysis\n4) a G"),
        Send("Plover", "2) 1922\n3) a Z\n4) last letter"),
        _pose("Ditch through the desert joins two seas", "1869"),
        _pose("Naturalist's finches upset the bishops", "1859"),
        Write("Two are solved already. Rook's orders seem to be lost in the post."),
        Run(),
        Send("Wren", "1) 1957\n3) 1953\n5) analysis"),
    ),
)

_CATEGORIES = Sample(
    "odds-and-ends",
    "Odds and Ends",
    (
        *_PLAYERS,
        _pose(
            "Iron lady who was meant to leave after twenty years",
            "Eiffel Tower",
            category="building",
        ),
        _pose("Captain with one leg bears a very large grudge", "Moby-Dick", category="book"),
        Run(),
        Send("Heron", "1) category\n2) an L"),
        Send("Wren", "1) Margaret Thatcher\n2) analysis"),
        Send("Rook", "1) first letter\n2) Treasure Island"),
        _pose("Its streets are flooded on purpose", "Venice", category="town"),
        _pose("Salty enough to read a paper in", "Dead Sea", category="geographic feature"),
        Run(),
    ),
)

_FILMS = Sample(
    "matinee",
    "Matinee",
    (
        *_PLAYERS,
        _pose("Chatters, with plenty of teeth", "Jaws", type="crossword", year="1975"),
        _pose(
            "Cowboy doll fears the new spaceman in a shop full of playthings",
            "Toy Store",
            type="mouse-of-games",
            warm="Toy Story",
            year="1995",
        ),
        Run(),
        Send("Heron", "1) an E; type\n2) analysis"),
        Send("Wren", "1) year\n2) Toy Story; type"),
        Send("Plover", "1) first letter\n2) a P"),
        _pose(
            "Silent star learns to talk while two brothers drive to Las Vegas",
            "Singin' in the Rain Man",
            type="cougar-town",
            warm="Singin' in the Rain|Rain Man",
            year="1952|1988",
        ),
        _pose(
            "Is he pleased that he ate her? Oh, very",
            "Gladiator",
            type="sound-charade",
            year="2000",
        ),
        Run(),
    ),
)

SAMPLES = {"fragments": _HEADLINES, "categories": _CATEGORIES, "movie-madness": _FILMS}
