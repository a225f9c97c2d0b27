//! Makes inputs that satisfy a problem's rules.
//!
//! Rejection cannot reach a permutation or a symmetric matrix, so inputs are constructed. Interval
//! arithmetic over the rules bounds every length and value. Each is then decided in turn, as near
//! to a random wish as the earlier ones allow. The exact evaluator has the last word on the result.

mod aggregate;
mod attempt;
mod bounds;
mod cost;
mod draft;
mod estimate;
mod interval;
mod neighbours;
mod plan;
mod shape;
mod span;
mod style;
#[cfg(test)]
mod tests;
mod traits;
mod wishes;

use std::sync::atomic::{AtomicBool, Ordering};

use anyhow::{Result, anyhow, bail};
use fastrand::Rng;

use attempt::{Attempt, DeadEnd, MOST_CELLS};
use bounds::Bounds;
use draft::Draft;
use plan::Plan;
use shape::ENDLESS;
pub use style::Effort;
use wishes::Wishes;

use crate::class::{Signature, Type, Value};
use crate::rules::{Datum, Rule};

const ATTEMPTS: usize = 400;
const SEARCHES: usize = 20;

/// The clause instances that may be checked in one attempt, which bounds the time it takes.
const FUEL: u64 = 40_000_000;

/// Once this much has gone on failed attempts, only small inputs are tried, and only briefly.
const FUEL_FOR_RETRIES: u64 = 1_000_000;

pub struct Generator<'a> {
    pub signature: &'a Signature,
    /// How the inputs fall short of what the rules allow.
    pub warnings: Vec<String>,
    rules: &'a [Rule],
    plan: Plan,
    bounds: Bounds,
    has_succeeded: AtomicBool,
}

impl<'a> Generator<'a> {
    /// Fails if the rules plainly cannot be met, or leave a size unbounded.
    pub fn new(signature: &'a Signature, rules: &'a [Rule]) -> Result<Self> {
        let mut plan = Plan::new(signature, rules);
        let mut bounds = Bounds::natural(&plan);
        let has_doubles = signature.parameters.iter().any(|it| it.kind.leaf() == Type::Double);
        let grid =
            if has_doubles { ". Generated doubles are multiples of 1e-9, up to 1e18" } else { "" };
        let contradiction = |rule: usize| {
            anyhow!(
                "no input can meet `{}` together with the other rules; loosen one of them{grid}",
                rules[rule]
            )
        };
        bounds.narrow(&Draft::new(&plan)).map_err(contradiction)?;
        bounds::list_choices(&mut plan, &mut bounds);
        bounds.narrow(&Draft::new(&plan)).map_err(contradiction)?;

        for (parameter, spans) in signature.parameters.iter().zip(&bounds.spans) {
            let mut lengths = spans[..spans.len() - 1].iter().take_while(|span| span.high > 0);
            if let Some(depth) = lengths.position(|span| span.high > ENDLESS / 2) {
                let place = (0..depth).fold(parameter.name.clone(), |place, level| {
                    format!("{place}[{}]", (b'i' + level as u8 % 18) as char)
                });
                bail!(
                    "no rule bounds the size of `{place}`; add one such as \"len({place}) <= 50\" to the constraints in problem.json, or with --where"
                );
            }
        }
        let warnings = cost::shorten_for_costly_rules(&plan, &mut bounds, rules)?;
        Ok(Self { signature, warnings, rules, plan, bounds, has_succeeded: AtomicBool::new(false) })
    }

    /// The same `rng` and `effort` give the same input.
    pub fn generate(&self, effort: Effort, rng: &mut Rng) -> Result<Vec<Datum>> {
        let mut result = self.search(effort, rng);
        // Rules that have been met before can be met again, so one unlucky search ends no run.
        for _ in 0..SEARCHES {
            if result.is_err() && self.has_succeeded.load(Ordering::Relaxed) {
                result = self.search(effort, rng);
            }
        }
        self.has_succeeded.fetch_or(result.is_ok(), Ordering::Relaxed);
        result
    }

