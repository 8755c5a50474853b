"""Dates and times in words."""

from datetime import datetime, tzinfo

DAYS = ("Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday")
MONTHS = (
    *("January", "February", "March", "April", "May", "June"),
    *("July", "August", "September", "October", "November", "December"),
)


# Written out by hand, as strftime would follow the machine's locale.
def day_in_words(instant: datetime, zone: tzinfo) -> str:
    local = instant.astimezone(zone)
    return f"{local.day} {MONTHS[local.month - 1]} {local.year}"


def time_in_words(instant: datetime, zone: tzinfo) -> str:
    local = instant.astimezone(zone)
    return f"{DAYS[local.weekday()]} {day_in_words(instant, zone)}, {local:%H:%M %Z}"
