//! The order of integers, of strings, and of lists of them.

use std::cmp::Ordering;

use super::{Value, first_difference};
use crate::base::budget::{Cancel, Stop};

/// Two values that have no order.
pub struct Unordered<'a>(pub &'a Value, pub &'a Value);

impl Value {
    /// Lists are ordered by the first items that differ, and then by their lengths.
    pub fn order<'a>(
        &'a self,
        other: &'a Self,
        cancel: &Cancel,
    ) -> Result<Result<Ordering, Unordered<'a>>, Stop> {
        Ok(Ok(match (self, other) {
            (Self::Integer(this), Self::Integer(other)) => this.cmp(other),
            (Self::Text(this), Self::Text(other)) => this.as_str().cmp(other.as_str()),
            (Self::List(this), Self::List(other)) => {
                let (this, other) = (this.items(), other.items());
                match first_difference(this, other, cancel)? {
                    Some(index) => return this[index].order(&other[index], cancel),
                    None => this.len().cmp(&other.len()),
                }
            }
            _ => return Ok(Err(Unordered(self, other))),
        }))
    }
}
