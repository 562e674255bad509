"""The problems that were coded after the search was frozen.

They are the Codeforces problems tagged `games` that tuned.py leaves, and game problems of AtCoder
and CSES.
"""

from collections import Counter
from functools import cache, reduce
from itertools import combinations, groupby
from math import gcd
from operator import xor

from .problem import Problem, Value, bag, changed, lead, minimax, sign, wins, without
from .tuned import LIST, PAIR, cut, places

TREE = "2 <= n <= 30"
TWO_LISTS = "1 <= n <= 30; 1 <= a, b <= 1e6"


def neighbours(edges: Value, vertex: int) -> list[int]:
    return [u + v - vertex for u, v in edges if vertex in (u, v)]


def below(edges: Value, vertex: int, parent: int) -> list[int]:
    return [child for child in neighbours(edges, vertex) if child != parent]


def farthest(edges: Value, vertex: int, parent: int = 0) -> tuple[int, int]:
    """Its distance, and the vertex."""
    ends = [farthest(edges, child, vertex) for child in below(edges, vertex, parent)]
    return max(((distance + 1, end) for distance, end in ends), default=(0, vertex))


def rooted(edges: Value, vertex: int = 1, parent: int = 0) -> Value:
    return bag(rooted(edges, child, vertex) for child in below(edges, vertex, parent))


def prunings(tree: Value) -> Value:
    for i in places(tree):
        yield without(tree, i)
        yield from (bag(changed(tree, i, smaller)) for smaller in prunings(tree[i]))


def tree_value(tree: Value) -> int:
    return reduce(xor, (tree_value(child) + 1 for child in tree), 0)


def unmatched(tree: Value) -> int:
    """1 if the root is left for its parent, and 2 if no matching is perfect."""
    children = [unmatched(child) for child in tree]
    return 2 if sum(children) > 1 else 1 - sum(children)


def painting(n: int, edges: Value) -> bool:
    def end(colours: Value) -> int:
        whites = (v for v in range(1, n + 1) if colours[v - 1] == 1)
        return any(all(colours[u - 1] == 1 for u in neighbours(edges, v)) for v in whites)

    def moves(colours: Value, is_first: bool) -> Value:
        return [changed(colours, i, 2 - is_first) for i in range(n) if not colours[i]]

    return bool(minimax(moves, end)((0,) * n))


def coins(n: int, edges: Value) -> bool:
    def toward(vertex: int, parent: int, held: Value) -> Value:
        for child in below(edges, vertex, parent):
            yield from [vertex] * (child in held)
            yield from toward(child, vertex, held)

    search = wins(lambda held: [frozenset(toward(vertex, 0, held)) for vertex in held])
    return bool(search(frozenset(range(1, n + 1))))


