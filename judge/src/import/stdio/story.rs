//! Conditions that only the story states. Its words propose them, and the samples must agree.

use super::conditions::{Findings, Translator};
use super::cues;
use crate::class::Type;
use crate::import::constraints::tokens::{Token, word};
use crate::import::constraints::{
    Characters, Claim, Claims, Context, Declared, Form, MOST_TOKENS, Names, Parser, Property,
    Relation, Term, math,
};
use crate::import::format::{Format, without_asides};
use crate::import::page::{Prose, Sections};

pub fn is_directed(sections: &Sections, format: &Format) -> bool {
    let text = crate::common::wording::joined(
        [&sections.story[..], &sections.constraints, &format.sentences].concat(),
        " ",
    );
    let one_way = regex!(
        r"(?i)\b(directed|digraph|oriented|one-way|unidirectional|one direction)\b|\b(edge|flight|"
        r"route|teleporter|road|passage) (\w+ )?from (\w+ )?\S+ to\b"
    );
    one_way.is_match(&text)
        && !regex!(r"(?i)\b(undirected|bidirectional|two-way|both directions)").is_match(&text)
}

pub fn read(sections: &Sections, format: &Format, context: &Context, findings: &mut Findings) {
    let sentences = |parts: &[&[Prose]]| -> Vec<(Prose, Vec<Token>)> {
        let all = parts
            .concat()
            .iter()
            .flat_map(Prose::sentences)
            .map(|it| (math::tokenize(&it), it))
            .collect::<Vec<_>>();
        all.into_iter()
            .filter(|it| it.0.len() <= MOST_TOKENS)
            .map(|(tokens, text)| (text, tokens))
            .collect()
    };
    let mut story = Story { context, findings };
    for (text, tokens) in sentences(&[&sections.story, &sections.output, &sections.notes]) {
        if cues::is_promise(&tokens) && !cues::is_no_condition(&tokens) {
            story.promise(&text, &tokens);
        }
    }
    let told = sentences(&[&sections.story]);
    let all = [told.clone(), sentences(&[&format.sentences, &sections.constraints])].concat();
    story.graph(&all);
    story.lists(&all, &told);
    story.alphabets(&all, &told);
    story.lengths(&all);
    told.iter().for_each(|(text, tokens)| story.given(text, tokens));
}

type Sentences = [(Prose, Vec<Token>)];

fn has(tokens: &[Token], words: &str) -> bool {
    tokens.iter().any(|token| words.split('|').any(|it| token.is(it)))
}

/// Whether a sentence sets the task or defines a word, and so says nothing of the input.
fn is_task(tokens: &[Token]) -> bool {
    !has(tokens, "given")
        && has(
            tokens,
            "find|determine|print|output|construct|count|calculate|compute|whether|?|if|called|\
             call|recall|want|wants|after|task|must|should|considered|number|subsequence",
        )
}

struct Story<'a> {
    context: &'a Context,
    findings: &'a mut Findings,
}

