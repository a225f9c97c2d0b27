//! What every other module needs: files, JSON and the pieces of messages.

pub mod files;
pub mod json;
#[cfg(test)]
pub mod testing;
pub mod wording;

/// How deep values, types and rules may nest.
pub const MAX_NESTING: usize = 64;
