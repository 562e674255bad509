#!/usr/bin/env python3
"""Measures `grundy game guess` on games from contests and books, each tabulated by its rules alone.

The tool sees 300 values, or a grid of 24 by 24, and must predict three times that range. A guess
that differs from the rules anywhere in it is wrong. Usage: survey_guesses.py [WORD...]
"""

import json
import random
import subprocess
import sys
import time
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import cache, reduce
from itertools import combinations, count
from math import gcd, isqrt
from operator import xor
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
LINE = 300
SIDE = 24

Pair = tuple[int, int]
Value = Callable[..., int]


@dataclass
class Game:
    name: str
    value: Value
    start: int = 0
    is_grid: bool = False
    outcomes_only: bool = False
    has_formula: bool = True


def mex(values: Iterable[int]) -> int:
    seen = set(values)
    return next(value for value in count() if value not in seen)


def splitting(moves: Callable[[int], Iterable[Sequence[int]]]) -> Value:
    """Each move gives the heaps that it leaves."""

    @cache
    def value(n: int) -> int:
        return mex(reduce(xor, map(value, parts), 0) for parts in moves(n))

    return value


def leaving(moves: Callable[[int], Iterable[int]]) -> Value:
    return splitting(lambda n: ([left] for left in moves(n)))


def taking(may_take: Callable[[int, int], object]) -> Value:
    return leaving(lambda n: (n - k for k in range(1, n + 1) if may_take(n, k)))


def subtracting(amounts: Iterable[int]) -> Value:
    allowed = set(amounts)
    return taking(lambda _, k: k in allowed)


def octal(code: str) -> Value:
    def moves(n: int) -> Iterable[Sequence[int]]:
        for taken, digit in enumerate(map(int, code), 1):
            rest = n - taken
            if digit & 1 and rest == 0 or digit & 2 and rest > 0:
                yield [rest]
            if digit & 4:
                yield from ([part, rest - part] for part in range(1, rest))

    return splitting(moves)


def pairs(moves: Callable[[int, int], Iterable[Pair]]) -> Value:
    return pair_sums(lambda a, b: ([after] for after in moves(a, b) if min(after) >= 0))


def pair_sums(moves: Callable[[int, int], Iterable[Sequence[Pair]]]) -> Value:
    @cache
    def value(a: int, b: int) -> int:
        return mex(reduce(xor, (value(*part) for part in parts), 0) for parts in moves(a, b))

    return value


def rook(a: int, b: int) -> list[Pair]:
    return [(x, b) for x in range(a)] + [(a, y) for y in range(b)]


def wide_wythoff(gap: int) -> Value:
    """From both heaps, amounts that differ by less than `gap`."""

    def moves(a: int, b: int) -> list[Pair]:
        takes = [(k, k + d) for k in range(1, a + 1) for d in range(1 - gap, gap) if k + d > 0]
        return rook(a, b) + [(a - first, b - second) for first, second in takes]

    return pairs(moves)


def euclid(least: int) -> Value:
    def moves(a: int, b: int) -> Iterable[Pair]:
        if a > 0 and b > 0:
            yield from ((x, b) for x in range(a - b, least - 1, -b))
            yield from ((a, y) for y in range(b - a, least - 1, -a))

    return pairs(moves)


def times_last_take(factor: int) -> Value:
    @cache
    def least_winning_take(n: int) -> int:
        return next(k for k in count(1) if k == n or least_winning_take(n - k) > factor * k)

    return lambda n: int(least_winning_take(n) < n)


def no_amount_twice(n: int) -> int:
    """The longest chain of different amounts, found by trying each smallest amount."""

    @cache
    def longest(rest: int, least: int) -> int:
        takes = range(least, min(rest, least + 2) + 1)
        return max((1 + longest(rest - k, k + 1) for k in takes), default=0)

    return longest(n, 1)


