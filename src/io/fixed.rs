use super::digits::POWERS;
use super::{Output, Writable};
use std::convert::TryFrom;

/// A number and how many decimals to write of it. The digits are those of `format!`.
///
/// ```
/// use grundy::io::{Fixed, Output};
///
/// let mut printed = Vec::new();
/// Output::new(&mut printed).line(Fixed(2.0 / 3.0, 4));
/// assert_eq!(printed, b"0.6667\n");
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Fixed(pub f64, pub usize);

impl Fixed {
    /// The size of the number times 10^places, rounded exactly; `None` where `format!` must decide.
    #[inline(always)]
    fn scaled(self) -> Option<u64> {
        let Fixed(value, places) = self;
        let bits = value.to_bits();
        // The size is mantissa / 2^shift. Past a shift of 120 it rounds to 0, whatever it is.
        let mantissa = (bits & ((1 << 52) - 1)) | (1 << 52);
        let shift = 1074_u64.checked_sub((bits >> 52) & 0x7ff)?.min(119) + 1;
        let product = u128::from(mantissa) * u128::from(*POWERS.get(places)?);
        let halves = product >> (shift - 1);
        let is_tie = u64::from(mantissa.trailing_zeros()) + places as u64 == shift - 1;
        if is_tie { None } else { u64::try_from((halves + 1) >> 1).ok() }
    }
}

impl Writable for Fixed {
    #[inline(always)]
    fn write_to(&self, output: &mut Output) {
        let Fixed(value, places) = *self;
        match self.scaled() {
            Some(scaled) => {
                output.minus_if(value.is_sign_negative());
                output.number(scaled / POWERS[places]);
                if places > 0 {
                    output.bytes(b".");
                    output.padded(scaled % POWERS[places], places);
                }
            }
            None => output.bytes(format!("{value:.places$}").as_bytes()),
        }
    }
}
