// Verdict: WA. It is off by one on the longest row.
pub struct RGBGame;

impl RGBGame {
    pub fn probabilities(board: Vec<String>) -> Vec<f64> {
        let chance = |cell: u8, colour: u8|
            if cell == b'?' { 1.0 / 3.0 } else { f64::from(u8::from(cell == colour)) };
        let (mut no_red_row, mut bob) = (1.0, 1.0);
        for row in &board {
            let red: f64 = row.bytes().take(49).map(|cell| chance(cell, b'R')).product();
            no_red_row *= 1.0 - red;
            bob *= 1.0 - row.bytes().take(49).map(|cell| 1.0 - chance(cell, b'B')).product::<f64>();
        }
        vec![1.0 - no_red_row, bob]
    }
}
