use super::value::{Player, Value};
use std::collections::HashMap;
use std::hash::Hash;

/// Finds the values of a partizan game's positions.
///
/// The closure gives, for each of a player's moves, the independent parts that it leaves. Each part
/// is valued once. The search recurses once for each move of a game, so play must end.
pub struct Search<P, F> {
    moves: F,
    values: HashMap<P, Value>,
}

impl<P, F, Moves, Parts> Search<P, F>
where
    P: Clone + Eq + Hash,
    F: Fn(&P, Player) -> Moves,
    Moves: IntoIterator<Item = Parts>,
    Parts: IntoIterator<Item = P>,
{
    /// A search that knows nothing yet.
    pub fn new(moves: F) -> Self {
        Search { moves, values: HashMap::new() }
    }

    /// The position's value.
    pub fn value(&mut self, position: &P) -> Value {
        if let Some(&value) = self.values.get(position) {
            return value;
        }
        let [left, right] = [Player::Left, Player::Right].map(|player| {
            let moves = (self.moves)(position, player).into_iter();
            moves.map(|parts| self.sum_value(parts)).collect::<Vec<Value>>()
        });
        let value = Value::new(left, right);
        self.values.insert(position.clone(), value);
        value
    }

    /// The value of several positions played side by side.
    pub fn sum_value(&mut self, parts: impl IntoIterator<Item = P>) -> Value {
        parts.into_iter().map(|part| self.value(&part)).sum()
    }

    /// The player's first winning move in a sum: the part's index, and what the move leaves of it.
    pub fn winning_move(&mut self, parts: &[P], player: Player) -> Option<(usize, Vec<P>)> {
        let other = if player == Player::Left { Player::Right } else { Player::Left };
        let total = self.sum_value(parts.to_vec());
        for (index, part) in parts.iter().enumerate() {
            let rest = total - self.value(part);
            for option in (self.moves)(part, player) {
                let left: Vec<P> = option.into_iter().collect();
                if !(rest + self.sum_value(left.clone())).is_won_by_starting(other) {
                    return Some((index, left));
                }
            }
        }
        None
    }
}
