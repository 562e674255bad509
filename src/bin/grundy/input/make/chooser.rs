//! Chooses each value: within its bounds, in the shape's pattern, and keeping every condition.

use super::graphs::{self, Edge, Wanted};
use super::numbers::{self, Place};
use super::roles::{Claim, Role, Roles};
use super::shape::{Fill, Shape, Sizes, Small, Text, Wiring};
use crate::input::bounds::{Bounds, is_steady};
use crate::input::expr::{Expr, INFINITY, Id, Operator, Range, Relation, SeriesId};
use crate::input::pattern::{Pattern, Piece};
use crate::input::spec::{Graph, Law, Spec, Turn};
use crate::input::state::{State, key_of_tuple, key_of_word};
use grundy::kit::Rng;
use std::collections::HashSet;

/// How many candidates are tried for one value.
const TRIES: i128 = 40;

/// No value of this variable fits those before it.
pub struct Stuck(pub Id);

/// What is settled for a variable, for one run of its series.
#[derive(Default)]
struct Plan {
    /// The values still to come, the last first.
    pool: Option<Vec<i128>>,
    edges: Option<Vec<Edge>>,
    previous: Option<i128>,
    /// The keys of each `distinct` that it ends.
    taken: HashSet<(usize, i128)>,
}

pub struct Chooser<'a> {
    spec: &'a Spec,
    bounds: &'a Bounds,
    roles: &'a Roles,
    pub state: State<'a>,
    pub rng: Rng,
    pub shape: Shape,
    /// For each series, how many turns its present run has.
    pub counts: Vec<i128>,
    /// How many times the present part has been made in vain. The more, the less the shape counts.
    pub failures: i128,
    pub most_tests: i128,
    pub largest_size: i128,
    plans: Vec<Plan>,
    keys: Vec<i128>,
    /// For each variable, the structures that it is part of.
    structures: Vec<Vec<usize>>,
    first_size: Option<Id>,
}

impl<'a> Chooser<'a> {
    pub fn new(
        spec: &'a Spec,
        bounds: &'a Bounds,
        roles: &'a Roles,
        shape: Shape,
        seed: u64,
    ) -> Self {
        let count = spec.variables.len();
        let structures_of = |id| {
            (0..spec.structures.len()).filter(|&it| spec.structures[it].ids.contains(&id)).collect()
        };
        Chooser {
            spec,
            bounds,
            roles,
            state: State::new(spec),
            rng: Rng::new(seed),
            shape,
            counts: vec![0; spec.series.len()],
            failures: 0,
            most_tests: INFINITY,
            largest_size: INFINITY,
            plans: (0..count).map(|_| Plan::default()).collect(),
            keys: vec![0; count],
            structures: (0..count).map(structures_of).collect(),
            first_size: roles.with(Role::Size).first().copied(),
        }
    }

    pub fn begin(&mut self, series: SeriesId, count: i128) {
        self.counts[series] = count;
        self.state.begin(series);
        for structure in self.spec.structures.iter().filter(|it| it.series == series) {
            for &id in &structure.ids {
                self.plans[id] = Plan::default();
            }
        }
    }

    /// How many more times the scope will be entered, at least.
    pub fn turns_to_come(&self, scope: &[Turn]) -> i128 {
        let mut later = 0;
        for turn in scope {
            later = Operator::Multiply.apply(later, self.bounds.counts[turn.series].low);
            later += self.counts[turn.series] - self.state.places[turn.series];
        }
        later
    }

    /// A number, in units of `step`.
    #[inline]
    pub fn number(&mut self, id: Id, step: i128) -> Result<i128, Stuck> {
        let mut range = self.range(id)?;
        if step > 1 {
            range =
                Range { low: -(-range.low).div_euclid(step), high: range.high.div_euclid(step) };
        }
        if !self.structures[id].is_empty()
            && step == 1
            && let Some(value) = self.planned(id, &mut range)?
        {
            return Ok(value);
        }
        if range.is_empty() {
            return Err(Stuck(id));
        }
        let wish = self.wish(id, range, step);
        for attempt in 0..TRIES {
            let candidate = match attempt {
                0 => wish,
                1..=4 => wish + (attempt + 1) / 2 * if attempt % 2 == 1 { -1 } else { 1 },
                5..20 => numbers::random(
                    &mut self.rng,
                    Range {
                        low: range.nearest(wish - attempt * attempt),
                        high: range.nearest(wish + attempt * attempt),
                    },
                ),
                _ => numbers::random(&mut self.rng, range),
            };
            if range.has(candidate) && self.accepts(id, candidate * step, candidate * step) {
                return Ok(candidate);
            }
        }
        Err(Stuck(id))
    }

