"""The problems that the search was developed against.

They are Codeforces problems tagged `games` and rated up to 2000, whose answer can be one word or
number and whose rules can be searched; and three of AtCoder's that are played for a score.
"""

from collections import Counter
from functools import cache, reduce
from itertools import combinations, product
from math import gcd, isqrt
from operator import xor

from .problem import Problem, Value, bag, changed, lead, minimax, sign, wins, without

LIST = "1 <= n <= 30; 1 <= a <= 1e6"
PAIR = "1 <= a, b <= 1e6"


def places(items: Value) -> range:
    return range(len(items))


def divisors(n: int) -> list[int]:
    return [d for d in range(1, n + 1) if n % d == 0]


def factors(n: int) -> list[int]:
    p = next((p for p in range(2, isqrt(n) + 1) if n % p == 0), n)
    return [] if n == 1 else [p, *factors(n // p)]


def summation(n: int, k: int, x: int, a: Value) -> int:
    kept = (c for size in range(n - k, n + 1) for c in combinations(a, size))
    best: int = max(
        min(sum(c) - 2 * sum(d) for size in range(x + 1) for d in combinations(c, size))
        for c in kept
    )
    return best


def summation_known(n: int, k: int, x: int, a: Value) -> int:
    a = sorted(a)[::-1]
    return int(max(sum(a[i + x :]) - sum(a[i : i + x]) for i in range(k + 1)))


def marbles_known(n: int, a: Value, b: Value) -> int:
    pairs = sorted(zip(a, b, strict=True), key=lambda pair: -sum(pair))
    return int(sum(x - 1 for x, _ in pairs[::2]) - sum(y - 1 for _, y in pairs[1::2]))


@cache
def game_of_three(n: int, left: int) -> bool:
    if left == 0:
        return False
    return any(
        m % 3 == 0 or all(game_of_three(k, left - 2) for k in (m - 1, m + 1))
        for m in (n - 1, n + 1)
    )


def lucky_known(n: int, p: Value) -> int:
    least = lucky = n + 1
    count = 0
    for value in p:
        if least < value < lucky:
            lucky = value
            count += 1
        least = min(least, value)
    return count


@cache
def can_clear(a: Value, k: int) -> bool:
    rests = (without(a, i) for i in places(a) if a[i] <= k)
    return k == 0 or any(
        all(can_clear(bag(changed(r, j, r[j] + k)), k - 1) for j in places(r)) and (k == 1 or r)
        for r in rests
    )


def bricks(n: int, a: Value) -> int:
    best = 0
    for bags in product(range(3), repeat=n):
        parts = [[x for x, own in zip(a, bags, strict=True) if own == b] for b in range(3)]
        if all(parts):
            best = max(best, min(abs(x - y) + abs(y - z) for x, y, z in product(*parts)))
    return best


def bricks_known(n: int, a: Value) -> int:
    a = sorted(a)
    rising = (2 * a[i] - a[i - 1] - a[0] for i in range(2, n))
    return int(max(*rising, *(a[i + 1] + a[-1] - 2 * a[i] for i in range(n - 2))))


def letters_known(s: str) -> str:
    while s and s[0] == s[-1]:
        s = s[1:-1]
    return "draw" if s[::2] == s[1::2] else "first"


def increasing_known(n: int, a: Value) -> bool:
    def rise(b: Value) -> int:
        return next((i for i in range(1, n) if b[i] <= b[i - 1]), n)

    return rise(a) % 2 == 1 or rise(a[::-1]) % 2 == 1


def palindrome_known(s: str) -> str:
    zeros = s.count("0")
    if s == s[::-1]:
        return "draw" if zeros == 0 else "first" if zeros % 2 and zeros > 1 else "second"
    return "draw" if zeros == 2 and len(s) % 2 and s[len(s) // 2] == "0" else "first"


def greed_known(n: int) -> int:
    if n <= 1:
        return n
    return n - greed_known(n // 2 if n % 4 == 2 or n == 4 else n - 1)


def xor_known(n: int, a: Value) -> str:
    total = reduce(xor, a)
    ones = sum(x >> (total.bit_length() - 1) & 1 for x in a) if total else 0
    return "draw" if not total else "second" if ones % 4 == 3 and (n - ones) % 2 == 0 else "first"


def number_known(n: int) -> bool:
    odd = [p for p in factors(n) if p > 2]
    return n > 1 if n % 2 else n == 2 or len(odd) > (n % 4 == 2)


def leaf_moves(state: Value) -> Value:
    edges, x = state
    degrees = Counter(end for edge in edges for end in edge)
    if x == 0:
        return []
    if degrees[x] <= 1:
        return [((), 0)]
    return [(without(edges, i), x) for i in places(edges) if 1 in map(degrees.get, edges[i])]


def duel_known(n: int, a: Value) -> bool:
    a = sorted(a)
    twins = [a[i] for i in range(1, n) if a[i] == a[i - 1]]
    if len(twins) > 1 or twins and (twins[0] == 0 or twins[0] - 1 in a):
        return False
    return bool((sum(a) - n * (n - 1) // 2) % 2 == 1)


def pie(a: Value) -> int:
    """Whoever keeps a slice gives up the choice."""
    return int(max(a[0] - pie(a[1:]), pie(a[1:]) - a[0])) if a else 0


def pie_known(n: int, a: Value) -> int:
    return int(reduce(lambda rest, x: abs(x - rest), a[::-1], 0))


def ends_known(n: int, a: Value) -> int:
    best = list(a)
    for length in range(1, n):
        best = [max(a[i] - best[i + 1], a[i + length] - best[i]) for i in range(n - length)]
    return int(best[0])


def cut(a: Value) -> Value:
    return (bag((*without(a, i), p, a[i] - p)) for i in places(a) for p in range(1, a[i] // 2 + 1))


wallets = wins(lambda p: [(y, x - 1) for x, y in (p, p[::-1]) if x])
training = minimax(
    lambda a, _: {
        bag((*without(a, i, j), (a[i] + a[j]) // 2 * 2)) for i, j in combinations(places(a), 2)
    },
    lambda a: a[0],
)
marbles = lead(lambda p: [(p[i][0] - 1, tuple(q[::-1] for q in without(p, i))) for i in places(p)])
buttons = wins(
    lambda p: [(p[1], p[0] - 1, p[2])] * (p[0] > 0) + [(p[1], p[0], p[2] - 1)] * (p[2] > 0)
)
merging = wins(
    lambda a: [
        bag((*without(a, *range(a.index(x), a.index(x) + k)), k * x))
        for x in set(a)
        for k in range(2, a.count(x) + 1)
    ],
    if_stuck=True,
)
chip = wins(lambda p: [p[: i + 1] for i in places(p) if p[i] < p[-1]], if_stuck=True)
swapping = wins(
    lambda p: [(p[1][i], bag(changed(p[1], i, p[0] - 1))) for i in places(p[1]) if p[0]]
)
even_sum = minimax(
    lambda p, first: [(without(p[0], i), (p[1] + first * p[0][i]) % 2) for i in places(p[0])],
    lambda p: 1 - p[1],
)
letters = minimax(
    lambda p, first: [
        (rest, c * first + p[1], c * (not first) + p[2])
        for c, rest in ((p[0][:1], p[0][1:]), (p[0][-1:], p[0][:-1]))
        if c
    ],
    lambda p: (p[1] < p[2]) - (p[1] > p[2]),
)
odd_steps = wins(
    lambda p: [(p[0] - k, p[1]) for k in range(1, p[0], 2)]
    + [(p[0], p[1] - k) for k in range(1, p[1], 2)]
)
circle = wins(lambda a: [(*a[1:], left) for left in range(a[0])])
digits = minimax(
    lambda s, first: []
    if len(s) == 1
    else [s[:-1]]
    if not first
    else [changed(changed(s, i, s[j]), j, s[i]) for i, j in combinations(places(s), 2)],
    lambda s: -int(s[0]),
)
logs = wins(cut)
increasing = wins(
    lambda p: [(x, rest) for x, rest in ((p[1][0], p[1][1:]), (p[1][-1], p[1][:-1])) if x > p[0]]
    if p[1]
    else []
)
deleting = wins(lambda n: [n - d for d in divisors(n)[1:-1]])
palindrome = lead(
    lambda p: [(-1, (changed(p[0], i, "1"), False)) for i in places(p[0]) if p[0][i] == "0"]
    + [(0, (p[0][::-1], True))] * (p[0] != p[0][::-1] and not p[1])
)
even_odd = lead(
    lambda p: [
        (p[0][i] * (p[0][i] % 2 == p[1]), (without(p[0], i), 1 - p[1])) for i in places(p[0])
    ]
)
disc = wins(
    lambda p: [
        (x, y, *p[2:])
        for x, y in ((p[0] + p[3], p[1]), (p[0], p[1] + p[3]))
        if x * x + y * y <= p[2] ** 2
    ]
)
greed = lead(lambda n: [(1, n - 1), *[(n // 2, n // 2)] * (n % 2 == 0)] if n else [])
marking = minimax(
    lambda p, first: [without(p, i) for i in places(p) if p[i][0] != first and len(p) > 1],
    lambda p: p[0][1],
)
blocks = lead(
    lambda s: [
        (s[i:j].count("1"), s[:i] + s[j:])
        for i, j in combinations(range(len(s) + 1), 2)
        if len(set(s[i:j])) == 1
    ]
)
stoned = wins(
    lambda p: [(p[1][i] - 1, bag(changed(p[1], i, p[0]))) for i in places(p[1]) if p[1][i]]
)
xoring = minimax(
    lambda p, first: [
        (without(p[0], i), p[1] ^ first * p[0][i], p[2] ^ (not first) * p[0][i])
        for i in places(p[0])
    ],
    lambda p: p[1] - p[2],
)
sequential = wins(lambda a: [a[1:], *((left, *a[1:]) for left in range(1, a[0]))] if a else [])
unlike = wins(lambda s: [s[:i] + s[i + 2 :] for i in range(len(s) - 1) if s[i] != s[i + 1]])
number = wins(lambda n: [n // d for d in divisors(n)[1:] if d % 2] + [n - 1] * (n > 1))
leaves = wins(leaf_moves)
strip = wins(lambda p: [(p[0] - step, p[1]) for step in (1, 2, p[1]) if step <= p[0]])
duel = wins(
    lambda a: [
        b for i in places(a) if a[i] and len(set(b := bag(changed(a, i, a[i] - 1)))) == len(a)
    ]
)
halves = wins(
    lambda a: {
        bag((*without(a, *c), *left))
        for c in combinations(places(a), len(a) // 2)
        for left in product(*(range(a[i]) for i in c))
    }
)
ehab = wins(lambda p: [(p[0] - a, 3 - p[1]) for a in range(p[1], p[0] + 1, 2)])
conan = wins(lambda a: [tuple(x for x in without(a, i) if x >= a[i]) for i in places(a)])
godsend = wins(
    lambda p: [
        (p[0][:i] + p[0][j:], 1 - p[1])
        for i, j in combinations(range(len(p[0]) + 1), 2)
        if sum(p[0][i:j]) % 2 == p[1]
    ]
)
sticks = wins(lambda p: [(p[0] - p[1], p[1])] * (p[0] >= p[1]))
closure = wins(lambda a: {bag((*a, y - x)) for x, y in combinations(a, 2) if y - x not in a})
girl = wins(
    lambda s: []
    if s is None
    else [None]
    if sum(c % 2 for c in Counter(s).values()) <= 1
    else [without(s, i) for i in places(s)]
)
freeze = wins(lambda n: divisors(n)[1:-1], if_stuck=True)
ends = lead(lambda a: [(a[0], a[1:]), (a[-1], a[:-1])] if a else [])
cards = lead(lambda a: [(a[i], without(a, i)) for i in places(a)])
draws = minimax(
    lambda p, first: [
        (p[0][i + 1 :], *((p[0][i], p[2]) if first else (p[1], p[0][i]))) for i in places(p[0])
    ],
    lambda p: abs(p[1] - p[2]),
)

PROBLEMS = [
    Problem("cf1920b", "n k x; a[n]", f"{LIST}; 1 <= k, x <= n", summation, summation_known),
    Problem("cf1919a", "a b", PAIR, lambda a, b: wallets((a, b)), lambda a, b: (a + b) % 2 == 1),
    Problem(
        "cf1916c",
        "n; a[n]",
        LIST,
        lambda n, a: training(bag(a)),
        lambda n, a: sum(a) - (odd := sum(x % 2 for x in a)) // 3 - (odd % 3 == 1 and n > 1),
    ),
    Problem(
        "cf1914e",
        "n; a[n]; b[n]",
        f"{LIST}; 1 <= b <= 1e6",
        lambda n, a, b: marbles(bag(zip(a, b, strict=True))),
        marbles_known,
    ),
    Problem("cf1899a", "n", "1 <= n <= 1e6", lambda n: game_of_three(n, 10), lambda n: n % 3 != 0),
    Problem(
        "cf1860c",
        "n; p[n]",
        "1 <= n <= 30; permutation p",
        lambda n, p: sum(not chip(p[: i + 1]) for i in range(n)),
        lucky_known,
    ),
    Problem(
        "cf1858a",
        "a b c",
        f"{PAIR}; 1 <= c <= 1e6",
        lambda *p: buttons(p),
        lambda a, b, c: a + c % 2 > b,
    ),
    Problem("cf1841a", "n", "2 <= n <= 1e6", lambda n: merging((1,) * n), lambda n: n > 4),
    Problem(
        "cf1749c",
        "n; a[n]",
        "1 <= n <= 30; 1 <= a <= n",
        lambda n, a: max(k for k in range(n + 1) if can_clear(bag(a), k)),
        lambda n, a: max(
            k for k in range((n + 3) // 2) if all(bag(a)[k - 1 + i] <= i + 1 for i in range(k))
        ),
    ),
    Problem(
        "cf1747c",
        "n; a[n]",
        f"{LIST}; n >= 2",
        lambda n, a: swapping((a[0], bag(a[1:]))),
        lambda n, a: a[0] > min(a),
    ),
    Problem("cf1740c", "n; a[n]", f"{LIST}; n >= 3", bricks, bricks_known),
    Problem(
        "cf1738c",
        "n; a[n]",
        LIST,
        lambda n, a: even_sum((bag(x % 2 for x in a), 0)) == 1,
        lambda n, a: (odd := sum(x % 2 for x in a)) % 4 in (0, 3) or odd % 4 == 1 and n % 2 == 0,
    ),
    Problem(
        "cf1728d",
        "s",
        "s is [a-c]+; 2 <= len(s) <= 30; len(s) % 2 = 0",
        lambda s: sign(letters((s, "", ""))),
        letters_known,
    ),
    Problem("cf1719a", "a b", PAIR, lambda a, b: odd_steps((a, b)), lambda a, b: (a + b) % 2 == 1),
    Problem(
        "cf1695b",
        "n; a[n]",
        LIST,
        lambda n, a: circle(a),
        lambda n, a: n % 2 == 1 or a.index(min(a)) % 2 == 1,
    ),
    Problem(
        "cf1684a",
        "s",
        "s is [1-9]+; 2 <= len(s) <= 9",
        lambda s: -digits(tuple(s)),
        lambda s: s[1] if len(s) == 2 else min(s),
    ),
    Problem(
        "cf1672a", "n; a[n]", LIST, lambda n, a: logs(bag(a)), lambda n, a: (sum(a) - n) % 2 == 1
    ),
    Problem("cf1600e", "n; a[n]", LIST, lambda n, a: increasing((0, a)), increasing_known),
    Problem(
        "cf1537d",
        "n",
        "1 <= n <= 1e6",
        deleting,
        lambda n: n % 2 == 0 and (n & (n - 1) != 0 or n.bit_length() % 2 == 1),
    ),
    Problem(
        "cf1527b2",
        "s",
        "s is [01]+; 1 <= len(s) <= 30",
        lambda s: sign(palindrome((tuple(s), False))),
        palindrome_known,
    ),
    Problem(
        "cf1472d",
        "n; a[n]",
        LIST,
        lambda n, a: sign(even_odd((bag(a), 0))),
        lambda n, a: sign(
            sum(x * (1 - 2 * (i % 2)) for i, x in enumerate(bag(a)[::-1]) if x % 2 == i % 2)
        ),
    ),
    Problem(
        "cf1451d",
        "d k",
        "1 <= k <= d <= 1e6",
        lambda d, k: disc((0, 0, d, k)),
        lambda d, k: ((z := isqrt(d * d // (2 * k * k))) ** 2 + (z + 1) ** 2) * k * k <= d * d,
    ),
    Problem("cf1425a", "n", "1 <= n <= 1e6", lambda n: (n + greed(n)) // 2, greed_known),
    Problem(
        "cf1419a",
        "s",
        "s is [0-9]+; 1 <= len(s) <= 30",
        lambda s: marking(bag((i % 2, int(c) % 2) for i, c in enumerate(s))) == 1,
        lambda s: any(int(c) % 2 for c in s[::2])
        if len(s) % 2
        else all(int(c) % 2 for c in s[1::2]),
    ),
    Problem(
        "cf1398b",
        "s",
        "s is [01]+; 1 <= len(s) <= 30",
        lambda s: (s.count("1") + blocks(s)) // 2,
        lambda s: sum(sorted(map(len, s.split("0")))[::-2]),
    ),
    Problem(
        "cf1396b",
        "n; a[n]",
        LIST,
        lambda n, a: stoned((0, bag(a))),
        lambda n, a: 2 * max(a) > sum(a) or sum(a) % 2 == 1,
    ),
    Problem(
        "cf1383b",
        "n; a[n]",
        "1 <= n <= 30; 0 <= a <= 1e6",
        lambda n, a: sign(xoring((bag(a), 0, 0))),
        xor_known,
    ),
    Problem(
        "cf1382b",
        "n; a[n]",
        LIST,
        lambda n, a: sequential(a),
        lambda n, a: next((i for i in range(n) if a[i] > 1), n - 1) % 2 == 0,
    ),
    Problem(
        "cf1373b",
        "s",
        "s is [01]+; 1 <= len(s) <= 30",
        unlike,
        lambda s: min(s.count("0"), s.count("1")) % 2 == 1,
    ),
    Problem("cf1370c", "n", "1 <= n <= 1e6", number, number_known),
    Problem(
        "cf1363c",
        "n x; edges",
        "1 <= x <= n <= 30",
        lambda n, x, edges: leaves((edges, x)),
        lambda n, x, edges: n % 2 == 0 or sum(x in edge for edge in edges) <= 1,
    ),
    Problem(
        "cf1194d",
        "n k",
        "0 <= n <= 1e6; 3 <= k <= 1e6",
        lambda n, k: strip((n, k)),
        lambda n, k: n % 3 != 0 if k % 3 else n % (k + 1) % 3 != 0 or n % (k + 1) == k,
    ),
    Problem(
        "cf1190b", "n; a[n]", "1 <= n <= 30; 0 <= a <= 1e6", lambda n, a: duel(bag(a)), duel_known
    ),
    Problem(
        "cf1147c",
        "n; a[n]",
        f"{LIST}; even n",
        lambda n, a: halves(bag(a)),
        lambda n, a: a.count(min(a)) <= n // 2,
    ),
    Problem("cf959a", "n", "1 <= n <= 1e6", lambda n: ehab((n, 2)), lambda n: n % 2 == 0),
    Problem(
        "cf914b",
        "n; a[n]",
        LIST,
        lambda n, a: conan(bag(a)),
        lambda n, a: any(c % 2 for c in Counter(a).values()),
    ),
    Problem(
        "cf859c",
        "n; a[n]",
        LIST,
        lambda n, a: (sum(a) + pie(a)) // 2,
        lambda n, a: (sum(a) + pie_known(n, a)) // 2,
    ),
    Problem(
        "cf841b",
        "n; a[n]",
        "1 <= n <= 30; 0 <= a <= 1e6",
        lambda n, a: godsend((tuple(x % 2 for x in a), 1)),
        lambda n, a: any(x % 2 for x in a),
    ),
    Problem(
        "cf832a",
        "n k",
        "1 <= k <= n <= 1e6",
        lambda n, k: sticks((n, k)),
        lambda n, k: n // k % 2 == 1,
    ),
    Problem(
        "cf570b",
        "n m",
        "1 <= m <= n <= 1e6",
        lambda n, m: max(
            range(1, n + 1), key=lambda a: sum(abs(c - a) < abs(c - m) for c in range(1, n + 1))
        ),
        lambda n, m: 1 if n == 1 else m + 1 if n - m > m - 1 else m - 1,
    ),
    Problem(
        "cf346a",
        "n; a[n]",
        f"{LIST}; n >= 2; distinct a",
        lambda n, a: closure(bag(a)),
        lambda n, a: (max(a) // gcd(*a) - n) % 2 == 1,
    ),
    Problem(
        "cf276b",
        "s",
        "s is [a-f]+; 1 <= len(s) <= 30",
        lambda s: girl(bag(s)),
        lambda s: (odd := sum(c % 2 for c in Counter(s).values())) == 0 or odd % 2 == 1,
    ),
    Problem("cf150a", "n", "1 <= n <= 1e6", freeze, lambda n: len(factors(n)) != 2),
    Problem("dp_l", "n; a[n]", LIST, lambda n, a: ends(a), ends_known),
    Problem(
        "abc088_b",
        "n; a[n]",
        LIST,
        lambda n, a: cards(bag(a)),
        lambda n, a: sum(bag(a)[::-2]) - sum(bag(a)[-2::-2]),
    ),
    Problem(
        "abc078_d",
        "n z w; a[n]",
        f"{LIST}; 1 <= z, w <= 1e6",
        lambda n, z, w, a: draws((a, z, w)),
        lambda n, z, w, a: max(abs(a[-1] - w), abs(a[-1] - a[-2]) if n > 1 else 0),
    ),
]
