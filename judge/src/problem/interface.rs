//! How a solution gets its input.

use crate::class::Signature;

#[derive(Clone, Default)]
pub enum Interface {
    /// As the arguments of a method.
    Class(Signature),
    /// As text.
    #[default]
    Stdio,
}

impl Interface {
    pub fn signature(&self) -> Option<&Signature> {
        match self {
            Self::Class(signature) => Some(signature),
            Self::Stdio => None,
        }
    }

    pub fn is_stdio(&self) -> bool {
        self.signature().is_none()
    }
}
