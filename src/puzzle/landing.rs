//! Where the clusters of a fall came to rest, and on what.

use serde::Serialize;

use crate::base::i18n::say;
use crate::puzzle::engine::{Grid, Position};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "camelCase")]
pub enum Support {
    Floor,
    Mineral,
    /// A mineral, under a cluster that rests on the lowest cell of none of its columns.
    Hook,
}

/// A fallen mineral that lies directly on the floor, or on a mineral from outside its cluster.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Rest {
    pub position: Position,
    pub on: Support,
}

/// It is empty where nothing fell.
#[derive(Default)]
pub struct Landing {
    /// From left to right.
    pub rests: Vec<Rest>,
    clusters: usize,
}

/// The number of the loose cluster that each cell is in, from 0.
type Labels = Grid<Option<usize>>;

impl Landing {
    /// `before` has the minerals just after the hit, and `loose` marks those of them that then fall.
    pub fn new(loose: &Grid<bool>, before: &Grid<bool>, after: &Grid<bool>) -> Self {
        let (labels, clusters) = label_clusters(loose);
        let labels = lowered(&labels, before, after);
        let mut contacts = Vec::new();
        let mut is_hooked = vec![true; clusters];
        let mut last_column_met = vec![None; clusters];
        for col in 0..after.cols() {
            for row in (0..after.rows()).rev() {
                let Some(cluster) = labels[(row, col)] else { continue };
                let is_lowest = last_column_met[cluster].replace(col) != Some(col);
                let on = match after.offset((row, col), (1, 0)) {
                    None => Support::Floor,
                    Some(below) if after[below] && labels[below] != Some(cluster) => {
                        Support::Mineral
                    }
                    Some(_) => continue,
                };
                is_hooked[cluster] &= !is_lowest;
                contacts.push((cluster, Rest { position: (row, col), on }));
            }
        }
        let rests = contacts.into_iter().map(|(cluster, rest)| {
            if is_hooked[cluster] { Rest { on: Support::Hook, ..rest } } else { rest }
        });
        Self { rests: rests.collect(), clusters }
    }

    /// The rest that best shows the landing: a hook, if there is one.
    pub fn chief_rest(&self) -> Option<Rest> {
        self.rests.iter().find(|rest| rest.on == Support::Hook).or(self.rests.first()).copied()
    }

    /// What it came to rest on, in whole sentences.
    pub fn description(&self) -> Option<&'static str> {
        let is_on = |support| self.rests.iter().any(|rest| rest.on == support);
        Some(match self.clusters {
            0 => return None,
            1 if is_on(Support::Hook) => {
                say!(
                    "The cluster caught on a hook. An upper part landed on a mineral while the \
                     lowest cell of each column was still in the air."
                )
            }
            _ if is_on(Support::Hook) => {
                say!(
                    "A cluster caught on a hook. An upper part landed on a mineral while the \
                     lowest cell of each column was still in the air."
                )
            }
            1 if !is_on(Support::Mineral) => say!("The cluster came to rest on the floor."),
            1 if !is_on(Support::Floor) => say!("The cluster came to rest on a mineral."),
            1 => say!("The cluster came to rest on the floor and on a mineral."),
            _ if !is_on(Support::Mineral) => say!("The clusters came to rest on the floor."),
            _ if !is_on(Support::Floor) => say!("The clusters came to rest on other minerals."),
            _ => say!("The clusters came to rest on the floor and on other minerals."),
        })
    }
}

/// The clusters that are about to fall, and how many they are.
fn label_clusters(loose: &Grid<bool>) -> (Labels, usize) {
    let mut labels = loose.map(|_| None);
    let mut clusters = 0;
    let mut waiting = Vec::new();
    for first in loose.positions() {
        if !loose[first] || labels[first].is_some() {
            continue;
        }
        waiting.push(first);
        while let Some(position) = waiting.pop() {
            if loose[position] && labels[position].is_none() {
                labels[position] = Some(clusters);
                let sides = [(-1, 0), (1, 0), (0, -1), (0, 1)];
                waiting.extend(sides.into_iter().filter_map(|side| loose.offset(position, side)));
            }
        }
        clusters += 1;
    }
    (labels, clusters)
}

/// The labels after the fall. No mineral passes another, so those of a column keep their order.
fn lowered(labels: &Labels, before: &Grid<bool>, after: &Grid<bool>) -> Labels {
    let mut lowered = labels.map(|_| None);
    for col in 0..labels.cols() {
        let column = (0..labels.rows()).map(|row| (row, col));
        let origins = column.clone().filter(|&position| before[position]);
        let destinations = column.filter(|&position| after[position]);
        for (origin, destination) in origins.zip(destinations) {
            lowered[destination] = labels[origin];
        }
    }
    lowered
}
