//! The network of `eval` in floating point, with its gradients.

use bytemuck::{Pod, Zeroable};
use fastrand::Rng;

use crate::eval::features::{CORNERS, FEATURES, ROWS, Reader, Reading};
use crate::eval::weights::{HIDDEN, STAGES, UNITS};
use crate::rules::kernel::Kernel;
use crate::rules::{Board, Symmetry};

/// A row holds the gates and then the signals.
pub const WIDTH: usize = 2 * UNITS;
/// The engine's sums of rows stop at this size.
const SATURATION: f32 = 2.0;

const VIEWS: usize = 2 * CORNERS;

/// The readings of a board and of its mirror image. Here a row serves one view, so all are read.
#[derive(Clone, Copy)]
pub struct Views([Reading; 2]);

impl Views {
    #[inline(always)]
    pub fn of(kernel: impl Kernel, reader: &Reader, board: Board) -> Self {
        let mirrored = Symmetry::MIRROR.board(board);
        Self([
            reader.read(kernel, &board, &kernel.moves_of_both(board)),
            reader.read(kernel, &mirrored, &kernel.moves_of_both(mirrored)),
        ])
    }

    #[inline(always)]
    pub fn row(&self, view: usize, feature: usize) -> usize {
        self.0[view / CORNERS].row(view % CORNERS, feature)
    }

    /// Calls `visit` with each view and each of its rows.
    #[inline(always)]
    pub fn for_each(&self, mut visit: impl FnMut(usize, usize)) {
        for view in 0..VIEWS {
            for feature in 0..FEATURES {
                visit(view, self.row(view, feature));
            }
        }
    }
}

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C, align(64))]
pub struct Row(pub [f32; WIDTH]);

/// One stage's layers, or a number for each of their weights.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C, align(64))]
pub struct Head {
    pub bias: [f32; WIDTH],
    pub hidden: [[f32; HIDDEN]; UNITS],
    pub hidden_bias: [f32; HIDDEN],
    pub value: Output,
    pub doubt: Output,
}

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct Output {
    pub hidden: [f32; HIDDEN],
    pub direct: [f32; UNITS],
    pub bias: f32,
    padding: [f32; 15],
}

impl Output {
    #[inline(always)]
    fn forward(&self, units: &[f32; UNITS], hidden: &[f32; HIDDEN]) -> f32 {
        self.bias + dot(&self.direct, units) + dot(&self.hidden, hidden)
    }

    /// Adds to a gradient the share of an `error` in this result.
    #[inline(always)]
    fn blame(&mut self, activity: &Activity, error: f32) {
        self.bias += error;
        add_scaled(&mut self.direct, error, &activity.units);
        add_scaled(&mut self.hidden, error, &activity.hidden);
    }
}

#[derive(Clone, Copy, Zeroable)]
pub struct Model {
    pub rows: [Row; ROWS],
    pub heads: [Head; STAGES],
}

/// The values inside the network for one board.
pub struct Activity {
    sums: [[f32; WIDTH]; VIEWS],
    units: [f32; UNITS],
    hidden: [f32; HIDDEN],
    pub value: f32,
    pub doubt: f32,
}

impl Model {
    /// Starts with every gate ajar, half of the units for the mover and half against.
    pub fn randomise(&mut self, rng: &mut Rng) {
        let mut noise = |size: f32| (2.0 * rng.f32() - 1.0) * size;
        let sign = |i: usize| if i.is_multiple_of(2) { 1.0 } else { -1.0 };
        self.rows.iter_mut().flat_map(|row| &mut row.0).for_each(|weight| *weight = noise(0.007));
        self.heads.fill(Head {
            bias: std::array::from_fn(|i| if i < UNITS { 0.35 } else { 0.0 }),
            hidden: [(); UNITS].map(|()| [(); HIDDEN].map(|()| noise(0.06))),
            hidden_bias: [0.1; HIDDEN],
            value: Output {
                hidden: std::array::from_fn(|i| 0.14 * sign(i)),
                direct: std::array::from_fn(|i| 0.1 * sign(i)),
                ..Output::zeroed()
            },
            doubt: Output { bias: 1.0, ..Output::zeroed() },
        });
    }

