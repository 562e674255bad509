"""The twins of the functions in functions.rs."""

from __future__ import annotations


def minimum(x: int, y: int) -> int:
    return min(x, y)


def maximum(x: int, y: int) -> int:
    return max(x, y)


def distance(x: int, y: int) -> int:
    return abs(x - y)


def gcd(x: int, y: int) -> int:
    return abs(x) if y == 0 else gcd(y, x % y)


def lowest_bit(x: int) -> int:
    return x & -x


def log(x: int, base: int) -> int:
    return 0 if x < base else 1 + log(x // base, base)


def times_divisible(x: int, by: int) -> int:
    return 1 + times_divisible(x // by, by) if x > 0 and x % by == 0 else 0


def digit_sum(x: int, base: int) -> int:
    return 0 if x == 0 else x % base + digit_sum(x // base, base)


def bit_length(x: int) -> int:
    return max(x, 0).bit_length()


def trailing_zeros(x: int) -> int:
    return times_divisible(x, 2)


def trailing_ones(x: int) -> int:
    return times_divisible(x + 1, 2)


def count_ones(x: int) -> int:
    return digit_sum(x, 2)


def odd_part(x: int) -> int:
    return x >> trailing_zeros(x)


def square(x: int) -> int:
    return x * x


def two_to_the(x: int) -> int:
    return 1 << x


def highest_bit(x: int) -> int:
    return two_to_the(bit_length(x)) // 2


def sqrt(x: int) -> int:
    root = 0
    for bit in reversed(range(63)):
        if square(root | 1 << bit) <= x:
            root |= 1 << bit
    return root


def triangular_root(x: int) -> int:
    return (sqrt(8 * x + 1) - 1) // 2


def over_root_two(x: int) -> int:
    return sqrt(x * x // 2)


def beatty(x: int, gap: int) -> int:
    return (sqrt(x * x * (gap * gap + 4)) + 2 * x - gap * x) // 2


def times_phi(x: int) -> int:
    return beatty(x, 1)


def least_prime_factor(x: int) -> int:
    return next((p for p in range(2, sqrt(x) + 1) if x % p == 0), x)


def prime_factors(x: int) -> int:
    return 0 if x <= 1 else 1 + prime_factors(x // least_prime_factor(x))


def greatest_prime_factor(x: int) -> int:
    p = least_prime_factor(x)
    return x if p == x else greatest_prime_factor(x // p)


def exponents(x: int) -> list[int]:
    found = []
    while x > 1:
        p = least_prime_factor(x)
        found.append(times_divisible(x, p))
        x //= p ** found[-1]
    return found


def distinct_prime_factors(x: int) -> int:
    return len(exponents(x))


def divisors(x: int) -> int:
    count = 1
    for power in exponents(x):
        count *= power + 1
    return count


def xor_of_exponents(x: int) -> int:
    total = 0
    for power in exponents(x):
        total ^= power
    return total


def primes_up_to(x: int) -> int:
    return sum(least_prime_factor(k) == k for k in range(2, x + 1))


def least_fibonacci_term(x: int) -> int:
    term, after = 1, 2
    while after <= x:
        term, after = after, term + after
    return x if term >= x else least_fibonacci_term(x - term)


def nim_product(x: int, y: int) -> int:
    if min(x, y) <= 1:
        return x * y
    half = highest_bit(bit_length(x | y) - 1)
    mask = (1 << half) - 1
    low = nim_product(x & mask, y & mask)
    mixed = nim_product((x >> half) ^ (x & mask), (y >> half) ^ (y & mask))
    high = nim_product(nim_product(x >> half, y >> half), 1 << (half - 1))
    return ((mixed ^ low) << half) ^ low ^ high


def terms_up_to(x: int, first: list[int], rule: list[int]) -> int:
    terms = list(first)
    while terms[-1] <= x:
        terms.append(rule[0] * terms[-1] + rule[1] * terms[-rule[2]] + rule[3])
    return sum(term <= x for term in terms)


def length_of(a: list[int]) -> int:
    return len(a)


def sum_of(a: list[int]) -> int:
    return sum(a)


def xor_of(a: list[int]) -> int:
    total = 0
    for x in a:
        total ^= x
    return total


def or_of(a: list[int]) -> int:
    total = 0
    for x in a:
        total |= x
    return total


def gcd_of(a: list[int]) -> int:
    total = 0
    for x in a:
        total = gcd(total, x)
    return total


def least_of(a: list[int]) -> int:
    return min(a, default=0)


def greatest_of(a: list[int]) -> int:
    return max(a, default=0)


def first_of(a: list[int]) -> int:
    return a[0] if a else 0


def last_of(a: list[int]) -> int:
    return a[-1] if a else 0


def middle_of(a: list[int]) -> int:
    return a[len(a) // 2] if a else 0


def alternating_sum_of(a: list[int]) -> int:
    return sum(a[::2]) - sum(a[1::2])


def leading_nonzero_of(a: list[int]) -> int:
    return [*a, 0].index(0)


def place_of_least(a: list[int]) -> int:
    return a.index(min(a)) + 1 if a else 1


def place_of_greatest(a: list[int]) -> int:
    return a.index(max(a)) + 1 if a else 1


def mismatches_of(a: list[int]) -> int:
    return sum(a[i] != a[-1 - i] for i in range(len(a) // 2))


def best_stretch_of(a: list[int]) -> int:
    best = ending = 0
    for x in a:
        ending = max(ending + x, 0)
        best = max(best, ending)
    return best


def top_bit_count_of(a: list[int]) -> int:
    bit = highest_bit(xor_of(a))
    return sum(x & bit != 0 for x in a)


def ascending(a: list[int]) -> list[int]:
    return sorted(a)


def backwards(a: list[int]) -> list[int]:
    return a[::-1]


def descending(a: list[int]) -> list[int]:
    return sorted(a, reverse=True)


def mex_of(a: list[int]) -> int:
    return min(set(range(len(a) + 1)) - set(a))


def inversions_of(a: list[int]) -> int:
    from bisect import bisect_left

    if len(a) < 2:
        return 0
    left, right = a[: len(a) // 2], a[len(a) // 2 :]
    later = sorted(right)
    across = sum(bisect_left(later, x) for x in left)
    return across + inversions_of(left) + inversions_of(right)


def taken(a: list[int], count: int) -> list[int]:
    return a[: max(count, 0)]


def skipped(a: list[int], count: int) -> list[int]:
    return a[max(count, 0) :]


def without_first(a: list[int]) -> list[int]:
    return skipped(a, 1)


def without_last(a: list[int]) -> list[int]:
    return taken(a, length_of(a) - 1)


def odd_places(a: list[int]) -> list[int]:
    return a[::2]


def even_places(a: list[int]) -> list[int]:
    return a[1::2]


def differences(a: list[int]) -> list[int]:
    return [a[i] - a[i - 1] for i in range(1, len(a))]


def rises(a: list[int]) -> list[int]:
    return a[:1] + differences(a)


def neighbour_minima(a: list[int]) -> list[int]:
    return [min(a[i], a[i - 1]) for i in range(1, len(a))]


def neighbour_maxima(a: list[int]) -> list[int]:
    return [max(a[i], a[i - 1]) for i in range(1, len(a))]


def running_sums(a: list[int]) -> list[int]:
    sums = list(a)
    for i in range(1, len(a)):
        sums[i] += sums[i - 1]
    return sums


def above_least(a: list[int]) -> list[int]:
    least = least_of(a)
    return [x - least for x in a]


def less_places(a: list[int]) -> list[int]:
    return [x - place for place, x in enumerate(a, 1)]


def run_values(a: list[int]) -> list[int]:
    return [x for i, x in enumerate(a) if i == 0 or a[i - 1] != x]


def run_lengths(a: list[int]) -> list[int]:
    from itertools import groupby

    return [len(list(run)) for _, run in groupby(a)]


def nonzero_runs(a: list[int]) -> list[int]:
    from itertools import groupby

    return [len(list(run)) for is_nonzero, run in groupby(a, bool) if is_nonzero]


def different(a: list[int]) -> list[int]:
    return sorted(set(a))


def frequencies(a: list[int]) -> list[int]:
    return run_lengths(sorted(a))


def degrees(a: list[int]) -> list[int]:
    return frequencies(a) or [0]


def distances_from(a: list[int], start: int) -> list[int]:
    ends = above_least(a)
    found = [-1] * (len(a) // 2 + 1)
    neighbours: list[list[int]] = [[] for _ in found]
    for i, end in enumerate(ends):
        neighbours[end].append(ends[i ^ 1])
    found[start - 1] = 0
    queue = [start - 1]
    for vertex in queue:
        for other in neighbours[vertex]:
            if found[other] < 0:
                found[other] = found[vertex] + 1
                queue.append(other)
    return found


def depths(a: list[int]) -> list[int]:
    return distances_from(a, 1)


def leaf_depths(a: list[int]) -> list[int]:
    return [depth for depth, degree in zip(depths(a), degrees(a)) if degree == 1 and depth > 0]


def leaves_of(a: list[int]) -> int:
    return degrees(a).count(1)


def diameter_of(a: list[int]) -> int:
    return max(distances_from(a, place_of_greatest(depths(a))))
