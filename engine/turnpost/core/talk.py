"""What players write besides orders: courtesies, remarks, conditions and second thoughts.

Each function takes one sentence. The same words serve every game.
"""

import re
from functools import cache

from turnpost.core.names import folded

_SIGN_OFF = (
    r"\W*(?:(?:many|kind|kindest|best|warm|warmest|very|with|all the|lots of) )*"
    r"(?:thanks|thank you|regards|cheers|wishes|best|yours|love|ta|bye|see you|ttfn|tata|take care"
    r"|i remain(?=, \w)|sent from|get outlook|hi|hello|hey|dear|greetings|(?:good )?(?:morning"
    r"|evening|afternoon))\b"
)
# These look like hedges, and change nothing.
_COURTESY = (
    r"\b(?:(?:sorry|apologies|let me know|tell me|shout|wonder(?:ing)?|see|sure|know|surprised"
    r"|amazed|astonished|forgive me|even|as|ask|check|doubt) (?:if|whether(?! to))\b[^,;:]*"
    r"|if (?:i may|possible|poss|memory serves|you (?:please|would|will|could|can|don't mind)"
    r"|(?:it|that|this)(?:'s| is) (?:ok(?:ay)?|all ?right|allowed|not too \w+|still in time)"
    r"|i(?:'m| am) (?:not too late|(?:still )?in time|not mistaken)|i (?:remember|recall))"
    r"|(?:but |though )?(?:i(?:'m| am) )?not (?:\S+ ){0,2}?(?:sure|certain|confident)"
    r"(?! whether to)"
    r"|(?:but |though )?(?:i )?(?:could|may|might) (?:well )?be (?:wrong|way off|miles out)"
    r"|if only\b[^,;:]*|or thereabouts|why not|better late than never|last but not least"
    r"|(?:i|we)(?:'d| would) (?:like|love)|(?:could|would|can) (?:you|i have))"
)
_CONDITION = (
    r"\b(?:if|unless|provided|providing|assuming|in (?:which |that )?case|(?:as|so) long as"
    r"|only (?:when|once|after)|otherwise|failing that|depend(?:s|ing)|suppos(?:e|ing)"
    r"|in the event|on condition|conditional\w*|whichever)\b|^\W*should\b(?!.*\?)"
    r"|\b(?:were|had) i\b|\blet(?:'s| us) (?:imagine|say|pretend) (?!\d)|^imagine"
    r"|\bfor (?:example|instance)"
)
_LATER = (
    r"\b(?:tomorrow|later|(?:next|following|future|every|each) (?!to\b|door\b)\w+"
    r"|(?:turn|round|one) after)\b"
)
_DENIAL = r"\b(?:not|never|no|cannot|dont|wont)\b|n't\b"
_ALTERNATIVE = r"\b(?:or|else|but|except|instead|rather|until|when|whenever)\b"
_IT = (
    r"(?:that|this|those|these|it|them|everything|what i|number|#?\d"
    r"|(?:the|my|all) (?:\w+ ){0,2}?(?:above|lot|one|last|first|guess|order|move|shot|answer|line))"
)
_TAKES_BACK = (
    r"(?:^|[,;:(–—-] ?|\b(?:please|no|oh|so|just|but|better|actually|can you|i'll|to|let's) )"
    r"(?:scratch|scrap|strike|ignore|disregard|forget|cancel|withdraw|retract|belay|delete|scrub"
    r"|undo|change|swap|switch|replace|amend|nix|bin|cross|take back|hold off on"
    rf"|(?:don't|do not) (?:use|count|take|enter|do|bother with)) (?:all (?:of )?)?{_IT}"
    r"|\b(?:scratch|scrap|scrub|cancel|withdraw) (?:the|my) (?!\w+ (?:for|of) (?:the|my)\b)\w"
    r"|\bmake that\b|(?:^|[,;] |\b(?:no|actually|better) )make (?:it|#?\d)\b"
    r"|\btake (?:that|it) "
    r"(?:all )?back"
    r"|\bi meant\b|\bmeant to (?:say|write|type|put)|\bsecond thoughts?|\bon reflection"
    r"|\b(?:that|this|it|\d)(?:'s| was| is) (?:meant|supposed) to (?:be|read|say)\b"
    r"|\bchanged? (?:of |my )(?:mind|plan|heart)|\bcorrection|\b(?:only|just) (?:kidding|joking)"
    r"|^\W*(?:that|this)(?:'s| is| would be) what\b.*\b(?:'d|would|if)\b"
    r"|^\W*(?:(?:and )?(?:same )?again|twice|ditto)\W*$|\b(?:other|reverse|opposite) order\b(?!s)"
    r"|\bdo (?:this|that|it) (?:twice|again|\w+ times)"
    r"|^\W*(?:actually|hm+|on reflection)\b.*\?$|^\W*(?:perhaps|maybe) i (?:should|'d|ought)"
    r"|\bno,? (?:wait|sorry,)|^\W*(?:oh,? )?(?:hang|hold) on,|^\W*(?:maybe|perhaps) not\b"
    r"|\blet me think|\b(?:take|leave|cross) (?:it|that|them) (?:out|off)"
    r"|\bhold (?:fire|off) (?:on|with|until)"
    r"|\b(?:use your (?:own )?(?:judge?ment|discretion)|up to you|your call|you (?:decide|choose))"
)
# These take something back only in a few words, or with something of the game beside them.
_MAY_TAKE_BACK = (
    r"\b(?:w?h?oops|never ?mind|typo|should (?:read|be|have)|instead|i mean|mistake|wrong|wait"
    r"|hang on|hold on|on second|thinking|jk|kidding|not really|can't be right|don't bother"
    r"|actually|edit|update|rather|nah|nope|the other way|(?:is|be) better)\b"
    r"|^\W*(?:no(?!\.? ?\d| (?:sps?"
    r"|special\w*|guess\w*|mov\w+|sho\w+)\b)|or|sorry|hm+|er+m?|ah)\b"
)
_SUPPOSITION = (
    r"\b(?:could|might|would|example|e\.g|instance|imagine|hypothetical\w*|nearly|almost|tempted"
    r"|consider\w*|thought|going to (?:send|say|write|put)|draft|practice|wrote|writes|said|sent"
    r"|posted|told|suggest\w*|recommend\w*|advi[cs]e|last \w+|previous\w*|earlier|original\w*"
    r"|old|were|was|had|ignore|disregard|fall-?back|back-?up|alternative\w*|should"
    r"|plan [b-d2-4]|option|choice|reserve|contingency)\b"
)
_THE_ORDERS = r"\b(?:th(?:at|is|ese|ose)|them|above|below|following|orders?|guess(?:es)?)\b"
_APPLIES = (
    r"\b(?:only|us(?:e|ed)|take|count|appl\w+|stands?|hold|keep|save|valid|run|are for|is for)\b"
)
_WISH = (
    r"\b(?:i|we)(?:'ll|'d| will| shall| should like| would| want| wish| need| intend| plan"
    r"| am going|'m going"
    r"|(?:'m| am)(?: \w+ly| now| also| then)? (?!saving|keeping)\w+ing\b(?! forward)|'m off"
    r"| choose| spend| take"
    r"| use| try| go| stay| guess(?! (?:i|we|so|not|you|that's|it's)\b))\b"
    r"|\b(?:please(?! (?:tell|thank|pass on|say))|put me|let me(?! know)|let's|how about|what about"
    r"|my (?:guess|order|answer|move|go|target|plan|choice)(?:e?s)? (?:is|are|for)|my target"
    r"|(?:can|could|may|should|shall) (?:i|you|we)|must be|has to be|got to be|next stop"
    r"|kindly|give me|(?:an?|standing) order to)\b"
    r"|(?:^\W*|[,;:] |\b(?:and|so|also|just) )"
    r"(?!trust|believe|forgive|excuse|pardon|silly|poor|dear|lucky|\w+(?:s|ed|ing) )\w{3,} me\b"
)
_WAVERS = (
    r"\b(?:tempted|toying|torn|half (?:a )?mind\w*|inclined|in two minds|can't decide|what if"
    r"|thinking (?:of|about)|pencil\w*|provisional\w*|tentative\w*|confirm|undecided|not final"
    r"|one of (?:those|these|them)(?! days| years| has to| is bound)|just a thought"
    r"|whether to|risk it|your choice|you (?:pick|choose))\b"
)
_MUSES = (
    r"\b(?:(?:i|we) (?:might|may|could)\b(?!n't| not| (?:well )?be\b)|i was thinking|would be\b"
    r"|would you|i did have|gone off)"
)
# Whatever else it says, talk with one of each of these leaves the orders above it in doubt.
_UNEASY = (
    r"\b(?:may|might|maybe|perhaps|wrong|hm+|forget|mix\w*|muddl\w+|swapp\w+|way round|ought"
    r"|meant|check|mistake|typo|sure about|hold|yet|keen|slept on|regret\w*|doubts?)\b"
)
_OF_THE_ORDERS = (
    r"\b(?:th(?:ose|ese)|above|(?:that|the|my) (?:\w+ )?(?:last|lot|bit|part|one|guess|order"
    r"|move|shot"
    r"|year|letter|answer|number|position|title|square|room)(?:e?s)?|(?:of|on|about) that)\b"
)
_STATEMENT = (
    r"\b(?:was|were|is|are|am|has|had|have|did|does|been|got|gets|seems?|looks?|sounds?|\w\w+[^\We]ed"
    r"|believe|loves?|likes?|hates?|hopes?|wonder|knows?|thinks?|thought|took"
    r"|went|made|came|saw|beat|found|keeps|will|can|deserves?|needs"
    r"|(?:it|that|s?he|who|t?here)'s|\w+'(?:re|ve|m|ll))(?:n't)?\b|\bcan't\b"
    r"|^(?:only |just )?[a-z]+ failure!$"
)
_EXCLAMATION = (
    r"^\W*(?:total|not \w+ing\W*$|no \w+ing\b|yes, i do mean"
    r"|nice|good|great|well|lovely"
    r"|congrat\w+|poor|sorry|ouch|what|how|why|who|where|bad"
    r"|curse\w*|damn|drat|blast|hard|tough|watch out|look out|beware|commiserations|shame|pity"
    r"|bravo|hats off|enjoy\w*|loving|looking)\b"
)
_IMPERATIVE = (
    r"(?:^\W*|[,;:] |\b(?:and|then|so|just|now) )(?:put|give|make|take|send|get|try|use|chuck|stick"
    r"|bung|show|spend|blow|for|out|off|up|down|into|over|to|an? \w)\b"
)
_SOME_DAY = (
    r"\b(?:next time|one day|some ?day|(?<!as )soon|yet|eventually|sooner or later|one of these)\b"
)
_ALL_EARLIER = (
    r"(?:(?:please|kindly|so|and|just|sorry|oops)[,.!]? )*"
    r"(?:(?:ignore|disregard|forget|scrap|scratch|cancel|withdraw|replace|bin)"
    r"|th(?:is|ese)(?: \w+)? (?:replaces?|supersedes?|overrides?|cancels?)) (?:all )?(?:of )?"
    r"(?:(?:(?:my|the|any) )?(?P<which>earlier|previous|last|other|old|first) "
    r"(?:set of )?(?P<what>orders?|e?-?mails?|messages?|guesses|ones?|set|lot)"
    r"|(?:what|everything|anything) i (?:sent|said|wrote)(?: you)?(?: before| earlier| yesterday)?)"
    r"(?:,? (?:please|entirely|completely|instead|(?:and use|with|by)(?: these| this"
    r"| the following)?"
    r"))*\W*"
)