    /// Adds a word to the text.
    pub fn word(
        &mut self,
        id: Id,
        pattern: &Pattern,
        text: &mut Vec<u8>,
        room: i128,
    ) -> Result<bool, Stuck> {
        let range = self.range(id)?;
        let start = text.len();
        for attempt in 0..TRIES {
            let style = if attempt + self.failures > 0 { Text::Random } else { self.shape.text };
            let last = pattern.choices.len() - 1;
            let pieces = &pattern.choices[match style {
                Text::First => 0,
                Text::Last => last,
                _ => self.rng.within(0..=last as u64) as usize,
            }];
            let total = |side: fn(&Piece) -> &Expr| {
                pieces.iter().fold(0, |sum, it| {
                    Operator::Add.apply(sum, self.state.evaluate(side(it)).max(0))
                })
            };
            let shortest = total(|piece| &piece.least);
            let lengths = Range {
                low: range.low.max(shortest),
                high: range.high.min(total(|piece| &piece.most)),
            };
            if lengths.is_empty() {
                continue;
            }
            let wish = self.wish(id, lengths, 1);
            let length = lengths.nearest(
                wish + numbers::random(&mut self.rng, Range { low: -attempt, high: attempt }),
            );
            if length > room {
                return Ok(false);
            }
            self.spell(pieces, length - shortest, style, text);
            let word = &text[start..];
            let is_whole = word.trim_ascii() == word
                && pattern.matches(word, &|expr| self.state.evaluate(expr));
            let key = if self.structures[id].is_empty() { 0 } else { key_of_word(word) };
            if is_whole && self.accepts(id, length, key) {
                return Ok(true);
            }
            text.truncate(start);
        }
        Err(Stuck(id))
    }

    /// `spare` letters go to the pieces that can take more than their least.
    fn spell(&mut self, pieces: &[Piece], mut spare: i128, style: Text, text: &mut Vec<u8>) {
        for piece in pieces {
            let least = self.state.evaluate(&piece.least).max(0);
            let extra = spare.min(self.state.evaluate(&piece.most) - least).max(0);
            spare -= extra;
            let letters = &piece.letters.listed;
            let last = letters.len() - 1;
            for index in 0..(least + extra) as usize {
                text.push(match style {
                    Text::First => letters[0],
                    Text::Last => letters[last],
                    Text::Periodic => letters[(index % 2).min(last)],
                    Text::Only(letter) if piece.letters.has(letter) => letter,
                    Text::Few => letters[self.rng.within(0..=last.min(1) as u64) as usize],
                    _ => letters[self.rng.within(0..=last as u64) as usize],
                });
            }
        }
    }

    /// Takes the value if it keeps every condition.
    #[inline]
    fn accepts(&mut self, id: Id, value: i128, key: i128) -> bool {
        self.state.values[id] = value;
        self.keys[id] = key;
        if !self.bounds.limits[id].others.iter().all(|other| self.state.holds(other)) {
            return false;
        }
        for &index in &self.structures[id] {
            let ids = &self.spec.structures[index].ids;
            let plan = &mut self.plans[id];
            let is_by_pool = plan.pool.is_some() && ids.len() == 1;
            if matches!(self.spec.structures[index].law, Law::Distinct)
                && ids.last() == Some(&id)
                && !is_by_pool
                && !plan.taken.insert((index, key_of_tuple(ids.iter().map(|&it| self.keys[it]))))
            {
                return false;
            }
        }
        self.plans[id].previous = Some(value);
        self.state.commit(id);
        true
    }

    /// What its bounds and the sums leave for it.
    #[inline]
    fn range(&mut self, id: Id) -> Result<Range, Stuck> {
        let limits = &self.bounds.limits[id];
        let mut range = self.bounds.ranges[id];
        for bound in limits
            .lower
            .iter()
            .filter(|it| !matches!(it, Expr::Number(_)) && !self.state.is_vacuous(it))
        {
            range.low = range.low.max(self.state.evaluate(bound));
        }
        for bound in limits
            .upper
            .iter()
            .filter(|it| !matches!(it, Expr::Number(_)) && !self.state.is_vacuous(it))
        {
            range.high = range.high.min(self.state.evaluate(bound));
        }
        if range.is_empty() {
            return Err(Stuck(id));
        }
        for other in &limits.others {
            let is_monotonic = !matches!(other.relation, Relation::Equal | Relation::Unequal)
                && !other.left.uses(Operator::Remainder)
                && !other.right.uses(Operator::Remainder);
            if is_monotonic {
                range = narrowed(range, |value| {
                    self.state.values[id] = value;
                    self.state.holds(other)
                });
            }
        }
        for claim in &self.roles.claims[id] {
            range = self.within_claim(id, claim, range);
        }
        Ok(range)
    }

