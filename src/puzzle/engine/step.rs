//! What can be done to a world.

use super::Position;

/// The side that a stick is thrown from.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Side {
    Left,
    Right,
}

impl Side {
    pub fn opposite(self) -> Self {
        match self {
            Self::Left => Self::Right,
            Self::Right => Self::Left,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Direction {
    West,
    Northwest,
    North,
    Northeast,
    East,
    Southeast,
    South,
    Southwest,
}

impl Direction {
    /// In the judge's order.
    pub const ALL: [Self; 8] = [
        Self::West,
        Self::Northwest,
        Self::North,
        Self::Northeast,
        Self::East,
        Self::Southeast,
        Self::South,
        Self::Southwest,
    ];

    /// The direction that the judge gives this number, 1 to 8.
    pub fn from_number(number: u64) -> Option<Self> {
        Self::ALL.get(usize::try_from(number.checked_sub(1)?).ok()?).copied()
    }

    pub fn number(self) -> usize {
        self as usize + 1
    }

    /// Rows down and columns right.
    pub fn delta(self) -> (i8, i8) {
        match self {
            Self::West => (0, -1),
            Self::Northwest => (-1, -1),
            Self::North => (-1, 0),
            Self::Northeast => (-1, 1),
            Self::East => (0, 1),
            Self::Southeast => (1, 1),
            Self::South => (1, 0),
            Self::Southwest => (1, -1),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Throw {
    pub side: Side,
    /// From 1 at the bottom row.
    pub height: usize,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Move {
    pub direction: Direction,
    pub distance: u64,
}

impl Move {
    /// Where the move takes the top-left cloud of a field this size: every cloud goes that far
    /// down and right, wrapping.
    pub fn shift(self, rows: usize, cols: usize) -> Position {
        let along = |sign: i8, length: usize| {
            let forward = (self.distance % length as u64) as usize;
            match sign {
                1 => forward,
                -1 if forward > 0 => length - forward,
                _ => 0,
            }
        };
        let (down, right) = self.direction.delta();
        (along(down, rows), along(right, cols))
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Step {
    Throw(Throw),
    Move(Move),
}
