//! The helpers that clamp and round tessellation factors. Rounding depends on the partitioning, but always stays within
//! one component, so one rounding stands for all.

use dxsig_flow::ir::{Dxil, Value};
use dxsig_sema::Intrinsic::{self, *};
use dxsig_sema::Scalar;

use super::{Call, Outputs};
use crate::lowerer::Lowerer;

/// Which edges each inside factor is made from, and how they are combined. `None` is the average.
fn inside_factors(intrinsic: Intrinsic) -> Option<(&'static [&'static [u16]], Option<Dxil>)> {
    let edges: &[&[u16]] = match intrinsic {
        ProcessTriTessFactorsAvg | ProcessTriTessFactorsMax | ProcessTriTessFactorsMin => &[&[0, 1, 2]],
        ProcessQuadTessFactorsAvg | ProcessQuadTessFactorsMax | ProcessQuadTessFactorsMin => {
            &[&[0, 1, 2, 3], &[0, 1, 2, 3]]
        }
        Process2DQuadTessFactorsAvg | Process2DQuadTessFactorsMax | Process2DQuadTessFactorsMin => &[&[0, 1], &[2, 3]],
        _ => return None,
    };
    let operation = match intrinsic {
        ProcessTriTessFactorsMax | ProcessQuadTessFactorsMax | Process2DQuadTessFactorsMax => Some(Dxil::FMax),
        ProcessTriTessFactorsMin | ProcessQuadTessFactorsMin | Process2DQuadTessFactorsMin => Some(Dxil::FMin),
        _ => None,
    };
    Some((edges, operation))
}

pub(super) fn is_factor_helper(intrinsic: Intrinsic) -> bool {
    intrinsic == ProcessIsolineTessFactors || inside_factors(intrinsic).is_some()
}

impl Lowerer<'_> {
    pub(super) fn tessellation_factors(&mut self, call: &Call, outputs: &mut Outputs) -> Option<Value> {
        let results = match (call.intrinsic, &call.inputs[..]) {
            (ProcessIsolineTessFactors, &[detail, density]) => {
                vec![self.round_factor(detail), self.round_factor(density)]
            }
            (intrinsic, &[edges, scale]) => {
                let (groups, operation) = inside_factors(intrinsic)?;
                let combined = groups.iter().map(|group| {
                    let edges = self.shuffle(edges, group);
                    match operation {
                        Some(operation) => self.reduce(edges, |this, left, right| this.math(operation, &[left, right])),
                        None => {
                            let sum = self.reduce(edges, Self::add);
                            self.scaled(sum, 1.0 / group.len() as f64)
                        }
                    }
                });
                let combined: Vec<Value> = combined.collect();
                let inside = self.gather(&combined);
                let scale =
                    if self.type_of(scale).is_vector() { scale } else { self.splat(scale, combined.len() as u16) };
                let mut unrounded = self.multiply(inside, scale);
                let partitioning = self.module.attributes.partitioning.as_ref();
                if groups.len() == 2 && partitioning.is_some_and(|partitioning| partitioning.value == "fractional_odd")
                {
                    // A small factor is raised towards that of the other axis.
                    let swapped = self.shuffle(unrounded, &[1, 0]);
                    unrounded = self.math(Dxil::FMax, &[unrounded, swapped]);
                }
                vec![self.round_factor(edges), self.round_factor(unrounded), unrounded]
            }
            _ => return None,
        };
        outputs.extend(results.into_iter().map(|value| (value, Scalar::Float)));
        Some(self.void())
    }

    fn round_factor(&mut self, factor: Value) -> Value {
        let [low, high] = [1.0, 64.0].map(|number| self.number_like(factor, number));
        let raised = self.math(Dxil::FMax, &[factor, low]);
        let clamped = self.math(Dxil::FMin, &[raised, high]);
        self.math(Dxil::RoundUp, &[clamped])
    }
}