def decrementing_known(n: int, a: Value) -> bool:
    evens = sum(x % 2 == 0 for x in a)
    if evens % 2 or n - evens > 1 or 1 in a:
        return bool(evens % 2)
    a = [x - x % 2 for x in a]
    return not decrementing_known(n, [x // gcd(*a) for x in a])


def candies_known(n: int, a: Value) -> bool:
    a = sorted(a)[::-1]
    i = max(i for i in range(n) if a[i] > i)
    return bool((a[i] - i - 1) % 2 or sum(x > i for x in a[i + 1 :]) % 2)


def middle_known(n: int, a: Value) -> int:
    kept: list[int] = []
    for i in range(n // 2):
        kept = sorted([*kept, a[n // 2 - 1 - i], a[n // 2 + i]])[1:]
    return sum(kept)


def doubling_known(n: int) -> bool:
    x, is_first = 1, True
    while x <= n:
        x = 2 * x + (is_first == (n.bit_length() % 2 == 1))
        is_first = not is_first
    return is_first


def swaps_known(n: int, k: int, a: Value, b: Value) -> int:
    hands = [sorted(a), sorted(b)]
    for turn in range(2 - k % 2):
        own, other = hands[turn], hands[1 - turn]
        if own[0] < other[-1]:
            own[0], other[-1] = other[-1], own[0]
        hands = [sorted(hand) for hand in hands]
    return sum(hands[0])


def swaps(state: Value, is_first: bool) -> Value:
    left, a, b = state
    pairs = [
        (bag(changed(a, i, b[j])), bag(changed(b, j, a[i]))) for i in places(a) for j in places(b)
    ]
    return [(left - 1, *pair) for pair in [(a, b), *pairs]] if left else []


def phone_known(s: str) -> bool:
    return s[:-2].count("8") > (len(s) - 3) // 2


def doors(state: Value, is_first: bool) -> Value:
    x, y, turns, a = state
    after = (max(0, it - x) if is_first else it and it + y for it in a)
    moves = [(x, y, turns - 1, bag(changed(a, i, it))) for i, it in enumerate(after)]
    return moves if turns else []


def weird_known(n: int, a: Value, b: Value) -> str:
    worths = sorted(zip(a, b, strict=True), key=lambda pair: -sum(pair))
    return sign(sum(x for x, _ in worths[::2]) - sum(y for _, y in worths[1::2]))


def cubes(state: Value, is_first: bool) -> Value:
    same, other, alike = state
    moves = [(same - 1, other, alike + 1)] * (same > 0)
    return moves + [(other - 1, same, alike)] * (other > 0)


def cubes_brute(a: int, b: int) -> int:
    search = minimax(cubes, lambda state: state[2])
    return int(max(search((a - 1, b, 0), False), search((b - 1, a, 0), False)))


@cache
def duel(a: Value, b: Value) -> int:
    """Any pair fights, so every order ends alike."""
    if not a or not b:
        return len(a) - len(b)
    x, y = a[0] - b[0], b[0] - a[0]
    return duel((x,) * (x > 0) + a[1:], (y,) * (y > 0) + b[1:])


def reversing(n: int, a: Value, b: Value) -> int:
    """The first player's fewest turns against every plan, by deepening."""

    @cache
    def can_end(a: Value, turns: int, is_first: bool) -> bool:
        if a == b or turns == 0:
            return bool(a == b)
        if is_first:
            return any(
                can_end(changed(a, i, x), turns - 1, False) for i in places(a) for x in (0, 1)
            )
        return can_end(a[::-1], turns - 1, True)

    return next(turns for turns in range(2 * n + 3) if can_end(a, turns, True))


def reversing_known(n: int, a: Value, b: Value) -> int:
    straight = sum(x != y for x, y in zip(a, b, strict=True))
    turned = sum(x != y for x, y in zip(a[::-1], b, strict=True))
    return int(min(2 * straight - straight % 2, max(2, 2 * turned - 1 + turned % 2)))


def product_known(n: int, a: Value, b: Value) -> int:
    return int(sorted(max(x * min(b), x * max(b)) for x in a)[-2])


def beavers_known(n: int, m: int, k: int) -> bool:
    return (
        n % 2 == 1
        and m > 1
        and (k == 1 or any(m % d == 0 and m // d >= k for d in range(2, 1001) if d <= m))
    )


def bags(state: Value) -> Value:
    left, dishes = state
    for i in places(left):
        for j in places(dishes):
            yield without(left, i), bag(changed(dishes, j, dishes[j] + left[i]))
    if not left:
        yield from (((), after) for after in takings(dishes))


def takings(a: Value) -> Value:
    return (bag(changed(a, i, left)) for i in places(a) for left in range(a[i]))


def lowered(a: Value, k: int = 1) -> Value:
    """Some heaps, at least one, lose k each."""
    able = [i for i in places(a) if a[i] >= k]
    for size in places(able):
        for chosen in combinations(able, size + 1):
            yield bag(x - k * (i in chosen) for i, x in enumerate(a))


def pebbles_known(n: int, x: int, y: int, a: Value) -> bool:
    rests = [it % (x + y) for it in a]
    return max(rests) >= x and not any(y <= it < x for it in rests)


def divided(a: Value) -> Value:
    return bag(x // gcd(*a) for x in a)


nim = wins(takings)
apples = wins(lowered)
splitting = wins(cut)
dishes = wins(bags)
pruning = wins(prunings)
pebbles = wins(lambda p: [(p[1], p[0], after) for after in lowered(p[2], p[0])])
limited = wins(
    lambda p: [
        (*p[:2], bag(changed(p[2], i, x - k)))
        for i, x in enumerate(p[2])
        for k in range(p[0], min(p[1], x) + 1)
    ]
)
stairs = wins(
    lambda a: [
        changed(changed(a, i, a[i] - k), i - 1, a[i - 1] + k if i > 1 else 0)
        for i in places(a)[1:]
        for k in range(1, a[i] + 1)
    ]
)
candies = wins(lambda a: [a[:-1], tuple(x - 1 for x in a if x > 1)] if a else [], if_stuck=True)
decrementing = wins(lambda a: [divided(changed(a, i, a[i] - 1)) for i in places(a) if a[i] > 1])
moving = wins(lambda p: [(x - 2 * k, y + k) for x, y in (p, p[::-1]) for k in range(1, x // 2 + 1)])
ordinary = wins(lambda s: [s[:i] + s[i + 1 :] for i in places(s)[1:-1] if s[i - 1] != s[i + 1]])
cookies = wins(
    lambda p: []
    if not p[1] and not reduce(xor, p[0], 0)
    else [(without(p[0], i), False) for i in places(p[0])]
)
distinct = wins(lambda a: [bag((*a[:-1], x)) for x in range(a[-1]) if x not in a])
doubling = wins(
    lambda p: [(x, p[1]) for x in (2 * p[0], 2 * p[0] + 1)] if p[0] <= p[1] else [], if_stuck=True
)
gift = minimax(
    lambda p, first: [bag(changed(p, i, p[i].rstrip("0")[::-1])) for i in places(p)]
    if first
    else [bag((*without(p, i, j), p[i] + p[j])) for i in places(p) for j in places(p) if i != j],
    lambda p: -len(p[0]),
)
phone = minimax(
    lambda s, _: {s[:i] + s[i + 1 :] for i in places(s)} if len(s) > 3 else [],
    lambda s: s[0] == "8",
)
claiming = lead(lambda p: [(p[i][0], tuple(q[::-1] for q in without(p, i))) for i in places(p)])
logs = wins(
    lambda p: [
        (p[0], bag(without(p[1], i) + (x // d,) * d))
        for i, x in enumerate(p[1])
        for d in range(2, x + 1)
        if x % d == 0 and x // d >= p[0]
    ]
)
taking = lead(lambda a: [(a[i], without(a, i)) for i in places(a)])
uneven = wins(lambda p: [(p[0] - k, p[2], p[1]) for k in range(1, min(p[:2]) + 1)])
cells = wins(lambda p: [(p[0] - 1, p[1] - 1)] * (min(p) > 0))
hiding = minimax(
    lambda p, first: [(p[0], p[1], x * y) for x in p[0] for y in p[1]] * (len(p) == 2),
    lambda p: p[2],
)


@cache
def take_middle(a: Value) -> int:
    return max(
        (a[i] + take_middle(without(without(a, i), len(a) // 2 - 1)) for i in places(a)), default=0
    )


def gift_known(n: int, m: int, a: Value) -> bool:
    zeros = sorted(len(str(x)) - len(str(x).rstrip("0")) for x in a)
    return sum(len(str(x)) for x in a) - sum(zeros[::-2]) <= m


def unrepeated(s: str) -> str:
    """No two letters side by side are alike in the problem."""
    return "".join(letter for letter, _ in groupby(s))


PROBLEMS = [
    Problem(
        "cf1931e",
        "n m; a[n]",
        f"{LIST}; 0 <= m <= 60",
        lambda n, m, a: -gift(bag(map(str, a))) <= m,
        gift_known,
    ),
    Problem(
        "cf1874a",
        "n k; a[n]; b[n]",
        f"{TWO_LISTS}; 1 <= k <= 1e6",
        lambda n, k, a, b: minimax(swaps, lambda p: sum(p[1]))((k, bag(a), bag(b))),
        swaps_known,
    ),
    Problem(
        "cf1842a",
        "n; a[n]; b[n]",
        TWO_LISTS,
        lambda n, a, b: sign(duel(a, b)),
        lambda n, a, b: sign(sum(a) - sum(b)),
    ),
    Problem("cf1834c", "n; a[n]; b[n]", "1 <= n <= 30; 0 <= a, b <= 1", reversing, reversing_known),
    Problem("cf1365a", "a b", PAIR, lambda a, b: cells((a, b)), lambda a, b: min(a, b) % 2 == 1),
    Problem(
        "cf1155b",
        "n; s",
        "s is [78]+; len(s) = n; 5 <= n <= 30; odd n",
        lambda n, s: bool(phone(s)),
        lambda n, s: phone_known(s),
    ),
    Problem(
        "cf1102c",
        "n x y; a[n]",
        f"{LIST}; 1 <= x, y <= 1e6",
        lambda n, x, y, a: minimax(doors, lambda p: p[3].count(0))(
            (x, y, 2 * sum(a) + 2 * n * y, bag(a))
        ),
        lambda n, x, y, a: n if x > y else (sum(it <= x for it in a) + 1) // 2,
    ),
    Problem(
        "cf934a",
        "n; a[n]; b[n]",
        "2 <= n <= 30; -1e6 <= a, b <= 1e6",
        lambda n, a, b: min(hiding((without(a, i), b)) for i in range(n)),
        product_known,
    ),
    Problem(
        "cf705b",
        "n; a[n]",
        LIST,
        lambda n, a: splitting(bag(a)),
        lambda n, a: (sum(a) - n) % 2 == 1,
    ),
    Problem(
        "cf616b",
        "n; a[n]; b[n]",
        TWO_LISTS,
        lambda n, a, b: max(min(a[i], b[i]) for i in range(n)),
        lambda n, a, b: max(map(min, a, b)),
    ),
    Problem(
        "cf293a",
        "n; a[n]; b[n]",
        "2 <= n <= 30; even n; 0 <= a, b <= 1",
        lambda n, a, b: sign(claiming(bag(zip(a, b, strict=True)))),
        weird_known,
    ),
    Problem("cf257b", "a b", PAIR, cubes_brute, lambda a, b: max(a, b) - 1),
    Problem(
        "cf78c", "n m k", "1 <= n, m, k <= 1e6", lambda n, m, k: logs((k, (m,) * n)), beavers_known
    ),
    Problem("abc027_c", "n", "1 <= n <= 1e6", lambda n: doubling((1, n)), doubling_known),
    Problem(
        "abc048_d",
        "s",
        "s is [a-c]+; 3 <= len(s) <= 30",
        lambda s: ordinary(unrepeated(s)),
        lambda s: (len(t := unrepeated(s)) + (t[0] == t[-1])) % 2 == 1 and len(t) > 2,
    ),
    Problem(
        "abc059_d",
        "a b",
        "0 <= a, b <= 1e6",
        lambda a, b: moving((a, b)),
        lambda a, b: abs(a - b) > 1,
    ),
    Problem(
        "abc297_g",
        "n l r; a[n]",
        f"{LIST}; 1 <= l <= r <= 1e6",
        lambda n, low, high, a: limited((low, high, bag(a))),
        lambda n, low, high, a: reduce(xor, (x % (low + high) // low for x in a)) != 0,
    ),
    Problem("agc002_e", "n; a[n]", LIST, lambda n, a: candies(bag(a)), candies_known),
    Problem(
        "agc010_d",
        "n; a[n]",
        LIST,
        lambda n, a: decrementing(divided(a)),
        lambda n, a: decrementing_known(n, divided(a)),
    ),
    Problem("agc014_d", "n; edges", TREE, painting, lambda n, edges: unmatched(rooted(edges)) != 0),
    Problem(
        "agc017_d",
        "n; edges",
        TREE,
        lambda n, edges: pruning(rooted(edges)),
        lambda n, edges: tree_value(rooted(edges)) != 0,
    ),
    Problem(
        "agc033_c",
        "n; edges",
        TREE,
        coins,
        lambda n, edges: farthest(edges, farthest(edges, 1)[1])[0] % 3 != 1,
    ),
    Problem("agc053_b", "n; a[n]", f"{LIST}; even n", lambda n, a: take_middle(a), middle_known),
    Problem(
        "arc038_a",
        "n; a[n]",
        LIST,
        lambda n, a: (sum(a) + taking(bag(a))) // 2,
        lambda n, a: sum(bag(a)[::-2]),
    ),
    Problem(
        "arc105_d",
        "n; a[n]",
        LIST,
        lambda n, a: dishes((bag(a), (0,) * n)),
        lambda n, a: n % 2 == 0 and any(count % 2 for count in Counter(a).values()),
    ),
    Problem(
        "arc131_c",
        "n; a[n]",
        f"{LIST}; distinct a",
        lambda n, a: cookies((bag(a), True)),
        lambda n, a: n % 2 == 1 or reduce(xor, a) in a,
    ),
    Problem(
        "arc137_c",
        "n; a[n]",
        "2 <= n <= 30; 0 <= a <= 1e6; increasing a",
        lambda n, a: distinct(a),
        lambda n, a: a[-1] - a[-2] > 1 or (a[-1] - n) % 2 == 0,
    ),
    Problem(
        "arc143_c",
        "n x y; a[n]",
        f"{LIST}; 1 <= x, y <= 1e6",
        lambda n, x, y, a: pebbles((x, y, bag(a))),
        pebbles_known,
    ),
    Problem(
        "caddi2018_b",
        "n; a[n]",
        LIST,
        lambda n, a: apples(bag(a)),
        lambda n, a: any(x % 2 for x in a),
    ),
    Problem(
        "nikkei2019_c",
        "n; a[n]; b[n]",
        TWO_LISTS,
        lambda n, a, b: claiming(bag(zip(a, b, strict=True))),
        lambda n, a, b: sum(sorted(map(sum, zip(a, b, strict=True)))[::-2]) - sum(b),
    ),
    Problem(
        "cses1730", "n; a[n]", LIST, lambda n, a: nim(bag(a)), lambda n, a: reduce(xor, a) != 0
    ),
    Problem(
        "cses1098",
        "n; a[n]",
        LIST,
        lambda n, a: limited((1, 3, bag(a))),
        lambda n, a: reduce(xor, (x % 4 for x in a)) != 0,
    ),
    Problem(
        "cses1099",
        "n; a[n]",
        "1 <= n <= 30; 0 <= a <= 1e6",
        lambda n, a: stairs(a),
        lambda n, a: reduce(xor, a[1::2], 0) != 0,
    ),
    Problem(
        "arc046_b",
        "n a b",
        "1 <= n, a, b <= 1e6",
        lambda n, a, b: uneven((n, a, b)),
        lambda n, a, b: n <= a or a > b or a == b and n % (a + 1) != 0,
    ),
]
