use super::{Rng, Strict};
use std::borrow::Borrow;
use std::fs::{self, File};
use std::io::{Read, Write};

type Generator = fn(&mut Rng) -> String;
type Checker<T> = fn(&T, &str, &str) -> Result<(), String>;
type Interactor<T> = fn(&T) -> Result<(), String>;
type Failure = Box<dyn std::error::Error>;

/// The command line of a `kit.rs`, for a problem whose parsed input is a `T`.
///
/// | arguments | job |
/// |---|---|
/// | `generate NAME SEED` | print an input |
/// | `generators` | print their names |
/// | `validate` | exit 0 if stdin is a valid input |
/// | `answer` | validate stdin and print its answer |
/// | `check INPUT OUTPUT ANSWER` | judge an output, as a testlib checker does |
/// | `interact INPUT LOG ANSWER` | talk to a solution, as a testlib interactor does |
///
/// `grundy stress` starts with the first generator, and seldom uses those whose names start
/// with `max`.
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
    checker: Option<Checker<T>>,
    interactor: Option<Interactor<T>>,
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
        Kit { parse, answer, generators: Vec::new(), checker: None, interactor: None }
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

    /// Sets the function that judges an output, given the input, the output and the stored
    /// answer. Name it in `problem.toml` with `checker = "kit.rs check"`.
    ///
    /// ```no_run
    /// # let kit = grundy::kit::Kit::new(|input| input.line_of(0..=9), u64::to_string);
    /// kit.checker(|&digit, output, _| match output.trim().parse::<u64>() {
    ///     Ok(larger) if larger > digit => Ok(()),
    ///     _ => Err(format!("expected a number above {digit}")),
    /// })
    /// .run();
    /// ```
    #[must_use]
    pub fn checker(self, check: fn(&T, &str, &str) -> Result<(), String>) -> Self {
        Kit { checker: Some(check), ..self }
    }

    /// Sets the function that talks to a solution on stdin and stdout. Name it in `problem.toml`
    /// with `interactor = "kit.rs interact"`.
    ///
    /// ```no_run
    /// # let kit = grundy::kit::Kit::new(|input| input.line_of(0..=9), u64::to_string);
    /// kit.interactor(|digit| {
    ///     println!("{digit}");
    ///     let reply = std::io::stdin().lines().next().and_then(Result::ok);
    ///     if reply == Some(digit.to_string()) { Ok(()) } else { Err("no echo".into()) }
    /// })
    /// .run();
    /// ```
    #[must_use]
    pub fn interactor(self, interact: fn(&T) -> Result<(), String>) -> Self {
        Kit { interactor: Some(interact), ..self }
    }

    /// Does what the program's arguments ask, and exits with status 3 if it cannot.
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
            ["generators"] => Ok(super::lines(self.generators.iter().map(|known| known.0))),
            ["validate"] => self.parse_from(std::io::stdin()).map(|_| String::new()),
            ["answer"] => self.parse_from(std::io::stdin()).map(|input| (self.answer)(&input)),
            ["check", input, output, answer] => self.check(input, output, answer).map(rule),
            ["interact", input, ..] => self.interact(input).map(rule),
            _ => {
                Err("expected generate NAME SEED, generators, validate, answer, check or interact"
                    .into())
            }
        };
        let print = |text: String| Ok(std::io::stdout().write_all(text.as_bytes())?);
        if let Err(error) = text.and_then(print) {
            eprintln!("error: {error}");
            std::process::exit(3);
        }
    }

    fn generate(&self, name: &str, seed: &str) -> Result<String, Failure> {
        let seed = seed.parse().map_err(|_| format!("the seed `{seed}` is not a whole number"))?;
        let (_, generate) =
            self.generators.iter().find(|known| known.0 == name).ok_or_else(|| {
                let names: Vec<&str> = self.generators.iter().map(|known| known.0).collect();
                format!("no generator is called `{name}`; there are: {}", names.join(", "))
            })?;
        let mut rng = Rng::new(seed);
        Ok(generate(&mut rng))
    }

    fn check(
        &self,
        input: &str,
        output: &str,
        answer: &str,
    ) -> Result<Result<(), String>, Failure> {
        let check = self.checker.ok_or("this kit has no checker")?;
        let output = fs::read(output)?;
        let answer = fs::read_to_string(answer)?;
        Ok(check(&self.parse_from(File::open(input)?)?, &String::from_utf8_lossy(&output), &answer))
    }

    fn interact(&self, input: &str) -> Result<Result<(), String>, Failure> {
        let interact = self.interactor.ok_or("this kit has no interactor")?;
        super::judging::reject_if_unheard();
        Ok(interact(&self.parse_from(File::open(input)?)?))
    }

    fn parse_from(&self, mut source: impl Read) -> Result<T, Failure> {
        let mut text = Vec::new();
        source.read_to_end(&mut text)?;
        let mut input = Strict::new(text);
        let parsed = (self.parse)(&mut input);
        input.require(input.is_at_end(), "the end of the input");
        Ok(parsed)
    }
}

/// Ends the program as testlib would, if the solution is wrong.
fn rule(ruling: Result<(), String>) -> String {
    if let Err(reason) = ruling {
        eprintln!("{reason}");
        std::process::exit(1);
    }
    String::new()
}
