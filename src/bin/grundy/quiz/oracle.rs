//! Asks a brute force about ever larger inputs, for as long as it can answer.
//!
//! Three ladders are climbed in turn: long lists of small values, short lists of large ones, and
//! both together. On a step that is too slow, or crashes, a ladder goes back and climbs no more.

use std::collections::HashSet;
use std::time::{Duration, Instant};

use anyhow::{Result, ensure};

use super::positions::Parts;
use crate::explorer::guess::rows::{Layout, Position, Row, Rule};
use crate::input::make::{Generator, Shape, Small};
use crate::input::read;
use crate::judge::{NamedFiles, Scratch};
use crate::platform::interrupt;
use crate::stress::BruteForce;
use crate::util::{parallel, text};

/// Each step is the most items in a list, and how far values go.
const LADDERS: [&[(i128, i128)]; 3] = [
    &[(2, 3), (3, 4), (4, 5), (5, 6), (6, 7), (7, 9), (8, 12), (10, 16), (12, 24), (16, 40)],
    &[(4, 1), (5, 2), (6, 2), (8, 2), (9, 3), (11, 3), (13, 3), (16, 3), (20, 4), (30, 4)],
    &[
        (1, 10),
        (2, 12),
        (2, 20),
        (3, 16),
        (2, 32),
        (1, 64),
        (3, 40),
        (1, 130),
        (2, 100),
        (1, 300),
        (1, 1000),
        (2, 5000),
    ],
];
const TESTS_A_RUN: usize = 120;
const LIMIT: Duration = Duration::from_millis(1500);
/// After a run that took this much longer than the quickest, the next step would take too long.
const SLOW: Duration = Duration::from_millis(350);
/// So many runs in a row with nothing new mean that all inputs have been seen.
const MOST_IDLE: usize = 60;

#[derive(Clone, Copy)]
struct Ladder {
    step: usize,
    top: usize,
}

pub struct Oracle<'a> {
    generator: &'a Generator,
    brute_force: BruteForce<'a>,
    files: NamedFiles,
    scratch: Scratch,
    pub parts: Parts,
    answers: Vec<(Position, String)>,
    asked: HashSet<Position>,
    ladders: [Ladder; 3],
    turn: u64,
    quickest: Duration,
    /// What the brute force said when it first failed.
    failure: Option<anyhow::Error>,
}

struct Question {
    ladder: usize,
    step: usize,
    tests: Vec<(Position, String)>,
}

impl<'a> Oracle<'a> {
    pub fn new(
        generator: &'a Generator,
        brute_force: BruteForce<'a>,
        files: NamedFiles,
    ) -> Result<Self> {
        Ok(Oracle {
            parts: Parts::of(&generator.spec)?,
            generator,
            brute_force,
            files,
            scratch: Scratch::new()?,
            answers: Vec::new(),
            asked: HashSet::new(),
            ladders: LADDERS.map(|steps| Ladder { step: 0, top: steps.len() - 1 }),
            turn: 0,
            quickest: LIMIT,
            failure: None,
        })
    }

    /// Takes the tests of a case whose answer is known, if that has one word for each.
    pub fn learn(&mut self, input: &str, answer: &str) {
        let tests = self.parts.tests(&self.generator.spec, input);
        if tests.len() == answer.split_whitespace().count() {
            for ((position, _), word) in tests.into_iter().zip(answer.split_whitespace()) {
                self.answers.push((position, word.to_owned()));
            }
        }
    }

    pub fn rows(&self) -> (Layout, Vec<Row>) {
        let mut layout = self.parts.layout.clone();
        let numbers = layout
            .numbered(&self.answers.iter().map(|(_, word)| word.as_str()).collect::<Vec<_>>());
        let rows = self
            .answers
            .iter()
            .zip(numbers)
            .map(|((position, _), answer)| Row { position: position.clone(), answer });
        (layout, rows.collect())
    }

    /// Goes on until there are so many more answers, or the time is up. Positions on which the rules
    /// disagree are asked first.
    pub fn gather(
        &mut self,
        wanted: usize,
        deadline: Instant,
        rules: &[Rule],
        tell: &dyn Fn(String),
    ) -> Result<()> {
        let goal = self.answers.len() + wanted;
        let mut idle = 0;
        let is_climbing =
            |ladders: &[Ladder]| ladders.iter().any(|ladder| ladder.step < ladder.top);
        while (self.answers.len() < goal || is_climbing(&self.ladders))
            && idle < MOST_IDLE
            && (Instant::now() < deadline || self.asked.is_empty())
        {
            let mut questions = Vec::new();
            for _ in 0..self.runs_at_once() {
                questions.push(self.question(rules)?);
            }
            let replies = parallel::map(&questions, |question| self.ask(&question.tests));
            interrupt::check()?;
            for (question, reply) in questions.into_iter().zip(replies) {
                idle = if question.tests.is_empty() { idle + 1 } else { 0 };
                self.note(question, reply)?;
            }
            tell(format!("asking the brute force: {} answers", self.answers.len()));
        }
        match self.failure.take() {
            Some(error) if self.quickest == LIMIT => Err(error),
            _ => Ok(()),
        }
    }

