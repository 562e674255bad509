// The twins of the functions in functions.rs.

using Int = __int128;
using List = vector<Int>;

Int minimum(Int x, Int y) {
    return x < y ? x : y;
}

Int maximum(Int x, Int y) {
    return x < y ? y : x;
}

Int distance(Int x, Int y) {
    return x < y ? y - x : x - y;
}

Int gcd(Int x, Int y) {
    return y == 0 ? (x < 0 ? -x : x) : gcd(y, x % y);
}

Int lowest_bit(Int x) {
    return x & -x;
}

Int log(Int x, Int base) {
    return x < base ? 0 : 1 + log(x / base, base);
}

Int times_divisible(Int x, Int by) {
    return x > 0 && x % by == 0 ? 1 + times_divisible(x / by, by) : 0;
}

Int digit_sum(Int x, Int base) {
    return x == 0 ? 0 : x % base + digit_sum(x / base, base);
}

Int bit_length(Int x) {
    return x <= 0 ? 0 : 1 + bit_length(x / 2);
}

Int trailing_zeros(Int x) {
    return times_divisible(x, 2);
}

Int trailing_ones(Int x) {
    return times_divisible(x + 1, 2);
}

Int count_ones(Int x) {
    return digit_sum(x, 2);
}

Int odd_part(Int x) {
    return x >> trailing_zeros(x);
}

Int square(Int x) {
    return x * x;
}

Int two_to_the(Int x) {
    return Int(1) << x;
}

Int highest_bit(Int x) {
    return two_to_the(bit_length(x)) / 2;
}

Int sqrt(Int x) {
    Int root = 0;
    for (int bit = 62; bit >= 0; bit--)
        if (square(root | Int(1) << bit) <= x) root |= Int(1) << bit;
    return root;
}

Int triangular_root(Int x) {
    return (sqrt(8 * x + 1) - 1) / 2;
}

Int over_root_two(Int x) {
    return sqrt(x * x / 2);
}

Int beatty(Int x, Int gap) {
    return (sqrt(x * x * (gap * gap + 4)) + 2 * x - gap * x) / 2;
}

Int times_phi(Int x) {
    return beatty(x, 1);
}

Int least_prime_factor(Int x) {
    for (long long p = 2; p * p <= x; p++)
        if ((long long)x % p == 0) return p;
    return x;
}

Int prime_factors(Int x) {
    return x <= 1 ? 0 : 1 + prime_factors(x / least_prime_factor(x));
}

Int greatest_prime_factor(Int x) {
    Int p = least_prime_factor(x);
    return p == x ? x : greatest_prime_factor(x / p);
}

List exponents(Int x) {
    List found;
    while (x > 1) {
        Int p = least_prime_factor(x);
        found.push_back(times_divisible(x, p));
        while (x % p == 0) x /= p;
    }
    return found;
}

Int distinct_prime_factors(Int x) {
    return exponents(x).size();
}

Int divisors(Int x) {
    Int count = 1;
    for (Int power : exponents(x)) count *= power + 1;
    return count;
}

Int xor_of_exponents(Int x) {
    Int total = 0;
    for (Int power : exponents(x)) total ^= power;
    return total;
}

Int primes_up_to(Int x) {
    Int count = 0;
    for (Int k = 2; k <= x; k++) count += least_prime_factor(k) == k;
    return count;
}

Int least_fibonacci_term(Int x) {
    Int term = 1, next = 2;
    while (next <= x) next += term, term = next - term;
    return term >= x ? x : least_fibonacci_term(x - term);
}

Int nim_product(Int x, Int y) {
    if (x <= 1 || y <= 1) return x * y;
    Int half = highest_bit(bit_length(x | y) - 1), mask = (Int(1) << half) - 1;
    Int low = nim_product(x & mask, y & mask);
    Int mixed = nim_product((x >> half) ^ (x & mask), (y >> half) ^ (y & mask));
    Int high = nim_product(nim_product(x >> half, y >> half), Int(1) << (half - 1));
    return ((mixed ^ low) << half) ^ low ^ high;
}

