//! What an input can be asked to hold, such as a hook.

#[cfg(feature = "cli")]
use crate::base::i18n::say;
use crate::judge::right_run::{Fall, RightRun, ThrowFacts};
use crate::puzzle::engine::{Direction, Puzzle};
use crate::puzzle::input::Problem;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Feature {
    Hook,
    Overhang,
    Stack,
    Brush,
    Hollow,
    LongFall,
    ManyFalls,
    Miss,
    Tall,
    Wide,
    NoClouds,
    LongMove,
    FullTurn,
    AllDirections,
}

impl Feature {
    #[cfg(feature = "cli")]
    pub const ALL: [Self; 14] = [
        Self::Hook,
        Self::Overhang,
        Self::Stack,
        Self::Brush,
        Self::Hollow,
        Self::LongFall,
        Self::ManyFalls,
        Self::Miss,
        Self::Tall,
        Self::Wide,
        Self::NoClouds,
        Self::LongMove,
        Self::FullTurn,
        Self::AllDirections,
    ];

    pub fn name(self) -> &'static str {
        match self {
            Self::Hook => "hook",
            Self::Overhang => "overhang",
            Self::Stack => "stack",
            Self::Brush => "brush",
            Self::Hollow => "hollow",
            Self::LongFall => "long-fall",
            Self::ManyFalls => "many-falls",
            Self::Miss => "miss",
            Self::Tall => "tall",
            Self::Wide => "wide",
            Self::NoClouds => "no-clouds",
            Self::LongMove => "long-move",
            Self::FullTurn => "full-turn",
            Self::AllDirections => "all-directions",
        }
    }

    #[cfg(feature = "cli")]
    pub fn meaning(self) -> &'static str {
        match self {
            Self::Hook => say!("A cluster lands on a hook (18500 only)"),
            Self::Overhang => say!("A cluster is held up only above its lowest row"),
            Self::Stack => say!("A cluster lands on another, and does not reach the floor"),
            Self::Brush => say!("A cluster passes a mineral side by side, and falls on"),
            Self::Hollow => say!("A cluster falls further than a gap within it is tall"),
            Self::LongFall => say!("A cluster falls half the cave's height, and at least 5 rows"),
            Self::ManyFalls => say!("At least three throws bring a cluster down"),
            Self::Miss => say!("A stick hits nothing"),
            Self::Tall => say!("The cave has more rows than columns"),
            Self::Wide => say!("The cave has more columns than rows"),
            Self::NoClouds => say!("A move starts with no clouds"),
            Self::LongMove => say!("Clouds move more than twice round the field"),
            Self::FullTurn => say!("Clouds move a multiple of N, and end where they began"),
            Self::AllDirections => say!("Clouds move in all eight directions"),
        }
    }

    pub fn suits(self, problem: Problem) -> bool {
        match self {
            Self::Hook => problem == Problem::Cave,
            Self::Overhang
            | Self::Stack
            | Self::Brush
            | Self::Hollow
            | Self::LongFall
            | Self::ManyFalls
            | Self::Miss
            | Self::Tall
            | Self::Wide => problem.puzzle() == Puzzle::Cave,
            Self::NoClouds | Self::LongMove | Self::FullTurn | Self::AllDirections => {
                problem.puzzle() == Puzzle::Rain
            }
        }
    }

    pub(super) fn is_in(self, run: &RightRun) -> bool {
        let mut outcomes = run.throws.iter().map(|throw| throw.outcome);
        let landings = || run.throws.iter().filter_map(|throw| throw.fall.as_ref());
        let lands = |how: fn(&Fall) -> bool| landings().any(how);
        let drifts = || {
            run.moves.iter().filter(|facts| !facts.clouds.is_empty()).map(|facts| facts.movement)
        };
        let side = run.rows as u64;
        match self {
            Self::Hook => outcomes.any(|outcome| outcome.hooked),
            Self::Overhang => lands(|fall| fall.is_on_overhang),
            Self::Stack => lands(|fall| !fall.is_on_floor),
            Self::Brush => lands(|fall| fall.has_brushed),
            Self::LongFall => outcomes.any(|outcome| outcome.drop >= run.rows.div_ceil(2).max(5)),
            Self::Hollow => run.throws.iter().any(ThrowFacts::is_hollow_fall),
            Self::ManyFalls => landings().count() >= 3,
            Self::Miss => outcomes.any(|outcome| outcome.hit.is_none()),
            Self::Tall => run.rows > run.cols,
            Self::Wide => run.cols > run.rows,
            Self::NoClouds => run.moves.iter().any(|facts| facts.clouds.is_empty()),
            Self::LongMove => drifts().any(|drift| drift.distance > 2 * side),
            Self::FullTurn => drifts().any(|drift| drift.distance.is_multiple_of(side)),
            Self::AllDirections => Direction::ALL
                .iter()
                .all(|&direction| drifts().any(|drift| drift.direction == direction)),
        }
    }
}