@cache
def _compiled(pattern: str) -> re.Pattern[str]:
    """Only when it is needed: a text of plain orders needs few of them."""
    return re.compile(pattern)


def _has(pattern: str, text: str) -> bool:
    return _compiled(pattern).search(text) is not None


def _plain(sentence: str) -> str:
    return _compiled(_COURTESY).sub("", folded(sentence)).strip()


def sentences(text: str) -> list[str]:
    return [
        each
        for each in re.split(
            r"(?<=[.!?…])(?<!\be\.g\.)(?<!\b[Nn][Oo]\.)(?<!\b[DMJ]r\.)(?<!\bMrs\.)(?<!\bSt\.)"
            r"(?<!\bvs\.) ",
            text,
        )
        if each
    ]


def is_greeting(sentence: str) -> bool:
    """Or a sign-off."""
    return _compiled(_SIGN_OFF).match(folded(sentence)) is not None


def is_small_print(line: str) -> bool:
    """Under a signature, whether it is a disclaimer or the like, and no afterthought."""
    plain = folded(line)
    is_personal = _has(r"^\W*(?:p\.? ?p?\.? ?s\b|oh\b|also\b|\d)|\b(?:i|me|my)\b", plain)
    return (
        not is_personal
        and (len(plain.split()) > 12 or not takes_back(line, False))
        and (len(plain.split()) > 12 or not is_conditional(line))
    )


