"""`date`, `month`, `year` and `age`. A comparison of dates is lowered to one of numbers."""

from __future__ import annotations

import operator
from collections.abc import Callable, Iterator

from agents.clock import Calendar
from agents.dates import A_YEAR, GREGORIAN, NEEDS_A_START, Date, Period, TypedDate
from agents.diagnostics import Span, mistake
from agents.language.symbols import (
    DATE,
    DATE_WORDS,
    NUMBER,
    YES_NO,
    Kind,
    Scope,
    Type,
    Value,
    in_kit,
)
from agents.language.tree import (
    Compare,
    Constant,
    Context,
    DateNumber,
    Expr,
    Logic,
    Not,
    Tagged,
)

#: What each `Context` makes of today's date. Writers cannot type the last two.
READINGS: dict[str, Callable[[Date], Value]] = {
    "date": lambda date: date,
    "month": lambda date: date.month_name,
    "year": lambda date: float(date.year),
    "date as a number": lambda date: float(date.number),
    "date in its year": lambda date: float(date.number % A_YEAR),
}
_ORDERS = {"<": operator.lt, "<=": operator.le, ">": operator.gt, ">=": operator.ge}
MIRRORED = {"<": ">", "<=": ">=", ">": "<", ">=": "<="}


def meanings(key: str, span: Span, calendar: Calendar) -> Iterator[Expr]:
    """A month's name is a word, as `month` is; or, beside `date`, all of its days."""
    if (months := calendar.months) is None:
        return
    types = {"date": DATE, "month": Type(Kind.WORD, months.names), "year": NUMBER}
    if key in types:
        yield Context(span, types[key], key)
    elif month := months.named(key):
        yield Constant(span, Type(Kind.WORD, (month.month_name,)), month.month_name)
        yield Constant(span, DATE, month)


def has_age(span: Span, scope: Scope) -> bool:
    """A kit cannot know whether a world has dates, so it may always ask."""
    return bool(scope.vocabulary.calendar.months) or in_kit(span.phrase.position)


def hint(key: str, scope: Scope) -> str | None:
    """For a word that would mean something if the world had dates."""
    is_ours = key in DATE_WORDS or key.title() in GREGORIAN.names
    if not is_ours or scope.vocabulary.calendar.months:
        return None
    return f"Declare it, if it is a name of your own. For the calendar’s: {NEEDS_A_START}"


def compare(span: Span, sign: str, left: Expr, right: Expr, calendar: Calendar) -> Expr | None:
    """None, unless it is of two dates, or asks which of two months is first."""
    if _is_today(right) and not _is_today(left):
        sign, left, right = MIRRORED.get(sign, sign), right, left
    if is_month(left) and sign in _ORDERS and (month := _month(right, calendar)):
        names = enumerate(left.type.words, 1)
        return Tagged(span, YES_NO, left, frozenset(n for i, n in names if _ORDERS[sign](i, month)))
    if not left.type == right.type == DATE:
        return None
    typed = _typed(left, right)
    if sign not in _ORDERS:
        test = _during(span, left, Period.between(typed, typed), right, right)
        return test if sign == "==" else Not(span, YES_NO, test)
    typed = calendar.with_year(typed)
    edge = DateNumber(
        right.span, NUMBER, float(typed.first if sign in ("<", ">=") else typed.last), typed
    )
    return Compare(span, YES_NO, sign, Context(left.span, NUMBER, "date as a number"), edge)


def within(span: Span, subject: Expr, first: Expr, last: Expr, calendar: Calendar) -> Expr | None:
    """None, unless it is a range of dates or of months."""
    if is_month(subject) and (a := _month(first, calendar)) and (b := _month(last, calendar)):
        names = subject.type.words
        inside = names[a - 1 : b] if a <= b else names[a - 1 :] + names[:b]
        return Tagged(span, YES_NO, subject, frozenset(inside))
    if not subject.type == first.type == last.type == DATE:
        return None
    try:
        period = Period.between(_typed(subject, first), _typed(subject, last))
    except ValueError as error:
        raise mistake(str(error), first.span.position) from None
    return _during(span, subject, period, first, last)


def _during(span: Span, today: Expr, period: Period, first: Expr, last: Expr) -> Expr:
    now = Context(
        today.span, NUMBER, "date in its year" if period.is_yearly else "date as a number"
    )
    tests = (
        Compare(
            span,
            YES_NO,
            ">=",
            now,
            DateNumber(first.span, NUMBER, float(period.first), _typed(today, first)),
        ),
        Compare(
            span,
            YES_NO,
            "<=",
            now,
            DateNumber(last.span, NUMBER, float(period.last), _typed(today, last)),
        ),
    )
    return Logic(span, YES_NO, "and" if period.first <= period.last else "or", tests)


def is_as_number(expr: Expr) -> bool:
    """Whether it is `date`, lowered. Its value means nothing to a reader."""
    return isinstance(expr, Context) and expr.name in ("date as a number", "date in its year")


def is_month(expr: Expr) -> bool:
    return isinstance(expr, Context) and expr.name == "month"


def _is_today(expr: Expr) -> bool:
    return isinstance(expr, Context) and expr.name in READINGS


def _month(expr: Expr, calendar: Calendar) -> int | None:
    if not (calendar.months and isinstance(expr, Constant) and expr.type.kind is Kind.WORD):
        return None
    named = calendar.months.named(expr.value)
    return named.month if named else None


def _typed(today: Expr, other: Expr) -> TypedDate:
    if not (_is_today(today) and isinstance(other, Constant)):
        message = "only `date` can be compared with a date, and that one must be written out"
        raise mistake(message, other.span.position, "Write `date >= 25 March 1812`.")
    typed: TypedDate = other.value
    return typed
