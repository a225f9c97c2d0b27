//! The inputs of one seed, round after round, with few repeats.

use anyhow::Result;
use fastrand::Rng;
use rustc_hash::FxHashSet;

use super::{Effort, Generator};
use crate::cache::Key;
use crate::schema::Instance;

/// Up to this size an input is made in its turn, so that a repeat can be seen and drawn again.
const LIKELY_TO_REPEAT: f64 = 500.0;
const REDRAWS: usize = 6;
const MOST_REMEMBERED: usize = 1 << 20;

/// For so many rounds, large inputs come often, whatever they cost.
const EAGER_ROUNDS: u64 = 1024;
const LARGEST_EVERY: u64 = 32;

/// About how many values take as long to make and to read as a small round takes in all.
const CELLS_OF_A_ROUND: f64 = 100.0;

pub struct Series {
    seed: u64,
    seen: FxHashSet<Key>,
}

/// An input that is made, or that any thread can make.
pub struct Draw {
    pub effort: Effort,
    pub rng: Rng,
    made: Option<Result<Instance>>,
}

impl Series {
    pub fn new(seed: u64) -> Self {
        Self { seed, seen: FxHashSet::default() }
    }

    /// The input of a stress test's `round`. Rounds must be drawn in order.
    pub fn for_stress(&mut self, generator: &Generator, round: u64) -> Draw {
        let period = LARGEST_EVERY.max((generator.full_size / CELLS_OF_A_ROUND) as u64);
        let (since, period, earlier) = match round.checked_sub(EAGER_ROUNDS) {
            Some(since) => (since, period, EAGER_ROUNDS / LARGEST_EVERY),
            None => (round, LARGEST_EVERY, 0),
        };
        if since % period == period - 1 {
            return Draw {
                effort: Effort::largest((earlier + since / period) as usize),
                rng: self.rng(round),
                made: None,
            };
        }
        let generous = if round < EAGER_ROUNDS { 1.0 / 8.0 } else { 1.0 / period as f64 };
        self.draw(generator, round, round, generous)
    }

    /// The `index`th of `count`, which grow from small to full size however few they are.
    /// Each `round` gives another.
    pub fn for_listing(
        &mut self,
        generator: &Generator,
        round: u64,
        index: u64,
        count: u64,
    ) -> Draw {
        let stride = (60 / count.max(1)).max(1);
        self.draw(generator, round, index * stride + stride / 4, 1.0 / 6.0)
    }

    pub fn rng(&self, round: u64) -> Rng {
        Rng::with_seed(xxhash_rust::xxh3::xxh3_64_with_seed(&round.to_le_bytes(), self.seed))
    }

    fn draw(&mut self, generator: &Generator, round: u64, age: u64, generous: f64) -> Draw {
        let mut rng = self.rng(round);
        let mut effort = Effort::growing(age, generator.full_size, generous, &mut rng);
        if effort.cells > LIKELY_TO_REPEAT {
            return Draw { effort, rng, made: None };
        }
        if self.seen.len() > MOST_REMEMBERED {
            self.seen.clear();
        }
        let mut made = generator.generate(effort, &mut rng);
        for _ in 0..REDRAWS {
            if made.as_ref().map_or(true, |it| self.seen.insert(Key::of(it))) {
                break;
            }
            effort = Effort { cells: effort.cells + 2.0, reach: 2 * effort.reach, ..effort };
            made = generator.generate(effort, &mut rng);
        }
        Draw { effort, rng, made: Some(made) }
    }
}

impl Draw {
    pub fn instance(&mut self, generator: &Generator) -> Result<Instance> {
        self.made.take().unwrap_or_else(|| generator.generate(self.effort, &mut self.rng))
    }
}
