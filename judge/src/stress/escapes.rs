//! Costlier changes, for a small input on which dropping or lowering one thing no longer helps.

use anyhow::Result;

use super::edits::{axes, mapped, without};
use super::shrink::{Shrinker, descend};
use crate::rules::{Datum, Number};

/// With more integers than this to move, trying them in pairs would take too many runs.
const MOST_PLACES: usize = 16;

/// Only this many are looked at, so that a huge input costs nothing here.
const MOST_VALUES: usize = 100;

const LONGEST_PERIOD: i128 = 16;

/// Where an integer is.
#[derive(Clone, Copy, PartialEq)]
struct Place {
    argument: usize,
    position: usize,
}

impl<F: FnMut(&[Datum]) -> Result<bool>> Shrinker<'_, F> {
    pub fn escape(&mut self) -> Result<()> {
        while self.drop_and_compensate(&self.movable())? {}
        let places = self.movable();
        // A failure may depend on a remainder, or on the difference between two numbers.
        for (index, &place) in places.iter().enumerate() {
            for period in 2..=LONGEST_PERIOD {
                self.slide(&[place], period)?;
            }
            for &other in &places[..index] {
                self.slide(&[other, place], 1)?;
            }
        }
        Ok(())
    }

    /// Drops one element, and moves its value into another element or takes it out of a scalar.
    /// That keeps a sum, or what is left of a capacity.
    fn drop_and_compensate(&mut self, places: &[Place]) -> Result<bool> {
        let all = axes(&self.best);
        let is_flat = |place: &Place| {
            all.iter().filter(|(axis, _)| axis.argument == place.argument).count() == 1
        };
        for dropped in self.places().filter(is_flat).take(MOST_PLACES).collect::<Vec<_>>() {
            let length = self.best[dropped.argument].items().len();
            let tied: Vec<_> =
                all.iter().filter(|(_, its)| *its == length).map(|(axis, _)| *axis).collect();
            let value = self.value(dropped).unwrap_or(0);
            for &other in places.iter().filter(|&&other| other != dropped) {
                let changes = match self.best[other.argument] {
                    Datum::Scalar(_) => vec![-value, -1],
                    Datum::List(_) if other.argument == dropped.argument => vec![value],
                    Datum::List(_) => continue,
                };
                for change in changes {
                    let compensated = added(&self.best, other, change);
                    let range = dropped.position..dropped.position + 1;
                    if self.offer(without(&compensated, &tied, &range))? {
                        return Ok(true);
                    }
                }
            }
        }
        Ok(false)
    }

    /// Moves `places` toward their floors together, by as many `stride`s as still fail.
    fn slide(&mut self, places: &[Place], stride: i128) -> Result<()> {
        let room = |shrinker: &Self| {
            places.iter().map(|&place| shrinker.excess(place).abs() / stride).min().unwrap_or(0)
        };
        let advance = |shrinker: &mut Self, strides: i128| -> Result<bool> {
            let moved = places.iter().fold(shrinker.best.clone(), |input, &place| {
                added(&input, place, -shrinker.excess(place).signum() * strides * stride)
            });
            Ok(strides <= room(shrinker) && shrinker.offer(moved)?)
        };
        if advance(self, 1)? {
            descend(room(self), |strides| advance(self, strides))?;
        }
        Ok(())
    }

    /// The integers that are not at their floors, or none if there are too many.
    fn movable(&self) -> Vec<Place> {
        let places: Vec<_> =
            self.places().take(MOST_VALUES).filter(|&place| self.excess(place) != 0).collect();
        if places.len() <= MOST_PLACES { places } else { Vec::new() }
    }

    fn places(&self) -> impl Iterator<Item = Place> {
        self.integer_arguments().into_iter().flat_map(|argument| {
            (0..self.best[argument].leaves().len())
                .map(move |position| Place { argument, position })
        })
    }

    /// `None` once mending has shortened the argument.
    fn value(&self, place: Place) -> Option<i128> {
        self.best[place.argument].leaves().get(place.position).map(|number| number.whole())
    }

    /// How far the value is from its floor.
    fn excess(&self, place: Place) -> i128 {
        self.value(place).map_or(0, |value| value - self.generator.floor(place.argument).whole())
    }
}

fn added(input: &[Datum], place: Place, change: i128) -> Vec<Datum> {
    mapped(input, &[place.argument], |position, number| {
        if position == place.position { Number::Integer(number.whole() + change) } else { number }
    })
}
