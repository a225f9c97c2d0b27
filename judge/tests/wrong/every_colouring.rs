// Verdict: TLE. It walks through all colourings.
pub struct RGBGame;

impl RGBGame {
    pub fn probabilities(board: Vec<String>) -> Vec<f64> {
        let unknown = board.concat().matches('?').count();
        let mut colouring = 0.0;
        while colouring < 3f64.powi(unknown as i32) {
            colouring = std::hint::black_box(colouring + 1.0);
        }
        vec![0.0, 0.0]
    }
}
