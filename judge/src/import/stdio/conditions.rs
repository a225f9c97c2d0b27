//! Reads the Constraints and Input sections. What is neither a rule nor harmless stays unchecked.

use std::ops::RangeInclusive;

use super::cues;
use crate::class::Type;
use crate::import::constraints::tokens::{Token, outermost};
use crate::import::constraints::{
    Claim, Claims, Context, MOST_TOKENS, Names, Parser, Reading, Relation, math, settled,
};
use crate::import::format::{Format, Role, without_asides};
use crate::import::page::{Prose, Sections};

#[derive(Default)]
pub struct Findings {
    pub claims: Claims,
    pub unchecked: Vec<String>,
    pub warnings: Vec<String>,
}

impl Findings {
    pub fn add(&mut self, claims: Claims) {
        for claim in claims {
            if self.claims.iter().all(|known| known.to_string() != claim.to_string()) {
                self.claims.push(claim);
            }
        }
    }

    pub fn doubt(&mut self, sentence: &Prose) {
        let text = sentence.to_string();
        if !self.unchecked.contains(&text) {
            self.unchecked.push(text);
        }
    }

    /// Two ranges for one number are those of subtasks, or a slip of the pen.
    pub fn keep_widest_ranges(&mut self) {
        let range = |claim: &Claim| match claim {
            Claim::Between { low, value, high } if !value.has_index() => {
                Some((value.to_string(), low.0.constant()?..=high.1.constant()?))
            }
            _ => None,
        };
        let ranges: Vec<_> = self.claims.iter().filter_map(range).collect();
        self.claims.retain(|claim| {
            let Some((name, own)) = range(claim) else { return true };
            let is_wider = |it: &&(String, RangeInclusive<i128>)| {
                it.0 == name
                    && it.1 != own
                    && it.1.contains(own.start())
                    && it.1.contains(own.end())
            };
            let wider = ranges.iter().find(is_wider);
            self.unchecked
                .extend(wider.map(|_| format!("{claim}, where another range of {name} is wider")));
            wider.is_none()
        });
    }

    /// Without those that another says already, as `1 <= n <= 9` does `n > 0`.
    pub fn tidy_claims(&self) -> Claims {
        let floors: Vec<_> = self
            .claims
            .iter()
            .filter(|it| !matches!(it, Claim::Compare(..)))
            .flat_map(|it| it.clone().comparisons())
            .collect();
        let is_covered = |claim: &Claim| {
            let Claim::Compare(value, sign @ (Relation::Greater | Relation::AtLeast), zero) = claim
            else {
                return false;
            };
            floors.iter().any(|floor| {
                matches!(floor, Claim::Compare(low, Relation::AtMost, other)
                    if other.to_string() == value.to_string() && low.excess_over(zero)
                        >= Some((*sign == Relation::Greater).into()))
            })
        };
        self.claims.iter().filter(|it| !is_covered(it)).cloned().collect()
    }
}

/// Without a layout: every sentence that may state a condition.
pub fn stated(sections: &Sections, format: &Format) -> Vec<String> {
    let described = format.sentences.iter().filter(|it| !cues::is_gloss(&math::tokenize(it)));
    sections.constraints.iter().chain(described).map(Prose::to_string).collect()
}

pub fn read(
    sections: &Sections,
    format: &Format,
    context: &Context,
    lost_scripts: bool,
) -> Findings {
    let mut findings = Findings::default();
    let mut sunken = None;
    let mut take = |text: &Prose, tokens: &[Token], sentence, is_harmless: fn(&[Token]) -> bool| {
        let power = cues::sunken_power(tokens).filter(|_| lost_scripts);
        let (claims, is_whole) = Translator { context, sentence, lost_scripts }.translate(tokens);
        sunken = sunken.take().or(power.map(|(digits, power)| format!("{digits} may be {power}")));
        let (kept, broken): (Claims, Claims) =
            claims.into_iter().partition(|it| context.confirms(it));
        if !is_whole && is_harmless(tokens) {
            return;
        }
        if !is_whole || !broken.is_empty() {
            findings.doubt(text);
        }
        findings.add(kept);
    };
    for remark in &format.remarks {
        let is_harmless = match remark.role {
            Role::Sentence => cues::is_explanation,
            Role::Description => |_: &[Token]| false,
            Role::Aside | Role::Gloss => cues::is_gloss,
            Role::Effect => {
                |it: &[Token]| !cues::is_promise(it) && !it.iter().any(|it| it.is("consisting"))
            }
        };
        // A gloss is read only if it may restrict something.
        if !matches!(remark.role, Role::Gloss | Role::Effect) || !is_harmless(&remark.tokens) {
            let start = remark
                .tokens
                .iter()
                .position(|it| ![",", "—", ":", "where", "and"].contains(&it.text()));
            take(
                &format.sentences[remark.sentence],
                &remark.tokens[start.unwrap_or(0)..],
                Some(remark.sentence),
                is_harmless,
            );
        }
    }
    for paragraph in &sections.constraints {
        take(paragraph, &math::tokenize(paragraph), None, |it| {
            cues::is_no_condition(it)
                || it.iter().any(|it| it.is(":") || it.is("format"))
                    && cues::is_gloss(it)
                    && cues::is_explanation(it)
        });
    }
    findings.warnings.extend(sunken.map(|guess| {
        format!(
            "this text has lost its superscripts: {guess}. Such bounds are left unchecked; \
            save the page and import that"
        )
    }));
    findings
}

