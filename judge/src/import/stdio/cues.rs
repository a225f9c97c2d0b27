//! Tells words that only explain from those that may restrict the input.

use crate::import::constraints::math;
use crate::import::constraints::tokens::Token;
use crate::import::page::Prose;

/// The tokens as lowercase words, with `$` for each name and `'` for each quoted text.
fn wording(tokens: &[Token]) -> String {
    let plain = |token: &Token| match token {
        Token::Name(_) => "$".into(),
        Token::Quoted(_) => "'".into(),
        other => other.text().to_lowercase(),
    };
    tokens.iter().map(plain).collect::<Vec<String>>().join(" ")
}

/// Whether it vouches for something, wherever it stands.
pub fn is_promise(tokens: &[Token]) -> bool {
    let text = wording(tokens);
    regex!(
        r"guarantee|\b(may|can) (safely )?assume.*(\$|\b(input|graph|tree|answer|solution|exists?|"
        r"distinct|no|all|always|at (least|most))\b)|^additional constraint|input is such that|"
        r"is ensured"
    )
    .is_match(&text)
        && !regex!(
            r"not (\w+ )?guarantee|constraints (of this problem )?guarantee|"
            r"under the (given )?constraints|no guarantee|to guarantee|(should|must|can|"
            r"cannot) guarantee"
        )
        .is_match(&text)
}

/// Whether it names a property that not every input has.
pub fn has_property(tokens: &[Token]) -> bool {
    let property = regex!(
        r"\b(distinct|different|unique|uniquely|sorted|(non)?(in|de)creasing|(a|de)scending|prime|"
        r"coprime|convex|clockwise|counterclockwise|anticlockwise|balanced|regular|(valid|"
        r"correct) (bracket|parenthes|express|date|time|sudoku)\w*|palindrom\w*|even|odd|"
        r"divisible|divides|multiple of|power of|random\w*|generated|encoded|encrypted|symmetric|"
        r"forest|bipartite|cactus|collinear|intersect\w*|overlap\w*|disjoint|order of|leading|"
        r"picture)\b"
    );
    property.is_match(&wording(tokens))
}

fn has_limit(tokens: &[Token]) -> bool {
    let limit = regex!(
        r"[<>∈]|!=|\b(at (least|most)|exactly|only|no|not|never|always|must|cannot|none|neither|"
        r"exceed\w*|(less|more|greater|smaller|larger|fewer) than|such that|satisf\w+|exists?|"
        r"between (\d|\$ and \d)|from (- )?\d+ to|either)\b"
    );
    limit.is_match(&wording(tokens))
}

/// Whether it allows something, proves something, or is about spaces and test cases.
pub fn is_no_condition(tokens: &[Token]) -> bool {
    let text = wording(tokens);
    let frees = regex!(
        r"not necessar|(do|does|need) not (have|need) to|need not|not (\w+ )?guaranteed|"
        r"no (additional |other |further )?(constraints?|limits?|restrictions?|bounds?) on|"
        r"is not (limited|bounded)|^(note that )?it is (also )?possible (that|for)|\b(are|"
        r"is) (also )?(allowed|possible)\b ?\.?$"
    );
    let permits = regex!(
        r"\b(may|can|might|could) (also )?(contain|have|repeat|coincide|exceed|start|begin|appear|"
        r"occur|include|touch|overlap|intersect|share|be (equal|the same|repeated|empty|zero|"
        r"negative|multiple|loops|more|several|duplicates?|disconnected|in the same|very|large))\b"
    );
    let proves = regex!(
        r"\b(can be (easily )?(shown|proved|proven)|(one|we) can (easily )?(show|prove)|"
        r"it follows that|can be (represented|expressed) as)\b"
    );
    let is_firm = regex!(r"\b(only|however|but|at (most|least)|exactly|no|cannot|never)\b")
        .is_match(&text)
        || is_promise(tokens);
    (frees.is_match(&text) && !regex!(r"\b(but|however)\b").is_match(&text) && !is_promise(tokens))
        || permits.is_match(&text) && !is_firm
        || proves.is_match(&text)
        || regex!(
            r"% (lld|i64d)|\bspecifi(er|cator)\b|\bcin\b|hacks? (is|are)|(fast|faster) (input|io|"
            r"i /)"
        )
        .is_match(&text)
}

/// Without what is said of spaces, lines and numbering.
fn without_layout(tokens: &[Token]) -> Vec<Token> {
    let layout = regex!(
        r"\b((are |is )?(not )?(separated|written|given) )?(without|with no|by|with) (any |a |"
        r"single |one |exactly one )*(spaces?|delimiters?|separators?)( or any other separators)?|"
        r"\b(only|exactly) (one|a single|two|three) lines?|(and|the) only line|\b(one|either|"
        r"each) of (the )?(following )?(two|three|four)? ?(following )?(types|forms|formats|"
        r"kinds)|either( or)? ?\.?$|\b(different|distinct) (types|kinds|lines)|"
        r"test cases? .*independent|(numbered|indexed|labeled|labelled|nodes|"
        r"vertices) (\w+ )*?from \d+ to|number of (\w+ )?(distinct|different|unique)|"
        r"in (the )?input order"
    );
    let text = layout.replace_all(&wording(tokens), "").into_owned();
    text.split(' ').map(|it| Token::Word(it.into())).collect()
}

