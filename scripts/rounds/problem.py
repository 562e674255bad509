"""A problem, and the searches that its brute force is made of."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import cache
from typing import Any

Value = Any


@dataclass
class Problem:
    name: str
    lines: str
    """Those of one test. `edges` stands for a tree's."""
    where: str
    brute: Callable[..., Value]
    """It takes the test's values in order, and knows only the rules."""
    known: Callable[..., Value]


def wins(moves: Callable[[Value], Iterable[Value]], if_stuck: bool = False) -> Value:
    """Whether the player to move wins a position."""

    @cache
    def search(position: Value) -> bool:
        later = list(moves(position))
        return any(not search(after) for after in later) if later else if_stuck

    return search


def lead(moves: Callable[[Value], Iterable[tuple[int, Value]]]) -> Value:
    """How much more than the other the player to move gains. Each move comes with its gain."""

    @cache
    def search(position: Value) -> int:
        return max((gain - search(after) for gain, after in moves(position)), default=0)

    return search


def minimax(moves: Callable[[Value, bool], Iterable[Value]], end: Callable[[Value], int]) -> Value:
    """The value of the last position, which the first player wants high and the second low."""

    @cache
    def search(position: Value, is_first: bool = True) -> int:
        values = [search(after, not is_first) for after in moves(position, is_first)]
        if not values:
            return end(position)
        return max(values) if is_first else min(values)

    return search


def without(items: Value, *places: int) -> Value:
    return tuple(item for place, item in enumerate(items) if place not in places)


def changed(items: Value, place: int, item: Value) -> Value:
    return (*items[:place], item, *items[place + 1 :])


def bag(items: Iterable[Value]) -> Value:
    return tuple(sorted(items))


def sign(number: int) -> str:
    return "first" if number > 0 else "second" if number < 0 else "draw"
