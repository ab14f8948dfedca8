//! The cave's rules as they read, cell by cell.

use crate::puzzle::engine::{Grid, Outcome, Position, Side, Throw};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum CaveMistake {
    ColumnBottomsOnly,
    LowestRowOnly,
    CellsFallApart,
    StopsAtSideContact,
    SidesSwapped,
    OneSideOnly,
    HeightsFromTop,
}

type Cluster = Vec<Position>;

pub fn throw(
    cave: &mut Grid<bool>,
    Throw { side, height }: Throw,
    mistake: Option<CaveMistake>,
) -> Outcome {
    let side = match mistake {
        Some(CaveMistake::SidesSwapped) => side.opposite(),
        Some(CaveMistake::OneSideOnly) => Side::Left,
        _ => side,
    };
    let row = match mistake {
        Some(CaveMistake::HeightsFromTop) => height - 1,
        _ => cave.rows() - height,
    };
    let mut in_the_way = (0..cave.cols()).filter(|&col| cave[(row, col)]);
    let hit = if side == Side::Left { in_the_way.next() } else { in_the_way.next_back() };
    if let Some(col) = hit {
        cave[(row, col)] = false;
    }
    Outcome { hit: hit.map(|col| col + 1), ..fall(cave, mistake) }
}

/// All floating clusters drop together, a row at a time. Before each row, those that stand on
/// something at rest come to rest too, until no more do.
pub fn fall(cave: &mut Grid<bool>, mistake: Option<CaveMistake>) -> Outcome {
    let mut falling = clusters(cave);
    falling.retain(|cluster| cluster.iter().all(|&(row, _)| row + 1 < cave.rows()));
    let mut outcome = Outcome {
        fallen: falling.iter().map(Vec::len).sum(),
        fallen_clusters: falling.len(),
        ..Outcome::default()
    };
    falling.iter().flatten().for_each(|&cell| cave[cell] = false);
    if mistake == Some(CaveMistake::CellsFallApart) {
        falling = falling.concat().into_iter().map(|cell| vec![cell]).collect();
    }
    // Each cluster, and those of its cells that can stop it.
    let mut falling: Vec<_> =
        falling.into_iter().map(|cluster| (feet(&cluster, mistake), cluster)).collect();
    while !falling.is_empty() {
        outcome.drop += 1;
        let lowered = |&(row, col): &Position| (row + outcome.drop, col);
        let mut landed = Vec::new();
        loop {
            let is_stopped = |cell| {
                is_held(cave, cell)
                    || mistake == Some(CaveMistake::StopsAtSideContact)
                        && has_neighbour_beside(cave, cell)
            };
            let resting: Vec<_> = falling
                .extract_if(.., |(feet, _)| feet.iter().map(lowered).any(is_stopped))
                .collect();
            if resting.is_empty() {
                break;
            }
            resting
                .iter()
                .flat_map(|(_, cluster)| cluster)
                .for_each(|cell| cave[lowered(cell)] = true);
            landed.extend(resting);
        }
        outcome.hooked |= landed.iter().any(|(_, cluster)| {
            !column_bottoms(cluster).iter().any(|cell| is_held(cave, lowered(cell)))
        });
    }
    outcome
}

fn feet(cluster: &Cluster, mistake: Option<CaveMistake>) -> Vec<Position> {
    match mistake {
        Some(CaveMistake::ColumnBottomsOnly) => column_bottoms(cluster),
        Some(CaveMistake::LowestRowOnly) => {
            let lowest = cluster.iter().map(|&(row, _)| row).max();
            cluster.iter().copied().filter(|&(row, _)| Some(row) == lowest).collect()
        }
        _ => cluster.clone(),
    }
}

fn column_bottoms(cluster: &Cluster) -> Vec<Position> {
    let mut cells = cluster.clone();
    cells.sort_by_key(|&(row, col)| (col, std::cmp::Reverse(row)));
    cells.dedup_by_key(|&mut (_, col)| col);
    cells
}

fn is_held(cave: &Grid<bool>, cell: Position) -> bool {
    cave.offset(cell, (1, 0)).is_none_or(|below| cave[below])
}

fn has_neighbour_beside(cave: &Grid<bool>, cell: Position) -> bool {
    [(0, -1), (0, 1)]
        .into_iter()
        .filter_map(|heading| cave.offset(cell, heading))
        .any(|beside| cave[beside])
}

/// Minerals that share an edge form a cluster.
pub fn clusters(cave: &Grid<bool>) -> Vec<Cluster> {
    let mut unseen = cave.clone();
    let mut clusters = Vec::new();
    for start in cave.positions() {
        let mut cluster = Vec::new();
        let mut pending = Vec::new();
        pending.extend(std::mem::take(&mut unseen[start]).then_some(start));
        while let Some(cell) = pending.pop() {
            cluster.push(cell);
            let beside = [(-1, 0), (1, 0), (0, -1), (0, 1)]
                .into_iter()
                .filter_map(|heading| cave.offset(cell, heading));
            pending.extend(beside.filter(|&next| std::mem::take(&mut unseen[next])));
        }
        clusters.extend(Some(cluster).filter(|cluster| !cluster.is_empty()));
    }
    clusters
}
