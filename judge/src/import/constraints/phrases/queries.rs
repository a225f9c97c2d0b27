//! Wordings about rows of several kinds.

use crate::import::constraints::kinds::{count_of, is_among};

phrases! { |p, it|
    given "The first line contains an integer $q$. Each of the next $q$ lines contains a query.\n\n\
        - `1 x` — add $x$ to the set.\n- `2 x` — remove $x$ from the set.\n- `3` — print its size.";

    "There is at least one query of the third type." => "count(kind, 3) >= 1",
    Clause [
        ["there is|are|exists", "there will be", "the input contains|has"] {amount = bound}
        {kinds = kinds} "in? the|each? input|test? case?"
    ] => [amount.on(&count_of(&p.selector()?, &kinds))?];

    "The first query is of type $1$." => "kind[1] == 1",
    Clause ["the first" {kinds = kinds}] => is_among(&p.selector()?.first()?, &kinds);
}
