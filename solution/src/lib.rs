//! RGBGame: the chances that Alice and Bob win on a partly random board.
//!
//! Alice decides which row is left and Bob which column.
//!
//! - If some row is all red, Alice keeps it and wins.
//! - If every row has a blue cell, Bob wins. Pick one blue cell in each row. After each of
//!   Alice's moves there are more columns than rows, so some column holds no picked cell of a
//!   remaining row. Bob crosses it out, and the last cell is a picked one.
//! - Otherwise it is a draw: Alice keeps a row with no blue cell, and Bob plays as above with a
//!   cell that is not red in each row.
//!
//! Rows are coloured independently, so both chances are products over the rows.

pub struct RGBGame;

impl RGBGame {
    pub fn probabilities(board: Vec<String>) -> Vec<f64> {
        let mut some_row_is_red = 0.0;
        let mut every_row_has_blue = 1.0;
        for row in &board {
            let all_red: f64 = row.chars().map(|cell| chance(cell, 'R')).product();
            let no_blue: f64 = row.chars().map(|cell| 1.0 - chance(cell, 'B')).product();
            // A running sum keeps chances like 1e-23, which `1 - product` would round to zero.
            some_row_is_red += (1.0 - some_row_is_red) * all_red;
            every_row_has_blue *= 1.0 - no_blue;
        }
        vec![some_row_is_red, every_row_has_blue]
    }
}

fn chance(cell: char, colour: char) -> f64 {
    match cell {
        '?' => 1.0 / 3.0,
        _ if cell == colour => 1.0,
        _ => 0.0,
    }
}
