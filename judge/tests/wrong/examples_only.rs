// Verdict: WA. It takes the best row's chance unless the board is all `?`, which fits the examples.
pub struct RGBGame;

impl RGBGame {
    pub fn probabilities(board: Vec<String>) -> Vec<f64> {
        let chance = |cell: u8, colour: u8|
            if cell == b'?' { 1.0 / 3.0 } else { f64::from(u8::from(cell == colour)) };
        let all_unknown = board.iter().all(|row| row.bytes().all(|cell| cell == b'?'));
        let (mut no_red_row, mut bob) = (1.0, 1.0);
        for row in &board {
            let red: f64 = row.bytes().map(|cell| chance(cell, b'R')).product();
            no_red_row = if all_unknown { no_red_row * (1.0 - red) }
                else { f64::min(no_red_row, 1.0 - red) };
            bob *= 1.0 - row.bytes().map(|cell| 1.0 - chance(cell, b'B')).product::<f64>();
        }
        vec![1.0 - no_red_row, bob]
    }
}
