//! How large and how extreme an input should be.

use fastrand::Rng;

#[derive(Clone, Copy, Debug)]
pub struct Effort {
    /// About how many values the input may hold.
    pub cells: f64,
    /// How far from zero the numbers stay, unless `wide`.
    pub reach: i128,
    /// Whether numbers may come from their whole range.
    pub wide: bool,
    /// Whether sizes and single numbers go as high as they can.
    pub largest: bool,
    /// Picks the shapes, so that consecutive turns try different ones.
    pub turn: usize,
}

/// How a budget, such as `total(n)`, is shared out in a largest input.
#[derive(Clone, Copy, PartialEq)]
pub enum Split {
    OneHuge,
    ManyTiny,
    Even,
}

const ROUNDS_TO_FULL_SIZE: f64 = 60.0;

impl Effort {
    pub const SMALLEST: Self = Self { cells: 1.0, reach: 3, wide: false, largest: false, turn: 0 };

    pub fn largest(turn: usize) -> Self {
        Self { cells: f64::INFINITY, reach: 100, wide: true, largest: true, turn }
    }

    /// For the `round`th input: tiny ones first, and later all sizes up to `full`. Most stay small,
    /// since a size takes time in proportion, and `generous` is how often one is not held to that.
    pub fn growing(round: u64, full: f64, generous: f64, rng: &mut Rng) -> Self {
        let progress = ((round + 3) as f64 / ROUNDS_TO_FULL_SIZE).min(1.0);
        let ceiling = full.powf(progress).max(3.0 + round as f64);
        let cells = match rng.f64() {
            chance if chance < generous / 3.0 => ceiling,
            chance if chance < generous => ceiling.powf(rng.f64()),
            _ => (6.0 / rng.f64().powf(1.5)).min(ceiling),
        };
        let reach = 3f64.powf(1.0 + 3.0 * progress * rng.f64().powf(1.5)) as i128;
        Self {
            cells,
            reach,
            wide: round >= 4 && rng.bool(),
            largest: false,
            turn: rng.usize(..1 << 30),
        }
    }

    pub fn split(self) -> Split {
        [Split::OneHuge, Split::ManyTiny, Split::OneHuge, Split::Even][self.turn % 4]
    }

    /// Steps through the shapes. With several tests, the inputs with one huge test see each in
    /// turn.
    pub fn shape(self, has_tests: bool) -> usize {
        if has_tests { self.turn / 2 + 3 * (self.turn % 2) } else { self.turn }
    }
}
