// A pile wins when some move leaves a losing one, so its fate depends only on the 16 piles below
// it. Those can win and lose in just 2^16 ways. Some pattern therefore comes round again, and from
// then on the outcomes repeat: skip the whole periods.
use std::collections::HashMap;

const LARGEST_MOVE: usize = 16;

pub struct Matchsticks;

impl Matchsticks {
    pub fn winner(pile: i64, moves: Vec<i32>, misere: bool) -> String {
        let first_wins = wins(pile as usize, &moves, misere);
        if first_wins { "first" } else { "second" }.to_string()
    }
}

/// Whether the player about to move wins.
fn wins(pile: usize, moves: &[i32], misere: bool) -> bool {
    let mut winning: Vec<bool> = Vec::new();
    let mut size_after_pattern = HashMap::new();
    for size in 0..=pile {
        if size >= LARGEST_MOVE {
            let pattern = winning[size - LARGEST_MOVE..].to_vec();
            if let Some(start) = size_after_pattern.insert(pattern, size) {
                return winning[start + (pile - start) % (size - start)];
            }
        }
        let options: Vec<usize> =
            moves.iter().filter_map(|&taken| size.checked_sub(taken as usize)).collect();
        let can_leave_a_loss = options.iter().any(|&left| !winning[left]);
        winning.push(if options.is_empty() { misere } else { can_leave_a_loss });
    }
    winning[pile]
}
