//! How deeply lists and maps nest. Each records at least its true depth: replacing a deep item
//! leaves that too high, until it matters.

use std::cell::Cell;

use super::Value;

impl Value {
    /// At least the number of lists and maps inside each other here.
    #[inline]
    pub fn depth(&self) -> usize {
        match self {
            Self::List(list) => list.size().depth,
            Self::Map(map) => map.size().depth,
            _ => 0,
        }
    }

    /// Whether more than `limit` lists and maps are inside each other here.
    #[inline]
    pub fn is_deeper_than(&self, limit: usize) -> bool {
        self.depth() > limit
            && match self {
                Self::List(list) => any_deeper(list.items().iter(), &list.depth, limit),
                Self::Map(map) => {
                    let parts = map.entries().flat_map(|entry| [&entry.key, &entry.value]);
                    any_deeper(parts, &map.depth, limit)
                }
                _ => false,
            }
    }
}

/// Tightens the `recorded` depth as it goes, so that what is shared many times over is not walked
/// many times over.
fn any_deeper<'a>(
    parts: impl Iterator<Item = &'a Value> + Clone,
    recorded: &Cell<usize>,
    limit: usize,
) -> bool {
    if limit == 0 || parts.clone().any(|part| part.is_deeper_than(limit - 1)) {
        return true;
    }
    recorded.set(depth_over(parts));
    false
}

pub fn depth_over<'a>(parts: impl IntoIterator<Item = &'a Value>) -> usize {
    1 + parts.into_iter().map(Value::depth).max().unwrap_or(0)
}
