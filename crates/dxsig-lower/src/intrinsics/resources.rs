//! Methods of textures, buffers and streams, and atomic operations.

use dxsig_flow::Command;
use dxsig_flow::ir::{Dxil, Op, Type, Value, Values};
use dxsig_sema::Intrinsic::{self, *};
use dxsig_sema::{ExprId, ObjectKind, Scalar};

use super::{Call, Outputs, input_count};
use crate::Result;
use crate::lowerer::{Lowerer, error};
use crate::place::{Place, Root};

/// The DXIL operation of a method that reads a resource, every result of which depends on all its arguments.
pub(super) fn fetch_operation(intrinsic: Intrinsic) -> Option<Dxil> {
    Some(match intrinsic {
        Sample => Dxil::Sample,
        SampleBias => Dxil::SampleBias,
        SampleCmp => Dxil::SampleCmp,
        SampleGrad | SampleCmpGrad => Dxil::SampleGrad,
        SampleLevel => Dxil::SampleLevel,
        SampleCmpBias | SampleCmpLevel | SampleCmpLevelZero => Dxil::SampleCmpLevelZero,
        CalculateLevelOfDetail | CalculateLevelOfDetailUnclamped => Dxil::CalculateLod,
        Gather | GatherRaw | GatherRed | GatherGreen | GatherBlue | GatherAlpha => Dxil::TextureGather,
        GatherCmp | GatherCmpRed | GatherCmpGreen | GatherCmpBlue | GatherCmpAlpha => Dxil::TextureGatherCmp,
        Load | Load2 | Load3 | Load4 => Dxil::TextureLoad,
        _ => return None,
    })
}

/// How many values an atomic operation takes beside its target.
pub(super) fn atomic_operands(intrinsic: Intrinsic) -> Option<usize> {
    let name = intrinsic.name().strip_prefix("Interlocked")?;
    Some(1 + usize::from(name.starts_with("Compare")))
}

