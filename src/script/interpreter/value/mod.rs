//! The values of the language.

mod equality;
mod format;
mod lazy;
mod list;
mod lookup;
mod map;
mod nesting;
mod order;
mod text;

use std::rc::Rc;

pub use self::equality::first_difference;
pub use self::lazy::{Editable, Lazy};
pub use self::list::{List, ListEdit};
pub use self::map::{Entry, Map, MapEdit};
pub use self::order::Unordered;
pub use self::text::Text;
use crate::base::budget::memory::Charge;
use crate::base::i18n::say;
use crate::base::source::Span;
use crate::puzzle::engine::{Direction, Side, World};

// A whole word of tag lets a value be written and read back as two words.
#[derive(Clone, Debug, Default)]
#[repr(u64)]
pub enum Value {
    /// An empty register, or a variable before its `let`. Scripts never see one.
    #[default]
    Nothing,
    Integer(i64),
    Boolean(bool),
    Side(Side),
    Direction(Direction),
    Text(Rc<Lazy<Text>>),
    List(Rc<Lazy<List>>),
    Map(Rc<Lazy<Map>>),
    World(Rc<(Placed, Charge)>),
}

const _: () = assert!(size_of::<Value>() <= 16);

/// A world, and where it was made, for reports to point at.
#[derive(Clone, Debug)]
pub struct Placed {
    pub world: World,
    pub origin: Span,
    /// Where a floating mineral was written, if it was.
    pub floating_at: Option<Span>,
}

impl Value {
    pub fn text(text: String) -> Self {
        Self::Text(Lazy::new(Text::new(text)))
    }

    pub fn list(items: Vec<Self>) -> Self {
        Self::List(Lazy::new(List::new(items)))
    }

    pub fn world(placed: Placed) -> Self {
        Self::World(Rc::new((placed, Charge::new(size_of::<Placed>()))))
    }

    /// A count, which every limit keeps far inside 64 bits.
    pub fn count(count: impl TryInto<i64>) -> Self {
        Self::Integer(count.try_into().unwrap_or(i64::MAX))
    }

    /// Whether it owns nothing, and so can be overwritten or left behind at no cost.
    #[inline(always)]
    pub fn is_plain(&self) -> bool {
        !matches!(self, Self::Text(_) | Self::List(_) | Self::Map(_) | Self::World(_))
    }

    /// Whether the two are plainly one value, without looking inside either.
    pub fn is_same(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Nothing, Self::Nothing) => true,
            (Self::Integer(this), Self::Integer(other)) => this == other,
            (Self::Boolean(this), Self::Boolean(other)) => this == other,
            (Self::Side(this), Self::Side(other)) => this == other,
            (Self::Direction(this), Self::Direction(other)) => this == other,
            (Self::Text(this), Self::Text(other)) => Rc::ptr_eq(this, other),
            (Self::List(this), Self::List(other)) => Rc::ptr_eq(this, other),
            (Self::Map(this), Self::Map(other)) => Rc::ptr_eq(this, other),
            (Self::World(this), Self::World(other)) => Rc::ptr_eq(this, other),
            _ => false,
        }
    }

    /// Its type, with an article.
    pub fn type_name(&self) -> &'static str {
        match self {
            Self::Nothing => say!("nothing"),
            Self::Integer(_) => say!("an integer"),
            Self::Boolean(_) => say!("a boolean"),
            Self::Side(_) => say!("a side"),
            Self::Direction(_) => say!("a direction"),
            Self::Text(_) => say!("a string"),
            Self::List(_) => say!("a list"),
            Self::Map(_) => say!("a map"),
            Self::World(_) => say!("a world"),
        }
    }

    /// Its type and a short form of it, for reports.
    pub fn describe(&self) -> String {
        format!("{}: {}", self.type_name(), self.preview())
    }
}
