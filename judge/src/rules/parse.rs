//! From a rule's text to its [`Expr`], with the types checked on the way.

use super::expr::{Expr, Function, Relation};
use super::kind::Kind;
use super::number::{Number, Operator};
use super::scanner::Scanner;
use super::{Mention, Rule, RuleError};
use crate::class::Signature;
use crate::common::MAX_NESTING;
use crate::common::wording::alternatives;

/// A chain of operators is as deep as it is long, and is walked by recursion.
const MOST_OPERATORS: usize = 256;

const RELATIONS: [(&str, Relation); 9] = [
    ("<=", Relation::AtMost),
    ("≤", Relation::AtMost),
    ("<", Relation::Less),
    ("==", Relation::Equal),
    ("!=", Relation::Unequal),
    ("≠", Relation::Unequal),
    (">=", Relation::AtLeast),
    ("≥", Relation::AtLeast),
    (">", Relation::Greater),
];

const FUNCTIONS: [(&str, Function); 8] = [
    ("len", Function::Len),
    ("sum", Function::Sum),
    ("min", Function::Min),
    ("max", Function::Max),
    ("abs", Function::Abs),
    ("distinct", Function::Distinct),
    ("sorted", Function::Sorted),
    ("count", Function::Count),
];

type Typed = (Expr, Kind);
type Parsing<T = Typed> = Result<T, RuleError>;

pub fn parse(text: &str, signature: &Signature) -> Parsing<Rule> {
    let scanner = Scanner { text, position: 0 };
    let mut parser = Parser {
        scanner,
        signature,
        indexes: Vec::new(),
        mentions: Vec::new(),
        depth: 0,
        operators: 0,
    };
    let mut condition = parser.condition(Parser::any)?;
    if parser.scanner.eat("if") {
        condition = Expr::Any(vec![Expr::Not(parser.condition(Parser::any)?.into()), condition]);
    }
    if !parser.scanner.rest().is_empty() {
        return Err(parser.scanner.unexpected("an operator or the end"));
    }
    let binders = condition.binders();
    let is_bound = |index| binders.iter().any(|(bound, _)| *bound == index);
    if let Some((_, (name, start))) =
        parser.indexes.iter().enumerate().find(|(index, _)| !is_bound(*index))
    {
        let message = format!(
            "`{name}` is no parameter, and no index as in a[{name}]; {}",
            alternatives(name, &signature.parameter_names())
        );
        return Err(RuleError { span: *start..start + name.len(), message });
    }
    let indexes = parser.indexes.into_iter().map(|(name, _)| name.into()).collect();
    Ok(Rule { text: text.into(), condition, binders, indexes, mentions: parser.mentions })
}

struct Parser<'a> {
    scanner: Scanner<'a>,
    signature: &'a Signature,
    /// Each name that is no parameter, and where it first stands.
    indexes: Vec<(&'a str, usize)>,
    mentions: Vec<Mention>,
    depth: usize,
    operators: usize,
}

