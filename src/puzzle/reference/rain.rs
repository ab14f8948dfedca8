//! The rain field's rules as they read, basket by basket.

use crate::puzzle::engine::{Basket, Grid, Move, Position};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum RainMistake {
    WrapsOnce,
    StopsWithoutClouds,
    DiagonalsWrap(Edges),
    CopiesToNeighbours(Gain),
    CloudsReset,
    RainedBasketsEvaporate(Spared),
    CopiesBeforeAllRain(Order),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Edges {
    All,
    /// As a negative index does in Python.
    TopAndLeft,
}

/// What each wet neighbour gains.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Gain {
    One,
    /// The number of wet neighbours.
    Count,
    /// The number found so far.
    RunningCount,
}

/// The baskets that are spared instead.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Spared {
    None,
    WhereCloudsStarted,
}

/// The order in which a solution goes through its clouds. Each is by rows.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Order {
    WhereTheyLand,
    WhereTheyFormed,
    /// The same, but with the bottom two of the first four clouds first.
    AsTheProblemLists,
}

pub struct Field {
    pub water: Grid<u64>,
    pub clouds: Vec<Position>,
    first_clouds: Vec<Position>,
    mistake: Option<RainMistake>,
}

impl Field {
    pub fn new(baskets: &Grid<Basket>, mistake: Option<RainMistake>) -> Self {
        let mut clouds: Vec<_> =
            baskets.positions().filter(|&position| baskets[position].cloud).collect();
        if mistake == Some(RainMistake::CopiesBeforeAllRain(Order::AsTheProblemLists)) {
            clouds.sort_by_key(|&(row, _)| std::cmp::Reverse(row));
        }
        Self { water: baskets.water(), first_clouds: clouds.clone(), clouds, mistake }
    }

    /// `None` if the mistake takes a cloud off the grid.
    pub fn advance(&mut self, movement: Move) -> Option<()> {
        match self.mistake {
            Some(RainMistake::StopsWithoutClouds) if self.clouds.is_empty() => return Some(()),
            Some(RainMistake::CloudsReset) => self.clouds = self.first_clouds.clone(),
            _ => {}
        }
        let mut rained: Vec<_> =
            self.clouds.iter().map(|&cloud| self.drift(cloud, movement)).collect::<Option<_>>()?;
        if let Some(RainMistake::CopiesBeforeAllRain(order)) = self.mistake {
            if order == Order::WhereTheyLand {
                rained.sort_unstable();
            }
            for &basket in &rained {
                self.water[basket] += 1;
                self.copy(basket);
            }
        } else {
            rained.iter().for_each(|&basket| self.water[basket] += 1);
            rained.iter().for_each(|&basket| self.copy(basket));
        }
        let spared = match self.mistake {
            Some(RainMistake::RainedBasketsEvaporate(Spared::None)) => Vec::new(),
            Some(RainMistake::RainedBasketsEvaporate(Spared::WhereCloudsStarted)) => {
                self.clouds.clone()
            }
            _ => rained,
        };
        self.evaporate(&spared);
        Some(())
    }

    fn drift(&self, (row, col): Position, Move { direction, distance }: Move) -> Option<Position> {
        let along = |start: usize, sign: i8, length: usize| {
            let end = start as i128 + i128::from(sign) * i128::from(distance);
            let length = length as i128;
            let is_lost = self.mistake == Some(RainMistake::WrapsOnce)
                && !(-length..2 * length).contains(&end);
            (!is_lost).then(|| end.rem_euclid(length) as usize)
        };
        let (down, right) = direction.delta();
        Some((along(row, down, self.water.rows())?, along(col, right, self.water.cols())?))
    }

    fn copy(&mut self, basket: Position) {
        let diagonals = [(-1, -1), (-1, 1), (1, 1), (1, -1)].map(|way| self.diagonal(basket, way));
        let wet: Vec<_> =
            diagonals.into_iter().flatten().filter(|&it| self.water[it] > 0).collect();
        for (found, &neighbour) in (1..).zip(&wet) {
            match self.mistake {
                Some(RainMistake::CopiesToNeighbours(Gain::One)) => self.water[neighbour] += 1,
                Some(RainMistake::CopiesToNeighbours(Gain::Count)) => {
                    self.water[neighbour] += wet.len() as u64
                }
                Some(RainMistake::CopiesToNeighbours(Gain::RunningCount)) => {
                    self.water[neighbour] += found
                }
                _ => self.water[basket] += 1,
            }
        }
    }

    fn diagonal(&self, (row, col): Position, (down, right): (isize, isize)) -> Option<Position> {
        let along = |start: usize, sign: isize, length: usize| {
            let wrapped = (start + length).wrapping_add_signed(sign) % length;
            let is_allowed = match self.mistake {
                Some(RainMistake::DiagonalsWrap(Edges::All)) => true,
                Some(RainMistake::DiagonalsWrap(Edges::TopAndLeft)) if sign < 0 => true,
                _ => start.checked_add_signed(sign) == Some(wrapped),
            };
            is_allowed.then_some(wrapped)
        };
        Some((along(row, down, self.water.rows())?, along(col, right, self.water.cols())?))
    }

    fn evaporate(&mut self, spared: &[Position]) {
        let mut evaporates = self.water.map(|&water| water >= 2);
        spared.iter().for_each(|&basket| evaporates[basket] = false);
        self.clouds = evaporates.positions().filter(|&basket| evaporates[basket]).collect();
        self.clouds.iter().for_each(|&basket| self.water[basket] -= 2);
    }
}
