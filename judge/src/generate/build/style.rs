//! Random values that aim at bugs: bounds, zero, repeats, skewed mixes and regular orders.

use fastrand::Rng;

use crate::generate::Effort;
use crate::generate::plan::domain::Domain;
use crate::generate::span::Span;

/// How one column's values are spread in one test. All its rows share it.
#[derive(Clone, Copy)]
pub struct Style {
    spread: Spread,
    arrangement: Arrangement,
    /// How far from zero the numbers stay, if not anywhere.
    reach: Option<i128>,
    /// How many of a double's places are used.
    places: u32,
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

#[derive(Clone, Copy)]
enum Arrangement {
    Random,
    Sorted,
    Reversed,
    Periodic,
    Palindrome,
}

impl Style {
    pub const PLAIN: Self = Self {
        spread: Spread::Uniform,
        arrangement: Arrangement::Random,
        reach: None,
        places: 9,
        seed: 0,
    };
    pub const HIGH: Self = Self { spread: Spread::Part { upper: true }, ..Self::PLAIN };

    pub fn random(effort: Effort, rng: &mut Rng) -> Self {
        let spread = match rng.u8(..16) {
            0..5 => Spread::Uniform,
            5..7 => Spread::Edges,
            7..9 => Spread::Magnitudes,
            9..12 => Spread::Few(rng.usize(1..=3)),
            12..14 => Spread::Mostly([0.02, 0.1, 0.3][rng.usize(..3)]),
            _ => Spread::Part { upper: rng.bool() },
        };
        let regular = [
            Arrangement::Sorted,
            Arrangement::Reversed,
            Arrangement::Periodic,
            Arrangement::Palindrome,
        ];
        Self {
            spread,
            arrangement: regular.get(rng.usize(..14)).copied().unwrap_or(Arrangement::Random),
            reach: (!effort.wide || rng.u8(..5) == 0).then_some(effort.reach),
            places: [0, 1, 3, 9][rng.usize(..4)],
            seed: rng.u64(..),
        }
    }

    /// `count` values in `span`. With a `gap` they rise by at least that much, if there is room.
    pub fn values(
        &self,
        domain: &Domain,
        span: Span,
        count: usize,
        gap: Option<i128>,
        rng: &mut Rng,
    ) -> Vec<i128> {
        let alphabet = &domain.alphabet;
        let listed = &alphabet[alphabet.partition_point(|&it| it < span.low)..];
        let listed = &listed[..listed.partition_point(|&it| it <= span.high)];
        let grain =
            |scale: i128| (scale / 10i128.pow(self.places)).clamp(1, power_below(span.count()));
        let unit = domain.scale.filter(|_| listed.is_empty()).map_or(1, grain);
        let all = match listed.len() as i128 {
            0 => Span::new(-(-span.low).div_euclid(unit), span.high.div_euclid(unit)),
            letters => Span::new(0, letters - 1),
        };
        // Sorted values with multiples of their ranks added keep the gap, and stay inside the span.
        let stretch = gap
            .map(|gap| (gap, gap.saturating_mul(count.saturating_sub(1) as i128)))
            .filter(|it| it.1 < all.count());
        let room = Span::new(all.low, all.high - stretch.map_or(0, |it| it.1));
        let near_zero = |reach| room.meet(Span::new(room.clamp(0) - reach, room.clamp(0) + reach));
        let mut values =
            self.draw(self.reach.filter(|_| listed.is_empty()).map_or(room, near_zero), count, rng);
        if gap.is_some() {
            values.sort_unstable();
            values
                .iter_mut()
                .zip(0..)
                .for_each(|(value, rank)| *value += rank * stretch.map_or(0, |it| it.0));
        }
        for value in &mut values {
            *value = if listed.is_empty() { *value * unit } else { listed[*value as usize] };
        }
        values
    }

    /// Puts `values` in this style's order. Unless they `may_repeat`, they stay the same values.
    pub fn arrange(&self, values: &mut [i128], may_repeat: bool, rng: &mut Rng) {
        let length = values.len();
        match self.arrangement {
            Arrangement::Sorted => values.sort_unstable(),
            Arrangement::Reversed => values.sort_unstable_by(|a, b| b.cmp(a)),
            _ if !may_repeat => rng.shuffle(values),
            Arrangement::Random => {}
            Arrangement::Palindrome => {
                (0..length / 2).for_each(|at| values[length - 1 - at] = values[at])
            }
            Arrangement::Periodic => {
                let period = 2 + (length as f64 / 2.0).powf(rng.f64().powi(3)) as usize
                    - usize::from(length > 1);
                (period..length).for_each(|at| values[at] = values[at - period]);
            }
        }
    }

    fn draw(&self, span: Span, count: usize, rng: &mut Rng) -> Vec<i128> {
        let shared = &mut Rng::with_seed(self.seed);
        let favoured =
            [(); 3].map(|()| if shared.bool() { edge(span, shared) } else { span.uniform(shared) });
        let part = (span.count() >> shared.u32(1..5)).max(1) - 1;
        let mut one = || match self.spread {
            Spread::Uniform => span.uniform(rng),
            Spread::Edges => edge(span, rng),
            Spread::Magnitudes => {
                let reach = (span.count() as f64).powf(rng.f64()) as i128;
                span.meet(Span::new(span.clamp(0) - reach, span.clamp(0) + reach)).uniform(rng)
            }
            Spread::Few(values) => favoured[rng.usize(..values)],
            Spread::Mostly(others) if rng.f64() >= others => favoured[0],
            Spread::Mostly(_) => span.uniform(rng),
            Spread::Part { upper: true } => Span::new(span.high - part, span.high).uniform(rng),
            Spread::Part { upper: false } => Span::new(span.low, span.low + part).uniform(rng),
        };
        (0..count).map(|_| one()).collect()
    }
}

/// The kinds of `count` rows: an even or a skewed mix, in runs, in turn or at random.
pub fn kinds(choices: &[i128], count: usize, rng: &mut Rng) -> Vec<i128> {
    let skew = [0, 0, 1, 3][rng.usize(..4)];
    let weights: Vec<_> = choices.iter().map(|_| (0.1 + rng.f64()).powi(skew)).collect();
    let all: f64 = weights.iter().sum();
    let mut draw = || {
        let mut left = rng.f64() * all;
        weights
            .iter()
            .position(|weight| {
                left -= weight;
                left <= 0.0
            })
            .unwrap_or(0)
    };
    let mut picks: Vec<_> = (0..count).map(|_| draw()).collect();
    match rng.u8(..8) {
        0 => picks.sort_unstable(),
        1 => picks.sort_unstable_by(|a, b| b.cmp(a)),
        2 => picks
            .iter_mut()
            .zip(rng.usize(..choices.len())..)
            .for_each(|(pick, turn)| *pick = turn % choices.len()),
        _ => {}
    }
    picks.into_iter().map(|pick| choices[pick]).collect()
}

fn edge(span: Span, rng: &mut Rng) -> i128 {
    let Span { low, high } = span;
    span.clamp([low, low, low + 1, high, high, high, high - 1, 0, 1, -1][rng.usize(..10)])
}

/// The largest power of ten that has at least two multiples in any span of `count` values.
fn power_below(count: i128) -> i128 {
    10i128.pow((count / 2).max(1).ilog10())
}