def is_conditional(sentence: str) -> bool:
    return _has(_CONDITION, _plain(sentence))


def hedges(remark: str) -> bool:
    """Whether some words beside an order might change it, as `unless Wren has` does."""
    plain = _plain(remark)
    kinds = (
        _CONDITION,
        _LATER,
        _ALTERNATIVE,
        _TAKES_BACK,
        _WAVERS,
        r"\b(?:no|hm+|er+m?),|\bforget\b",
    )
    return any(_has(each, plain) for each in kinds)


def wavers(sentence: str) -> bool:
    """As `I am half minded to try 1805` does."""
    return _has(_WAVERS, _plain(sentence))


def is_a_wish(sentence: str) -> bool:
    """As `get me behind some cover` is."""
    return _has(_WISH, _plain(sentence)) and not _has(_SOME_DAY, _plain(sentence))


def denies(sentence: str) -> bool:
    return _has(_DENIAL, _plain(sentence))


def is_remark(sentence: str) -> bool:
    """Whether it plainly asks for nothing, as `Nice shot!` or `Clue 3 was a stinker`."""
    plain = folded(sentence)
    if is_conditional(sentence) or _has(_WAVERS, plain) or _has(_MUSES, plain):
        return False
    if _has(_WISH, plain):
        return _has(_SOME_DAY, plain)
    is_long = len(plain.split()) > 7 and not _has(_IMPERATIVE, plain)
    return is_long or _states_or_exclaims(plain) or is_greeting(sentence)


