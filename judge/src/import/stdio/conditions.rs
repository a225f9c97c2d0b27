//! Reads the Constraints and Input sections. What is neither a rule nor harmless stays unchecked.

use super::findings::Findings;
use super::{cues, harmless};
use crate::class::Type;
use crate::common::wording::joined;
use crate::import::constraints::tokens::{Token, outermost};
use crate::import::constraints::{
    Claims, Context, MOST_TOKENS, Names, Parser, Reading, math, settled,
};
use crate::import::format::{Format, Remark, Role, without_asides};
use crate::import::ledger::Ledger;
use crate::import::page::{Prose, Sections};
use crate::import::{Cause, Disposition};

/// Names the kind of harmless words that these are, if they are.
type Excuse = fn(&[Token]) -> Option<&'static str>;

/// Where there is no layout, and so no rule.
pub fn unread(sections: &Sections, format: &Format) -> Ledger {
    let mut ledger = Ledger::default();
    let unchecked = Disposition::Unchecked(Cause::NoLayout);
    sections.constraints.iter().for_each(|item| ledger.note(item, unchecked.clone()));
    for (position, sentence) in format.sentences.iter().enumerate() {
        let tokens = math::tokenize(sentence);
        let disposition = match harmless::explanation(&tokens) {
            _ if format.is_layout(position) && !cues::may_restrict(&tokens) => Disposition::Layout,
            Some(kind) => Disposition::Harmless(kind),
            None => unchecked.clone(),
        };
        ledger.note(sentence, disposition);
    }
    ledger
}

pub fn read(
    sections: &Sections,
    format: &Format,
    context: &Context,
    lost_scripts: bool,
) -> Findings {
    let translator = Translator { context, sentence: None, lost_scripts };
    let mut reader = Reader { translator, findings: Findings::default(), adjectives: Vec::new() };
    for (position, sentence) in format.sentences.iter().enumerate() {
        reader.translator.sentence = Some(position);
        if format.is_layout(position) {
            reader.findings.ledger.note(sentence, Disposition::Layout);
        }
        for remark in format.remarks.iter().filter(|it| it.sentence == position) {
            reader.remark(sentence, remark);
        }
    }
    reader.translator.sentence = None;
    for item in &sections.constraints {
        reader.take(item, &math::tokenize(item), harmless::item);
    }
    reader.findings.overrule(&reader.adjectives);
    reader.findings
}

struct Reader<'a> {
    translator: Translator<'a>,
    findings: Findings,
    /// The claims that words such as "positive" have made.
    adjectives: Claims,
}

impl Reader<'_> {
    fn remark(&mut self, sentence: &Prose, remark: &Remark) {
        let excuse: Excuse = match remark.role {
            Role::Sentence => harmless::explanation,
            Role::Description => |_| None,
            Role::Aside | Role::Gloss => harmless::gloss,
            Role::Effect => harmless::effect,
        };
        // A gloss is read only if it may restrict something.
        if matches!(remark.role, Role::Gloss | Role::Effect) && excuse(&remark.tokens).is_some() {
            return;
        }
        let is_link = |it: &Token| [",", "—", ":", "where", "and"].contains(&it.text());
        let start = remark.tokens.iter().position(|it| !is_link(it)).unwrap_or(0);
        let claims = self.take(sentence, &remark.tokens[start..], excuse);
        if remark.role == Role::Description {
            self.adjectives.extend(claims);
        }
    }

    /// Enters `tokens`, which are all or part of `sentence`, in the ledger. Returns their claims.
    fn take(&mut self, sentence: &Prose, tokens: &[Token], excuse: Excuse) -> Claims {
        self.warn_of_sunken_power(tokens);
        let (claims, is_whole) = self.translator.translate(tokens);
        if !is_whole && let Some(kind) = excuse(tokens) {
            self.findings.ledger.note(sentence, Disposition::Harmless(kind));
            return Vec::new();
        }
        let (kept, broken): (Claims, Claims) =
            claims.into_iter().partition(|it| self.translator.context.confirms(it));
        self.findings.ledger.note(sentence, Disposition::Implied);
        self.findings.state(sentence, kept.clone());
        for claim in broken {
            self.findings.doubt(sentence, Cause::Refuted(claim.to_string()));
        }
        if !is_whole {
            self.findings.doubt(sentence, self.translator.stop(tokens));
        }
        kept
    }

    fn warn_of_sunken_power(&mut self, tokens: &[Token]) {
        if self.translator.lost_scripts
            && self.findings.warnings.is_empty()
            && let Some((digits, power)) = cues::sunken_power(tokens)
        {
            self.findings.warnings.push(format!(
                "this text has lost its superscripts: {digits} may be {power}. Such bounds are \
                 left unchecked; save the page and import that"
            ));
        }
    }
}

#[derive(Clone, Copy)]
pub struct Translator<'a> {
    pub context: &'a Context,
    pub sentence: Option<usize>,
    pub lost_scripts: bool,
}

impl<'a> Translator<'a> {
    /// What `tokens` claim, and whether that is all they say.
    pub fn translate(self, tokens: &[Token]) -> (Claims, bool) {
        if tokens.len() > MOST_TOKENS {
            return (Vec::new(), false);
        }
        let reading = Reading { context: self.context, sentence: self.sentence, turn: 0 };
        let (mut claims, mut is_whole) = (Vec::new(), true);
        for turn in 0..reading.turns(tokens) {
            let tokens = Reading { turn, ..reading }.rewrite(tokens);
            let names = self.names(&tokens);
            let whole = self.whole(&tokens, &names).or_else(|| self.with_asides(&tokens, &names));
            is_whole &= whole.is_some();
            claims.extend(settled(whole.unwrap_or_else(|| self.parts(&tokens, &names))));
        }
        (claims, is_whole)
    }

    /// Where the grammar gives up on `tokens`.
    pub fn stop(self, tokens: &[Token]) -> Cause {
        let reading = Reading { context: self.context, sentence: self.sentence, turn: 0 };
        let tokens = reading.rewrite(&tokens[..tokens.len().min(MOST_TOKENS)]);
        let names = self.names(&tokens);
        let mut parser = Parser::new(&tokens, &names);
        parser.attempt(Parser::bullet);
        let rest = joined(parser.unreached().iter().map(Token::text), " ");
        Cause::StoppedAt(rest.trim_end_matches([' ', '.']).into())
    }

    fn names(self, tokens: &[Token]) -> Names<'a> {
        let mut names = Names::new(self.context, self.sentence);
        let subscripts = tokens.windows(2).filter(|it| it[0].is("["));
        names.subscripts = subscripts.map(|it| it[1].text().into()).collect();
        names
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
            let is_remark = harmless::gloss(&aside).is_some()
                && !aside.iter().any(|it| matches!(it, Token::Number(_)));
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