impl Parser<'_> {
    fn condition(&mut self, part: fn(&mut Self) -> Parsing) -> Parsing<Expr> {
        let start = self.scanner.start();
        match part(self)? {
            (expr, Kind::Truth) => Ok(expr),
            _ if self.scanner.rest().starts_with(['=', ',']) => {
                Err(self.scanner.unexpected("a comparison"))
            }
            _ => Err(self
                .scanner
                .error(start, "this is no condition; compare it with something, as in `1 <= n`")),
        }
    }

    fn nested(&mut self, part: fn(&mut Self) -> Parsing) -> Parsing {
        self.depth += 1;
        if self.depth > MAX_NESTING {
            return Err(self.scanner.error(
                self.scanner.position - 1,
                format!("rules may nest at most {MAX_NESTING} deep; simplify it"),
            ));
        }
        let result = part(self);
        self.depth -= 1;
        result
    }

    fn any(&mut self) -> Parsing {
        self.connected("or", Self::all, Expr::Any)
    }

    fn all(&mut self) -> Parsing {
        self.connected("and", Self::comparison, Expr::All)
    }

    fn connected(
        &mut self,
        word: &str,
        part: fn(&mut Self) -> Parsing,
        join: fn(Vec<Expr>) -> Expr,
    ) -> Parsing {
        let (first, kind) = part(self)?;
        if kind != Kind::Truth || self.scanner.peek_word() != word {
            return Ok((first, kind));
        }
        let mut parts = vec![first];
        while self.scanner.eat(word) {
            parts.push(self.condition(part)?);
        }
        Ok((join(parts), Kind::Truth))
    }

    fn comparison(&mut self) -> Parsing {
        let start = self.scanner.start();
        if !self.signature.parameter_names().contains(&"not") && self.scanner.eat("not") {
            return self.nested(|parser| {
                Ok((Expr::Not(parser.condition(Self::comparison)?.into()), Kind::Truth))
            });
        }
        let mut left = self.sum()?;
        let negated = self.scanner.eat("not");
        if negated || self.scanner.peek_word() == "in" {
            self.scanner.expect("in")?;
            let (collection, kind) = self.sum()?;
            let wanted = Kind::List(left.1.clone().into());
            let message = format!("cannot look for {} in {kind}; check the subscripts", left.1);
            let is_class_of_it = kind == Kind::Class && left.1 == Kind::Char;
            let collection = if is_class_of_it {
                Some(collection)
            } else {
                Kind::convert((collection, kind), &wanted)
            };
            let (member, collection) =
                (left.0, collection.ok_or_else(|| self.scanner.error(start, message))?);
            let test = Expr::In(member.into(), collection.into());
            return Ok((if negated { Expr::Not(test.into()) } else { test }, Kind::Truth));
        }
        let mut links = Vec::new();
        while let Some(relation) = self.scanner.eat_one_of(&RELATIONS) {
            let right = self.sum()?;
            let (a, b) = self.matched(start, left, right.clone())?;
            links.push(a.related(relation, b));
            left = right;
        }
        Ok(match links.len() {
            0 => left,
            1 => (links.remove(0), Kind::Truth),
            _ => (Expr::All(links), Kind::Truth),
        })
    }

    /// Both sides in forms that can be compared.
    fn matched(&self, start: usize, a: Typed, b: Typed) -> Parsing<(Expr, Expr)> {
        let message =
            format!("cannot compare {} with {}; check the subscripts, or use len()", a.1, b.1);
        let kinds = (a.1.clone(), b.1.clone());
        let pair = Kind::convert(b.clone(), &kinds.0)
            .map(|b| (a.0.clone(), b))
            .or_else(|| Some((Kind::convert(a, &kinds.1)?, b.0)));
        pair.ok_or_else(|| self.scanner.error(start, message))
    }

    fn sum(&mut self) -> Parsing {
        self.chain(&[("+", Operator::Add), ("-", Operator::Subtract)], Self::product)
    }

    fn product(&mut self) -> Parsing {
        self.chain(
            &[("*", Operator::Multiply), ("/", Operator::Divide), ("%", Operator::Remainder)],
            Self::power,
        )
    }

    fn chain(&mut self, operators: &[(&str, Operator)], part: fn(&mut Self) -> Parsing) -> Parsing {
        let start = self.scanner.start();
        let mut left = part(self)?;
        while let Some(operator) = self.scanner.eat_one_of(operators) {
            let right = part(self)?;
            left = self.arithmetic(start, operator, left, right)?;
        }
        Ok(left)
    }

    fn power(&mut self) -> Parsing {
        let start = self.scanner.start();
        if self.scanner.eat("-") {
            let operand = self.nested(Self::power)?;
            return self.arithmetic(
                start,
                Operator::Subtract,
                (Expr::integer(0), Kind::Number),
                operand,
            );
        }
        let base = self.subscripted()?;
        if !self.scanner.eat("^") {
            return Ok(base);
        }
        let exponent = self.nested(Self::power)?;
        self.arithmetic(start, Operator::Power, base, exponent)
    }

    fn arithmetic(&mut self, start: usize, operator: Operator, a: Typed, b: Typed) -> Parsing {
        if let Some((_, kind)) = [&a, &b].into_iter().find(|(_, kind)| !kind.is_scalar()) {
            return Err(self.scanner.error(
                start,
                format!("cannot calculate with {kind}; add a subscript, len() or sum()"),
            ));
        }
        if let (Expr::Literal(a), Expr::Literal(b)) = (&a.0, &b.0) {
            let folded = a
                .apply(operator, *b)
                .map_err(|why| self.scanner.error(start, format!("this has no value: {why}")))?;
            return Ok((Expr::Literal(folded), Kind::Number));
        }
        self.operators += 1;
        if self.operators > MOST_OPERATORS {
            return Err(self.scanner.error(
                start,
                format!("a rule may have at most {MOST_OPERATORS} operators; split it"),
            ));
        }
        Ok((Expr::Arithmetic(operator, a.0.into(), b.0.into()), Kind::Number))
    }

    fn subscripted(&mut self) -> Parsing {
        let start = self.scanner.start();
        let (mut expr, mut kind) = self.atom()?;
        while self.scanner.eat("[") {
            let (subscript, subscript_kind) = self.nested(Self::any)?;
            self.scanner.expect("]")?;
            kind = match kind {
                Kind::List(item) if subscript_kind == Kind::Number && expr.as_place().is_some() => {
                    *item
                }
                Kind::List(_) => {
                    return Err(self
                        .scanner
                        .error(start, "a subscript is a number after a parameter, as in a[i]"));
                }
                _ => {
                    return Err(self
                        .scanner
                        .error(start, format!("{kind} has no elements; remove a subscript")));
                }
            };
            expr = expr.at(subscript);
        }
        let is_worth_showing = matches!(expr, Expr::Call(..)) && kind != Kind::Truth;
        if is_worth_showing || expr.as_place().is_some() {
            let span = self.scanner.since(start);
            // Of `len(a)` only the length is shown, but of `a[k]` also `k`.
            self.mentions.retain(|inner| inner.span.start < start || inner.kind.is_scalar());
            self.mentions.push(Mention { span, expr: expr.clone(), kind: kind.clone() });
        }
        Ok((expr, kind))
    }

    fn atom(&mut self) -> Parsing {
        let (start, word) = (self.scanner.start(), self.scanner.peek_word());
        let code = |(character, _): &(char, bool)| Expr::integer(*character as i128);
        if self.scanner.rest().starts_with(|first: char| first.is_ascii_digit() || first == '.') {
            Ok((Expr::Literal(self.scanner.number()?), Kind::Number))
        } else if !word.is_empty() {
            self.scanner.position = start + word.len();
            self.named(start)
        } else if self.scanner.eat("(") {
            let inner = self.nested(Self::any)?;
            self.scanner.expect(")").map(|()| inner)
        } else if self.scanner.eat("[") {
            Ok((Expr::Class(self.scanner.class()?), Kind::Class))
        } else if self.scanner.eat("{") {
            let mut items = self.list("}")?;
            let widest = items
                .iter()
                .map(|(_, kind)| kind)
                .max_by_key(|kind| !kind.is_scalar())
                .cloned()
                .unwrap_or(Kind::Number);
            let items: Option<_> =
                items.drain(..).map(|item| Kind::convert(item, &widest)).collect();
            let items = items.ok_or_else(|| {
                self.scanner.error(start, "the values of a set must be of one type")
            })?;
            Ok((Expr::List(items), Kind::List(widest.into())))
        } else if let Some(quote) = self.scanner.eat_one_of(&[("'", '\''), ("\"", '"')]) {
            Ok(match self.scanner.characters_until(quote)?.as_slice() {
                [only] => (code(only), Kind::Char),
                several => {
                    (Expr::List(several.iter().map(code).collect()), Kind::List(Kind::Char.into()))
                }
            })
        } else {
            Err(self.scanner.unexpected("a value"))
        }
    }

    fn named(&mut self, start: usize) -> Parsing {
        let name = &self.scanner.text[start..self.scanner.position];
        if self.scanner.rest().starts_with('(') {
            let Some(&(_, function)) = FUNCTIONS.iter().find(|(known, _)| *known == name) else {
                let fix = alternatives(name, &FUNCTIONS.map(|(known, _)| known));
                return Err(self
                    .scanner
                    .error(start, format!("there is no function `{name}`; {fix}")));
            };
            self.scanner.expect("(")?;
            let arguments = self.list(")")?;
            return Kind::call(function, arguments)
                .map_err(|usage| self.scanner.error(start, format!("write it like {usage}")));
        }
        if let Some(position) =
            self.signature.parameters.iter().position(|parameter| parameter.name == name)
        {
            return Ok((
                Expr::Parameter(position),
                Kind::of(&self.signature.parameters[position].kind),
            ));
        }
        if let Ok(truth) = name.parse::<bool>() {
            return Ok((Expr::Literal(Number::Integer(truth.into())), Kind::Truth));
        }
        if self.scanner.rest().starts_with(['[', ')', ','])
            && !self.scanner.text.contains(&format!("[{name}"))
        {
            let fix = alternatives(name, &self.signature.parameter_names());
            return Err(self.scanner.error(start, format!("`{name}` is no parameter; {fix}")));
        }
        let known = self.indexes.iter().position(|(index, _)| *index == name);
        if known.is_none() {
            self.indexes.push((name, start));
        }
        Ok((Expr::Index(known.unwrap_or(self.indexes.len() - 1)), Kind::Number))
    }

    fn list(&mut self, closing: &str) -> Parsing<Vec<Typed>> {
        let mut items = Vec::new();
        while !self.scanner.eat(closing) {
            items.push(self.nested(Self::any)?);
            if !self.scanner.eat(",") {
                self.scanner.expect(closing)?;
                break;
            }
        }
        Ok(items)
    }
}
