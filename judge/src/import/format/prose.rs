//! A format that is described in sentences, as on Codeforces, CSES and Kattis.

use super::contents::{Contents, Scene};
use super::kinds::{self, Kind};
use super::locator::{Locator, locator};
use super::{Field, Format, Formula, Hint, Item, Remark, Role, Span, as_number, name};
use crate::import::constraints::{Context, MOST_TOKENS, Names, Parser, Written, spelled};
use crate::import::lex::{self, Token, closing};
use crate::import::page::{Block, Sections};

/// Rows that were announced, and whose values may still be described.
struct Pending {
    count: Formula,
    /// Without names, so a later sentence may replace them.
    guess: Vec<Field>,
    kinds: Vec<Kind>,
    sentence: usize,
}

#[derive(Default)]
struct Reader {
    format: Format,
    items: Vec<Item>,
    pending: Option<Pending>,
    /// Whether the last item is rows whose line may go on.
    is_in_rows: bool,
    /// The variable that counts the tests, and how many items precede them.
    tests: Option<(String, usize)>,
    known: Vec<(String, String)>,
    constrained: Vec<Written>,
    story_kinds: Vec<Kind>,
}

pub fn read(sections: &Sections) -> Format {
    let mut reader =
        Reader { story_kinds: kinds::in_paragraphs(&sections.story, 0), ..Reader::default() };
    reader.constrained =
        sections.constraints.iter().flat_map(|it| names_in(&lex::with_formulas(it))).collect();
    for block in &sections.input {
        if let Block::Paragraph(paragraph) = block {
            reader.format.sentences.extend(paragraph.sentences());
        }
    }
    for (sentence, text) in reader.format.sentences.clone().iter().enumerate() {
        reader.sentence(sentence, lex::with_formulas(text));
    }
    reader.close_rows();
    reader.finish()
}

fn names_in(tokens: &[Token]) -> Vec<Written> {
    let names = (0..tokens.len()).filter_map(|at| Written::read(&tokens[at..]));
    names.map(|it| it.0).filter(|it| !["i", "j"].contains(&it.base.as_str())).collect()
}

/// A sentence without the remarks in its parentheses, and those remarks.
pub fn without_asides(mut tokens: &[Token]) -> (Vec<Token>, Vec<Vec<Token>>) {
    let (mut main, mut asides) = (Vec::new(), Vec::new());
    while let Some(first) = tokens.first() {
        let is_remark = |it: &Token| match it {
            Token::Word(word) => !["min", "max", "mod"].contains(&word.as_str()),
            _ => ["<", "<=", "=", "!=", ">", ">=", "∈"].iter().any(|sign| it.is(sign)),
        };
        match closing(tokens).filter(|&end| first.is("(") && tokens[1..end].iter().any(is_remark)) {
            Some(end) => {
                asides.push(tokens[1..end].to_vec());
                tokens = &tokens[end + 1..];
            }
            None => {
                main.push(first.clone());
                tokens = &tokens[1..];
            }
        }
    }
    (main, asides)
}

impl Reader {
    fn remark(&mut self, sentence: usize, role: Role, tokens: Vec<Token>) {
        self.format.remarks.extend((!tokens.is_empty()).then_some(Remark {
            sentence,
            role,
            tokens,
        }));
    }

    fn sentence(&mut self, sentence: usize, tokens: Vec<Token>) {
        let (main, asides) = without_asides(&tokens);
        let is_promise = main
            .iter()
            .take(6)
            .any(|it| it.is("guaranteed") || it.is("assume") || it.is("constraint"));
        let spare: Vec<_> =
            asides.iter().flat_map(|it| names_in(it)).chain(self.constrained.clone()).collect();
        let is_layout = !is_promise
            && main.len() <= MOST_TOKENS
            && (self.kinds(sentence, &main) || self.clauses(sentence, &main, &spare));
        if is_layout {
            asides.into_iter().for_each(|aside| self.remark(sentence, Role::Aside, aside));
        } else {
            self.remark(sentence, Role::Sentence, tokens);
        }
    }