Int terms_up_to(Int x, const List& first, const List& rule) {
    List terms = first;
    while (terms.back() <= x)
        terms.push_back(rule[0] * terms.back() + rule[1] * terms[terms.size() - rule[2]] + rule[3]);
    return upper_bound(terms.begin(), terms.end(), x) - terms.begin();
}

Int length_of(const List& a) {
    return a.size();
}

Int sum_of(const List& a) {
    return accumulate(a.begin(), a.end(), Int(0));
}

Int xor_of(const List& a) {
    Int total = 0;
    for (Int x : a) total ^= x;
    return total;
}

Int or_of(const List& a) {
    Int total = 0;
    for (Int x : a) total |= x;
    return total;
}

Int gcd_of(const List& a) {
    Int total = 0;
    for (Int x : a) total = gcd(total, x);
    return total;
}

Int least_of(const List& a) {
    return a.empty() ? 0 : *min_element(a.begin(), a.end());
}

Int greatest_of(const List& a) {
    return a.empty() ? 0 : *max_element(a.begin(), a.end());
}

Int first_of(const List& a) {
    return a.empty() ? 0 : a[0];
}

Int last_of(const List& a) {
    return a.empty() ? 0 : a.back();
}

Int middle_of(const List& a) {
    return a.empty() ? 0 : a[a.size() / 2];
}

Int alternating_sum_of(const List& a) {
    Int total = 0;
    for (size_t i = 0; i < a.size(); i++) total += i % 2 ? -a[i] : a[i];
    return total;
}

Int leading_nonzero_of(const List& a) {
    return find(a.begin(), a.end(), 0) - a.begin();
}

Int place_of_least(const List& a) {
    return min_element(a.begin(), a.end()) - a.begin() + 1;
}

Int place_of_greatest(const List& a) {
    return max_element(a.begin(), a.end()) - a.begin() + 1;
}

Int mismatches_of(const List& a) {
    Int count = 0;
    for (size_t i = 0; i < a.size() / 2; i++) count += a[i] != a[a.size() - 1 - i];
    return count;
}

Int best_stretch_of(const List& a) {
    Int best = 0, ending = 0;
    for (Int x : a) ending = maximum(ending + x, 0), best = maximum(best, ending);
    return best;
}

Int top_bit_count_of(const List& a) {
    Int bit = highest_bit(xor_of(a)), count = 0;
    for (Int x : a) count += (x & bit) != 0;
    return count;
}

List ascending(const List& a) {
    List sorted = a;
    sort(sorted.begin(), sorted.end());
    return sorted;
}

List backwards(const List& a) {
    return List(a.rbegin(), a.rend());
}

List descending(const List& a) {
    return backwards(ascending(a));
}

Int mex_of(const List& a) {
    Int mex = 0;
    for (Int x : ascending(a)) mex += x == mex;
    return mex;
}

Int inversions_of(const List& a) {
    if (a.size() < 2) return 0;
    List left(a.begin(), a.begin() + a.size() / 2), right(a.begin() + a.size() / 2, a.end());
    List later = ascending(right);
    Int across = 0;
    for (Int x : left) across += lower_bound(later.begin(), later.end(), x) - later.begin();
    return across + inversions_of(left) + inversions_of(right);
}

List taken(const List& a, Int count) {
    return List(a.begin(), a.begin() + minimum(maximum(count, 0), a.size()));
}

List skipped(const List& a, Int count) {
    return List(a.begin() + minimum(maximum(count, 0), a.size()), a.end());
}

List without_first(const List& a) {
    return skipped(a, 1);
}

List without_last(const List& a) {
    return taken(a, length_of(a) - 1);
}

