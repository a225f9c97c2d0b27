// Verdict: CE. It does not parse.
pub struct RGBGame;

impl RGBGame {
    pub fn probabilities(board: Vec<String>) -> Vec<f64> {
        let size = board.len() as f64
        vec![size, size]
    }
}
