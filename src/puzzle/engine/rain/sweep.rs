//! One move, as two branch-free passes that the compiler turns into vector instructions.

use multiversion::multiversion;

use super::lanes::{BLOCK, Lanes};
use crate::puzzle::engine::Move;

/// In a basket's flags: it holds water once the rain has fallen. Copying wets no dry basket, so
/// this holds throughout the copy phase.
const WET: u8 = 1;
/// In a basket's flags: it was rained on. Being the top bit, it stays clear of a sum of `WET`s.
const RAINED: u8 = 0x80;
/// Which of two planes a lane's cloud comes from. The guard after each row has neither.
const STRAIGHT: u8 = 1;
const WRAPPED: u8 = 2;

#[derive(Default)]
pub struct Scratch {
    /// The rows and columns that the planes below are laid out for.
    size: (usize, usize),
    /// Where each lane's cloud comes from in this move, for one row and a block more.
    sources: Vec<u8>,
    /// With a dry margin at each end, for the diagonals of the first and last rows.
    flags: Vec<u8>,
}

/// A plane that repeats every `period` lanes, read a block at a time. It holds a block more than
/// one period, so no block is split.
struct Ring<'a> {
    plane: &'a [u8],
    period: usize,
    at: usize,
    advance: usize,
}

impl<'a> Ring<'a> {
    fn new(plane: &'a [u8], period: usize, start: usize) -> Self {
        Self {
            plane: &plane[..period + BLOCK],
            period,
            at: start % period,
            advance: BLOCK % period,
        }
    }

    #[inline(always)]
    fn next_block(&mut self) -> &'a [u8; BLOCK] {
        let block = &self.plane[self.at..][..BLOCK].as_chunks().0[0];
        self.at += self.advance;
        self.at -= if self.at >= self.period { self.period } else { 0 };
        block
    }
}

impl Scratch {
    pub fn advance(&mut self, lanes: &mut Lanes, movement: Move) {
        if self.size != (lanes.rows, lanes.cols) {
            self.lay_out(lanes);
        }
        let stride = lanes.stride();
        let length = lanes.working.len();
        let area = lanes.rows * stride;
        for start in (area..area + BLOCK).step_by(area) {
            lanes.clouds.copy_within(..area.min(area + BLOCK - start), start);
        }
        // Each basket's cloud comes from a fixed distance back, except in the first `right`
        // columns, where it wrapped around from one row's width further on.
        let (down, right) = movement.shift(lanes.rows, lanes.cols);
        let start = area - (down * stride + right);
        let clouds = [start, start + lanes.cols].map(|start| Ring::new(&lanes.clouds, area, start));
        let flags = &mut self.flags[margin(stride)..][..length];
        for row in self.sources.chunks_exact_mut(stride) {
            row[..right].fill(WRAPPED);
            row[right..lanes.cols].fill(STRAIGHT);
        }
        drift_and_rain(flags, &lanes.working, Ring::new(&self.sources, stride, 0), clouds);
        flags[area..].fill(0);
        lanes.clouds[length..].fill(0);
        copy_and_evaporate(&mut lanes.working, &mut lanes.clouds, &self.flags, stride);
    }

    fn lay_out(&mut self, lanes: &Lanes) {
        self.size = (lanes.rows, lanes.cols);
        self.sources.clear();
        self.sources.resize((lanes.stride() + BLOCK).next_multiple_of(lanes.stride()), 0);
        self.flags.clear();
        self.flags.resize(lanes.working.len() + 2 * margin(lanes.stride()), 0);
    }
}

fn margin(stride: usize) -> usize {
    (stride + 1).next_multiple_of(BLOCK)
}

#[inline(always)]
fn blocks<T>(plane: &[T], count: usize) -> &[[T; BLOCK]] {
    &plane.as_chunks().0[..count]
}

#[cfg_attr(feature = "avx2-only", multiversion(targets("x86_64+avx2")))]
#[cfg_attr(
    not(feature = "avx2-only"),
    multiversion(targets("x86_64+avx512f+avx512bw+avx512vl", "x86_64+avx2"))
)]
fn drift_and_rain(flags: &mut [u8], working: &[u8], mut sources: Ring, clouds: [Ring; 2]) {
    let [mut straight, mut wrapped] = clouds;
    for (flags, &working) in
        flags.as_chunks_mut::<BLOCK>().0.iter_mut().zip(working.as_chunks::<BLOCK>().0)
    {
        let straight = *straight.next_block();
        let wrapped = *wrapped.next_block();
        let sources = *sources.next_block();
        let mut result = [0; BLOCK];
        for lane in 0..BLOCK {
            let arriving =
                ((straight[lane] * STRAIGHT) | (wrapped[lane] * WRAPPED)) & sources[lane];
            result[lane] = working[lane].min(WET) | if arriving != 0 { RAINED | WET } else { 0 };
        }
        *flags = result;
    }
}

#[cfg_attr(feature = "avx2-only", multiversion(targets("x86_64+avx2")))]
#[cfg_attr(
    not(feature = "avx2-only"),
    multiversion(targets("x86_64+avx512f+avx512bw+avx512vl", "x86_64+avx2"))
)]
fn copy_and_evaporate(working: &mut [u8], clouds: &mut [u8], flags: &[u8], stride: usize) {
    let count = working.len() / BLOCK;
    let working = &mut working.as_chunks_mut::<BLOCK>().0[..count];
    let clouds = &mut clouds.as_chunks_mut::<BLOCK>().0[..count];
    let here = margin(stride);
    let above = margin(stride) - stride;
    let below = margin(stride) + stride;
    let from = |start: usize| blocks(&flags[start..], count);
    let own = from(here);
    let northwest = from(above - 1);
    let northeast = from(above + 1);
    let southwest = from(below - 1);
    let southeast = from(below + 1);
    for block in 0..count {
        let diagonals = [northwest[block], northeast[block], southwest[block], southeast[block]];
        let own = own[block];
        let mut water = working[block];
        let mut cloud = [0; BLOCK];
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
        working[block] = water;
        clouds[block] = cloud;
    }
}
