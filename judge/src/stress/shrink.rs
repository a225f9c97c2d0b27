//! Makes a failing input as simple as it can be while it stays valid and still fails.

use std::collections::HashSet;

use anyhow::{Result, bail};

use super::edits::{Axis, axes, chunks, complexity, mapped, ranked, without};
use crate::cache::Key;
use crate::class::Type;
use crate::generate::Generator;
use crate::process::{Stop, Stopped};
use crate::rules::{Datum, Number};

/// `still_fails` is asked only about valid inputs, each simpler than the last that it confirmed.
/// Its first error ends the shrinking.
pub fn shrink(
    generator: &Generator,
    input: Vec<Datum>,
    stop: Stop,
    still_fails: impl FnMut(&[Datum]) -> Result<bool>,
) -> Result<()> {
    let mut shrinker =
        Shrinker { generator, best: input, tried: HashSet::new(), stop, still_fails };
    loop {
        let before = shrinker.best.clone();
        shrinker.drop_elements()?;
        shrinker.simplify_values()?;
        if shrinker.best == before {
            shrinker.escape()?;
        }
        if shrinker.best == before {
            return Ok(());
        }
    }
}

pub struct Shrinker<'a, F> {
    pub generator: &'a Generator<'a>,
    pub best: Vec<Datum>,
    tried: HashSet<Key>,
    stop: Stop<'a>,
    still_fails: F,
}