def is_a_statement(clause: str) -> bool:
    """Stricter than `is_remark`: being long is not enough."""
    return is_remark(clause) and _states_or_exclaims(folded(clause))


def only_exclaims(sentence: str) -> bool:
    """As `Nice shot!` does. Anything may follow such an opening: `what the hell, shoot Wren`."""
    return _has(_EXCLAMATION, folded(sentence)) and not _has(_STATEMENT, folded(sentence))


def _states_or_exclaims(plain: str) -> bool:
    return _has(_STATEMENT, plain) or _has(_EXCLAMATION, plain)


def takes_back(sentence: str, about_the_game: bool) -> bool:
    """As `scratch that` or `Sorry, 1975` does."""
    plain = _plain(sentence)
    if _has(_TAKES_BACK, plain) or (_has(_UNEASY, plain) and _has(_OF_THE_ORDERS, plain)):
        return True
    if _has(_WAVERS, plain) and _has(_OF_THE_ORDERS, plain):
        return True
    if _has(r"^\W*(?:sorry|no|w?h?oops), \(?\d", plain):
        return True
    if not _has(_MAY_TAKE_BACK, plain) or (len(plain.split()) > 12 and not _has(_WISH, plain)):
        return False
    if about_the_game or re.search(r"\d", plain):
        is_brief = len(plain.split()) <= 4 and _has(
            r"^\W*(?:sorry|no(?! \w+ing| sps?\b)|w?h?oops)\b", plain
        )
        is_brief = is_brief or _has(r"^\W*(?:no|nah|wait|actually),.*\bnot\b", plain)
        return (
            is_brief
            or not is_remark(sentence)
            or _has(r"\b(?:should|wrong|typo|mean|instead|better)\b|\bnot \S+$|\d,\d+\W*$", plain)
        )
    is_apology = _has(r"^\W*(?:sorry|no) \w|can't wait", plain) and not _has("wait[,.!]", plain)
    return len(plain.split()) <= 6 and not is_apology


