//! Each of `0..n` once.

use fastrand::Rng;

pub fn check(n: usize, values: &[usize]) -> bool {
    values.len() == n && {
        let mut seen = vec![false; n];
        values.iter().all(|&value| !std::mem::replace(&mut seen[value], true))
    }
}

pub fn build(n: usize, shape: usize, rng: &mut Rng) -> Vec<usize> {
    let mut values: Vec<_> = (0..n).collect();
    match shape % 8 {
        _ if n < 2 => {}
        1 => values.reverse(),
        2 => {}
        // One cycle, by Sattolo's shuffle.
        3 => (1..n).rev().for_each(|last| values.swap(last, rng.usize(..last))),
        // Nearly sorted.
        5 => (0..rng.usize(1..=n.ilog2() as usize))
            .for_each(|_| values.swap(rng.usize(..n), rng.usize(..n))),
        _ => rng.shuffle(&mut values),
    }
    values
}

/// Closes the gaps among `values`, keeping their order and ties, so that they start at `lowest`.
pub fn rank(values: &mut [i64], lowest: i64) {
    let mut sorted = values.to_vec();
    sorted.sort_unstable();
    sorted.dedup();
    for value in values {
        *value = lowest.saturating_add(sorted.partition_point(|other| other < value) as i64);
    }
}
