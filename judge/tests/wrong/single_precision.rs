// Verdict: WA. It computes in f32.
pub struct RGBGame;

impl RGBGame {
    pub fn probabilities(board: Vec<String>) -> Vec<f64> {
        let chance = |cell: u8, colour: u8|
            if cell == b'?' { 1.0 / 3.0 } else { f32::from(u8::from(cell == colour)) };
        let (mut no_red_row, mut bob) = (1.0, 1.0);
        for row in &board {
            let red: f32 = row.bytes().map(|cell| chance(cell, b'R')).product();
            no_red_row *= 1.0 - red;
            bob *= 1.0 - row.bytes().map(|cell| 1.0 - chance(cell, b'B')).product::<f32>();
        }
        vec![f64::from(1.0 - no_red_row), f64::from(bob)]
    }
}