def is_an_afterthought(sentence: str, about_the_game: bool, close_by: bool) -> bool:
    """Whether it goes on from the order before it, as `but only if nobody else gets it` does."""
    plain = _plain(sentence).lstrip("([-–—*. ")
    if _has(
        r"^(?:(?:but|and|though|that's|that is),? )?(?:only (?:if|when|once|after|as)|unless"
        r"|provided|providing|assuming|except|(?:as|so) long as)\b",
        plain,
    ):
        return True
    if not (close_by or about_the_game):
        return False
    if close_by and plain.startswith(("or ", "then ", "and then ", "after that")):
        return True
    if _has(r"^(?:(?:but|and),? )?(?:if|in case|should)\b", plain) and is_conditional(sentence):
        # `If you have a moment, write back` has a main clause of its own, which asks nothing.
        main = re.split(
            r", | then | (?=(?:i|you)(?:'ll|'d| will)|please|let me)", plain, maxsplit=1
        )
        return about_the_game or len(main) == 1 or denies(main[1]) or _has(_IT + r"\W*$", main[1])
    opens = (
        r"^(?:but\b.*\b(?:not|don't|first|only|if)|or|else|otherwise|when|once|as soon"
        r"|not(?! \w+ing))\b"
    )
    short = len(plain.split()) <= 4
    return _has(opens, plain) and not plain.endswith("?") and (about_the_game or short)


def sets_terms(sentence: str, turn: int) -> bool:
    """Whether it says when the orders count, as `Use these only if I miss the deadline` does."""
    plain = _plain(sentence)
    if not (_has(_THE_ORDERS, plain) and _has(_APPLIES, plain)):
        return False
    other_turn = any(int(n) != turn for n in re.findall(r"\b(?:turn|round) (\d{1,6})\b", plain))
    return (
        other_turn or _has(_CONDITION, plain) or _has(rf"\b(?:for|until) (?:the )?{_LATER}", plain)
    )


def moves_on_in_time(sentence: str) -> bool:
    """Whether, between two lots of orders, it may say that the second are for later."""
    months = "january|february|march|april|may|june|july|august|september|october|november|december"
    when = rf"issue \w+|(?:the )?\w+ issue|{months}|later|when|while|after"
    return _has(rf"\bfor (?:{when})\b|\b(?:while|when) i(?:'m| am) away", _plain(sentence))


def supposes(introduction: str) -> bool:
    """Whether what it introduces may be no order for this turn, as with `You could post:`."""
    plain = _plain(introduction).strip("*_ ")
    if "[[" in plain or "{{" in plain:
        return True  # An aside that is never closed.
    if _has(_CONDITION, plain):
        return not re.search(r"[.!?]$", plain)
    clause = re.split(
        r"[,;] | [-–—] | (?:but|so) ", re.sub(r",? (?:since|because) [^,:]*", "", plain)
    )[-1]
    is_for_now = _has(r"\b(?:this \w+|here|now|meanwhile)\b", clause)
    if plain.endswith(":") and not is_for_now:
        if _has(_LATER, plain) or _has(
            r"^\W*(?:and )?(?:when|once|after|then)\b.", plain.rstrip(":")
        ):
            return True
    if _has(r"^\W*(?:sorry|apologies)|\bforgot\b", clause):
        return False
    if clause.endswith(":"):
        refuses = r"\b(?:do not|don't|won't|will not|never|not (?:these|for|my|real))\b"
        # `Old News` is a title.
        clause = re.sub(
            r"\b(?:old|last|original) (?!orders|guess|ones|set|turn|time|month|week|round|issue)",
            "",
            clause,
        )
        return any(_has(each, clause) for each in (_SUPPOSITION, _LATER, refuses))
    unfinished = (
        rf"(?:{_DENIAL})(?: \w+ to)?$|(?:{_SUPPOSITION})(?: \w+)?$|\bto (?:write|say|send|put)$"
    )
    return bool(_compiled(rf"\W*(?:for )?(?:the )?{_LATER}\W*").fullmatch(clause)) or (
        _has(unfinished, clause) and not _has(r"\blast \w+$", clause)
    )


def withdraws(sentence: str) -> str | None:
    """Of what was sent before: `all` of it, the `last` mail, or None."""
    found = _compiled(_ALL_EARLIER).fullmatch(folded(sentence))
    if found is None:
        return None
    is_one = found["which"] in ("last", "first") or not (found["what"] or "s").endswith("s")
    return "last" if is_one else "all"
