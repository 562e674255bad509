use super::{Rng, Strict};
use std::borrow::Borrow;
use std::io::{Read, Write};

type Generator = fn(&mut Rng) -> String;

/// The command line of a `kit.rs`, for a problem whose parsed input is a `T`.
///
/// | arguments | job |
/// |---|---|
/// | `generate NAME SEED` | print an input |
/// | `validate` | exit 0 if stdin is a valid input |
/// | `answer` | validate stdin and print its answer |
///
/// ```no_run
/// use grundy::kit::Kit;
///
/// Kit::new(|input| input.line_of(0..=9), |digit: &u64| format!("{}\n", 9 - digit))
///     .generator("small", |rng| format!("{}\n", rng.within(0..=9)))
///     .run();
/// ```
pub struct Kit<T> {
    parse: fn(&mut Strict) -> T,
    answer: Box<dyn Fn(&T) -> String>,
    generators: Vec<(&'static str, Generator)>,
}

impl<T> Kit<T> {
    /// A kit that validates an input by parsing it, and answers what it parsed.
    ///
    /// ```no_run
    /// grundy::kit::Kit::new(|input| input.line_of(0..=9), |digit: &u64| format!("{digit}\n")).run();
    /// ```
    pub fn new<Parsed: ?Sized + 'static>(
        parse: fn(&mut Strict) -> T,
        answer: fn(&Parsed) -> String,
    ) -> Self
    where
        T: Borrow<Parsed>,
    {
        let answer = Box::new(move |parsed: &T| answer(parsed.borrow()));
        Kit { parse, answer, generators: Vec::new() }
    }

    /// Adds a named way to make inputs.
    ///
    /// ```no_run
    /// # let kit = grundy::kit::Kit::new(|input| input.line_of(0..=9), u64::to_string);
    /// kit.generator("max", |_| "9\n".to_string()).run();
    /// ```
    #[must_use]
    pub fn generator(mut self, name: &'static str, generate: fn(&mut Rng) -> String) -> Self {
        self.generators.push((name, generate));
        self
    }

    /// Does what the program's arguments ask, and exits with status 2 if it cannot.
    ///
    /// ```no_run
    /// # let kit = grundy::kit::Kit::new(|input| input.line_of(0..=9), u64::to_string);
    /// kit.run();
    /// ```
    pub fn run(self) {
        let arguments: Vec<String> = std::env::args().skip(1).collect();
        let arguments: Vec<&str> = arguments.iter().map(String::as_str).collect();
        let text = match arguments[..] {
            ["generate", name, seed] => self.generate(name, seed),
            ["validate"] => self.parse_stdin().map(|_| String::new()),
            ["answer"] => self.parse_stdin().map(|input| (self.answer)(&input)),
            _ => Err("expected `generate NAME SEED`, `validate` or `answer`".into()),
        };
        let print = |text: String| Ok(std::io::stdout().write_all(text.as_bytes())?);
        if let Err(error) = text.and_then(print) {
            eprintln!("error: {error}");
            std::process::exit(2);
        }
    }

    fn generate(&self, name: &str, seed: &str) -> Result<String, Box<dyn std::error::Error>> {
        let seed = seed.parse().map_err(|_| format!("the seed `{seed}` is not a whole number"))?;
        let (_, generate) =
            self.generators.iter().find(|known| known.0 == name).ok_or_else(|| {
                let names: Vec<&str> = self.generators.iter().map(|known| known.0).collect();
                format!("no generator is called `{name}`; there are: {}", names.join(", "))
            })?;
        Ok(generate(&mut Rng::new(seed)))
    }

    fn parse_stdin(&self) -> Result<T, Box<dyn std::error::Error>> {
        let mut text = Vec::new();
        std::io::stdin().read_to_end(&mut text)?;
        let mut input = Strict::new(text);
        let parsed = (self.parse)(&mut input);
        input.require(input.is_at_end(), "the end of the input");
        Ok(parsed)
    }
}