    fn within_claim(&self, id: Id, claim: &Claim, range: Range) -> Range {
        let sum = &self.spec.sums[claim.sum];
        if sum.limit.ids().iter().any(|&other| other >= id) {
            return range;
        }
        let scope = &self.spec.variables[id].scope;
        let later = self.turns_to_come(scope);
        let room = self.state.evaluate(&sum.limit)
            - self.state.totals[claim.sum]
            - i128::from(sum.relation == Relation::Less);
        let most = room - Operator::Multiply.apply(later, claim.least);
        let allowed = match self.shape.sizes {
            Sizes::Small(_) => most.min(2 * room / (later + 1) + 1),
            // The first test takes all that it can.
            sizes
                if sizes != Sizes::ManyTests
                    && scope.len() == 1
                    && self.roles.fewest_tests.is_some() =>
            {
                most
            }
            _ => most.min(room / (later + 1)),
        };
        if claim.term == Expr::Value(id) {
            let mut low = range.low;
            if sum.relation == Relation::Equal {
                low = range.nearest(
                    room - Operator::Multiply
                        .apply(later, self.bounds.ranges[id].high.min(range.high)),
                );
            }
            return Range { low, high: allowed.clamp(low, range.high) };
        }
        let term_with = |value: i128| {
            claim.term.evaluate(&|leaf| match leaf.id() {
                Some(other) if other == id => value,
                Some(other) if other > id => self.bounds.ranges[other].low,
                _ => self.state.evaluate(leaf),
            })
        };
        if term_with(range.low) > allowed && term_with(range.high) > allowed {
            return Range { high: range.low, ..range };
        }
        narrowed(range, |value| term_with(value) <= allowed)
    }

    fn place(&self, id: Id) -> Place {
        match self.spec.variables[id].series() {
            Some(series) => {
                Place { index: self.state.places[series] - 1, count: self.counts[series] }
            }
            None => Place { index: 0, count: 1 },
        }
    }

    #[inline]
    fn fill(&self, id: Id) -> Fill {
        let fill = match &self.shape.except {
            _ if self.failures > 0 => Fill::Random,
            Some((name, fill)) if *name == self.spec.variables[id].name => *fill,
            _ if self.roles.roles[id] == Role::Parameter => self.shape.parameters,
            _ => self.shape.values,
        };
        if fill == Fill::Widest && self.roles.starts_range[id] { Fill::Lowest } else { fill }
    }

    /// The part of the range that a small input draws from. It has at least `count` numbers, if the
    /// range has.
    #[inline]
    fn window(&self, range: Range, count: i128, step: i128) -> Range {
        let Sizes::Small(Small { reach, items, .. }) = self.shape.sizes else { return range };
        let units = if step > 1 { crate::input::spec::DECIMAL_SCALE / step } else { 1 };
        // Places in a short list are all of interest.
        if range.count() <= items + 2 && reach > 1 || self.failures > 10 {
            return range;
        }
        let reach = Operator::Multiply.apply(reach + self.failures, units).max(count);
        let middle = range.nearest(0);
        Range { low: range.nearest(middle - reach), high: range.nearest(middle + reach) }
    }

    #[inline]
    fn wish(&mut self, id: Id, range: Range, step: i128) -> i128 {
        match self.roles.roles[id] {
            Role::TestCount => range.nearest(self.test_count(range)),
            Role::Size => range.nearest(self.size(id, range)),
            Role::Parent if self.shape.wiring != Wiring::Random && self.failures == 0 => {
                let vertices = self.place(id).count as u64 + 1;
                let vertex = range.count().min(vertices.into()) as u64;
                range.nearest(
                    range.low
                        + i128::from(graphs::parent(
                            self.shape.wiring,
                            vertex,
                            vertices,
                            &mut self.rng,
                        )),
                )
            }
            _ => numbers::filled(
                self.fill(id),
                self.window(range, 0, step),
                self.place(id),
                &mut self.rng,
            ),
        }
    }

