//! Lets an older compiler build `[&](this auto&& dfs, int i) {…}`.
//!
//! LeetCode's takes it, and solutions use it everywhere, but it needs GCC 14 or Clang 18. Such a
//! lambda loses its `this` and passes itself on in each call. The prelude's `Recursive` makes the
//! first.

use std::ops::Range;

use anyhow::Result;

use super::{Flavour, compile};
use crate::language::workbench::{Compiler, Workbench};
use crate::tokens::{Kind, Token, begins_with};

const PROBE: &str = "int zero = [](this auto&&) { return 0; }();\n";
const SUPPORTED: &str = "supported";

/// The text to compile in place of the source, if it needs another. No line changes its number.
pub fn adapted(bench: &mut Workbench, compiler: &Compiler) -> Result<Option<String>> {
    if bench.leetcode().is_none() {
        return Ok(None);
    }
    let text = rewritten(bench.source.text(), &bench.source.tokens());
    if text == bench.source.text() || is_supported(bench, compiler)? {
        return Ok(None);
    }
    Ok(Some(text))
}

fn is_supported(bench: &mut Workbench, compiler: &Compiler) -> Result<bool> {
    let step = compile::base(bench, compiler, Flavour::of(bench).standard)
        .args(["-fsyntax-only", "probe.cpp"]);
    let ingredients = (compiler.identity, &step, PROBE);
    let entry = bench.cached("a test of the compiler", ingredients, |bench, folder| {
        bench.write(&folder.join("probe.cpp"), PROBE)?;
        if bench.attempt(&step, folder)?.is_ok() {
            bench.write(&folder.join(SUPPORTED), "")?;
        }
        anyhow::Ok(Vec::new())
    })?;
    Ok(entry.path.join(SUPPORTED).exists())
}

fn rewritten(text: &str, tokens: &[Token]) -> String {
    let lambdas = (0..tokens.len()).filter_map(|index| Lambda::at(tokens, index));
    let mut edits: Vec<_> = lambdas.flat_map(|it| it.edits(tokens)).collect();
    edits.sort_by_key(|(range, _)| range.start);
    // A lambda inside another may give itself the same name.
    edits.dedup();
    let mut text = text.to_owned();
    edits.into_iter().rev().for_each(|(range, new)| text.replace_range(range, &new));
    text
}

/// One that takes itself, by the places of its tokens.
struct Lambda {
    first: usize,
    this: usize,
    /// What it calls itself.
    name: usize,
    parameters_end: usize,
    last: usize,
}

impl Lambda {
    /// The one whose captures close at the token `captures_end`.
    fn at(tokens: &[Token], captures_end: usize) -> Option<Self> {
        let this = captures_end + 2;
        if !begins_with(&tokens[captures_end..], &["]", "(", "this"]) {
            return None;
        }
        let name = (this..tokens.len()).find(|&it| matches!(tokens[it].text, "," | ")"))? - 1;
        if tokens[this..=name].iter().all(|it| it.text != "auto") {
            return None;
        }
        let first = partner(tokens, (0..=captures_end).rev(), "]", "[")?;
        let parameters_end = partner(tokens, captures_end + 1..tokens.len(), "(", ")")?;
        let last = partner(tokens, parameters_end..tokens.len(), "{", "}")?;
        Some(Self { first, this, name, parameters_end, last })
    }

    /// Such as `auto(int i) -> int`, if all of it is spelled out.
    fn function_type(&self, tokens: &[Token]) -> Option<String> {
        if !begins_with(&tokens[self.parameters_end..], &[")", "-", ">"]) {
            return None;
        }
        let body = (self.parameters_end..self.last).find(|&it| tokens[it].text == "{")?;
        let mut text = String::from("auto(");
        for index in (self.name + 2).min(self.parameters_end)..body {
            if matches!(tokens[index].text, "auto" | "=") {
                return None;
            }
            if tokens[index - 1].end() < tokens[index].start {
                text.push(' ');
            }
            text += tokens[index].text;
        }
        Some(text)
    }

    /// GCC lets no generic lambda capture an array of variable length, so `auto` is a last resort.
    fn first_parameter(&self, tokens: &[Token]) -> (Range<usize>, String) {
        let this = tokens[self.this].range();
        match self.function_type(tokens) {
            Some(function)
                if tokens[self.name].text != "auto" && tokens[self.name].kind == Kind::Word =>
            {
                (this.start..tokens[self.name].start, format!("judge_driver::Self<{function}> "))
            }
            _ => (this, String::new()),
        }
    }

    fn edits(&self, tokens: &[Token]) -> Vec<(Range<usize>, String)> {
        let insertion = |offset, text: &str| (offset..offset, text.to_owned());
        let mut edits = vec![
            insertion(tokens[self.first].start, "judge_driver::Recursive{"),
            self.first_parameter(tokens),
            insertion(tokens[self.last].end(), "}"),
        ];
        let name = tokens[self.name].text;
        for index in self.name + 1..self.last {
            let is_a_member =
                tokens[index - 1].text == "." || begins_with(&tokens[index - 2..], &["-", ">"]);
            if begins_with(&tokens[index..], &[name, "("]) && !is_a_member {
                let comma = if tokens[index + 2].text == ")" { "" } else { ", " };
                edits.push(insertion(tokens[index + 1].end(), &format!("{name}{comma}")));
            }
        }
        edits
    }
}

/// The place, on the way along `path`, of the token that closes the first `opening`.
fn partner(
    tokens: &[Token],
    mut path: impl Iterator<Item = usize>,
    opening: &str,
    closing: &str,
) -> Option<usize> {
    let mut open = 0;
    path.find(|&index| {
        let text = tokens[index].text;
        open += i32::from(text == opening) - i32::from(text == closing);
        text == closing && open == 0
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::config::Syntax;
    use crate::tokens::tokens;

    fn of(text: &str) -> String {
        rewritten(text, &tokens(text, Syntax::C)).replace("judge_driver::Recursive", "R")
    }

    #[test]
    fn each_such_lambda_is_wrapped_whole() {
        assert_eq!(
            of("[n = a[0]](this auto f, V v = {}) { [](this const auto& g) {}(); }(1);"),
            "R{[n = a[0]]( auto f, V v = {}) { R{[]( const auto& g) {}}(); }}(1);"
        );
    }

    #[test]
    fn its_own_calls_pass_it_on() {
        assert_eq!(
            of("[](this auto&& f) { f(); f({1}); a.f(); a->f(); }; f(2);"),
            "R{[]( auto&& f) { f(f); f(f, {1}); a.f(); a->f(); }}; f(2);"
        );
    }

    #[test]
    fn one_with_all_its_types_is_not_generic() {
        assert_eq!(
            of("[](this auto&& f, a::b i, // why\n int j) -> int {}"),
            "R{[](judge_driver::Self<auto( a::b i, int j) -> int> f, a::b i, // why\n int j) \
             -> int {}}"
        );
    }

    #[test]
    fn other_code_stays() {
        for text in ["calls[0](this);", "\"[](this auto f) {}\"", "[](this auto f) {"] {
            assert_eq!(of(text), text);
        }
    }
}
