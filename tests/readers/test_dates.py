from datetime import datetime
from zoneinfo import ZoneInfo

import pytest

from turnpost.core.errors import Refusal
from turnpost.readers.dates import read_arrival, read_deadline

LONDON = ZoneInfo("Europe/London")
NOW = datetime.fromisoformat("2026-10-16T12:00Z")  # A Friday, in summer time.
LAST = datetime.fromisoformat("2026-10-21T18:00+01:00")


@pytest.mark.parametrize(
    ("text", "instant"),
    [
        ("2027-03-01 18:00", "2027-03-01T18:00Z"),
        ("2027-07-01T18:00", "2027-07-01T17:00Z"),
        ("2027-07-01T18:00:00Z", "2027-07-01T18:00Z"),
        ("2027-07-01 18:00 -04:00", "2027-07-01T22:00Z"),
        ("1 March 2027 6pm", "2027-03-01T18:00Z"),
        ("Monday, March 1st, 2027 at 6.30 p.m.", "2027-03-01T18:30Z"),
        ("12am 1 Mar 2027", "2027-03-01T00:00Z"),
        ("1 March noon", "2027-03-01T12:00Z"),
        ("1 March 2027", "2027-03-01T23:59Z"),
        ("25/03/2027 18:00", "2027-03-25T18:00Z"),
        ("03/25/2027 18:00", "2027-03-25T18:00Z"),
        ("friday 18:00", "2026-10-16T17:00Z"),
        ("Fri 9am", "2026-10-23T08:00Z"),
        ("tomorrow midnight", "2026-10-17T22:59Z"),
        ("+7d", "2026-10-28T18:00Z"),
        ("+2w", "2026-11-04T18:00Z"),
        ("+36h", "2026-10-23T05:00Z"),
    ],
)
def test_a_deadline(text, instant):
    assert read_deadline(text, LONDON, NOW, LAST) == datetime.fromisoformat(instant)


def test_with_no_last_deadline_days_count_from_now():
    assert read_deadline("+1d", LONDON, NOW, None) == datetime.fromisoformat("2026-10-17T12:00Z")


def test_orders_arrive_in_the_past():
    assert read_arrival("friday 18:00", LONDON, NOW) == datetime.fromisoformat("2026-10-09T17:00Z")
    with pytest.raises(Refusal, match="no time of day"):
        read_arrival("2026-10-15", LONDON, NOW)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("03/04/2027", "ambiguous"),
        ("03/04/2027 18:00", "ambiguous"),
        ("2027-02-30 18:00", "exists"),
        ("2027-03-01 25:00", "exists"),
        ("2027-03-28 01:30", "clocks change"),
        ("2026-10-25 01:30", "clocks change"),
        ("Tuesday 1 March 2027 6pm", "not a Tuesday"),
        ("0001-01-01 00:00", "unlikely"),
        ("soon", "cannot be read"),
        ("", "cannot be read"),
    ],
)
def test_is_refused(text, cause):
    with pytest.raises(Refusal, match=cause):
        read_deadline(text, LONDON, NOW, LAST)
