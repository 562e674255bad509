//! Scores that a package leaves unstated.

/// Those that are missing share what the others leave of the total, in whole points where that can
/// be. The last ones get the remainder, as at Luogu and Hydro.
pub fn filled(stated: &[Option<f64>], total: f64) -> Vec<f64> {
    let rest = (total - stated.iter().flatten().sum::<f64>()).max(0.0);
    let mut missing = stated.iter().filter(|score| score.is_none()).count() as f64;
    let is_whole = rest.fract() == 0.0 && rest >= missing;
    let each = if is_whole { (rest / missing).floor() } else { rest / missing };
    let larger = if is_whole { rest - each * missing } else { 0.0 };
    let mut scores = Vec::new();
    for score in stated {
        scores.push(score.unwrap_or(if missing <= larger { each + 1.0 } else { each }));
        if score.is_none() {
            missing -= 1.0;
        }
    }
    scores
}

#[cfg(test)]
mod tests {
    #[test]
    fn the_last_get_the_remainder() {
        assert_eq!(super::filled(&[None; 3], 100.0), [33.0, 33.0, 34.0]);
        assert_eq!(super::filled(&[None, Some(25.0), None], 100.0), [37.0, 25.0, 38.0]);
    }
}