impl<F: FnMut(&[Datum]) -> Result<bool>> Shrinker<'_, F> {
    /// Takes `candidate`, or the nearest valid input to it, if that is simpler and fails.
    pub fn offer(&mut self, candidate: Vec<Datum>) -> Result<bool> {
        if (self.stop)() {
            bail!(Stopped);
        }
        let in_range = candidate
            .iter()
            .zip(&self.generator.signature.parameters)
            .all(|(datum, it)| fits(datum, &it.kind));
        let valid = if in_range && self.generator.is_valid(&candidate) {
            Some(candidate)
        } else {
            self.generator.mend(&candidate)
        };
        let Some(valid) = valid.filter(|valid| complexity(valid) < complexity(&self.best)) else {
            return Ok(false);
        };
        let fails = self.tried.insert(Key::of(format!("{valid:?}"))) && (self.still_fails)(&valid)?;
        if fails {
            self.best = valid;
        }
        Ok(fails)
    }

    /// Along all axes of one length together, such as tied arrays or a grid's rows and columns, then along each alone.
    fn drop_elements(&mut self) -> Result<()> {
        let all = axes(&self.best);
        let mut groups: Vec<Vec<Axis>> = Vec::new();
        for same_depth in [false, true] {
            for &(axis, length) in &all {
                let tied = all.iter().filter(|(other, its)| {
                    *its == length && (!same_depth || other.depth == axis.depth)
                });
                groups.push(tied.map(|(axis, _)| *axis).collect());
            }
        }
        groups.extend(all.iter().map(|(axis, _)| vec![*axis]));
        for (position, group) in groups.iter().enumerate() {
            if !groups[..position].contains(group) {
                self.drop_along(group)?;
            }
        }
        // Rows of different lengths can also lose elements one row at a time.
        for argument in 0..self.best.len() {
            for row in 0..self.best[argument].items().len() {
                for range in
                    chunks(self.best[argument].items().get(row).map_or(0, |row| row.items().len()))
                {
                    let mut candidate = self.best.clone();
                    if let Datum::List(rows) = &mut candidate[argument] {
                        rows[row] =
                            without(&rows[row..=row], &[Axis { argument: 0, depth: 0 }], &range)
                                .remove(0);
                    }
                    if self.generator.is_valid(&candidate) {
                        self.offer(candidate)?;
                    } else if range.len() == 1 || (self.stop)() {
                        break;
                    }
                }
            }
        }
        Ok(())
    }

    fn drop_along(&mut self, group: &[Axis]) -> Result<()> {
        let length = |input: &[Datum]| {
            axes(input).iter().find(|(axis, _)| *axis == group[0]).map_or(0, |(_, length)| *length)
        };
        let mut size = length(&self.best);
        while size > 0 {
            let mut end = length(&self.best);
            while end > 0 {
                let range = end.saturating_sub(size)..end;
                let plain = without(&self.best, group, &range);
                let mut candidates = Vec::new();
                if !self.generator.is_valid(&plain) {
                    // The values may be positions, as in a parent array, or a permutation.
                    let numbers: Vec<_> = self
                        .integer_arguments()
                        .into_iter()
                        .filter(|&it| group.iter().any(|axis| axis.argument == it))
                        .collect();
                    let close_gap = |_, number: Number| {
                        Number::Integer(
                            number.whole()
                                - (number.whole() - range.start as i128)
                                    .clamp(0, range.len() as i128),
                        )
                    };
                    candidates.push(mapped(&plain, &numbers, close_gap));
                    candidates.extend(numbers.first().map(|&first| {
                        ranked(&plain, &numbers, self.generator.floor(first).whole())
                    }));
                }
                for candidate in [plain].into_iter().chain(candidates) {
                    if self.offer(candidate)? {
                        break;
                    }
                }
                end = range.start.min(length(&self.best));
            }
            size = if size == 1 { 0 } else { size.min(length(&self.best).max(2)).div_ceil(2) };
        }
        Ok(())
    }

    fn simplify_values(&mut self) -> Result<()> {
        // Moving numbers together keeps their ties and their order.
        let numbers = self.integer_arguments();
        for group in [numbers.as_slice()]
            .into_iter()
            .chain(numbers.chunks(1))
            .filter(|group| !group.is_empty())
        {
            self.offer(ranked(&self.best, group, self.generator.floor(group[0]).whole()))?;
            while self
                .offer(mapped(&self.best, group, |_, number| Number::Integer(number.whole() / 2)))?
            {
            }
        }
        for argument in 0..self.best.len() {
            let simplest = self
                .generator
                .alphabet(argument)
                .iter()
                .min_by_key(|it| it.abs())
                .filter(|_| self.leaf(argument) == Type::Char);
            let simplest =
                simplest.map_or(self.generator.floor(argument), |&code| Number::Integer(code));
            for range in chunks(self.best[argument].leaves().len()) {
                self.offer(mapped(&self.best, &[argument], |position, number| {
                    if range.contains(&position) { simplest } else { number }
                }))?;
            }
        }
        for argument in 0..self.best.len() {
            for position in 0..self.best[argument].leaves().len() {
                let twins =
                    if numbers.contains(&argument) { numbers.clone() } else { vec![argument] };
                self.lower(argument, position, Some(&twins))?;
                self.lower(argument, position, None)?;
            }
        }
        Ok(())
    }

    /// Moves one value toward its floor, alone or with every equal value in the `twins` arguments.
    fn lower(&mut self, argument: usize, position: usize, twins: Option<&[usize]>) -> Result<()> {
        let current = |shrinker: &Self| {
            shrinker.best[argument].leaves().get(position).copied().unwrap_or(Number::Integer(0))
        };
        let offer = |shrinker: &mut Self, new: Number| {
            let old = current(shrinker);
            let is_moved =
                |at, number| if twins.is_some() { number == old } else { at == position };
            shrinker.offer(mapped(&shrinker.best, twins.unwrap_or(&[argument]), |at, number| {
                if is_moved(at, number) { new } else { number }
            }))
        };
        let (leaf, floor) = (self.leaf(argument), self.generator.floor(argument).whole());
        if leaf == Type::Char {
            for &code in self.generator.alphabet(argument).iter().take(4) {
                if code >= current(self).whole() || offer(self, Number::Integer(code))? {
                    break;
                }
            }
            return Ok(());
        }
        let typed = |whole: i128| {
            if leaf == Type::Double { Number::Real(whole as f64) } else { Number::Integer(whole) }
        };
        if leaf == Type::Double {
            for scale in [1.0, 10.0, 1e2, 1e3, 1e6] {
                if offer(self, Number::Real((current(self).real() * scale).round() / scale))? {
                    break;
                }
            }
        }
        let toward = |from: i128, step: i128| from - (from - floor).signum() * step;
        let start = current(self).whole();
        let step = (start - floor).abs();
        // Most failures need only a small value, which is quicker to try than to search for.
        for distance in (0..3).take_while(|distance| *distance < step) {
            if offer(self, typed(toward(start, step - distance)))? {
                return Ok(());
            }
        }
        descend(step, |step| {
            let from = current(self).whole();
            Ok(step <= (from - floor).abs() && offer(self, typed(toward(from, step)))?)
        })
    }

    fn leaf(&self, argument: usize) -> Type {
        self.generator.signature.parameters[argument].kind.leaf()
    }

    pub fn integer_arguments(&self) -> Vec<usize> {
        (0..self.best.len())
            .filter(|&argument| matches!(self.leaf(argument), Type::Int | Type::Long))
            .collect()
    }
}

/// Takes ever smaller steps, each for as long as `advance` succeeds with it.
pub fn descend(mut step: i128, mut advance: impl FnMut(i128) -> Result<bool>) -> Result<()> {
    let mut just_advanced = false;
    while step > 0 {
        let advanced = advance(step)?;
        step = match (advanced, just_advanced) {
            // A small step that keeps working has hit on a period, and would crawl for ever.
            (true, true) => step * 2,
            (true, false) => step,
            (false, _) if step == 3 => 2,
            (false, _) => step / 2,
        };
        just_advanced = advanced;
    }
    Ok(())
}

/// Whether every number is in the range of its type.
fn fits(datum: &Datum, kind: &Type) -> bool {
    datum.leaves().iter().all(|number| match kind.leaf() {
        Type::Int => i32::try_from(number.whole()).is_ok(),
        Type::Long => i64::try_from(number.whole()).is_ok(),
        _ => true,
    })
}
