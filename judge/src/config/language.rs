//! The languages, and how files and settings name them.

use std::fmt;
use std::path::Path;

use crate::common::files::has_extension;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, clap::ValueEnum)]
pub enum Language {
    Rust,
    #[value(alias = "c++")]
    Cpp,
    Java,
    #[value(alias = "py")]
    Python,
}

impl Language {
    pub const ALL: [Self; 4] = [Self::Rust, Self::Cpp, Self::Java, Self::Python];

    /// The name in settings files.
    pub fn key(self) -> &'static str {
        match self {
            Self::Rust => "rust",
            Self::Cpp => "cpp",
            Self::Java => "java",
            Self::Python => "python",
        }
    }

    /// The usual extension comes first.
    pub fn extensions(self) -> &'static [&'static str] {
        match self {
            Self::Rust => &["rs"],
            Self::Cpp => &["cpp", "cc", "cxx", "c++"],
            Self::Java => &["java"],
            Self::Python => &["py"],
        }
    }

    pub fn of_file(path: &Path) -> Option<Self> {
        Self::ALL.into_iter().find(|language| {
            language.extensions().iter().any(|extension| has_extension(path, extension))
        })
    }
}

impl fmt::Display for Language {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(match self {
            Self::Rust => "Rust",
            Self::Cpp => "C++",
            Self::Java => "Java",
            Self::Python => "Python",
        })
    }
}