/// Whether it only says what the values mean, as the words after a dash mostly do.
pub fn is_gloss(tokens: &[Token]) -> bool {
    let rest = without_layout(tokens);
    let bound = regex!(
        r"[<>∈]|!=|\b(either|(at (least|most)|exactly|than|exceed\w*|between|from|up to) (- )?(\d|"
        r"one\b|once|two\b)|no two|contains? (only|no)|consist\w* (only )?of ('|lower|upper|"
        r"digits))"
    );
    // What is counted, or asked for, may be described in any words.
    let is_measure =
        regex!(r"^(\W |denoting |representing )*(the )?(\w+ )?(number|amount|length|size) of")
            .is_match(&wording(&rest));
    !is_promise(tokens) && !has_property(&rest) && (is_measure || !bound.is_match(&wording(&rest)))
        || is_no_condition(tokens)
}

/// Whether a whole sentence of the Input section does no more than that.
pub fn is_explanation(tokens: &[Token]) -> bool {
    let text = wording(tokens);
    let explains = regex!(
        r"\b(denot\w+|means?|meaning|represent\w*|indicat\w+|describ\w+|descriptions?|"
        r"correspond\w*|stands? for|specifies|numbered|labell?ed|indexed|separated|spaces|"
        r"follows?|following|independent|formats?|forms|types|test cases?|empty (line|string)|"
        r"is located|is given first)\b|^(here|where|let|otherwise)\b|"
        r"^\$ (_ \{ [^}]* \} )?is the\b|^(the )?\w+ (\d+|\$) is\b|\b(are|is) (all )?(directed|"
        r"undirected|bidirectional|two - way)\b|-th"
    );
    // "If c_i = 1, the node has a coin" explains, even with a "not" in its second half.
    let conditional = regex!(r"^(if|otherwise)\b").is_match(&text)
        && !regex!(r"[<>∈]|!=|\b(must|always|never|at (least|most)|exactly)\b").is_match(&text);
    let is_heading = text.ends_with(':') && tokens.len() <= 8;
    // Whatever holds of all things, or of some, may be a condition in plain words.
    let claims = regex!(
        r"=|\b(simple|acyclic|all|each|every|any|some|there|both|forms?|equals?|same|contains?|"
        r"consists?|possible|reach\w*|connect\w*|lies?|belongs?|appears?|occurs?|has|have|sum|"
        r"total|zero|positive|negative|integers?|given|least|most)\b"
    );
    let is_meaning = regex!(
        r"^(\w+ )?(\$ (_ \{ [^}]* \} )?= )?(- )?(\d+|') (means|denotes|indicates|represents)"
    )
    .is_match(&text);
    let is_plain =
        !claims.is_match(&text) && !has_limit(tokens) && text.is_ascii() && tokens.len() > 3;
    (conditional || is_meaning || is_plain) && !has_property(tokens) && !is_promise(tokens)
        || is_heading
        || explains.is_match(&text) && is_gloss(tokens) && !has_limit(&without_layout(tokens))
        || is_no_condition(tokens)
}

/// How many decimal places `sentence` allows the variable `name`.
pub fn decimal_places(sentence: &Prose, name: &str) -> Option<u32> {
    let tokens = math::tokenize(sentence);
    tokens.contains(&Token::Name(name.into())).then(|| places(&tokens))?
}

pub fn places(tokens: &[Token]) -> Option<u32> {
    let text = wording(tokens);
    let found = regex!(r"(\w+) (digits? after (the )?decimal|decimal (places?|digits?))")
        .captures(&text)?;
    let numerals = ["zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine"];
    numerals
        .iter()
        .position(|it| *it == &found[1])
        .map(|it| it as u32)
        .or(found[1].parse().ok())
        .filter(|it| *it <= 18)
}

/// A number that may be a power whose exponent sank to the line, and that power.
pub fn sunken_power(tokens: &[Token]) -> Option<(&str, String)> {
    tokens.iter().find_map(|token| {
        let Token::Number(digits) = token else { return None };
        let found = regex!(r"^(?:(10)([2-9]|1[0-8]|[1-9]00+)|(2)(1[5-9]|2\d|3[0-2]|6[0-4]))$")
            .captures(digits)?;
        Some((
            digits.as_str(),
            crate::common::wording::joined(
                found.iter().skip(1).flatten().map(|it| it.as_str()),
                "^",
            ),
        ))
    })
}
