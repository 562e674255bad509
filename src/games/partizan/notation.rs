//! Values as books print them.

use super::value::Player::{self, Left, Right};
use super::value::Value;
use std::fmt::{self, Formatter};

/// A number, plus so many ups, plus a Nim heap.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Small {
    number: i128,
    ups: i64,
    star: usize,
}

impl Small {
    fn of(value: Value) -> Option<Small> {
        if let Some(number) = value.as_scaled() {
            return Some(Small { number, ups: 0, star: 0 });
        }
        let left = value.options(Left);
        let right = value.options(Right);
        let number = left.iter().chain(&right).find_map(|option| option.as_scaled())?;
        let base = Value::scaled(number);
        if left == right {
            let star = left.len();
            return (value == base + Value::nimber(star as u64)).then_some(Small {
                number,
                ups: 0,
                star,
            });
        }
        // Up-star is the one with two options on a side; the others are {0 | a smaller one}.
        for (sign, own, other) in [(1, &left, &right), (-1, &right, &left)] {
            if other[..] == [base]
                && own.len() == 2
                && own.contains(&base)
                && own.contains(&(base + Value::nimber(1)))
            {
                return Some(Small { number, ups: sign, star: 1 });
            }
            if let (true, &[next]) = (own[..] == [base], &other[..]) {
                let next =
                    Small::of(next).filter(|next| next.number == number && next.ups * sign >= 0)?;
                return Some(Small { number, ups: next.ups + sign, star: next.star ^ 1 });
            }
        }
        None
    }

    fn write(self, out: &mut Formatter) -> fmt::Result {
        if self.number != 0 || self.ups == 0 && self.star == 0 {
            match Value::scaled(self.number).as_fraction() {
                Some((whole, 1)) => write!(out, "{whole}")?,
                Some((above, below)) => write!(out, "{above}/{below}")?,
                None => {}
            }
        }
        let [single, double] = if self.ups > 0 { ["↑", "⇑"] } else { ["↓", "⇓"] };
        let plus = if self.number == 0 { "" } else { " + " };
        match self.ups.abs() {
            0 => {}
            1 => out.write_str(single)?,
            2 => out.write_str(double)?,
            count => write!(out, "{plus}{count}·{single}")?,
        }
        match self.star {
            0 => Ok(()),
            1 => out.write_str("*"),
            size => write!(out, "*{size}"),
        }
    }
}

/// `(x, g)` if the value is x + {0 | {0 | -g}} for a number g > 0, or the mirror of that for Right.
fn tiny(value: Value, own: Player, other: Player) -> Option<(Value, Value)> {
    let only = |value: Value, player| match value.options(player)[..] {
        [option] => Some(option),
        _ => None,
    };
    let base = only(value, own)?;
    let threat = only(value, other)?;
    let size = (base.as_scaled()? - only(threat, other)?.as_scaled()?).abs();
    (only(threat, own)? == base && size > 0 && threat.as_scaled().is_none())
        .then(|| (base, Value::scaled(size)))
}

/// An order that does not depend on when values were made: simple ones first.
fn sort_key(value: Value, depth: usize) -> (usize, Option<Small>, Vec<Option<Small>>) {
    let small = Small::of(value);
    let mut inner = Vec::new();
    if small.is_none() && depth > 0 {
        for player in [Left, Right] {
            for option in sorted(value.options(player), depth - 1) {
                let (_, small, below) = sort_key(option, depth - 1);
                inner.push(small);
                inner.extend(below);
            }
        }
    }
    (inner.len(), small, inner)
}

fn sorted(mut values: Vec<Value>, depth: usize) -> Vec<Value> {
    values.sort_by_cached_key(|&value| sort_key(value, depth));
    values
}

fn write_list(out: &mut Formatter, values: Vec<Value>) -> fmt::Result {
    for (index, value) in sorted(values, 3).into_iter().enumerate() {
        write!(out, "{}{value}", if index == 0 { "" } else { ", " })?;
    }
    Ok(())
}

impl fmt::Display for Value {
    fn fmt(&self, out: &mut Formatter) -> fmt::Result {
        if let Some(small) = Small::of(*self) {
            return small.write(out);
        }
        for (name, own, other) in [("tiny", Left, Right), ("miny", Right, Left)] {
            match tiny(*self, own, other) {
                Some((base, size)) if base == Value::integer(0) => {
                    return write!(out, "{name}-{size}");
                }
                Some((base, size)) => return write!(out, "{base} + {name}-{size}"),
                None => {}
            }
        }
        let left = self.options(Left);
        if *self == -*self {
            let is_plain = left.len() == 1 && left[0].as_scaled().is_some();
            out.write_str(if is_plain { "±" } else { "±(" })?;
            write_list(out, left)?;
            return out.write_str(if is_plain { "" } else { ")" });
        }
        out.write_str("{")?;
        write_list(out, left)?;
        out.write_str(" | ")?;
        write_list(out, self.options(Right))?;
        out.write_str("}")
    }
}

impl fmt::Debug for Value {
    fn fmt(&self, out: &mut Formatter) -> fmt::Result {
        fmt::Display::fmt(self, out)
    }
}
