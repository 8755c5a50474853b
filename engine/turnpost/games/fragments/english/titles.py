"""Telling a title from talk. A title has capitals, or else lacks the words that talk is made of."""

import re

_MINOR = frozenset(
    "a an the and or nor but of in on at to for with from by as vs v into over upon is n "  # noqa: SIM905
    "de la le les du des del di da el y e et von van der den und".split()
)
# Hardly any title has one of these, and most talk does.
_TALK = re.compile(
    r"\b(?:sorry|unless|otherwise|ideas?|clues?|sure|unsure|surely|obviously|stumped|stumps|dunno"
    r"|foggiest|faintest|baffl\w+|blank|think\w*|reckon|guess\w*|fragment|thanks|please|pls|maybe"
    r"|perhaps|probably|possibly|presumably|definitely|ditto|tb[acd]|hm+|lol|afraid|tricky|stuck"
    r"|though|although|because|whatever|anyway|instead|(?:this|that|the \w+|tough|hard|good) one"
    r"|(?:last|next|this) (?:time|turn|month|week)|same|as (?:above|before)|see (?:above|below)"
    r"|something|sent from|beats me|got me|too (?:hard|easy|difficult)|working on|later|already"
    r"|remake|sequel|version|original|film|solved?|wrong|of course|in which"
    r"|i (?:hope|have|had|am|was|will|can|do|give|should|would|shall)"
    r"|i'(?:ll|d|ve)|(?:have|has|is|could|did|was)n't|^what an? (?!x)\w+"
    r"|^not|^nothing|^still|^skip\w*|^leav\w+)\b"
)
_COMMON = frozenset(
    "i i'm me my you your we it it's its this that these those one a an the and or but if not no "  # noqa: SIM905
    "yes is are was be been am do don't can can't will won't would could should have has had to of "
    "in on at for with as so too very yet just all any some more much get got go know what how why "
    "here there now then again help need time hard easy difficult tough really quite bit "
    "else either neither nope oh well ok okay".split()
)
OPINION = (
    r"(?:an? (?:\w+ )?(?:one|\w+er|beast|pig|swine|mystery)|very|too|so|really|hard|tough|tricky"
    r"|easy|driving|beyond|still|the \w+est)\b"
)
_ALONE = re.compile(r"(?:sorry|dunno|stumped|ditto|tb[acd]|hm+|unsure|tricky|same|later|stuck)\W*")
_JOINT = re.compile(r", | [-–—] | (?=\()|(?<=[.!?…]) | (?=[a-zI])")
_OPENS_A_REMARK = re.compile(
    r"(?:unless|though|although|because|obviously|surely|probably|of course|I (?:think|hope"
    r"|guess))\b"
    r"|(?:if|but|or else) (?:\w+ )?[a-z]"
)
# `Dead or Alive` is one title, and `Jaws or Alien` is two.
_EITHER = re.compile(
    r"\(or |\S or (?!(?:Not|Die|Alive|Less|Nothing|Never|Bust|Without|Two|Treat|Dare|Else|High"
    r"|Shine|Lose|Leave|Swim|Death|Money|How|My|Me|Consequences)\b)[\w\"']|\? .*\?"
)


def is_talk(text: str) -> bool:
    """`no clue at all` is, and `the third man` and `Catch Me If You Can` are not."""
    text = text.replace("’", "'")
    text = text.lower() if text.isupper() and " " in text else text
    first, *rest = re.findall(r"[\w']+", text) or [""]
    if _ALONE.fullmatch(text.lower()) or text.rstrip(".!") in (
        "hard",
        "easy",
        "tough",
        "difficult",
    ):
        return True
    small = [word for word in rest if word.islower() and word not in _MINOR]
    if not (small or first.islower()):
        return False
    # Words with capitals are a title's own, except the first, which any sentence has.
    plain = re.sub(r"(?<=.)\b(?!I\b)[A-Z][\w']*", "X", text).lower()
    words = re.findall(r"[\w']+", plain)
    return bool(_TALK.search(plain)) or (len(words) > 1 and _COMMON.issuperset(words))


def without_remark(text: str) -> tuple[str, str]:
    """`Jaws - the shark one` as its title and its remark, which may be empty."""
    # In `"Crocodile" Dundee`, the title goes on after the quotes.
    if quoted := re.fullmatch(r'("[^"]+")(?! (?!I\b)[A-Z0-9])[ ,.!?–—-]+(.+)', text):
        return quoted[1], quoted[2]
    for joint in _JOINT.finditer(text):
        title, remark = text[: joint.start()], text[joint.end() :]
        if is_talk(title):
            break
        if joint[0] == " " and remark[0] != "(" and title[-1] not in ".!?…":
            # With no punctuation to go by, only a change from capitals shows where a title ends.
            is_remark = not title.split()[-1].islower() and bool(_OPENS_A_REMARK.match(remark))
        else:
            is_set_off = remark[0] == "(" and _is_prose(remark) and not title.islower()
            is_set_off = is_set_off or (
                _has_a_titles_capitals(title) and _is_prose(remark) and remark.count(" ") > 2
            )
            is_remark = is_talk(remark) or bool(_OPENS_A_REMARK.match(remark)) or is_set_off
        if is_remark:
            return title.rstrip("?… ").removesuffix(".."), remark
    return text, ""


def begins_with_talk(text: str) -> bool:
    """`Life is Beautiful` does not."""
    cue = r"(?:[Gg]otta|to|[Mm]ust|[Cc]ould|[Mm]ight) be|(?:it|[Tt]his|[Tt]hat|one|answer) is|like"
    return (
        re.search(
            rf"\b(?:{cue}|it's|say|guess|try|reckon|think|(?:go|going) (?:for|with)) [A-Z]", text
        )
        is not None
    )


def offers_a_choice(text: str) -> bool:
    """Two films that overlap in a word are one Movie Madness answer, and no choice."""
    one, stroke, other = (part.split() for part in text.lower().partition(" / "))
    overlap = bool(one and other) and (one[0] == other[-1] or one[-1] == other[0])
    return _EITHER.search(text) is not None or bool(stroke and not overlap)


def may_have_a_remark(text: str) -> bool:
    """`Jaws - saw it twice at school` may be one title, or a title and some talk."""
    title, *rest = re.split(r" [-–—] |(?<=\w{3})[.!?] ", text, maxsplit=1)
    # `2001 - a space odyssey` has a subtitle: an article, and no verb or pronoun after it.
    if rest and re.fullmatch(r"an?(?: \w+){2}", rest[0]) and not is_talk(rest[0]):
        if not _COMMON.intersection(rest[0].split()[1:]) and len(title.split()) > 2:
            return False
    if re.fullmatch(r"[A-Z][^,]*, (?:you|I|it|that|we|of|for|no)(?: [a-z']+)+\W*", text):
        return True
    is_mixed = len(re.findall(r"\b[A-Z][a-z]", text)) > 1 and _is_prose(text)
    return is_mixed or '"' in text or (bool(rest) and not title.islower() and _is_prose(rest[0]))


def _has_a_titles_capitals(text: str) -> bool:
    return not any(word.islower() and word not in _MINOR for word in text.split())


def _is_prose(text: str) -> bool:
    return sum(word.islower() and word not in _MINOR for word in text.split()) > 1