#[derive(Clone, Copy)]
pub struct Translator<'a> {
    pub context: &'a Context,
    pub sentence: Option<usize>,
    pub lost_scripts: bool,
}

impl Translator<'_> {
    /// What `tokens` claim, and whether that is all they say.
    pub fn translate(self, tokens: &[Token]) -> (Claims, bool) {
        if tokens.len() > MOST_TOKENS {
            return (Vec::new(), false);
        }
        let reading = Reading { context: self.context, sentence: self.sentence, turn: 0 };
        let (mut claims, mut is_whole) = (Vec::new(), true);
        for turn in 0..reading.turns(tokens) {
            let tokens = Reading { turn, ..reading }.rewrite(tokens);
            let mut names = Names::new(self.context, self.sentence);
            names.subscripts = tokens
                .windows(2)
                .filter(|it| it[0].is("["))
                .map(|it| it[1].text().into())
                .collect();
            let whole = self.whole(&tokens, &names).or_else(|| self.with_asides(&tokens, &names));
            is_whole &= whole.is_some();
            claims.extend(settled(whole.unwrap_or_else(|| self.parts(&tokens, &names))));
        }
        (claims, is_whole)
    }

    fn whole(self, tokens: &[Token], names: &Names) -> Option<Claims> {
        if self.lost_scripts && cues::sunken_power(tokens).is_some() {
            return None;
        }
        let is_real = |it: &Token| {
            self.context.find(it.text()).is_some_and(|it| it.term.kind.leaf() == Type::Double)
        };
        let is_precision = cues::places(tokens).is_some()
            && tokens.iter().any(is_real)
            && !tokens.iter().any(|it| it.is("<=") || it.is("between"));
        Parser::new(tokens, names).bullet().or(is_precision.then(Vec::new))
    }

    fn with_asides(self, tokens: &[Token], names: &Names) -> Option<Claims> {
        let (main, asides) = without_asides(tokens);
        (!asides.is_empty()).then_some(())?;
        let mut claims = self.whole(&main, names)?;
        for aside in asides {
            let is_restatement = Parser::new(&aside, names).eat_any(&[
                "i.e.",
                "that is",
                "in other words",
                "in particular",
            ]);
            let is_remark =
                cues::is_gloss(&aside) && !aside.iter().any(|it| matches!(it, Token::Number(_)));
            claims.extend(
                self.whole(&aside, names).or((is_restatement || is_remark).then(Vec::new))?,
            );
        }
        Some(claims)
    }

    /// The formulas of a list that can be read, when others cannot.
    fn parts(self, tokens: &[Token], names: &Names) -> Claims {
        let is_conditional = Parser::new(tokens, names)
            .mentions("or|if|when|whenever|unless|except|some|not|no|otherwise|exists|=>|where");
        let is_end = |at: &usize| [",", ";", "and", "."].iter().any(|it| tokens[*at].is(it));
        let ends: Vec<_> =
            outermost(tokens).filter(is_end).chain([tokens.len()]).take(30).collect();
        let (mut claims, mut start) = (Vec::new(), 0);
        while start < tokens.len() && !is_conditional {
            let later = || ends.iter().copied().filter(move |end| *end > start);
            let longest =
                later().rev().find_map(|end| Some((self.whole(&tokens[start..end], names)?, end)));
            let (found, end) =
                longest.unwrap_or((Vec::new(), later().next().unwrap_or(tokens.len())));
            claims.extend(found);
            start = end + 1;
        }
        claims
    }
}