    /// Takes the formats of queries that a sentence shows, if rows wait for them.
    fn kinds(&mut self, sentence: usize, tokens: &[Token]) -> bool {
        let Some(pending) = &mut self.pending else { return false };
        let (found, mut rest) = kinds::in_sentence(tokens, sentence);
        let is_new = |kind: &Kind| pending.kinds.iter().all(|known| known.0 != kind.0);
        if found.is_empty() || !found.iter().all(is_new) {
            let (fields, length) = kinds::names(tokens, sentence);
            if fields.len() < 2 || !pending.kinds.is_empty() {
                return false;
            }
            rest = tokens[length..].to_vec();
            self.add_rows(fields);
        } else {
            pending.kinds.extend(found);
        }
        self.remark(sentence, Role::Effect, rest);
        true
    }

    /// Reads each part of a sentence that starts with a locator. Returns whether any is layout.
    fn clauses(&mut self, sentence: usize, tokens: &[Token], spare: &[Written]) -> bool {
        let context = Context {
            schema: crate::schema::Schema { is_text: true, ..Default::default() },
            ..Context::default()
        };
        let names = Names::new(&context, None);
        let mut starts = Vec::new();
        let mut p = Parser::new(tokens, &names);
        while p.peek().is_some() && !p.is_exhausted() {
            let start = p.passed().len();
            // Inside a phrase, as in "the j-th number in the i-th line", a line is only referred
            // to.
            let is_referred = start > 3
                && (p.sees("in|on")
                    || ["in", "on", "of", "from"].contains(&tokens[start - 1].text()));
            match p.attempt(|p| locator(p, self.pending.is_some() || !starts.is_empty())) {
                Some(Locator::Sequel) if tokens[0].is("if") => {}
                Some(found) if !is_referred || found == Locator::Sequel => {
                    starts.push((found, start, p.passed().len()))
                }
                Some(_) => {}
                None => p.skip(1),
            }
        }
        let before =
            (self.items.len(), self.known.len(), self.pending.as_ref().map(|it| it.sentence));
        let remarks = self.format.remarks.len();
        self.remark(sentence, Role::Gloss, tokens[..starts.first().map_or(0, |it| it.1)].to_vec());
        for (at, (found, _, end)) in starts.iter().enumerate() {
            let part = &tokens[*end..starts.get(at + 1).map_or(tokens.len(), |it| it.1)];
            self.clause(found.clone(), &mut Parser::new(part, &names), sentence, spare);
        }
        let is_layout = before
            != (self.items.len(), self.known.len(), self.pending.as_ref().map(|it| it.sentence));
        if !is_layout {
            self.format.remarks.truncate(remarks);
            self.format.descriptions.retain(|it| it.0 != sentence);
        }
        is_layout
    }