    fn search(&self, mut effort: Effort, rng: &mut Rng) -> Result<Vec<Datum>> {
        let mut blamed = vec![0; self.rules.len()];
        let (mut too_large, mut wasted) = (false, 0);
        for attempt in 0..ATTEMPTS {
            let mut order = self.natural_order();
            if attempt > 0 || !effort.largest && rng.u8(..4) == 0 {
                rng.shuffle(&mut order);
            }
            let wishes = Wishes::new(&self.plan, effort, None, rng.fork());
            let allowance = if wasted < FUEL_FOR_RETRIES { FUEL } else { FUEL_FOR_RETRIES / 10 };
            let mut fuel = allowance;
            match self.attempt(wishes, &order, attempt % 2 == 1, &mut fuel) {
                Ok(data) => return Ok(data),
                Err(DeadEnd::Rule(rule)) => blamed[rule] += 1,
                Err(DeadEnd::TooLarge) => too_large = true,
                Err(DeadEnd::Exhausted) => {}
            }
            wasted += (allowance - fuel).min(FUEL_FOR_RETRIES / 4);
            effort = match attempt {
                _ if wasted > 2 * FUEL_FOR_RETRIES => break,
                _ if wasted >= FUEL_FOR_RETRIES => {
                    Effort { size: 0.3 * rng.f64(), wide: rng.bool(), largest: false }
                }
                ..40 if effort.largest => {
                    Effort { size: 1.0 - attempt.saturating_sub(12) as f64 / 60.0, ..effort }
                }
                ..8 => effort,
                _ => Effort { size: rng.f64().powi(2), wide: rng.bool(), largest: false },
            };
        }
        match (0..blamed.len()).filter(|&rule| blamed[rule] > 0).max_by_key(|&rule| blamed[rule]) {
            Some(rule) => bail!(
                "found no input that meets `{}` together with the other rules; loosen it, or drop it and have the reference reject such inputs",
                self.rules[rule]
            ),
            None if too_large => bail!(
                "the rules ask for more than {MOST_CELLS} values in one input; lower their bounds"
            ),
            None => bail!(
                "found no input that meets all of the rules: {}; loosen one of them",
                crate::common::wording::joined(self.rules, "; ")
            ),
        }
    }

    /// A valid input that is as like `model` as can be found quickly.
    pub fn mend(&self, model: &[Datum]) -> Option<Vec<Datum>> {
        let effort = Effort { size: 0.0, wide: false, largest: false };
        [true, false].into_iter().find_map(|values_first| {
            let wishes = Wishes::new(&self.plan, effort, Some(model), Rng::with_seed(0));
            self.attempt(wishes, &self.natural_order(), values_first, &mut { FUEL_FOR_RETRIES })
                .ok()
        })
    }

    pub fn is_valid(&self, data: &[Datum]) -> bool {
        self.rules.iter().all(|rule| rule.breach(data).is_none())
    }

    pub fn values(&self, data: &[Datum]) -> Vec<Value> {
        data.iter()
            .zip(&self.signature.parameters)
            .map(|(datum, parameter)| datum.to_value(&parameter.kind))
            .collect()
    }

    /// The values that random inputs for `parameter` are made of, if they are few.
    pub fn alphabet(&self, parameter: usize) -> &[i128] {
        self.plan.shapes[parameter].alphabet.as_deref().unwrap_or_default()
    }

    /// The value nearest to zero that `parameter` or its elements can have.
    pub fn floor(&self, parameter: usize) -> crate::rules::Number {
        let shape = &self.plan.shapes[parameter];
        shape.number(shape.depth, self.bounds.spans[parameter][shape.depth].clamp(0))
    }

    /// Arrays come first, so that a scalar tied to a length follows it.
    fn natural_order(&self) -> Vec<usize> {
        let mut order: Vec<_> = (0..self.plan.shapes.len()).collect();
        order.sort_by_key(|&parameter| self.plan.shapes[parameter].depth == 0);
        order
    }

    fn attempt(
        &self,
        wishes: Wishes,
        order: &[usize],
        values_first: bool,
        fuel: &mut u64,
    ) -> Result<Vec<Datum>, DeadEnd> {
        let data =
            Attempt::new(&self.plan, self.bounds.clone(), wishes, fuel).run(order, values_first)?;
        match self.rules.iter().position(|rule| rule.breach(&data).is_some()) {
            Some(rule) => Err(DeadEnd::Rule(rule)),
            None => Ok(data),
        }
    }
}

/// The generator of random numbers for one round of one seed.
pub fn round_rng(seed: u64, round: u64) -> Rng {
    Rng::with_seed(xxhash_rust::xxh3::xxh3_64_with_seed(&round.to_le_bytes(), seed))
}
