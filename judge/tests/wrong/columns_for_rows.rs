// Verdict: WA. It swaps rows and columns.
pub struct RGBGame;

impl RGBGame {
    pub fn probabilities(board: Vec<String>) -> Vec<f64> {
        let chance = |cell: u8, colour: u8|
            if cell == b'?' { 1.0 / 3.0 } else { f64::from(u8::from(cell == colour)) };
        let (mut no_red_row, mut bob) = (1.0, 1.0);
        for row in 0..board.len() {
            let red: f64 = board.iter().map(|line| line.as_bytes()[row])
                .map(|cell| chance(cell, b'R')).product();
            no_red_row *= 1.0 - red;
            bob *= 1.0 - board.iter().map(|line| line.as_bytes()[row])
                .map(|cell| 1.0 - chance(cell, b'B')).product::<f64>();
        }
        vec![1.0 - no_red_row, bob]
    }
}