    fn clause(&mut self, found: Locator, p: &mut Parser, sentence: usize, spare: &[Written]) {
        let is_sequel_of_row =
            found == Locator::Sequel && self.is_in_rows && self.pending.is_none();
        let in_rows = match &found {
            Locator::Rows(_) => true,
            Locator::EachRow if self.pending.is_none() => {
                return self.remark(sentence, Role::Gloss, p.rest().to_vec());
            }
            Locator::EachRow => true,
            Locator::Line => false,
            Locator::Sequel => is_sequel_of_row,
        };
        if let Locator::Rows(count) = found.clone() {
            let count = count.or_else(|| self.unused_count());
            if self
                .pending
                .as_ref()
                .is_none_or(|it| Some(&it.count) != count.as_ref() || !it.kinds.is_empty())
            {
                self.close_rows();
            }
            self.pending = count.map(|count| Pending {
                count,
                guess: Vec::new(),
                kinds: Vec::new(),
                sentence,
            });
        }
        if let Some(pending) = self.pending.as_mut().filter(|_| in_rows) {
            let (found, rest) = kinds::in_sentence(p.rest(), sentence);
            if found.len() > 1 {
                (pending.kinds, pending.sentence) = (found, sentence);
                return self.remark(sentence, Role::Gloss, rest);
            }
        }
        p.eat("will? each?");
        let is_described = p.eat(
            "follow? ,? each? that? \
            describe|describes|describing|denote|denotes|represent|represents|correspond|\
            corresponds",
        ) || p
            .sees("contain|contains the|a? description|descriptions|information");
        let Contents { fields, is_unnamed, descriptions, lead, gloss, lengths } =
            Scene { sentence, in_rows, known: &self.known, spare }.contents(p, is_described);
        let counts_tests = counts_tests(&[&lead[..], &gloss].concat());
        let is_count = fields.len() == 1 && !in_rows && self.tests.is_none() && counts_tests;
        let counter = fields
            .first()
            .filter(|_| is_count || self.items.is_empty() && counts_tests)
            .map(|it| it.base.clone());
        self.format.lengths.extend(lengths);
        self.format.descriptions.extend(descriptions.into_iter().map(|it| (sentence, it)));
        self.remark(sentence, Role::Gloss, lead);
        self.remark(sentence, Role::Gloss, gloss);
        match &mut self.pending {
            _ if fields.is_empty() => {}
            Some(pending)
                if in_rows
                    && is_unnamed
                    && fields.iter().all(|it| it.list.is_none() && it.hint != Hint::Text) =>
            {
                (pending.guess, pending.sentence) = (fields, sentence)
            }
            Some(_) if in_rows => self.add_rows(fields),
            _ if is_sequel_of_row => {
                self.learn(&fields);
                if let Some(Item::Rows(_, body)) = self.items.last_mut()
                    && let Some(Item::Line(line)) = body.last_mut()
                {
                    line.extend(fields);
                }
            }
            _ => {
                self.close_rows();
                self.learn(&fields);
                self.items.push(Item::Line(fields));
                self.is_in_rows = false;
                self.tests = self.tests.take().or(counter.map(|it| (it, self.items.len())));
            }
        }
    }

    fn learn(&mut self, fields: &[Field]) {
        self.known.extend(fields.iter().map(|it| (it.base.clone(), it.label.clone())));
    }

    /// What "the following lines" are counted by: the last number that counts nothing yet.
    fn unused_count(&self) -> Option<Formula> {
        let Item::Line(fields) = self.items.last()? else { return None };
        fields.last().filter(|it| it.list.is_none()).map(|it| vec![name(&it.base)])
    }

    fn add_rows(&mut self, fields: Vec<Field>) {
        let Some(Pending { count, .. }) = self.pending.take() else { return };
        self.learn(&fields);
        // "The next three lines contain the strings a, b and c".
        if as_number(&count) == Some(fields.len() as i64)
            && fields.iter().all(|it| it.hint == Hint::Text && !it.is_indexed)
        {
            return self.items.extend(fields.into_iter().map(|it| Item::Line(vec![it])));
        }
        // "The next n lines contain strings s_1, …, s_n".
        let fields = match &fields[..] {
            [only]
                if only.list.as_ref().is_some_and(|it| it.last == count)
                    && only.hint == Hint::Text
                    && self.format.sentences[only.sentence].marked().contains("strings") =>
            {
                vec![Field { list: None, ..only.clone() }]
            }
            _ => fields,
        };
        self.items.push(Item::Rows(Span::counting(count), vec![Item::Line(fields)]));
        self.is_in_rows = true;
    }

    /// Settles rows that were only announced. Those of unknown values get an empty body.
    fn close_rows(&mut self) {
        let Some(Pending { count, guess, mut kinds, sentence }) = self.pending.take() else {
            return;
        };
        let counts_tests = |(counter, start): &(String, usize)| {
            count.contains(&name(counter)) && *start == self.items.len()
        };
        let is_summary = as_number(&count).is_some() && guess.is_empty() && kinds.is_empty();
        if is_summary || guess.is_empty() && self.tests.as_ref().is_some_and(counts_tests) {
            return;
        }
        if kinds.is_empty()
            && regex!("(?i)quer|operation|event").is_match(self.format.sentences[sentence].marked())
        {
            kinds = std::mem::take(&mut self.story_kinds);
        }
        self.learn(&guess);
        let body = match (kinds.len(), guess.len()) {
            (0, 0) => Vec::new(),
            (0, _) => vec![Item::Line(guess)],
            _ => vec![Item::Kinds(kinds)],
        };
        self.items.push(Item::Rows(Span::counting(count), body));
        self.is_in_rows = false;
    }

