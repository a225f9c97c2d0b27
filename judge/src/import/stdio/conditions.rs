//! Reads the Constraints and Input sections. What is neither a rule nor harmless stays unchecked.

use super::findings::Findings;
use super::{cues, harmless};
use crate::class::Type;

use crate::import::constraints::{
    Claims, Context, Description, MOST_TOKENS, Names, Parser, Reading, settled,
};
use crate::import::format::{Format, Remark, Role, without_asides};
use crate::import::ledger::Ledger;
use crate::import::lex::{self, Token, outermost};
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
        let tokens = lex::with_formulas(sentence);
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
        for (_, description) in format.descriptions.iter().filter(|it| it.0 == position) {
            reader.description(sentence, description);
        }
        for remark in format.remarks.iter().filter(|it| it.sentence == position) {
            reader.remark(sentence, remark);
        }
    }
    reader.translator.sentence = None;
    for item in &sections.constraints {
        reader.take(item, &lex::with_formulas(item), harmless::item);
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

            Role::Aside | Role::Gloss => harmless::gloss,
            Role::Effect => harmless::effect,
        };
        // A gloss is read only if it may restrict something.
        if matches!(remark.role, Role::Gloss | Role::Effect) && excuse(&remark.tokens).is_some() {
            return;
        }
        let is_link = |it: &Token| [",", "—", ":", "where", "and"].contains(&it.text());
        let start = remark.tokens.iter().position(|it| !is_link(it)).unwrap_or(0);
        self.take(sentence, &remark.tokens[start..], excuse);
    }

    fn description(&mut self, sentence: &Prose, description: &Description) {
        self.warn_of_sunken_power(&description.modifiers);
        let (claims, stop) = self.translator.describe(description);
        self.adjectives.extend(claims.clone());
        self.enter(sentence, claims, stop);
    }

    /// Enters `tokens`, which are all or part of `sentence`, in the ledger.
    fn take(&mut self, sentence: &Prose, tokens: &[Token], excuse: Excuse) {
        self.warn_of_sunken_power(tokens);
        let (claims, is_whole) = self.translator.translate(tokens);
        if is_whole {
            self.enter(sentence, claims, None);
        } else if let Some(kind) = excuse(tokens) {
            self.findings.ledger.note(sentence, Disposition::Harmless(kind));
        } else {
            self.enter(sentence, claims, Some(self.translator.stop(tokens)));
        }
    }

    fn enter(&mut self, sentence: &Prose, claims: Claims, stop: Option<Cause>) {
        let (kept, broken): (Claims, Claims) =
            claims.into_iter().partition(|it| self.translator.context.confirms(it));
        self.findings.ledger.note(sentence, Disposition::Implied);
        self.findings.state(sentence, kept);
        let refuted = broken.iter().map(|claim| Cause::Refuted(claim.to_string()));
        refuted.chain(stop).for_each(|cause| self.findings.doubt(sentence, cause));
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
        parser.stop()
    }

    /// What `description` claims, and where reading stopped if it did.
    fn describe(self, description: &Description) -> (Claims, Option<Cause>) {
        let Description { subjects, adjectives, noun, modifiers } = description;
        let reading = Reading { context: self.context, sentence: self.sentence, turn: usize::MAX };
        let names = Names::new(self.context, self.sentence);
        let term = |it: &Vec<Token>| Parser::new(&reading.rewrite(it), &names).reference();
        let subjects: Vec<_> = subjects.iter().filter_map(term).collect();
        let (adjectives, modifiers) = (reading.rewrite(adjectives), reading.rewrite(modifiers));
        let mut before = Parser::new(&adjectives, &names);
        let mut after = Parser::new(&modifiers, &names);
        let own = subjects.iter().map(|it| noun.claims(it, &before)).collect::<Option<Vec<_>>>();
        let mut claims = own.clone().unwrap_or_default().concat();
        claims.extend(before.repeated(|p| p.adjective(*noun, &subjects)).concat());
        if !self.lost_scripts || cues::sunken_power(&modifiers).is_none() {
            claims.extend(after.repeated(|p| p.modifier(*noun, &subjects)).concat());
        }
        let mut parsers = [before, after].into_iter();
        let stop = parsers.find_map(|mut it| (!it.is_at_end()).then(|| it.stop()));
        (claims, stop.or(own.is_none().then_some(Cause::Suspect)))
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
