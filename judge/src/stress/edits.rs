//! The changes that shrinking makes to an input, and what counts as simpler.

use std::ops::Range;

use crate::rules::{Datum, Number};

/// The lists at one depth of one argument.
#[derive(Clone, Copy, PartialEq)]
pub struct Axis {
    pub argument: usize,
    pub depth: usize,
}

/// Fewer values first, then smaller ones.
pub fn complexity(input: &[Datum]) -> (usize, Vec<(usize, u128, bool)>) {
    let mut count = 0;
    input.iter().for_each(|datum| datum.visit(&mut |_| count += 1));
    let mut weights: Vec<_> = input.iter().flat_map(Datum::leaves).map(weight).collect();
    weights.sort_by(|a, b| b.cmp(a));
    (count, weights)
}

fn weight(number: Number) -> (usize, u128, bool) {
    let decimals = number
        .to_string()
        .split_once('.')
        .map_or(0, |(_, fraction)| fraction.trim_end_matches('0').len());
    (decimals, number.whole().unsigned_abs(), number.real() < 0.0)
}

/// Each axis with the length of its longest list.
pub fn axes(input: &[Datum]) -> Vec<(Axis, usize)> {
    let mut found = Vec::new();
    for (argument, datum) in input.iter().enumerate() {
        let mut level = vec![datum];
        for depth in 0.. {
            let Some(longest @ 1..) = level.iter().map(|list| list.items().len()).max() else {
                break;
            };
            found.push((Axis { argument, depth }, longest));
            level = level.into_iter().flat_map(Datum::items).collect();
        }
    }
    found
}

/// `input` without the positions in `range` along each of `axes`.
pub fn without(input: &[Datum], axes: &[Axis], range: &Range<usize>) -> Vec<Datum> {
    fn remove(datum: &mut Datum, depth: usize, range: &Range<usize>) {
        match datum {
            Datum::List(items) if depth == 0 => {
                drop(items.drain(range.start.min(items.len())..range.end.min(items.len())))
            }
            Datum::List(items) => items.iter_mut().for_each(|item| remove(item, depth - 1, range)),
            Datum::Scalar(_) => {}
        }
    }
    let mut edited = input.to_vec();
    axes.iter().for_each(|axis| remove(&mut edited[axis.argument], axis.depth, range));
    edited
}

/// `input` with each value of `arguments` replaced by `change` of its position in the argument and itself.
pub fn mapped(
    input: &[Datum],
    arguments: &[usize],
    change: impl Fn(usize, Number) -> Number,
) -> Vec<Datum> {
    fn apply(datum: &mut Datum, position: &mut usize, change: &impl Fn(usize, Number) -> Number) {
        match datum {
            Datum::List(items) => items.iter_mut().for_each(|item| apply(item, position, change)),
            Datum::Scalar(number) => {
                *number = change(*position, *number);
                *position += 1;
            }
        }
    }
    let mut edited = input.to_vec();
    arguments.iter().for_each(|&argument| apply(&mut edited[argument], &mut 0, &change));
    edited
}

/// `input` with the integers of `arguments` packed together next to `floor`, in the same order.
pub fn ranked(input: &[Datum], arguments: &[usize], floor: i128) -> Vec<Datum> {
    let mut values: Vec<_> = arguments
        .iter()
        .flat_map(|&argument| input[argument].leaves())
        .map(Number::whole)
        .collect();
    values.sort();
    values.dedup();
    let rank = |value| values.partition_point(|&other| other < value) as i128;
    mapped(input, arguments, |_, number| {
        Number::Integer(floor + rank(number.whole()) - rank(floor))
    })
}

/// Chunks of `0..length`: the whole, then halves, and so on down to single positions, last ones first.
pub fn chunks(length: usize) -> impl Iterator<Item = Range<usize>> {
    let sizes = std::iter::successors(Some(length), |size| (*size > 1).then(|| size.div_ceil(2)))
        .filter(|size| *size > 0);
    sizes.flat_map(move |size| {
        (0..length.div_ceil(size))
            .rev()
            .map(move |chunk| chunk * size..length.min((chunk + 1) * size))
    })
}