    /// The drafts, likeliest first: a lone first number may count tests by any other name.
    fn finish(mut self) -> Format {
        let lone = match self.items.first() {
            Some(Item::Line(fields)) if fields.len() == 1 => Some((fields[0].base.clone(), 1)),
            _ => None,
        };
        let repeated = self
            .tests
            .clone()
            .or(lone)
            .and_then(|(counter, start)| in_tests(&self.items, &counter, start));
        let mut drafts: Vec<_> =
            [Some(self.items.clone()), repeated].into_iter().flatten().collect();
        if self.tests.is_some() {
            drafts.reverse();
        }
        self.format.drafts = drafts
            .iter()
            .flat_map(|it| with_guessed_rows(it, &self.known, &self.constrained))
            .collect();
        self.format
    }
}

fn counts_tests(gloss: &[Token]) -> bool {
    let words: Vec<_> = gloss.iter().map(|it| it.text().to_lowercase()).collect();
    regex!(
        r"(number|amount|count) of (\w+ )?(test cases|tests|cases|test sets|sets of|datasets|"
        r"scenarios)"
    )
    .is_match(&words.join(" "))
}

fn in_tests(items: &[Item], counter: &str, start: usize) -> Option<Vec<Item>> {
    let count = vec![name(counter)];
    let is_plain = |it: &Item| {
        matches!(it, Item::Line(fields)
        if fields.iter().all(|it| !it.is_indexed || it.list.is_some()))
    };
    let body = match &items[start..] {
        [] => return None,
        [Item::Rows(span, body)] if span.last == count => {
            Some(body.clone()).filter(|it| !it.is_empty() && it.iter().all(is_plain))?
        }
        [Item::Rows(span, body), rest @ ..] if span.last.contains(&count[0]) && body.is_empty() => {
            rest.to_vec()
        }
        rest => rest.to_vec(),
    };
    Some([&items[..start], &[Item::Tests(count, body)]].concat())
}

/// `items` with each likely content in place of rows that nothing describes.
fn with_guessed_rows(
    items: &[Item],
    known: &[(String, String)],
    spare: &[Written],
) -> Vec<Vec<Item>> {
    const MOST_DRAFTS: usize = 100;
    let mut drafts = vec![Vec::new()];
    for item in items {
        let options = match item {
            Item::Rows(span, body) if body.is_empty() => guesses(known, spare)
                .into_iter()
                .map(|it| Item::Rows(span.clone(), vec![Item::Line(it)]))
                .collect(),
            Item::Tests(count, body) => with_guessed_rows(body, known, spare)
                .into_iter()
                .map(|it| Item::Tests(count.clone(), it))
                .collect(),
            _ => vec![item.clone()],
        };
        let longer = drafts.iter().flat_map(|draft| {
            options.iter().map(move |it| [draft.clone(), vec![it.clone()]].concat())
        });
        drafts = longer.take(MOST_DRAFTS).collect();
    }
    drafts
}

/// An edge, a row of a table, or a few values.
fn guesses(known: &[(String, String)], spare: &[Written]) -> Vec<Vec<Field>> {
    let field = |base: &str| Field::new(base, usize::MAX);
    let table =
        spare.iter().find(|it| spelled(&it.subscripts.concat()) == "ij").map_or("a", |it| &it.base);
    let widths = known.iter().take(4).rev().map(|it| Span::counting(vec![name(&it.0)]));
    let rows =
        widths.map(|width| vec![Field { list: Some(width), is_indexed: true, ..field(table) }]);
    let few = [&["u", "v"][..], &["u", "v", "w"], &["x"]]
        .map(|names| names.iter().map(|it| field(it)).collect());
    few[..1].iter().cloned().chain(rows).chain(few[1..].iter().cloned()).collect()
}
