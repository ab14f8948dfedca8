//! One move, as two branch-free passes that the compiler turns into vector instructions.

use multiversion::multiversion;

use super::lanes::{BLOCK, Lanes};
use crate::engine::Move;

/// In a basket's flags: it holds water once the rain has fallen. Copying wets no dry basket, so
/// this holds throughout the copy phase.
const WET: u8 = 1;
/// In a basket's flags: it was rained on. Being the top bit, it stays clear of a sum of `WET`s.
const RAINED: u8 = 0x80;
/// The column of a basket that is only padding.
const OUTSIDE: i16 = i16::MAX;

#[derive(Default)]
pub struct Scratch {
    /// The rows and columns that the planes below are laid out for.
    size: (usize, usize),
    /// The clouds twice over, so that any rotation of them is one slice.
    clouds: Vec<u8>,
    columns: Vec<i16>,
    /// With a dry margin at each end, for the diagonals of the first and last rows.
    flags: Vec<u8>,
}

impl Scratch {
    pub fn advance(&mut self, lanes: &mut Lanes, movement: Move) {
        if self.size != (lanes.rows, lanes.cols) {
            self.lay_out(lanes);
        }
        let stride = lanes.stride();
        let area = lanes.rows * stride;
        self.clouds[..area].copy_from_slice(&lanes.clouds[..area]);
        self.clouds[area..2 * area].copy_from_slice(&lanes.clouds[..area]);

        // Each basket's cloud comes from a fixed distance back, except in the first `right`
        // columns, where it wrapped around from one row's width further on.
        let (down, right) = movement.shift(lanes.rows, lanes.cols);
        let back = down * stride + right;
        let wrap = |start: usize| if start >= area { start - area } else { start };
        let straight = &self.clouds[wrap(area - back)..];
        let wrapped = &self.clouds[wrap(area - back + lanes.cols)..];
        let flags = &mut self.flags[margin(stride)..];
        drift_and_rain(flags, &lanes.working, &self.columns, right as i16, straight, wrapped);
        copy_and_evaporate(&mut lanes.working, &mut lanes.clouds, &self.flags, stride);
    }

    fn lay_out(&mut self, lanes: &Lanes) {
        let length = lanes.working.len();
        self.size = (lanes.rows, lanes.cols);
        self.clouds.resize(2 * length, 0);
        self.columns.clear();
        for _ in 0..lanes.rows {
            self.columns.extend((0..lanes.cols as i16).chain([OUTSIDE]));
        }
        self.columns.resize(length, OUTSIDE);
        self.flags.clear();
        self.flags.resize(length + 2 * margin(lanes.stride()), 0);
    }
}

fn margin(stride: usize) -> usize {
    (stride + 1).next_multiple_of(BLOCK)
}

#[inline(always)]
fn blocks<T>(plane: &[T], count: usize) -> &[[T; BLOCK]] {
    &plane.as_chunks().0[..count]
}

#[multiversion(targets("x86_64+avx512f+avx512bw+avx512vl", "x86_64+avx2"))]
fn drift_and_rain(
    flags: &mut [u8],
    working: &[u8],
    columns: &[i16],
    right: i16,
    straight: &[u8],
    wrapped: &[u8],
) {
    let count = working.len() / BLOCK;
    let flags = &mut flags.as_chunks_mut::<BLOCK>().0[..count];
    let (working, columns) = (blocks(working, count), blocks(columns, count));
    let (straight, wrapped) = (blocks(straight, count), blocks(wrapped, count));
    for block in 0..count {
        let (straight, wrapped) = (straight[block], wrapped[block]);
        let (working, columns) = (working[block], columns[block]);
        let mut result = [0; BLOCK];
        for lane in 0..BLOCK {
            // Written as a choice, this compiles to one load a lane.
            let has_wrapped = u8::from(columns[lane] < right);
            let arriving = wrapped[lane] & has_wrapped | straight[lane] & (has_wrapped ^ 1);
            let rained = (arriving != 0) & (columns[lane] != OUTSIDE);
            result[lane] = if rained { RAINED | WET } else { working[lane].min(WET) };
        }
        flags[block] = result;
    }
}

#[multiversion(targets("x86_64+avx512f+avx512bw+avx512vl", "x86_64+avx2"))]
fn copy_and_evaporate(working: &mut [u8], clouds: &mut [u8], flags: &[u8], stride: usize) {
    let count = working.len() / BLOCK;
    let working = &mut working.as_chunks_mut::<BLOCK>().0[..count];
    let clouds = &mut clouds.as_chunks_mut::<BLOCK>().0[..count];
    let (here, above, below) = (margin(stride), margin(stride) - stride, margin(stride) + stride);
    let from = |start: usize| blocks(&flags[start..], count);
    let (own, northwest, northeast) = (from(here), from(above - 1), from(above + 1));
    let (southwest, southeast) = (from(below - 1), from(below + 1));
    for block in 0..count {
        let diagonals = [northwest[block], northeast[block], southwest[block], southeast[block]];
        let (own, mut water, mut cloud) = (own[block], working[block], [0; BLOCK]);
        for lane in 0..BLOCK {
            let wet =
                diagonals.iter().fold(0u8, |sum, flags| sum.wrapping_add(flags[lane])) & !RAINED;
            let rained = own[lane] & RAINED != 0;
            let evaporates = !rained & (water[lane] >= 2);
            let gain = if rained { wet.wrapping_add(1) } else { 0 };
            water[lane] =
                water[lane].wrapping_add(gain).wrapping_sub(if evaporates { 2 } else { 0 });
            cloud[lane] = u8::from(evaporates);
        }
        (working[block], clouds[block]) = (water, cloud);
    }
}
