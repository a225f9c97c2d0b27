//! Wordings about the elements of lists: their order, repeats and counts.

use super::{equal, unequal};
use crate::import::constraints::claim::Claim;

phrases! { |p, it|
    given r"The first line contains integers $n$ and $k$.
        The second line contains $n$ integers $a_1, \dots, a_n$.
        The third line contains $n$ integers $b_1, \dots, b_n$.
        Each of the next $n$ lines contains $n$ integers $g_{i,1}, \dots, g_{i,n}$.
        Each of the next $k$ lines contains integers $u_i$ and $v_i$.";

    "No two elements of $a$ are equal." => "distinct(a)",
    Clause [
        "no two|2" {each = one_part} "will|must|can|may|shall? ever?"
        ["be|are the? same|equal|identical", "have the same value"]
    ] => [Claim::distinct(&each.container()?)?];

    "No two adjacent elements of $a$ are the same." => "a[i] != a[i + 1]",
    Clause [
        "no two|2 consecutive|adjacent|neighboring|successive" {each = one_part}
        "will|must|can|may|shall? ever?" ["be|are the? same|equal|identical", "have the same value"]
    ] => [unequal(&each, &each.successor_in(&each.container()?)?)?];

    "No element of $a$ occurs twice." => "distinct(a)",
    Clause [
        ["no", "none of the"] {each = one_part}
        "will|must|can|may|shall? ever? appear|appears|occur|occurs" ["more than once", "twice"]
    ] => [Claim::distinct(&each.container()?)?];

    "No number appears more than once in $a$." => "distinct(a)",
    Clause [
        "no" {part = part} "will|must|can|may|shall? ever? appear|appears|occur|occurs"
        ["more than once", "twice"] "in" {list = reference}
    ] => [Claim::distinct(&p.each_part_of(part, &list)?.container()?)?];

    "No number appears in both $a$ and $b$." => "a[i] != b[j]",
    Clause [
        "no" {part = part} "will|must|can|may|shall? ever? appear|appears|occur|occurs|be in both"
        {a = place} "and in?" {b = place}
    ] => [unequal(&p.each_part_of(part, &a)?, &p.each_part_of(part, &b)?)?];

    "$a$ has no duplicates." => "distinct(a)",
    HasNo ["duplicates|repeats|repetitions"]
        // The duplicates in a string may be words or numbers.
        => [Claim::distinct(it).filter(|_| it.is_array())?];

    "$a$ contains no repeated values." => "distinct(a)",
    HasNo [
        ["duplicate|duplicated|repeated|repeating", "two equal|identical"] {() = length_unit(it)}
    ] => [Claim::distinct(it)?];

    "$k$ occurs in $a$." => "k in a",
    Verb [
        "appear|appears|occur|occurs somewhere? at? least? once?" {claim = membership(it)}
        "at? least? once?"
    ] => [claim];

    "$a$ contains each integer from $1$ to $n$ exactly once." => "permutation(1..n, a)",
    Has [
        "each|every|all of? the? integer|integers|number|numbers?" {range = labels}
        ",? exactly once"
    ] => p.each_once(it, &range)?;

    "$g$ is symmetric." => "g[i][j] == g[j][i]",
    Is ["a? symmetric matrix?" {row = each_of(it)} {cell = each_of(&row)}]
        => [equal(&cell, &cell.transposed_in(it)?)?];

    r"$\{u_i, v_i\} \ne \{u_j, v_j\}$" => "simple(u, v)",
    Clause [{ends = unordered_pair} "!=" {others = unordered_pair}]
        => [Some(Claim::Call("simple", others.clone())).filter(|_| ends == others)?];
}
