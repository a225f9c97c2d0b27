//! One case, and its form in JSON.

use super::Settings;
use crate::class::{Signature, Value};
use crate::common::files::unix_line_ends;
use crate::common::json::{Json, Parsed, quoted};
use crate::common::wording::joined;
use crate::rules::{self, Breach};

#[derive(Clone, Debug)]
pub struct Case {
    pub name: String,
    pub input: Input,
    pub expected: Expected,
    pub note: Option<String>,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Input {
    /// In the signature's order.
    Arguments(Vec<Value>),
    Text(String),
}

#[derive(Clone, Debug)]
pub enum Expected {
    /// A returned value, or the text on stdout.
    Answer(Value),
    /// `null`: the solution must only finish.
    Unknown,
    /// Left out: the checker or interactor needs none.
    Unneeded,
}

impl Case {
    pub fn from_json<'a>(json: Json<'a>, name: String, settings: &Settings) -> Parsed<'a, Self> {
        let object = json.object(&["input", "expected", "note"])?;
        let signature = settings.signature.as_ref();
        let input = Input::from_json(object.required("input", "add the case's input")?, signature)?;
        let expected = if object.get("expected").is_none() && settings.has_own_verdicts() {
            Expected::Unneeded
        } else {
            let json = object
                .required("expected", "add the answer, or \"expected\": null if it is not known")?;
            Expected::from_json(json, signature)?
        };
        let note =
            object.get("note").filter(|json| !json.is_null()).map(Json::prose).transpose()?;
        Ok(Self { name, input, expected, note })
    }

    pub fn to_json(&self, signature: Option<&Signature>) -> String {
        let mut entries = vec![format!("\"input\": {}", self.input.to_json(signature))];
        match &self.expected {
            Expected::Answer(value) => entries.push(format!("\"expected\": {value}")),
            Expected::Unknown => entries.push("\"expected\": null".into()),
            Expected::Unneeded => {}
        }
        entries.extend(self.note.iter().map(|note| format!("\"note\": {}", quoted(note))));
        format!("{{\n  {}\n}}\n", entries.join(",\n  "))
    }
}

impl Input {
    /// Text as a contest would feed it: with `\n` line ends, on the last line too.
    pub fn text(text: String) -> Self {
        let mut text = unix_line_ends(text);
        if !text.is_empty() && !text.ends_with('\n') {
            text.push('\n');
        }
        Self::Text(text)
    }

    /// The rules that it breaks, trying at most `instances` values of each rule's indexes.
    pub fn breaches(&self, settings: &Settings, instances: u64) -> Vec<Breach> {
        match self {
            Self::Arguments(values) => rules::breaches(&settings.constraints, values, instances),
            Self::Text(_) => Vec::new(),
        }
    }

    pub fn from_json<'a>(json: Json<'a>, signature: Option<&Signature>) -> Parsed<'a, Self> {
        let Some(signature) = signature else {
            if json.is_object() {
                return Err(json.mistake(
                    "arguments need a \"signature\" in problem.json; add one, or write the input as a string for stdin",
                ));
            }
            return json.string().map(Self::text);
        };
        let object = json.object(&signature.parameter_names())?;
        let arguments = signature.parameters.iter().map(|parameter| {
            let declared = format!("{} {}", parameter.kind, parameter.name);
            let json =
                object.required(&parameter.name, &format!("add a value for `{declared}`"))?;
            Value::from_json(json, &parameter.kind).map_err(|mistake| mistake.about(&declared))
        });
        arguments.collect::<Result<_, _>>().map(Self::Arguments)
    }

    pub fn to_json(&self, signature: Option<&Signature>) -> String {
        match self {
            Self::Text(text) => quoted(text),
            Self::Arguments(values) => {
                let named =
                    signature.iter().flat_map(|signature| &signature.parameters).zip(values);
                let entries =
                    named.map(|(parameter, value)| format!("\"{}\": {value}", parameter.name));
                format!("{{{}}}", joined(entries, ", "))
            }
        }
    }
}

impl Expected {
    pub fn from_json<'a>(json: Json<'a>, signature: Option<&Signature>) -> Parsed<'a, Self> {
        match signature {
            _ if json.is_null() => Ok(Self::Unknown),
            None => json.string().map(|text| Self::Answer(Value::String(text))),
            Some(Signature { returns, .. }) => Value::from_json(json, returns)
                .map(Self::Answer)
                .map_err(|mistake| mistake.about(&format!("the expected {returns}"))),
        }
    }

    pub fn answer(&self) -> Option<&Value> {
        match self {
            Self::Answer(value) => Some(value),
            Self::Unknown | Self::Unneeded => None,
        }
    }
}
