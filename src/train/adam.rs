//! The optimiser of the layers above the rows.

use bytemuck::Zeroable;

use super::model::Head;

/// Steps each weight by its recent gradient over that gradient's usual size.
#[derive(Clone, Copy, Zeroable)]
pub struct Adam {
    mean: Head,
    square: Head,
    steps: i32,
}

impl Adam {
    const MEAN_MEMORY: f32 = 0.9;
    const SQUARE_MEMORY: f32 = 0.999;
    /// Keeps the moments of an idle weight out of the subnormal range, where arithmetic is slow.
    const FLOOR: f32 = 1e-12;

    #[inline(always)]
    pub fn step(&mut self, head: &mut Head, gradient: &Head, rate: f32) {
        self.steps = self.steps.saturating_add(1);
        let rate = rate * (1.0 - Self::SQUARE_MEMORY.powi(self.steps)).sqrt();
        let gradient: &[f32] = bytemuck::cast_slice(std::slice::from_ref(gradient));
        let moments = self.mean.numbers().iter_mut().zip(self.square.numbers());
        for ((weight, gradient), (mean, square)) in
            head.numbers().iter_mut().zip(gradient).zip(moments)
        {
            *mean += (1.0 - Self::MEAN_MEMORY) * (gradient + Self::FLOOR - *mean);
            *square += (1.0 - Self::SQUARE_MEMORY) * (gradient * gradient + Self::FLOOR - *square);
            *weight -= rate * *mean / square.sqrt();
        }
    }
}
