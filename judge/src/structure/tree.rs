//! Trees, as edges or as each vertex's parent.

use fastrand::Rng;

use super::{Components, Edge, graph};

/// It serves parents too: with no vertex a child twice, such edges lead to one root.
pub fn check(n: usize, edges: &[Edge]) -> bool {
    edges.len() + 1 == n && graph::is_connected(n, edges)
}

/// The parent of each vertex from 1 on, which is always a lower one.
pub fn parents(n: usize, shape: usize, rng: &mut Rng) -> Vec<usize> {
    let spine = rng.usize(n / 4..=n * 3 / 4).max(1);
    let parent = |child: usize| match shape % 7 {
        // A path, a star and a random tree.
        0 => child - 1,
        1 => 0,
        2 => rng.usize(..child),
        // A caterpillar and a broom.
        3 | 4 if child < spine => child - 1,
        3 => rng.usize(..spine),
        4 => spine - 1,
        // A binary tree, and a deep random one.
        5 => (child - 1) / 2,
        _ => rng.usize(child.saturating_sub(4)..child),
    };
    (1..n).map(parent).collect()
}

/// From parent to child, in the children's order.
pub fn edges(n: usize, shape: usize, rng: &mut Rng) -> Vec<Edge> {
    parents(n, shape, rng).into_iter().zip(1..).collect()
}

/// `links` pair a child with its parent. Gives each vertex its nearest ancestor that stays, or
/// itself if it stays or there is none.
pub fn nearest_kept(n: usize, links: &[Edge], is_removed: impl Fn(usize) -> bool) -> Vec<usize> {
    let mut merged = Components::new(n);
    for &(child, parent) in links.iter().filter(|(child, _)| is_removed(*child)) {
        merged.join(child, parent);
    }
    (0..n).map(|vertex| merged.find(vertex)).collect()
}
