//! Turns constraint sentences into rules.

use crate::signature::Signature;

/// For each sentence, the rules that say all of it, or `None`.
pub fn translate(
    sentences: &[String],
    _story: &str,
    _signature: &Signature,
) -> Vec<Option<Vec<String>>> {
    vec![None; sentences.len()]
}
