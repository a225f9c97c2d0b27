//! The whole numbers that a length or a value may still be, and searching among them.

use fastrand::Rng;

/// Both ends belong to it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Span {
    pub low: i128,
    pub high: i128,
}

/// How many spans one search may test before it gives up.
const PATIENCE: usize = 600;

impl Span {
    pub const EMPTY: Self = Self::new(1, 0);

    pub const fn new(low: i128, high: i128) -> Self {
        Self { low, high }
    }

    pub const fn point(value: i128) -> Self {
        Self::new(value, value)
    }

    pub fn is_empty(self) -> bool {
        self.low > self.high
    }

    pub fn count(self) -> i128 {
        (self.high - self.low + 1).max(0)
    }

    pub fn contains(self, value: i128) -> bool {
        self.low <= value && value <= self.high
    }

    pub fn meet(self, other: Self) -> Self {
        Self::new(self.low.max(other.low), self.high.min(other.high))
    }

    pub fn clamp(self, value: i128) -> i128 {
        value.min(self.high).max(self.low)
    }

    /// The lowest value, or if not `upward` the highest, that `possible` does not rule out.
    /// `possible` must allow every span that holds an allowed value. A search that runs out of
    /// patience rules nothing out.
    pub fn first(self, upward: bool, possible: &impl Fn(Self) -> bool) -> Option<i128> {
        let start = |span: Self| if upward { span.low } else { span.high };
        if !self.is_empty() && possible(Self::point(start(self))) {
            return Some(start(self));
        }
        let mut pending = vec![self];
        for _ in 0..PATIENCE {
            let span = pending.pop()?;
            if span.is_empty() || !possible(span) {
                continue;
            }
            if span.low == span.high {
                return Some(span.low);
            }
            let middle = span.low + (span.high - span.low) / 2;
            let (lower, upper) = (Self::new(span.low, middle), Self::new(middle + 1, span.high));
            pending.extend(if upward { [upper, lower] } else { [lower, upper] });
        }
        Some(start(self))
    }

    /// The smallest span that holds all that is `possible`.
    pub fn trimmed(self, possible: &impl Fn(Self) -> bool) -> Self {
        let ends = || {
            let low = self.first(true, possible)?;
            Some(Self::new(low, Self::new(low, self.high).first(false, possible)?))
        };
        ends().unwrap_or(Self::EMPTY)
    }

    /// The value furthest from `start`, toward `end`, up to which `holds` stays true.
    pub fn furthest(mut start: i128, end: i128, mut holds: impl FnMut(i128) -> bool) -> i128 {
        let direction = (end - start).signum();
        if direction == 0 || !holds(start + direction) {
            return start;
        }
        let mut beyond = end + direction;
        let mut next = end;
        while (beyond - start).abs() > 1 {
            *(if holds(next) { &mut start } else { &mut beyond }) = next;
            next = start + (beyond - start) / 2;
        }
        start
    }

    pub fn uniform(self, rng: &mut Rng) -> i128 {
        match u64::try_from(self.count()) {
            Ok(0) => self.low,
            Ok(count) => self.low + i128::from(rng.u64(..count)),
            Err(_) => rng.i128(self.low..=self.high),
        }
    }
}
