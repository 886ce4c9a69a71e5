"""Dates as exports and spreadsheets spell them. One without a zone is in UTC."""

import re
import unicodedata
from collections.abc import Callable, Iterable
from contextlib import suppress
from datetime import UTC, date, datetime, timedelta
from typing import Literal

Order = Literal["dmy", "mdy", "ymd"]

ORDERS: tuple[Order, ...] = ("dmy", "mdy", "ymd")
NO_DATE = {"", "none", "null", "nan", "nat", "n/a", "na", "-"}
SPREADSHEET_EPOCH = datetime(1899, 12, 30, tzinfo=UTC)
THREE_NUMBERS = re.compile(r"(?<![\d:./-])(\d\d?)([/.-]) ?(\d\d?)\2 ?(\d{4}|\d\d?)(?![\d:])")
RESPELLINGS = (
    (r"^(\d\d) ?年", r"20\1年"),
    (r" ?[年月] ?", "-"),
    (r" ?[日号]|\(?(?:星期|周)[一二三四五六日天]\)?", " "),
    (r"(\d+)[时時点](\d+)分(\d+)秒", r"\1:\2:\3"),
    (r"(\d+)[时時点](\d+)分?", r"\1:\2"),
    (r"(\d+)[时時点]", r"\1:00"),
    (r"(?:上午|早上|凌晨) ?([\d:]+)", r" \1 AM"),
    (r"(?:下午|晚上) ?([\d:]+)", r" \1 PM"),
    (r"(?:GMT|UTC)(?=[+-])", ""),  # dateutil reads GMT+8 as POSIX does: eight hours behind
    (r" \([^()]*\)$", ""),  # JavaScript adds the zone's name
)


class _Unclear(Exception):
    """Its argument says what the date leaves open."""


def shared_orders(values: Iterable[object]) -> set[Order]:
    """The orders of day, month and year in which all of a file's dates can be read."""
    orders = set(ORDERS)
    for value in values:
        if match := THREE_NUMBERS.search(_normal(value)):
            orders &= _readings(match).keys() or orders
    return orders


def parse_date(value: object, file_orders: Callable[[], set[Order]]) -> datetime | None:
    """`file_orders` is asked only about a date that could be read in several ways."""
    text = _normal(value)
    if text.lower() in NO_DATE:
        return None
    try:
        moment = _parse(text, file_orders)
        return moment.astimezone(UTC) if moment.tzinfo else moment.replace(tzinfo=UTC)
    except (_Unclear, ValueError, OverflowError) as error:
        why = error if isinstance(error, _Unclear) else "is not a date"
        raise ValueError(f"{text[:40]!r} {why}; write dates as 2024-01-31") from None


def _normal(value: object) -> str:
    return unicodedata.normalize("NFKC", str(value)).strip()


def _parse(text: str, file_orders: Callable[[], set[Order]]) -> datetime:
    if re.fullmatch(r"\d{5}(\.\d+)?", text):
        return SPREADSHEET_EPOCH + timedelta(seconds=round(float(text) * 86400))
    if re.fullmatch(r"\d{10}(\d{3}|\.\d+)?", text):
        return datetime.fromtimestamp(int(text[:10]), UTC)
    if re.fullmatch(r"\d{6}", text):
        raise _Unclear("could have the day, the month or the year first")
    with suppress(ValueError):
        return datetime.fromisoformat(text)  # many times quicker, and the usual case
    text = THREE_NUMBERS.sub(lambda match: _only_reading(match, file_orders).isoformat(), text, count=1)
    for pattern, replacement in RESPELLINGS:
        text = re.sub(pattern, replacement, text)
    # What the text leaves out comes from the default, so two defaults show whether it left something out.
    one, other = (_freely(text, datetime(*default, 1, tzinfo=UTC)) for default in ((1972, 1), (1976, 3)))
    if one != other:
        raise _Unclear("does not say which year" if one.year != other.year else "does not say which month")
    return one


def _freely(text: str, default: datetime) -> datetime:
    from dateutil import parser  # slow to import, and most files never need it

    # A zone's letters alone say nothing for sure: CST is in China and in America.
    return parser.parse(text, default=default, tzinfos=lambda _, offset: offset)


def _only_reading(match: re.Match[str], file_orders: Callable[[], set[Order]]) -> date:
    readings = _readings(match)
    if not readings:
        raise _Unclear("is not a date")
    days = set(readings.values())
    if len(days) > 1:
        days = {day for order, day in readings.items() if order in file_orders()}
    if len(days) != 1:
        names = [{"d": "the day", "m": "the month", "y": "the year"}[order[0]] for order in readings]
        raise _Unclear(f"could have {' or '.join(names)} first")
    return days.pop()


def _readings(match: re.Match[str]) -> dict[Order, date]:
    """What a date such as 24/3/15 can mean. No issue was opened in the future."""
    readings: dict[Order, date] = {}
    for order in ORDERS:
        parts = dict(zip(order, match.group(1, 3, 4), strict=True))
        if len(parts["y"]) > 1:
            with suppress(ValueError):
                year = int(parts["y"]) + (2000 if len(parts["y"]) == 2 else 0)
                readings[order] = date(year, int(parts["m"]), int(parts["d"]))
    if match[2] == "." and "dmy" in readings:  # where dots are the custom, the month is never first
        readings.pop("mdy", None)
    this_year = datetime.now(UTC).year
    return {order: day for order, day in readings.items() if day.year <= this_year} or readings
