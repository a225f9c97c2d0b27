//! Random choices that aim at bugs: bounds, zero, repeats and skewed mixes, as well as uniform values.

use fastrand::Rng;

use super::shape::{STEPS_PER_UNIT, Shape};
use super::span::Span;

/// How demanding an input should be.
#[derive(Clone, Copy, Debug)]
pub struct Effort {
    /// From 0 for the shortest lengths to 1 for any, on a logarithmic scale.
    pub size: f64,
    /// Whether numbers may come from their whole range, or only from near zero.
    pub wide: bool,
    /// Whether lengths and scalars should be at their upper bounds.
    pub largest: bool,
}

impl Effort {
    pub const LARGEST: Self = Self { size: 1.0, wide: true, largest: true };

    /// For the `round`th input: tiny ones first, and later all sizes, most of them still small.
    pub fn growing(round: u64, rng: &mut Rng) -> Self {
        const ROUNDS_TO_FULL_SIZE: f64 = 60.0;
        let ceiling = ((round + 3) as f64 / ROUNDS_TO_FULL_SIZE).min(1.0);
        let size = if rng.u8(..8) == 0 { ceiling } else { ceiling * rng.f64().powf(1.5) };
        Self { size, wide: round >= 4 && rng.bool(), largest: false }
    }

    pub fn length(self, span: Span, rng: &mut Rng) -> i128 {
        // Even the smallest inputs differ a little in length.
        let reach = (span.count() as f64).powf(self.size).max(3.0).round() as i128;
        let span = span.meet(Span::new(span.low, span.low + reach - 1));
        match rng.u8(..10) {
            _ if self.largest => span.high,
            0 => span.clamp(span.low + rng.i128(0..2)),
            1..4 => span.clamp(span.high - i128::from(rng.u8(..4) == 0)),
            _ => uniform(span, rng),
        }
    }

    /// `count` values for one list of `shape`, all different if it must be `distinct`.
    pub fn values(
        self,
        shape: &Shape,
        span: Span,
        count: usize,
        style: &Style,
        rng: &mut Rng,
    ) -> Vec<i128> {
        let alphabet: Vec<_> =
            shape.alphabet.iter().flatten().copied().filter(|&it| span.contains(it)).collect();
        let is_listed = !alphabet.is_empty() && alphabet.len() as i128 != span.count();
        let unit = if shape.is_real(shape.depth) && !is_listed {
            style.unit.min(power_below(span.count()))
        } else {
            1
        };
        let all = if is_listed {
            Span::new(0, alphabet.len() as i128 - 1)
        } else {
            Span::new(-(-span.low).div_euclid(unit), span.high.div_euclid(unit))
        };
        // Sorted values with their ranks added are distinct, and stay inside the span.
        let spread = shape.distinct && all.count() >= count as i128;
        let room = if spread {
            Span::new(all.low, all.high - count.saturating_sub(1) as i128)
        } else {
            all
        };
        let reach = 3f64.powf(1.0 + 3.0 * self.size) as i128;
        let near_zero = Span::new(room.clamp(0) - reach, room.clamp(0) + reach);
        let window =
            if is_listed || (self.wide && style.wide) { room } else { room.meet(near_zero) };

        let mut values = style.draw(window, count, rng);
        if spread {
            values.sort();
            values.iter_mut().zip(0..).for_each(|(value, rank)| *value += rank);
            rng.shuffle(&mut values);
        }
        values
            .into_iter()
            .map(|value| if is_listed { alphabet[value as usize] } else { value * unit })
            .collect()
    }
}

/// How one parameter's values are spread in one input. All its rows share it.
pub struct Style {
    spread: Spread,
    wide: bool,
    /// The grain of a double, in steps.
    unit: i128,
    /// Makes the favoured values the same in every row.
    seed: u64,
}

#[derive(Clone, Copy)]
enum Spread {
    Uniform,
    /// The bounds, zero, and their neighbours.
    Edges,
    /// Every order of magnitude alike.
    Magnitudes,
    /// This many different values.
    Few(usize),
    /// One value, but for a share of others.
    Mostly(f64),
    /// The lower or the upper part of the range.
    Part {
        upper: bool,
    },
}

impl Style {
    pub const PLAIN: Self = Self { spread: Spread::Uniform, wide: true, unit: 1, seed: 0 };

    pub fn random(rng: &mut Rng) -> Self {
        let spread = match rng.u8(..16) {
            0..5 => Spread::Uniform,
            5..7 => Spread::Edges,
            7..9 => Spread::Magnitudes,
            9..12 => Spread::Few(rng.usize(1..=3)),
            12..14 => Spread::Mostly([0.02, 0.1, 0.3][rng.usize(..3)]),
            _ => Spread::Part { upper: rng.bool() },
        };
        let unit = [STEPS_PER_UNIT, STEPS_PER_UNIT / 10, STEPS_PER_UNIT / 1000, 1][rng.usize(..4)];
        Self { spread, wide: rng.u8(..5) > 0, unit, seed: rng.u64(..) }
    }

    fn draw(&self, span: Span, count: usize, rng: &mut Rng) -> Vec<i128> {
        let shared = &mut Rng::with_seed(self.seed);
        let favoured = [(); 3]
            .map(|()| if shared.bool() { edge(span, shared) } else { uniform(span, shared) });
        let part = (span.count() >> shared.u32(1..5)).max(1) - 1;
        let mut one = || match self.spread {
            Spread::Uniform => uniform(span, rng),
            Spread::Edges => edge(span, rng),
            Spread::Magnitudes => {
                let reach = (span.count() as f64).powf(rng.f64()) as i128;
                uniform(span.meet(Span::new(span.clamp(0) - reach, span.clamp(0) + reach)), rng)
            }
            Spread::Few(values) => favoured[rng.usize(..values)],
            Spread::Mostly(others) => {
                if rng.f64() < others {
                    uniform(span, rng)
                } else {
                    favoured[0]
                }
            }
            Spread::Part { upper: true } => uniform(Span::new(span.high - part, span.high), rng),
            Spread::Part { upper: false } => uniform(Span::new(span.low, span.low + part), rng),
        };
        (0..count).map(|_| one()).collect()
    }
}

pub fn uniform(span: Span, rng: &mut Rng) -> i128 {
    rng.i128(span.low..=span.high.max(span.low))
}

fn edge(span: Span, rng: &mut Rng) -> i128 {
    let Span { low, high } = span;
    span.clamp([low, low, low + 1, high, high, high, high - 1, 0, 1, -1][rng.usize(..10)])
}

/// The largest power of ten that has at least two multiples in any span of `count` values.
fn power_below(count: i128) -> i128 {
    10i128.pow((count / 2).max(1).ilog10())
}
