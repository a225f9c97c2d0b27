//! Class problems: the method that a solution must define, and its typed values.

mod columns;
mod signature;
#[cfg(test)]
pub mod strategies;
mod value;

pub use columns::instance_of;
pub use signature::Signature;
pub use value::{Type, Value};
