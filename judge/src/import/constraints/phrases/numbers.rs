//! Wordings about numbers.

use crate::class::Type;
use crate::import::constraints::bound::Bound;
use crate::import::constraints::term::Term;

phrases! { |p, it|
    given r"The first line contains integers $n$, $k$ and $p$.
        The second line contains $n$ integers $a_1, \dots, a_n$.";

    "$k$ divides $n$." => "n % k == 0",
    Verb ["evenly? divide|divides" {multiple = quantity}]
        => [Bound::Divisible(it.clone(), true).on(&multiple)?];

    "$k$ ranges from $1$ to $n$." => "1 <= k <= n",
    Verb ["lie|lies|range|ranges|fall|falls" {range = range}] => [range.on(it)?];

    r"$k$ belongs to $\{1, 4\}$." => "k in {1, 4}",
    Verb ["belong|belongs to" {claim = member_of_set(it)}] => [claim];

    "The elements of $a$ add up to $k$." => "sum(a) == k",
    Verb ["sum|sums|add|adds up? to" {total = bound}]
        => [total.on(&Term::call("sum", &[it.container()?], it.kind.clone()))?];

    "The average of $a$ is an integer." => "sum(a) % len(a) == 0",
    Clause [
        "the average|mean value? of all? the? elements? of|in?" {list = reference}
        "will|must? be|is an integer"
    ] => [Bound::Divisible(list.length()?, true).on(&Term::call("sum", &[list], Type::Long))?];
}