impl Lowerer<'_> {
    pub(super) fn object_kind(&self, expression: ExprId) -> Option<ObjectKind> {
        self.module.types.object(self.module[expression].ty).map(|object| object.kind)
    }

    /// The intrinsics whose arguments are places or aggregates.
    pub(super) fn on_places(
        &mut self,
        intrinsic: Intrinsic,
        arguments: &[ExprId],
        id: ExprId,
    ) -> Result<Option<Value>> {
        let kind = arguments.first().and_then(|&first| self.object_kind(first));
        match (intrinsic, arguments) {
            (Load | Load2 | Load3 | Load4 | Consume, _) if !matches!(kind, Some(ObjectKind::Texture(..))) => {
                let element = self.buffer_element(intrinsic, arguments, id)?;
                return self.load(&element).map(Some);
            }
            (Append, &[stream, vertex]) if kind != Some(ObjectKind::AppendStructuredBuffer) => {
                let stream = self.place(stream)?;
                if !matches!(stream.root, Root::Ports(..)) {
                    return Err(error("a stream must be a parameter of the entry point", stream.span));
                }
                self.evaluate_into(&stream.retyped(self.module[vertex].ty), vertex)?;
                self.command(Command::Other, Type::VOID, &[]);
            }
            (Append | Store | Store2 | Store3 | Store4, &[.., value]) => {
                let element = self.addressed_element(intrinsic, arguments, value)?;
                self.evaluate_into(&element, value)?;
            }
            (RestartStrip, _) => drop(self.command(Command::Other, Type::VOID, &[])),
            (TraceRayInline, _) => {
                let operands: Values = self.flatten(arguments)?.iter().map(|component| component.0).collect();
                self.command(Command::Other, Type::VOID, &operands);
            }
            (DispatchMesh, &[x, y, z, payload]) => self.dispatch_mesh([x, y, z], payload)?,
            _ if atomic_operands(intrinsic).is_some() => self.atomic(intrinsic, arguments)?,
            _ => return Ok(None),
        }
        Ok(Some(self.void()))
    }

    /// The element of a buffer that a method addresses, with the type of the expression `typed`.
    fn addressed_element(&mut self, intrinsic: Intrinsic, arguments: &[ExprId], typed: ExprId) -> Result<Place> {
        let handle = self.value(arguments[0])?;
        let index = match intrinsic {
            Append | Consume => self.call(Dxil::UpdateCounter, Type::I32, &[handle]),
            _ => self.value(arguments[1])?,
        };
        Ok(Place::new(
            self.resource_element(arguments[0], handle, index, None),
            self.module[typed].ty,
            self.module[typed].span,
        ))
    }

    /// The element that `Load` or `Consume` gives.
    pub fn buffer_element(&mut self, intrinsic: Intrinsic, arguments: &[ExprId], id: ExprId) -> Result<Place> {
        let element = self.addressed_element(intrinsic, arguments, id)?;
        if let Some(&status) = arguments.get(2) {
            let value = self.load(&element.retyped(dxsig_sema::TypeId::UINT))?;
            self.assign_by_address(status, (value, Scalar::Uint))?;
        }
        Ok(element)
    }

    fn atomic(&mut self, intrinsic: Intrinsic, arguments: &[ExprId]) -> Result<()> {
        let (inputs, original) = arguments.split_at(input_count(self.module, intrinsic, arguments));
        let (first_value, last) = (inputs.len() - atomic_operands(intrinsic).unwrap_or(1), inputs[inputs.len() - 1]);
        let target = if first_value == 2 {
            self.addressed_element(intrinsic, arguments, last)?
        } else {
            self.place(arguments[0])?
        };
        let scalar = self.layouts.scalar(target.ty);
        let (op, mut operands) = match target.root {
            Root::Resource(element) => (Op::Dxil(Dxil::Atomic), self.resource_operands(&target, element)),
            Root::Variables(first)
                if matches!(self.storage_of(&target), Some(dxsig_flow::ir::Storage::GroupShared(_))) =>
            {
                let variable = first.offset(target.leaf);
                let lane = target
                    .part
                    .as_ref()
                    .map(|part| self.lane_numbers(part, variable)[0])
                    .unwrap_or_else(|| self.absent());
                (Op::Atomic(variable), smallvec::smallvec![self.address(&target, variable), lane])
            }
            _ => {
                return Err(error(
                    "the target of an atomic operation must be groupshared or in a writable resource",
                    target.span,
                ));
            }
        };
        for &input in &inputs[first_value..] {
            let value = self.value(input)?;
            operands.push(self.cast(value, self.layouts.scalar(self.module[input].ty), scalar));
        }
        let old = self.emit(op, self.layouts.ir_type(target.ty), &operands);
        original.iter().try_for_each(|&argument| self.assign_by_address(argument, (old, scalar)))
    }

    /// The payload is passed by address, so all that was stored in it stays.
    fn dispatch_mesh(&mut self, sizes: [ExprId; 3], payload: ExprId) -> Result<()> {
        let operands: Values = sizes.into_iter().map(|size| self.value(size)).collect::<Result<_>>()?;
        let payload = self.place(payload)?;
        self.dispatched_payload = Some(payload.ty);
        self.keep_alive(&payload, |_| true)?;
        self.command(Command::DispatchMesh, Type::VOID, &operands);
        Ok(())
    }

    /// The methods whose arguments are all values. `written` is the number of output arguments.
    pub(super) fn resource_method(&mut self, call: &Call, written: usize, outputs: &mut Outputs) -> Option<Value> {
        Some(match call.intrinsic {
            IncrementCounter | DecrementCounter => self.tagged(Dxil::UpdateCounter, call),
            WriteSamplerFeedback | WriteSamplerFeedbackBias | WriteSamplerFeedbackGrad | WriteSamplerFeedbackLevel => {
                self.tagged(Dxil::WriteFeedback, call)
            }
            GetDimensions => {
                let sizes = self.call(Dxil::GetDimensions, Type::I32.with_lanes(4), &call.inputs);
                outputs.extend((0..written.min(4) as u16).map(|lane| (self.lane(sizes, lane), Scalar::Uint)));
                let kind = self.object_kind(call.expressions[0]);
                if let [_, stride] = &mut outputs[..]
                    && !matches!(kind, Some(ObjectKind::Texture(..) | ObjectKind::FeedbackTexture(_)))
                {
                    // The stride of a structured buffer is a constant, which does not keep the buffer alive.
                    let element = self.module.types.object(self.module[call.expressions[0]].ty)?.element;
                    stride.0 = self.integer(self.module.types.size_and_alignment(element).0);
                }
                self.void()
            }
            intrinsic => {
                let operation = fetch_operation(intrinsic)?;
                // A gather with four offsets is four gathers, one for each component. The status is the first one's.
                let is_gather = matches!(operation, Dxil::TextureGather | Dxil::TextureGatherCmp);
                let split = call.inputs.split_last_chunk::<4>().filter(|(shared, _)| is_gather && shared.len() >= 3);
                let mut fetch = |lane: usize, result: Type| {
                    let inputs = split.map_or_else(
                        || call.inputs.clone(),
                        |(shared, offsets)| shared.iter().chain([&offsets[lane]]).copied().collect(),
                    );
                    self.tagged(operation, &Call { inputs, result, ..*call })
                };
                outputs.extend((written > 0).then(|| (fetch(0, Type::I32), Scalar::Uint)));
                if split.is_none() {
                    return Some(fetch(0, call.result));
                }
                let gathers = [0, 1, 2, 3].map(|lane| fetch(lane, call.result));
                let lanes: Values = (0..).zip(gathers).map(|(lane, texels)| self.lane(texels, lane)).collect();
                self.gather(&lanes)
            }
        })
    }
}