impl Story<'_> {
    fn confirmed(&self, tokens: &[Token]) -> Option<Claims> {
        let (claims, is_whole) =
            Translator { context: self.context, sentence: None, lost_scripts: true }
                .translate(tokens);
        Some(claims).filter(|all| is_whole && all.iter().all(|it| self.context.confirms(it)))
    }

    fn promise(&mut self, text: &Prose, tokens: &[Token]) {
        match self.confirmed(tokens) {
            Some(claims) => self.findings.add(claims),
            None => self.findings.doubt(text),
        }
    }

    fn says(&self, functions: &[&str], list: &Term) -> bool {
        let is_it = |claim: &Claim| match claim {
            Claim::Call(function, arguments) => {
                functions.contains(function) && arguments.contains(list)
            }
            // `a[i] < a[i + 1]` makes it both sorted and distinct.
            Claim::Compare(a, _, b) => {
                [a, b].iter().all(|it| it.as_element().is_some_and(|it| it.0 == list))
            }
            _ => false,
        };
        self.findings.claims.iter().any(is_it)
    }

    fn graph(&mut self, sentences: &Sentences) {
        let names = Names::new(self.context, None);
        let mut mentioned = Vec::new();
        for (text, tokens) in sentences.iter().filter(|it| !cues::is_no_condition(&it.1)) {
            let properties = Parser::new(tokens, &names).graph_mentions();
            let is_of_graph = has(
                tokens,
                "graph|edge|edges|road|roads|network|tree|travel|reach|reachable|path|route|\
                 vertices|nodes|cities",
            );
            let properties: Vec<_> = properties.into_iter().filter(|_| is_of_graph).collect();
            mentioned.extend(properties.into_iter().map(|it| (it, text, is_task(tokens))));
        }
        let claims_of = |property| {
            self.context
                .graph_claims(&[property])
                .filter(|all| all.iter().all(|it| self.context.confirms(it)))
        };
        // With one edge fewer than vertices, any talk of paths means a tree.
        let speaks_of_paths = sentences.iter().any(|it| {
            has(&it.1, "tree|reach|reachable|travel|connected|path|route|edge|edges|roads")
        });
        let is_tree = mentioned.iter().any(|it| it.0 == Property::Tree);
        let trees = claims_of(Property::Tree).into_iter().flatten().filter(|claim| {
            let [labels, first, rest @ ..] = &claim.terms()[..] else { return false };
            let is_one_fewer = matches!(&labels.form, Form::Labels(low, high)
                if first.last_index().and_then(|it| it.excess_over(high)).zip(first.first_index()
                    .excess_over(low)).is_some_and(|(end, start)| start - end == 1));
            if rest.is_empty() {
                is_tree
                    && is_one_fewer
                    && sentences.iter().any(|it| has(&it.1, "parent|parents|boss|ancestor"))
            } else {
                is_one_fewer && speaks_of_paths && (is_tree || !self.has_other_range(first, labels))
            }
        });
        let trees: Claims = trees.collect();
        let is_settled = !trees.is_empty()
            || self.findings.claims.iter().any(|it| matches!(it, Claim::Call("tree", _)));
        self.findings.add(trees);
        for (property, text, is_task) in mentioned {
            if is_settled || !self.context.has_edges() || is_task {
                continue;
            }
            match self.context.graph_claims(&[property]) {
                Some(_) if text.marked().contains("graphs") => self.findings.doubt(text),
                Some(claims)
                    if self.context.examples.is_empty()
                        && !claims.iter().all(|it| self.findings.claims.contains(it)) =>
                {
                    self.findings.doubt(text)
                }
                Some(claims)
                    if property != Property::Tree
                        && claims.iter().all(|it| self.context.confirms(it)) =>
                {
                    self.findings.add(claims)
                }
                None if property != Property::Tree && self.context.is_directed => {
                    self.findings.doubt(text)
                }
                _ => {}
            }
        }
    }

    /// Whether the values of `list` have an upper bound that is not the last of the `labels`.
    fn has_other_range(&self, list: &Term, labels: &Term) -> bool {
        let Form::Labels(_, last) = &labels.form else { return false };
        self.findings.claims.iter().any(|claim| {
            matches!(claim, Claim::Between { value, high, .. }
                if value.as_element().is_some_and(|it| it.0 == list) && high.1.constant().is_some()
                    && high.1.excess_over(last).is_none())
        })
    }

    /// Permutations, and lists that are said to be distinct or sorted.
    fn lists(&mut self, sentences: &Sentences, told: &Sentences) {
        let is_flat = |it: &&Declared| it.term.item_kind().is_some_and(|it| it == Type::Long);
        let lists: Vec<_> = self.context.variables.iter().filter(is_flat).collect();
        for list in &lists {
            let term = &list.term;
            let is_named = |tokens: &[Token]| tokens.contains(&Token::Name(list.base.clone()));
            let speaking = |words| {
                sentences
                    .iter()
                    .filter(move |it| has(&it.1, words) && !cues::is_no_condition(&it.1))
            };
            if let Some(claim) = self
                .context
                .permutation(term)
                .filter(|_| speaking("permutation|permutations").next().is_some())
            {
                let says_so = |it: &&(Prose, Vec<Token>)| is_named(&it.1) && !is_task(&it.1);
                if !self.context.examples.is_empty()
                    || speaking("permutation").any(|it| says_so(&it))
                {
                    self.findings.add(vec![claim]);
                }
            }
            let distinct = Claim::Call("distinct", vec![term.clone()]);
            let sorted = Claim::Call("sorted", vec![term.clone()]);
            let tests = [
                ("distinct|different|unique", distinct, &["distinct", "permutation"][..]),
                ("sorted|increasing|nondecreasing|ascending", sorted, &["sorted"]),
            ];
            for (words, claim, functions) in tests {
                if self.says(functions, term) || !self.context.confirms(&claim) {
                    continue;
                }
                let is_about_it = |it: &&(Prose, Vec<Token>)| {
                    !is_task(&it.1) && (is_named(&it.1) || lists.len() == 1 && has(&it.1, "given"))
                };
                if let Some((text, _)) = told
                    .iter()
                    .filter(|it| has(&it.1, words) && !cues::is_no_condition(&it.1))
                    .find(is_about_it)
                {
                    self.findings.doubt(text);
                }
            }
        }
    }

    /// "n, the length of s": a number that is a string's length in every sample.
    fn lengths(&mut self, sentences: &Sentences) {
        let variables = &self.context.variables;
        let is_said = sentences
            .iter()
            .any(|it| has(&it.1, "length|lengths|size|characters|letters|columns|width"));
        for string in variables
            .iter()
            .map(|it| it.term.cell())
            .filter(|it| it.kind == Type::String && is_said)
        {
            let Some(length) = string.last_index().filter(Term::is_length) else { continue };
            let is_fixed = |it: &Claim| {
                matches!(it, Claim::Compare(a, Relation::Equal, b)
                if [a, b].iter().any(|it| it.to_string() == length.to_string()))
            };
            let numbers = variables.iter().map(Declared::in_row).filter(Term::is_integer);
            let mut equalities =
                numbers.map(|it| Claim::Compare(length.clone(), Relation::Equal, it));
            // A length with a name of its own is not one of the numbers in the input.
            let is_named =
                self.context.aliases.iter().any(|(_, it)| it.to_string() == length.to_string());
            if !self.context.examples.is_empty()
                && !is_named
                && !self.findings.claims.iter().any(is_fixed)
            {
                self.findings
                    .add(equalities.rfind(|it| self.context.confirms(it)).into_iter().collect());
            }
        }
    }

    /// Looks further for the alphabet of a string that has none yet.
    fn alphabets(&mut self, sentences: &Sentences, told: &Sentences) {
        for variable in self.context.variables.iter().filter(|it| it.term.kind.leaf() == Type::Char)
        {
            if super::gaps::has_alphabet(variable, &self.findings.claims) {
                continue;
            }
            let cell = variable.term.cell();
            let character = cell.element().unwrap_or(cell);
            let described =
                told.iter().find_map(|(_, tokens)| self.description(tokens, variable, &character));
            // A legend, as in "'.' is free and '#' is a wall", lists what may occur.
            let legend = || {
                let after = sentences[told.len()..].iter().flat_map(|it| &it.1);
                let mut sources = [
                    (true, after.collect::<Vec<_>>()),
                    (false, told.iter().flat_map(|it| &it.1).collect()),
                ]
                .into_iter();
                sources.find_map(|(is_input, tokens)| {
                    let quoted = tokens
                        .into_iter()
                        .filter(|it| matches!(it, Token::Quoted(text) if text.len() == 1));
                    let set = Characters::of(&quoted.map(Token::text).collect::<String>());
                    let is_marks = set.size() >= 2
                        && !self.context.examples.is_empty()
                        && (is_input || variable.term.is_array());
                    Some(vec![set.holding(&character)])
                        .filter(|it| is_marks && self.context.confirms(&it[0]))
                })
            };
            let found = described.or_else(legend).unwrap_or_default();
            self.findings.add(found);
        }
    }

    /// The alphabet in "a binary string s" or "a string s of n lowercase letters".
    fn description(
        &self,
        tokens: &[Token],
        variable: &Declared,
        character: &Term,
    ) -> Option<Claims> {
        let noun = tokens.iter().position(|it| it.is("string") || it.is("strings"))?;
        let is_name = |it: &&Token| matches!(it, Token::Name(_)) || it.is("and") || it.is(",");
        let names: Vec<_> = tokens[noun + 1..].iter().take_while(is_name).collect();
        let is_only =
            self.context.variables.iter().filter(|it| it.term.kind.leaf() == Type::Char).count()
                == 1;
        (names.contains(&&Token::Name(variable.base.clone())) || is_only && has(tokens, "given"))
            .then_some(())?;
        let adjective =
            tokens[..noun].last().filter(|it| it.is("binary") || it.is("lowercase")).cloned();
        let opening = [Token::Name(variable.base.clone()), word("is")]
            .into_iter()
            .chain(adjective)
            .chain([word("string")]);
        let (opening, rest): (Vec<_>, _) = (opening.collect(), &tokens[noun + 1 + names.len()..]);
        let ends = (0..=rest.len()).rev().filter(|&end| {
            rest.get(end).is_none_or(|it| [",", ".", "—", "("].contains(&it.text())) || end == 0
        });
        let claims =
            ends.take(8).find_map(|end| self.confirmed(&[&opening, &rest[..end]].concat()))?;
        claims
            .iter()
            .any(|it| matches!(it, Claim::Member { value, .. } if value.kind == character.kind))
            .then_some(claims)
    }

    /// "You are given an odd number n (n < m)".
    fn given(&mut self, text: &Prose, tokens: &[Token]) {
        let is_variable = |it: &Token| {
            matches!(it, Token::Name(name)
            if self.context.variables.iter().any(|known| known.base == *name))
        };
        if !has(&tokens[..tokens.len().min(4)], "given") || !tokens.iter().any(is_variable) {
            return;
        }
        let (main, asides) = without_asides(tokens);
        let is_range = |it: &&Vec<Token>| has(it, "<|<=|!=|>|>=");
        let ranges: Claims =
            asides.iter().filter(is_range).filter_map(|it| self.confirmed(it)).flatten().collect();
        self.findings.add(ranges);
        let clause = main
            .split(|it| {
                has(
                    std::slice::from_ref(it),
                    "find|determine|print|count|calculate|your|compute|construct",
                )
            })
            .next()
            .unwrap_or_default();
        let known = |words: &str, function: &dyn Fn(&Claim) -> bool| {
            has(clause, words) && self.findings.claims.iter().any(function)
        };
        let is_covered = known("distinct|different|unique", &|it| {
            matches!(
                it,
                Claim::Call(..)
                    | Claim::Compare(_, Relation::Unequal | Relation::Less, _)
                    | Claim::Chain(..)
            )
        }) || known(
            "increasing|sorted|nondecreasing|decreasing|ascending",
            &|it| matches!(it, Claim::Call("sorted", _) | Claim::Compare(..)),
        ) || known("even|odd|divisible", &|it| it.to_string().contains('%'))
            || known("palindrome", &|it| matches!(it, Claim::Compare(_, Relation::Equal, _)));
        if cues::has_property(clause) && !is_covered && !cues::is_no_condition(clause) {
            self.findings.doubt(text);
        }
    }
}