    #[inline(always)]
    pub fn forward(&self, stage: usize, views: &Views) -> Activity {
        let head = &self.heads[stage];
        let (mut sums, mut units) = ([head.bias; VIEWS], [0.0; UNITS]);
        for (view, sum) in sums.iter_mut().enumerate() {
            let mut total = *sum;
            for feature in 0..FEATURES {
                add_scaled(&mut total, 1.0, &self.rows[views.row(view, feature)].0);
            }
            for i in 0..UNITS {
                sum[i] = total[i].clamp(0.0, SATURATION);
                sum[UNITS + i] = total[UNITS + i].clamp(-SATURATION, SATURATION);
                units[i] += sum[i] * sum[UNITS + i];
            }
        }
        let mut hidden = head.hidden_bias;
        for (&unit, weights) in units.iter().zip(&head.hidden) {
            add_scaled(&mut hidden, unit, weights);
        }
        hidden.iter_mut().for_each(|unit| *unit = unit.max(0.0));
        let (value, doubt) =
            (head.value.forward(&units, &hidden), head.doubt.forward(&units, &hidden));
        Activity { sums, units, hidden, value, doubt }
    }
}

impl Head {
    #[inline(always)]
    pub fn numbers(&mut self) -> &mut [f32] {
        bytemuck::cast_slice_mut(std::slice::from_mut(self))
    }

    /// Adds this head's share of the errors in value and in doubt to `gradient`, and returns the
    /// share of each view's rows.
    #[inline(always)]
    pub fn backward(
        &self,
        activity: &Activity,
        (value, doubt): (f32, f32),
        gradient: &mut Self,
    ) -> [[f32; WIDTH]; VIEWS] {
        gradient.value.blame(activity, value);
        gradient.doubt.blame(activity, doubt);
        let mut hidden = [0.0; HIDDEN];
        for (i, share) in hidden.iter_mut().enumerate() {
            let sum = value * self.value.hidden[i] + doubt * self.doubt.hidden[i];
            *share = if activity.hidden[i] > 0.0 { sum } else { 0.0 };
        }
        add_scaled(&mut gradient.hidden_bias, 1.0, &hidden);
        let mut units = [0.0; UNITS];
        for (i, share) in units.iter_mut().enumerate() {
            // Seeing the whole loop, the compiler would make slow vectors across the units.
            let i = std::hint::black_box(i) % UNITS;
            add_scaled(&mut gradient.hidden[i], activity.units[i], &hidden);
            *share = value * self.value.direct[i]
                + doubt * self.doubt.direct[i]
                + dot(&self.hidden[i], &hidden);
        }
        let mut views = activity.sums;
        for view in &mut views {
            for i in 0..UNITS {
                let (gate, signal) = (view[i], view[UNITS + i]);
                view[i] = if (0.0 < gate) & (gate < SATURATION) { units[i] * signal } else { 0.0 };
                view[UNITS + i] = if signal.abs() < SATURATION { units[i] * gate } else { 0.0 };
            }
            add_scaled(&mut gradient.bias, 1.0, view);
        }
        views
    }
}

#[inline(always)]
pub fn add_scaled<const N: usize>(sum: &mut [f32; N], scale: f32, addend: &[f32; N]) {
    for i in 0..N {
        sum[i] += scale * addend[i];
    }
}

/// Sums in eight strands, since the compiler may not reorder additions to make vectors of them.
#[inline(always)]
fn dot<const N: usize>(a: &[f32; N], b: &[f32; N]) -> f32 {
    let mut strands = [0.0; 8];
    for (a, b) in a.as_chunks::<8>().0.iter().zip(b.as_chunks::<8>().0) {
        for i in 0..8 {
            strands[i] += a[i] * b[i];
        }
    }
    let [a, b, c, d, e, f, g, h] = strands;
    ((a + e) + (c + g)) + ((b + f) + (d + h))
}