    fn test_count(&mut self, range: Range) -> i128 {
        let wish = match self.shape.sizes {
            Sizes::Small(small) => small.tests,
            Sizes::Least | Sizes::OneTest => 1,
            Sizes::ManyTests => range.high,
            _ => self.roles.fewest_tests.unwrap_or(range.high),
        };
        (wish.min(self.most_tests) >> self.failures.min(64)).max(1)
            + numbers::random(&mut self.rng, Range { low: 0, high: self.failures / 4 })
    }

    fn size(&mut self, id: Id, range: Range) -> i128 {
        let stray = numbers::random(&mut self.rng, Range { low: 0, high: self.failures });
        let is_first = self.first_size == Some(id);
        let high = match self.shape.sizes {
            Sizes::Small(small) => {
                let high = range.nearest(small.items.max(range.low + small.items / 2) + stray);
                // The larger of two draws, since the shortest lists are few.
                let [a, b] =
                    [0; 2].map(|_| numbers::random(&mut self.rng, Range { high, ..range }));
                return a.max(b);
            }
            Sizes::Least => return range.low + stray,
            Sizes::Flat if is_first => return range.low + stray,
            Sizes::Square if is_first && self.roles.roles.contains(&Role::Vertex) => {
                (2 * range.high.max(0)).isqrt()
            }
            Sizes::Square if is_first => range.high.max(0).isqrt(),
            _ => range.high.min(self.bounds.ranges[id].high / self.shape.divisor),
        };
        // After a few near misses, sizes fall fast.
        (high.min(self.largest_size) - stray) >> (stray - 4).clamp(0, 64)
    }

    /// The value that a graph, an order or `distinct` has ready. With none, the range may narrow.
    fn planned(&mut self, id: Id, range: &mut Range) -> Result<Option<i128>, Stuck> {
        let spec = self.spec;
        let mut order = None;
        let mut must_differ = false;
        let mut first_of_permutation = None;
        for &index in &self.structures[id] {
            let structure = &spec.structures[index];
            match &structure.law {
                Law::Graph(graph) => {
                    return self
                        .vertex(id, [structure.ids[0], structure.ids[1]], graph, *range)
                        .map(Some);
                }
                Law::Ordered(relation) => order = Some(*relation),
                Law::Distinct => must_differ |= structure.ids.len() == 1,
                Law::Permutation(first) => first_of_permutation = Some(*first),
            }
        }
        must_differ |= first_of_permutation.is_some()
            || matches!(order, Some(Relation::Less | Relation::Greater));
        if self.plans[id].previous.is_none()
            && self.plans[id].pool.is_none()
            && (must_differ || order.is_some())
        {
            let count = self.place(id).count;
            let limits = &self.bounds.limits[id];
            let is_free = limits.others.is_empty()
                && self.roles.claims[id].is_empty()
                && limits.lower.iter().chain(&limits.upper).all(|bound| is_steady(spec, id, bound));
            let whole =
                first_of_permutation.map(|first| Range { low: first, high: first + count - 1 });
            if let Some(source) = whole.or(is_free.then(|| self.window(*range, count, 1))) {
                self.plans[id].pool = Some(self.pool(id, source, must_differ, order)?);
            }
        }
        if self.plans[id].pool.is_some() {
            return self.next_of_pool(id, *range, order.is_none()).map(Some);
        }
        if let Some(order) = order {
            *range = self.in_order(id, *range, order, must_differ);
        }
        Ok(None)
    }

    fn pool(
        &mut self,
        id: Id,
        range: Range,
        must_differ: bool,
        order: Option<Relation>,
    ) -> Result<Vec<i128>, Stuck> {
        let count = self.place(id).count;
        if must_differ && range.count() < count {
            return Err(Stuck(id));
        }
        let fill = self.fill(id);
        let mut pool = if must_differ {
            numbers::distinct(fill, range, count as usize, &mut self.rng)
        } else {
            (0..count)
                .map(|index| numbers::filled(fill, range, Place { index, count }, &mut self.rng))
                .collect()
        };
        if order.is_some() {
            pool.sort_unstable();
        }
        if !matches!(order, Some(Relation::AtLeast | Relation::Greater)) {
            pool.reverse();
        }
        Ok(pool)
    }

    fn next_of_pool(&mut self, id: Id, range: Range, may_swap: bool) -> Result<i128, Stuck> {
        for attempt in 0..if may_swap { TRIES } else { 1 } {
            let Some(pool) = self.plans[id].pool.as_mut().filter(|pool| !pool.is_empty()) else {
                break;
            };
            let last = pool.len() - 1;
            if attempt > 0 {
                pool.swap(last, self.rng.within(0..=last as u64) as usize);
            }
            let value = pool[last];
            if range.has(value) && self.accepts(id, value, value) {
                // A turn that is made again must not take a second value.
                return Ok(value);
            }
        }
        Err(Stuck(id))
    }

