//! Class problems: the method that a solution must define, and its typed values.

mod signature;
#[cfg(test)]
pub mod strategies;
mod value;

pub use signature::Signature;
pub use value::{Type, Value};
