"""Telephone numbers and streets: no order, though they have digits, and not for print."""

import re

_TELEPHONE = (
    r"(?:[a-z]{1,9}\.?:? ?)??(?:(?:\+|\(?0|\(\d{3}\))[\d ()./-]{8,20}"
    r"|(?:1[ .-])?\(?\d{3}\)?[ .-]\d{3}[ .-]\d{4})(?: ?\(?[a-z.]{1,9}\)?(?: ?\d{1,5})?)?"
)
_STREET = (
    r"\d{1,4}[a-z]?,? (?:[\w'.-]+ ){1,3}(?:street|st|road|rd|avenue|ave|lane|close|drive|terrace"
    r"|crescent|gardens|court|square|way|place|hill|row|walk|grove|mews|park|cottages|view)\.?"
    r"(?:,.*)?"
)


def is_telephone(line: str) -> bool:
    return len(re.findall(r"\d", line)) >= 9 and bool(re.fullmatch(_TELEPHONE, line.lower()))


def is_street(line: str) -> bool:
    return re.fullmatch(_STREET, line.lower()) is not None


def without_contacts(text: str) -> str:
    """Telephone numbers, streets and spelt-out mail addresses, wherever they stand in a line."""
    street = _STREET.removesuffix("(?:,.*)?").replace(r"[\w'.-]+ ", r"(?-i:[A-Z])[\w'.-]* ")
    text = re.sub(rf"(?i)\b{street}(?!\w)(?:,? (?-i:[A-Z0-9])[\w'-]*)*", "(address removed)", text)
    text = re.sub(r"(?i)[\w.+-]+ \W?at\W? [\w.-]+(?: \W?dot\W? \w+)+", "(address removed)", text)

    def number(found: re.Match[str]) -> str:
        is_years = all(re.fullmatch(r"[12]\d{3}", each) for each in re.findall(r"\d+", found[0]))
        return found[0] if is_years or len(re.findall(r"\d", found[0])) < 9 else "(number removed)"

    return re.sub(r"[+(]*\d[\d ()./-]{7,20}\d", number, text)