    /// With one test to a run, a step needs many runs to show anything.
    fn runs_at_once(&self) -> usize {
        parallel::cores().get() * if self.generator.spec.tests().is_some() { 1 } else { 3 }
    }

    fn question(&mut self, rules: &[Rule]) -> Result<Question> {
        self.turn += 1;
        let ladder = (self.turn % 3) as usize;
        let Ladder { step, top } = self.ladders[ladder];
        // At the top, the lower steps get their turns too.
        let step = if step == top {
            top - (self.turn / 3 % 4 / 2 * (self.turn / 12)) as usize % (top + 1)
        } else {
            step
        };
        let (items, reach) = LADDERS[ladder][step];
        let spec = &self.generator.spec;
        let most = spec.tests().map_or(1, |tests| {
            self.generator.bounds.ranges[tests.count].high.clamp(1, TESTS_A_RUN as i128) as usize
        });
        let mut candidates = Vec::new();
        for draw in 0..if rules.len() > 1 || most == 1 { 8 } else { 2 } {
            let input = self.generator.bytes(
                &Shape::small(Small { tests: most as i128, items, reach }),
                8 * self.turn + draw,
            )?;
            candidates.extend(self.parts.tests(spec, &String::from_utf8_lossy(&input)));
        }
        candidates.sort_by_cached_key(|(position, _)| {
            rules.iter().all(|rule| rule.answer(position) == rules[0].answer(position))
        });
        let mut tests = Vec::new();
        for test in candidates {
            if tests.len() < most && self.asked.insert(test.0.clone()) {
                tests.push(test);
            }
        }
        // Tests of several inputs may together pass a limit on their sum.
        while tests.len() > 1 && read::check(spec, self.input(&tests).as_bytes()).is_err() {
            tests.truncate(tests.len() / 2);
        }
        Ok(Question { ladder, step, tests })
    }

    fn input(&self, tests: &[(Position, String)]) -> String {
        let count =
            self.generator.spec.tests().map_or(String::new(), |_| format!("{}\n", tests.len()));
        count + &tests.iter().map(|(_, text)| text.as_str()).collect::<String>()
    }

    /// What it printed, and how long it took.
    fn ask(&self, tests: &[(Position, String)]) -> Result<(String, Duration)> {
        if tests.is_empty() {
            return Ok((String::new(), Duration::ZERO));
        }
        let input = self.scratch.holding(self.input(tests).as_bytes())?;
        let answer = self.scratch.file();
        let started = Instant::now();
        self.brute_force.answer_within(LIMIT, &input, &answer, &self.files, &self.scratch)?;
        Ok((text::load(&answer)?, started.elapsed()))
    }

    fn note(&mut self, question: Question, reply: Result<(String, Duration)>) -> Result<()> {
        let ladder = &mut self.ladders[question.ladder];
        match reply {
            Ok((printed, time)) => {
                let count = printed.split_whitespace().count();
                let tests = text::count(question.tests.len(), "test");
                ensure!(
                    count == question.tests.len(),
                    "a rule is guessed only where the answer to a test is one word or number; the brute force printed {count} for {tests}"
                );
                if count > 0 {
                    self.quickest = self.quickest.min(time);
                }
                let slow = if count > 1 { SLOW } else { SLOW / 10 };
                if time > self.quickest + slow {
                    ladder.top = ladder.top.min(
                        question.step.saturating_sub(usize::from(time > self.quickest + 2 * slow)),
                    );
                }
                ladder.step = ladder.step.max(question.step + 1);
                let words = printed.split_whitespace().map(str::to_owned);
                self.answers
                    .extend(question.tests.into_iter().map(|(position, _)| position).zip(words));
            }
            Err(error) => {
                ladder.top = ladder.top.min(question.step.saturating_sub(1));
                self.failure.get_or_insert(error);
            }
        }
        ladder.step = ladder.step.min(ladder.top);
        Ok(())
    }
}