def mock_turtles() -> Value:
    @cache
    def value(n: int) -> int:
        earlier = [value(place) for place in range(1, n)]
        return mex([0, *earlier, *(x ^ y for x, y in combinations(earlier, 2))])

    return value


def ruler() -> Value:
    @cache
    def value(n: int) -> int:
        totals = [0]
        for place in range(n - 1, 0, -1):
            totals.append(totals[-1] ^ value(place))
        return mex(totals)

    return value


def corners(a: int, b: int) -> Iterable[Sequence[Pair]]:
    return ([(x, b), (a, y), (x, y)] for x in range(a) for y in range(b))


def discard_and_split(a: int, b: int) -> list[Pair]:
    return [(part, heap - part) for heap in (a, b) for part in range(1, heap)]


def chocolate(a: int, b: int) -> Iterable[Sequence[Pair]]:
    yield from ([(x, b), (a - x, b)] for x in range(1, a))
    yield from ([(a, y), (a, b - y)] for y in range(1, b))


def lieges(n: int) -> list[int]:
    """For an odd k, the k equal heaps act as one."""
    return ([n - 1] if n > 0 else []) + ([n // 2] if n > 0 and n % 2 == 0 else [])


def divisors(n: int) -> list[int]:
    return [d for d in range(1, n + 1) if n % d == 0]


@cache
def noise(*position: int) -> int:
    return random.Random(repr(position)).randrange(4)


FAR = 3 * LINE + 2
PRIMES = [n for n in range(2, FAR) if all(n % p for p in range(2, isqrt(n) + 1))]
SQUARES = [k * k for k in range(1, 32)]
FIBONACCI = [1, 2, 3, 5, 8, 13, 21, 34, 55, 89, 144, 233, 377, 610, 987]
PRIME_POWERS = [p**k for p in PRIMES for k in range(10)]
PALINDROMES = [n for n in range(1, FAR) if str(n) == str(n)[::-1]]
KNIGHT = [(-2, 1), (-2, -1), (1, -2), (-1, -2)]

GAMES = [
    Game("Nim", taking(lambda n, k: True)),
    Game("Bash, up to 7", subtracting(range(1, 8))),
    Game("Bash, up to 60", subtracting(range(1, 61))),
    Game("take 3 to 11 (AtCoder abc297_g)", subtracting(range(3, 12))),
    Game("take 2, 5 or 7", subtracting([2, 5, 7])),
    Game("take 4, 9 or 12", subtracting([4, 9, 12])),
    Game("take 1, 2 or 9 (Codeforces 1194D)", subtracting([1, 2, 9]), outcomes_only=True),
    Game("take a power of 2 (HDU 1847)", subtracting(2**k for k in range(11))),
    Game("take a power of 4", subtracting(4**k for k in range(6))),
    Game("take a prime power (Luogu P4018)", subtracting(PRIME_POWERS)),
    Game("take a palindrome (USACO)", subtracting(PALINDROMES), outcomes_only=True),
    Game("take an even number, or all of an odd heap", taking(lambda n, k: (k < n) != k % 2)),
    Game("take at most half (UVa 1482)", taking(lambda n, k: 2 * k <= n)),
    Game("take at most half, who wins", taking(lambda n, k: 2 * k <= n), 1, outcomes_only=True),
    Game("take at most a third (AtCoder arc091_d)", taking(lambda n, k: 3 * k <= n)),
    Game("take at most a seventh (AtCoder arc091_d)", taking(lambda n, k: 7 * k <= n)),
    Game("take at least half", taking(lambda n, k: 2 * k >= n)),
    Game("take less than half", taking(lambda n, k: 2 * k < n), 1),
    Game("take a divisor (Dim+)", taking(lambda n, k: n % k == 0)),
    Game("take a proper divisor (Aliquot)", taking(lambda n, k: n % k == 0 and k < n), 1),
    Game(
        "take a divisor but 1 and n (Codeforces 1537D)",
        taking(lambda n, k: n % k == 0 and 1 < k < n),
        1,
        outcomes_only=True,
    ),
    Game("take a coprime amount (Codeforces 2004E)", taking(lambda n, k: gcd(n, k) == 1)),
    Game("take what does not divide it (Aliquant)", taking(lambda n, k: n % k != 0), 1),
    Game("move to a proper divisor (Tower Breakers)", leaving(lambda n: divisors(n)[:-1]), 1),
    Game(
        "split into equal heaps (Codeforces 78C)",
        splitting(lambda n: ([d] * (n // d % 2) for d in divisors(n)[:-1])),
        1,
    ),
    Game(
        "divide by a prime power",
        leaving(lambda n: (n // d for d in divisors(n)[1:] if d in PRIME_POWERS)),
        1,
    ),
    Game(
        "take 1, or divide by an odd divisor (Codeforces 1370C)",
        leaving(lambda n: [n - 1] * (n > 1) + [n // d for d in divisors(n)[1:] if d % 2]),
        1,
        outcomes_only=True,
    ),
    Game("take 1, or halve an even heap (Codeforces 603C)", leaving(lieges)),
    Game("clear one bit", leaving(lambda n: (n ^ 1 << k for k in range(11) if n >> k & 1))),
    Game("clear any bits", leaving(lambda n: (m for m in range(n) if m & n == m))),
    Game("divide by 2, 3 or 6", leaving(lambda n: [n // 2, n // 3, n // 6] if n else [])),
    Game("no amount twice (Codeforces 768E)", no_amount_twice),
    Game(
        "Lasker's Nim",
        splitting(lambda n: [[k] for k in range(n)] + [[k, n - k] for k in range(1, n)]),
    ),
    Game("Kayles", octal("77")),
    Game("Dawson's chess", octal("137")),
    Game("octal 0.52", octal("52")),
    Game("Mock Turtles", mock_turtles(), 1),
    Game("Ruler", ruler(), 1),
    Game("take at most the last take", times_last_take(1), 1, outcomes_only=True),
    Game("Fibonacci Nim", times_last_take(2), 1, outcomes_only=True),
    Game("take at most 3 times the last take", times_last_take(3), 1, outcomes_only=True),
    Game("take at most 4 times the last take", times_last_take(4), 1, outcomes_only=True),
    Game("two Nim heaps", pairs(rook), is_grid=True),
    Game("Wythoff's game", wide_wythoff(1), is_grid=True, outcomes_only=True),
    Game("Fraenkel's Wythoff, gap 2", wide_wythoff(2), is_grid=True, outcomes_only=True),
    Game("Euclid's game", euclid(0), is_grid=True, outcomes_only=True),
    Game("Euclid's game that ends on equal heaps", euclid(1), 1, is_grid=True),
    Game("discard and split (Luogu P2148)", pairs(discard_and_split), 1, is_grid=True),
    Game("Turning Corners (HDU 3404)", pair_sums(corners), is_grid=True),
    Game(
        "a king (HDU 2147)",
        pairs(lambda a, b: [(a - 1, b), (a, b - 1), (a - 1, b - 1)]),
        is_grid=True,
    ),
    Game(
        "a knight (HackerRank)",
        pairs(lambda a, b: [(a + x, b + y) for x, y in KNIGHT]),
        is_grid=True,
        outcomes_only=True,
    ),
    Game(
        "take 2k and give k (AtCoder arc072_b)",
        pairs(
            lambda a, b: [(a - 2 * k, b + k) for k in range(1, a)]
            + [(a + k, b - 2 * k) for k in range(1, b)]
        ),
        is_grid=True,
        outcomes_only=True,
    ),
    Game("break a chocolate bar", pair_sums(chocolate), 1, is_grid=True),
    Game(
        "take from both heaps or one (Moore's Nim)",
        pairs(lambda a, b: [(x, y) for x in range(a + 1) for y in range(b + 1)][:-1]),
        is_grid=True,
    ),
    Game(
        "take equally from both",
        pairs(lambda a, b: [(a - k, b - k) for k in range(1, a + 1)]),
        is_grid=True,
    ),
    Game(
        "Grundy's game",
        splitting(lambda n: ([k, n - k] for k in range(1, (n + 1) // 2))),
        has_formula=False,
    ),
    Game(
        "Grundy's game, who wins",
        splitting(lambda n: ([k, n - k] for k in range(1, (n + 1) // 2))),
        outcomes_only=True,
        has_formula=False,
    ),
    Game("take a square", subtracting(SQUARES), has_formula=False),
    Game("take a square, who wins", subtracting(SQUARES), outcomes_only=True, has_formula=False),
    Game("take a prime, who wins", subtracting(PRIMES), outcomes_only=True, has_formula=False),
    Game("take a Fibonacci number (HDU 1848)", subtracting(FIBONACCI), has_formula=False),
    Game("Treblecross", octal("007"), has_formula=False),
    Game("Officers", octal("6"), has_formula=False),
    Game("octal 0.45, whose period starts at 498", octal("45"), has_formula=False),
    Game("octal 0.055, whose period starts at 259", octal("055"), has_formula=False),
    Game("Wythoff's values", wide_wythoff(1), is_grid=True, has_formula=False),
    Game("noise", noise, has_formula=False),
    Game("noise, who wins", noise, outcomes_only=True, has_formula=False),
    Game("noise on a grid", noise, is_grid=True, has_formula=False),
]


def table(game: Game, size: int) -> list[list[int | str]]:
    def entry(*position: int) -> int | str:
        value = game.value(*position)
        return "LW"[value > 0] if game.outcomes_only else value

    heaps = range(game.start, game.start + size)
    if game.is_grid:
        return [[entry(a, b) for b in heaps] for a in heaps]
    return [[entry(n) for n in heaps]]


def survey(game: Game, tool: Path) -> tuple[str, float, str]:
    """Whether the guess is right, wrong or none; the seconds that it took; and its words."""
    size = SIDE if game.is_grid else LINE
    shown = "\n".join(" ".join(map(str, row)) for row in table(game, size))
    command = [str(tool), "game", "guess", "--json", f"--from={game.start}"]
    command += [f"--up-to={game.start + 3 * size - 1}", *["--grid"] * game.is_grid]
    started = time.perf_counter()
    printed = subprocess.run(command, input=shown, text=True, stdout=subprocess.PIPE, check=True)
    seconds = time.perf_counter() - started
    answer = json.loads(printed.stdout)
    if answer["guess"] is None:
        return "none", seconds, ""
    predicted = answer["values"] if game.is_grid else [answer["values"]]
    return "right" if predicted == table(game, 3 * size) else "WRONG", seconds, answer["guess"]


def main() -> None:
    sys.setrecursionlimit(100_000)
    subprocess.run(["cargo", "build", "-q", "--release", "--bin", "grundy"], cwd=ROOT, check=True)
    games = [game for game in GAMES if any(word in game.name for word in sys.argv[1:] or [""])]
    results = []
    slowest = 0.0
    for game in games:
        result, seconds, words = survey(game, ROOT / "target/release/grundy")
        print(f"{result:5} {seconds:4.1f} s  {game.name}: {words[:110]}", flush=True)
        results.append((game.has_formula, result))
        slowest = max(slowest, seconds)
    known = [result for has_formula, result in results if has_formula]
    wrong = sum(result == "WRONG" for _, result in results)
    print(f"{known.count('right')} of {len(known)} with a known formula are predicted rightly.")
    print(f"{wrong} of all {len(results)} get a wrong guess. The slowest took {slowest:.1f} s.")
    sys.exit(wrong > 0)


if __name__ == "__main__":
    main()
