//! What a game must offer to be played against.

use anyhow::Result;
use grundy::games::partizan::Player;

/// A move in words, and the position after it.
pub struct Step<P> {
    pub words: String,
    pub after: P,
}

/// The person is Left. In an impartial game that makes no difference.
pub trait Playable {
    type Position: Clone;

    /// What a move is, in a sentence.
    fn summary(&self) -> String;
    /// How to type a move.
    fn syntax(&self) -> &'static str;
    fn board(&self, position: &Self::Position) -> String;
    fn any_move(&self, position: &Self::Position, player: Player) -> Option<Step<Self::Position>>;
    fn winning_move(
        &mut self,
        position: &Self::Position,
        player: Player,
    ) -> Result<Option<Step<Self::Position>>>;
    /// The position after the person's move, typed in short or in the words of a hint.
    fn typed_move(&self, position: &Self::Position, line: &str) -> Result<Self::Position>;
}

/// The numbers in a line, whatever words stand between them.
pub fn numbers_in(line: &str) -> Option<Vec<u64>> {
    let words = line.split([' ', '\t', ',', '.', ';']);
    words
        .filter(|word| word.contains(|letter: char| letter.is_ascii_digit()))
        .map(|word| word.parse().ok())
        .collect()
}

/// "1", "1 or 3", "1, 3 or 4".
pub fn listed(items: &[impl ToString], conjunction: &str) -> String {
    let words: Vec<String> = items.iter().map(ToString::to_string).collect();
    match words.split_last() {
        Some((last, [])) => last.clone(),
        Some((last, others)) => format!("{} {conjunction} {last}", others.join(", ")),
        None => "nothing".to_owned(),
    }
}