    /// The series' turn has been made for good, so what it took from the plans is used up.
    pub fn end_turn(&mut self, series: SeriesId) {
        for structure in self.spec.structures.iter().filter(|it| it.series == series) {
            let plan = &mut self.plans[structure.ids[0]];
            if let Some(previous) = plan.previous
                && plan
                    .pool
                    .as_mut()
                    .is_some_and(|pool| pool.pop_if(|last| *last == previous).is_some())
            {
                plan.previous = None;
            }
        }
    }

    /// A step on from the last value, which leaves room for those to come.
    fn in_order(&self, id: Id, range: Range, order: Relation, is_strict: bool) -> Range {
        let Place { index, count } = self.place(id);
        let previous = self.plans[id].previous;
        let gap = i128::from(is_strict);
        let to_come = count - index;
        if matches!(order, Relation::Less | Relation::AtMost) {
            let low = previous.map_or(range.low, |previous| range.low.max(previous + gap));
            Range { low, high: range.high.min(low + (range.high - low) / to_come + 1) }
        } else {
            let high = previous.map_or(range.high, |previous| range.high.min(previous - gap));
            Range { low: range.low.max(high - (high - range.low) / to_come - 1), high }
        }
    }

    fn vertex(
        &mut self,
        id: Id,
        ends: [Id; 2],
        graph: &Graph,
        range: Range,
    ) -> Result<i128, Stuck> {
        let first = self.state.evaluate(&graph.first_vertex);
        if self.plans[ends[0]].edges.is_none() {
            self.plans[ends[0]].edges = Some(self.edges(ends, graph).ok_or(Stuck(id))?);
        }
        let index = self.place(id).index as usize;
        let edge = self.plans[ends[0]].edges.as_ref().map_or((0, 0), |edges| edges[index]);
        let [a, b] = [edge.0, edge.1].map(|end| first + i128::from(end));
        let value = if id == ends[1] {
            a + b - self.state.values[ends[0]]
        } else {
            // Under `u < v`, an edge may have to be turned round.
            self.state.values[id] = a;
            let fits = range.has(a) && self.range(ends[1]).is_ok_and(|other| other.has(b));
            if fits || graph.traits.is_acyclic { a } else { b }
        };
        if range.has(value) && self.accepts(id, value, value) { Ok(value) } else { Err(Stuck(id)) }
    }

    fn edges(&mut self, ends: [Id; 2], graph: &Graph) -> Option<Vec<Edge>> {
        let vertices =
            self.state.evaluate(&graph.last_vertex) - self.state.evaluate(&graph.first_vertex) + 1;
        let is_related = self.spec.variables[ends[1]]
            .checks
            .iter()
            .any(|check| check.comparison.ids().contains(&ends[0]));
        let has_place = |&id: &Id| {
            self.bounds.limits[id]
                .upper
                .iter()
                .any(|it| it.leaves().iter().any(|leaf| matches!(leaf, Expr::Place(_))))
        };
        let needs_order = graph.traits.is_acyclic && is_related || ends.iter().any(has_place);
        let mut traits = graph.traits;
        traits.is_simple |= self.structures[ends[1]].len() > 1;
        let wanted = Wanted {
            vertices: u64::try_from(vertices).ok().filter(|&count| count < 1 << 62)?,
            edges: self.place(ends[0]).count as u64,
            traits,
            wiring: self.shape.wiring,
            allows_loops: !is_related && !traits.is_simple && !traits.is_acyclic,
            is_shuffled: !needs_order
                && (self.shape.wiring == Wiring::Random
                    || matches!(self.shape.sizes, Sizes::Small(_))),
        };
        wanted.edges(&mut self.rng)
    }
}

/// The part of the range on which a test holds, if it holds at just one of its ends.
fn narrowed(range: Range, mut holds: impl FnMut(i128) -> bool) -> Range {
    let holds_at_low = holds(range.low);
    if holds_at_low == holds(range.high) {
        return range;
    }
    let Range { mut low, mut high } = range;
    while high - low > 1 {
        let middle = low + (high - low) / 2;
        if holds(middle) == holds_at_low { low = middle } else { high = middle }
    }
    if holds_at_low { Range { high: low, ..range } } else { Range { low: high, ..range } }
}
