"""WHEN: a time as a GM types it, in the zine's time zone."""

import re
from datetime import UTC, date, datetime, time, timedelta, tzinfo

from turnpost.core.errors import Refusal
from turnpost.core.text import excerpt, tidy
from turnpost.core.times import DAYS, MONTHS

_EXAMPLES = '"2027-03-01 18:00", "1 March 2027 6pm", "friday 18:00" or +7d'
_END_OF_DAY = time(23, 59)
_CLOCK = re.compile(
    r"(?:^| )(?:at )?(?:(?P<word>noon|midday|midnight)"
    r"|(?P<hour>\d\d?)(?:[:.](?P<minute>\d\d)(?::(?P<second>\d\d))?|(?= ?[ap]\.?m))"
    r"(?: ?(?P<half>[ap])\.?m\.?)?)(?= |$)"
)
_WITH_OFFSET = re.compile(r"\d{4}-\d\d-\d\d[t ][\d:.]+ ?(z|utc|[+-]\d\d:?\d\d)")


class _Unclear(Exception):
    """Why a WHEN cannot be read."""


def read_deadline(text: str, zone: tzinfo, now: datetime, last: datetime | None) -> datetime:
    """`+7d` counts from the last deadline, and keeps its hour across a clock change."""
    if step := re.fullmatch(r"\+ ?(\d{1,3}) ?(d|days?|w|weeks?|h|hours?)", tidy(text).lower()):
        start = last or now.replace(second=0)
        if step[2][0] == "h":
            return start + timedelta(hours=int(step[1]))
        days = int(step[1]) * (7 if step[2][0] == "w" else 1)
        return (start.astimezone(zone) + timedelta(days=days)).astimezone(UTC)
    return _read(text, zone, now, ahead=True)


def read_arrival(text: str, zone: tzinfo, now: datetime) -> datetime:
    """As for a deadline, but `friday` is the last one, and the time of day is needed."""
    return _read(text, zone, now, ahead=False)


def _read(text: str, zone: tzinfo, now: datetime, ahead: bool) -> datetime:
    words = tidy(text.replace(",", " ")).lower()
    try:
        if _WITH_OFFSET.fullmatch(words):
            instant = datetime.fromisoformat(
                re.sub(" ?(z|utc)$", "+00:00", words).replace("t", " ")
            )
        else:
            instant = _local(re.sub(r"(?<=\d)t(?=\d)", " ", words), now.astimezone(zone), ahead)
        if not 1970 < instant.year < 3000:
            raise _Unclear("has an unlikely year")
        return instant.astimezone(UTC).replace(microsecond=0)
    except (ValueError, OverflowError):
        cause = "is not a date and time that exists"
    except _Unclear as unclear:
        cause = str(unclear)
    raise Refusal(f'"{excerpt(text)}" {cause}.', f"Write it like {_EXAMPLES}.")


def _local(words: str, now: datetime, ahead: bool) -> datetime:
    found = _CLOCK.search(words)
    if found:
        words = f"{words[: found.start()]} {words[found.end() :]}".strip()
    elif not ahead:
        raise _Unclear("has no time of day")
    clock = _clock(found) if found else _END_OF_DAY
    moments = [datetime.combine(day, clock, now.tzinfo) for day in _days(words, now.date())]
    if len(moments) > 1:
        moments = (
            [m for m in moments if m > now] if ahead else [m for m in moments if m <= now][-1:]
        )
    if not moments:
        raise _Unclear("needs its year")
    moment = moments[0]
    if moment.utcoffset() != moment.replace(fold=1).utcoffset():
        raise _Unclear("falls in the hour in which the clocks change, so choose another hour")
    return moment


def _clock(found: re.Match[str]) -> time:
    if found["word"]:
        # "Friday at midnight" means the end of Friday.
        return _END_OF_DAY if found["word"] == "midnight" else time(12)
    hour = int(found["hour"])
    if found["half"]:
        if not 1 <= hour <= 12:
            raise ValueError(hour)
        hour = hour % 12 + (12 if found["half"] == "p" else 0)
    return time(hour, int(found["minute"] or 0), int(found["second"] or 0))


def _days(words: str, today: date) -> list[date]:
    """The days that the words could mean, in order."""
    nearby = {"yesterday": -1, "today": 0, "tomorrow": 1}
    if words in nearby:
        return [today + timedelta(days=nearby[words])]
    first, _, rest = words.partition(" ")
    weekday = _named(first, DAYS)
    if weekday and not rest:
        around = (today + timedelta(days=offset) for offset in range(-7, 8))
        return [day for day in around if day.isoweekday() == weekday]
    days = _dates(rest if weekday else words, today)
    if weekday and not (days := [day for day in days if day.isoweekday() == weekday]):
        raise _Unclear(f"names a date that is not a {DAYS[weekday - 1]}")
    return days


def _dates(words: str, today: date) -> list[date]:
    if found := re.fullmatch(r"(\d{4})[-/.](\d\d?)[-/.](\d\d?)", words):
        return [date(*map(int, found.groups()))]
    if found := re.fullmatch(r"(\d\d?)[-/.](\d\d?)[-/.](\d{4})", words):
        one, other, year = map(int, found.groups())
        if one != other and max(one, other) <= 12:
            raise _Unclear("is ambiguous, as the day and the month could be either way round")
        return [date(year, min(one, other), max(one, other))]
    day = r"(?P<day>\d\d?)(?:st|nd|rd|th)?"
    for form in (rf"{day} (?:of )?(?P<month>[a-z.]+)", rf"(?P<month>[a-z.]+) {day}"):
        found = re.fullmatch(rf"{form}(?: (?P<year>\d{{4}}))?", words)
        if found and (month := _named(found["month"], MONTHS)):
            years = [int(found["year"])] if found["year"] else range(today.year - 1, today.year + 2)
            return [date(year, month, int(found["day"])) for year in years]
    raise _Unclear("cannot be read as a date and time")


def _named(word: str, names: tuple[str, ...]) -> int | None:
    short = word.rstrip(".")
    matches = (n for n, name in enumerate(names, start=1) if name.lower().startswith(short))
    return next(matches, None) if len(short) >= 3 else None
