//! Intrinsics that involve the pixel, the wave, the thread group or a ray query.

use dxsig_flow::ir::{Binary, Dxil, Type, Value, Values};
use dxsig_sema::Intrinsic::*;

use super::Call;
use crate::lowerer::Lowerer;

impl Lowerer<'_> {
    pub(super) fn stage_intrinsic(&mut self, call: &Call) -> Option<Value> {
        let dxil = match call.intrinsic {
            clip => return Some(self.clip(call.inputs[0])),
            EvaluateAttributeAtSample | EvaluateAttributeCentroid | EvaluateAttributeSnapped | GetAttributeAtVertex => {
                // The attribute is not an operand. A number stands for it, so that two evaluations never look equal.
                self.function.attributes.push(call.inputs[0]);
                let attribute = self.integer(self.function.size() as u32);
                let operands: Values = call.inputs[1..].iter().copied().chain([attribute]).collect();
                return Some(self.call(Dxil::Evaluate, call.result, &operands));
            }
            WaveMultiPrefixBitAnd
            | WaveMultiPrefixBitOr
            | WaveMultiPrefixBitXor
            | WaveMultiPrefixProduct
            | WaveMultiPrefixSum => {
                let operands: Values = [call.inputs[0]].into_iter().chain(self.lanes(call.inputs[1])).collect();
                return Some(self.call(Dxil::WaveOp, call.result, &operands));
            }
            WaveActiveAllEqual
            | WaveActiveBitAnd
            | WaveActiveBitOr
            | WaveActiveBitXor
            | WaveActiveMax
            | WaveActiveMin
            | WaveActiveProduct
            | WaveActiveSum
            | WavePrefixProduct
            | WavePrefixSum
            | WaveReadLaneAt
            | WaveReadLaneFirst
            | QuadReadAcrossDiagonal
            | QuadReadAcrossX
            | QuadReadAcrossY
            | QuadReadLaneAt => Dxil::WaveOp,
            WaveIsFirstLane
            | WaveActiveAllTrue
            | WaveActiveAnyTrue
            | WaveActiveBallot
            | WaveActiveCountBits
            | WavePrefixCountBits
            | WaveMatch
            | WaveMultiPrefixCountBits
            | QuadAll
            | QuadAny => Dxil::WaveVote,
            WaveGetLaneCount | GetGroupWaveCount | GetGroupWaveIndex => Dxil::SystemValue,
            WaveGetLaneIndex
            | IsHelperLane
            | GetRenderTargetSampleCount
            | GetRenderTargetSamplePosition
            | GetSamplePosition => Dxil::Query,
            CheckAccessFullyMapped => Dxil::CheckAccessFullyMapped,
            AllMemoryBarrier
            | AllMemoryBarrierWithGroupSync
            | DeviceMemoryBarrier
            | DeviceMemoryBarrierWithGroupSync
            | GroupMemoryBarrier
            | GroupMemoryBarrierWithGroupSync
            | Barrier => Dxil::Barrier,
            SetMeshOutputCounts | Abort | CommitNonOpaqueTriangleHit | CommitProceduralPrimitiveHit | Proceed => {
                Dxil::Command
            }
            _ if call.expressions.first().is_some_and(|&object| self.is_ray_query(self.module[object].ty)) => {
                Dxil::Query
            }
            _ => return None,
        };
        Some(self.tagged(dxil, call))
    }

    fn clip(&mut self, value: Value) -> Value {
        let zero = self.number_like(value, 0.0);
        let is_negative = self.less(value, zero);
        let is_clipped = self.reduce_truth(Binary::Or, is_negative);
        if self.function.bits(is_clipped) == Some(0) {
            self.void()
        } else {
            self.call(Dxil::Discard, Type::VOID, &[is_clipped])
        }
    }
}
