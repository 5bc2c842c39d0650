//! Intrinsics that involve the pixel, the wave, the thread group or a ray query.

use dxsig_flow::ir::{Binary, Dxil, Op, Port, Type, Value, Values};
use dxsig_flow::{Command, Signature};
use dxsig_sema::Intrinsic::{self, *};

use super::Call;
use crate::lowerer::Lowerer;

/// The operation for an intrinsic that involves other lanes.
pub(crate) fn wave_operation(intrinsic: Intrinsic) -> Option<Dxil> {
    Some(match intrinsic {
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
        | WaveReadLaneFirst
        | WaveMultiPrefixBitAnd
        | WaveMultiPrefixBitOr
        | WaveMultiPrefixBitXor
        | WaveMultiPrefixProduct
        | WaveMultiPrefixSum => Dxil::WaveOp,
        WaveIsFirstLane
        | WaveActiveAllTrue
        | WaveActiveAnyTrue
        | WaveActiveBallot
        | WaveActiveCountBits
        | WavePrefixCountBits
        | WaveMatch
        | WaveMultiPrefixCountBits => Dxil::WaveVote,
        WaveReadLaneAt | QuadReadAcrossDiagonal | QuadReadAcrossX | QuadReadAcrossY | QuadReadLaneAt => Dxil::ReadLane,
        QuadAll | QuadAny => Dxil::QuadVote,
        _ => return None,
    })
}

impl Lowerer<'_> {
    pub(super) fn stage_intrinsic(&mut self, call: &Call) -> Option<Value> {
        let dxil = match call.intrinsic {
            clip => return Some(self.clip(call.inputs[0])),
            EvaluateAttributeAtSample | EvaluateAttributeCentroid | EvaluateAttributeSnapped | GetAttributeAtVertex => {
                return Some(self.evaluate_attribute(call));
            }
            WaveMultiPrefixBitAnd
            | WaveMultiPrefixBitOr
            | WaveMultiPrefixBitXor
            | WaveMultiPrefixProduct
            | WaveMultiPrefixSum => {
                let operands: Values = [call.inputs[0]].into_iter().chain(self.lanes(call.inputs[1])).collect();
                return Some(self.call(Dxil::WaveOp, call.result, &operands));
            }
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
            SetMeshOutputCounts => return Some(self.command(Command::SetOutputCounts, call.result, &call.inputs)),
            Abort | CommitNonOpaqueTriangleHit | CommitProceduralPrimitiveHit | Proceed => {
                let operands: Values =
                    call.inputs.iter().copied().chain([self.integer(call.intrinsic as u32)]).collect();
                return Some(self.command(Command::Other, call.result, &operands));
            }
            _ if call.expressions.first().is_some_and(|&object| self.is_ray_query(self.module[object].ty)) => {
                Dxil::Query
            }
            intrinsic => wave_operation(intrinsic)?,
        };
        Some(self.tagged(dxil, call))
    }

    fn evaluate_attribute(&mut self, call: &Call) -> Value {
        // The attribute is not an operand. A number stands for it, so that two evaluations never look equal.
        self.function.attributes.push(call.inputs[0]);
        let attribute = self.integer(self.function.size() as u32);
        let operands: Values = call.inputs[1..].iter().copied().chain([attribute]).collect();
        let value = self.call(Dxil::Evaluate, call.result, &operands);
        let first_lane = self.lane(call.inputs[0], 0);
        if let Op::LoadInput(Port { signature: Signature::Input, element, .. }) = self.function[first_lane].op
            && let Some(error) = self.interface.unevaluable_input(element.into(), call.intrinsic)
        {
            self.invalid_accesses.push((value, error.at(self.module[call.expressions[0]].span)));
        }
        value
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