List odd_places(const List& a) {
    List kept;
    for (size_t i = 0; i < a.size(); i += 2) kept.push_back(a[i]);
    return kept;
}

List even_places(const List& a) {
    return odd_places(without_first(a));
}

List differences(const List& a) {
    List steps;
    for (size_t i = 1; i < a.size(); i++) steps.push_back(a[i] - a[i - 1]);
    return steps;
}

List rises(const List& a) {
    List steps(a.size());
    adjacent_difference(a.begin(), a.end(), steps.begin());
    return steps;
}

List neighbour_minima(const List& a) {
    List least;
    for (size_t i = 1; i < a.size(); i++) least.push_back(minimum(a[i], a[i - 1]));
    return least;
}

List neighbour_maxima(const List& a) {
    List most;
    for (size_t i = 1; i < a.size(); i++) most.push_back(maximum(a[i], a[i - 1]));
    return most;
}

List running_sums(const List& a) {
    List sums(a.size());
    partial_sum(a.begin(), a.end(), sums.begin());
    return sums;
}

List above_least(const List& a) {
    List rest = a;
    Int least = least_of(a);
    for (Int& x : rest) x -= least;
    return rest;
}

List less_places(const List& a) {
    List rest = a;
    for (size_t i = 0; i < a.size(); i++) rest[i] -= i + 1;
    return rest;
}

List run_values(const List& a) {
    List values = a;
    values.erase(unique(values.begin(), values.end()), values.end());
    return values;
}

List run_lengths(const List& a) {
    List lengths;
    for (size_t i = 0; i < a.size(); i++) {
        if (i == 0 || a[i] != a[i - 1]) lengths.push_back(0);
        lengths.back()++;
    }
    return lengths;
}

List nonzero_runs(const List& a) {
    List lengths;
    for (size_t i = 0; i < a.size(); i++) {
        if (a[i] != 0 && (i == 0 || a[i - 1] == 0)) lengths.push_back(0);
        if (a[i] != 0) lengths.back()++;
    }
    return lengths;
}

List different(const List& a) {
    return run_values(ascending(a));
}

List frequencies(const List& a) {
    return run_lengths(ascending(a));
}

List degrees(const List& a) {
    List counts = frequencies(a);
    counts.resize(a.size() / 2 + 1);
    return counts;
}

List distances_from(const List& a, Int start) {
    List ends = above_least(a), found(a.size() / 2 + 1, -1), stack{start - 1};
    vector<List> neighbours(found.size());
    for (size_t i = 0; i < a.size(); i++) neighbours[ends[i]].push_back(ends[i ^ 1]);
    found[start - 1] = 0;
    while (!stack.empty()) {
        Int vertex = stack.back();
        stack.pop_back();
        for (Int next : neighbours[vertex])
            if (found[next] < 0) found[next] = found[vertex] + 1, stack.push_back(next);
    }
    return found;
}

List depths(const List& a) {
    return distances_from(a, 1);
}

List leaf_depths(const List& a) {
    List depth = depths(a), degree = degrees(a), kept;
    for (size_t i = 1; i < depth.size(); i++)
        if (degree[i] == 1) kept.push_back(depth[i]);
    return kept;
}

Int leaves_of(const List& a) {
    List degree = degrees(a);
    return count(degree.begin(), degree.end(), 1);
}

Int diameter_of(const List& a) {
    return greatest_of(distances_from(a, place_of_greatest(depths(a))));
}

template <class Change> List mapped(List a, Change change) {
    for (Int& x : a) x = change(x);
    return a;
}

template <class Test> List kept_if(const List& a, Test test) {
    List kept;
    copy_if(a.begin(), a.end(), back_inserter(kept), test);
    return kept;
}

template <class Join> List zipped(List a, const List& b, Join join) {
    a.resize(minimum(a.size(), b.size()));
    for (size_t i = 0; i < a.size(); i++) a[i] = join(a[i], b[i]);
    return a;
}
