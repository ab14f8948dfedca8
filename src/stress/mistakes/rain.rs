//! The rain field's rules as they read, basket by basket.

use crate::engine::{Basket, Grid, Move, Position};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum RainMistake {
    WrapsOnce,
    StopsWithoutClouds,
    DiagonalsWrap,
    CopiesToNeighbours,
    CloudsReset,
    RainedBasketsEvaporate,
    CopiesBeforeAllRain(Order),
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
        self.evaporate(if self.mistake == Some(RainMistake::RainedBasketsEvaporate) {
            &[]
        } else {
            &rained
        });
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
        let (rows, cols) = self.water.size();
        for (down, right) in [(-1, -1), (-1, 1), (1, -1), (1, 1)] {
            let diagonal = match self.mistake {
                Some(RainMistake::DiagonalsWrap) => Some((
                    (basket.0 + rows).wrapping_add_signed(down) % rows,
                    (basket.1 + cols).wrapping_add_signed(right) % cols,
                )),
                _ => self.water.offset(basket, (down, right)),
            };
            if let Some(wet) = diagonal.filter(|&diagonal| self.water[diagonal] > 0) {
                let gainer = match self.mistake {
                    Some(RainMistake::CopiesToNeighbours) => wet,
                    _ => basket,
                };
                self.water[gainer] += 1;
            }
        }
    }

    fn evaporate(&mut self, spared: &[Position]) {
        let mut evaporates = self.water.map(|&water| water >= 2);
        spared.iter().for_each(|&basket| evaporates[basket] = false);
        self.clouds = evaporates.positions().filter(|&basket| evaporates[basket]).collect();
        self.clouds.iter().for_each(|&basket| self.water[basket] -= 2);
    }
}
