//! What the solution of a class problem must define: `double[] RGBGame.probabilities(string[]
//! board)`.

use std::fmt;
use std::str::FromStr;

use super::Type;
use crate::common::MAX_NESTING;
use crate::common::wording::{joined, shortened};

#[derive(Clone, Debug, PartialEq)]
pub struct Signature {
    pub class: String,
    pub method: String,
    pub parameters: Vec<Parameter>,
    pub returns: Type,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Parameter {
    pub name: String,
    pub kind: Type,
}

impl Signature {
    pub fn parameter_names(&self) -> Vec<&str> {
        self.parameters.iter().map(|parameter| parameter.name.as_str()).collect()
    }
}

const SHAPE: &str = "write the signature like `long Sums.total(int[] values, int k)`";

impl FromStr for Signature {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let text = text.trim().trim_end_matches(';');
        let (head, list) =
            text.strip_suffix(')').and_then(|rest| rest.split_once('(')).ok_or(SHAPE)?;
        let (typed_class, method) = head.rsplit_once('.').ok_or(SHAPE)?;
        let Parameter { name: class, kind: returns } = typed_class.parse()?;
        let mut parameters: Vec<Parameter> = Vec::new();
        for declaration in list.split(',').filter(|_| !list.trim().is_empty()) {
            let parameter: Parameter = declaration.parse()?;
            if parameters.iter().any(|earlier| earlier.name == parameter.name) {
                return Err(format!("two parameters are called `{}`; rename one", parameter.name));
            }
            parameters.push(parameter);
        }
        Ok(Self { class, method: identifier(method.trim())?, parameters, returns })
    }
}

impl FromStr for Parameter {
    type Err = String;

    fn from_str(declaration: &str) -> Result<Self, String> {
        let declaration = declaration.trim();
        let type_end = declaration.rfind([' ', '\t', '\n', ']', '>']).ok_or_else(|| {
            format!("`{}` needs both a type and a name; {SHAPE}", shortened(declaration, 40))
        })?;
        let (kind, name) = declaration.split_at(type_end + 1);
        Ok(Self { name: identifier(name)?, kind: kind.parse()? })
    }
}

/// Takes the spellings of C++, Java and C# too, since people copy them from statements.
impl FromStr for Type {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let compact: String = text.to_lowercase().split_whitespace().collect();
        let (mut rest, mut depth) = (compact.as_str(), 0);
        while let Some(inner) =
            rest.strip_suffix("[]").or_else(|| rest.strip_prefix("vector<")?.strip_suffix('>'))
        {
            (rest, depth) = (inner, depth + 1);
        }
        if depth > MAX_NESTING {
            return Err(format!(
                "arrays may nest at most {MAX_NESTING} deep; remove some brackets"
            ));
        }
        let scalar = match rest {
            "int" => Self::Int,
            "long" | "longlong" => Self::Long,
            "double" => Self::Double,
            "bool" | "boolean" => Self::Bool,
            "char" => Self::Char,
            "string" => Self::String,
            _ => {
                return Err(format!(
                    "unknown type `{}`; use int, long, double, bool, char or string, with [] for \
                     an array",
                    shortened(text.trim(), 40)
                ));
            }
        };
        Ok((0..depth).fold(scalar, |inner, _| inner.array()))
    }
}

/// Names go into generated source, so only plain identifiers pass.
fn identifier(name: &str) -> Result<String, String> {
    let starts_well = name.starts_with(|first: char| !first.is_ascii_digit());
    if starts_well && name.bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b'_') {
        Ok(name.into())
    } else {
        Err(format!("`{}` is not a name; {SHAPE}", shortened(name, 40)))
    }
}

impl fmt::Display for Signature {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let Self { class, method, parameters, returns } = self;
        let list = parameters.iter().map(|Parameter { name, kind }| format!("{kind} {name}"));
        write!(f, "{returns} {class}.{method}({})", joined(list, ", "))
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::class::strategies::any_type;
    use crate::common::testing::seeded;

    #[test]
    fn other_languages_spellings_are_normalised() {
        let parsed: Signature =
            " long long A.f( vector <vector<int> > g,String[]s, boolean b );".parse().unwrap();
        assert_eq!(parsed.to_string(), "long A.f(int[][] g, string[] s, bool b)");
    }

    #[test]
    fn mistakes_are_named() {
        for (text, cause) in [
            ("int f(int x)", "write the signature like"),
            ("float A.f()", "unknown type `float`"),
            ("int A.f(int)", "needs both a type and a name"),
            ("int A.f(int x, int x)", "two parameters"),
            ("int A.f;g(int x)", "is not a name"),
        ] {
            let error = text.parse::<Signature>().unwrap_err();
            assert!(error.contains(cause), "{text}: {error}");
        }
    }

    proptest! {
        #![proptest_config(seeded())]

        #[test]
        fn signatures_survive_printing(
            returns in any_type(), kinds in prop::collection::vec(any_type(), 0..4),
        ) {
            let parameters =
                kinds.into_iter().enumerate()
                    .map(|(i, kind)| Parameter { name: format!("p{i}"), kind }).collect();
            let signature = Signature { class: "A".into(), method: "f".into(), parameters,
                returns };
            prop_assert_eq!(signature.to_string().parse(), Ok(signature));
        }
    }
}
