//! How each of HLSL's resource classes is bound.

use dxsig_container::{ResourceKind, ResourceType};
use dxsig_sema::{Access, Dimension, Module, ObjectKind, Register, Storage, Type};
use dxsig_syntax::{Diagnostic, Symbol};

use crate::report::Report;
use crate::resource_members::{contents_of_view, holds_objects};

/// The type and the kind of a resource's record. `None` for objects that take no register.
pub(crate) fn record_of(object: ObjectKind) -> Option<(ResourceType, ResourceKind)> {
    use ResourceType::*;
    let by_access = |access, read, write| if access == Access::Read { read } else { write };
    Some(match object {
        ObjectKind::Texture(dimension, access) => (by_access(access, SrvTyped, UavTyped), texture_kind(dimension)),
        ObjectKind::Buffer(access) => (by_access(access, SrvTyped, UavTyped), ResourceKind::TypedBuffer),
        ObjectKind::ByteAddressBuffer(access) => (by_access(access, SrvRaw, UavRaw), ResourceKind::RawBuffer),
        ObjectKind::StructuredBuffer(access) => {
            (by_access(access, SrvStructured, UavStructured), ResourceKind::StructuredBuffer)
        }
        ObjectKind::AppendStructuredBuffer | ObjectKind::ConsumeStructuredBuffer => {
            (UavStructured, ResourceKind::StructuredBuffer)
        }
        ObjectKind::ConstantBuffer => (Cbv, ResourceKind::CBuffer),
        ObjectKind::TextureBuffer => (SrvTyped, ResourceKind::TBuffer),
        ObjectKind::FeedbackTexture(Dimension::Texture2D) => (UavTyped, ResourceKind::FeedbackTexture2d),
        ObjectKind::FeedbackTexture(_) => (UavTyped, ResourceKind::FeedbackTexture2dArray),
        ObjectKind::AccelerationStructure => (SrvRaw, ResourceKind::AccelerationStructure),
        ObjectKind::Sampler | ObjectKind::ComparisonSampler => (Sampler, ResourceKind::Sampler),
        _ => return None,
    })
}

fn texture_kind(dimension: Dimension) -> ResourceKind {
    match dimension {
        Dimension::Texture1D => ResourceKind::Texture1d,
        Dimension::Texture1DArray => ResourceKind::Texture1dArray,
        Dimension::Texture2D => ResourceKind::Texture2d,
        Dimension::Texture2DArray => ResourceKind::Texture2dArray,
        Dimension::Texture2DMS => ResourceKind::Texture2dMs,
        Dimension::Texture2DMSArray => ResourceKind::Texture2dMsArray,
        Dimension::Texture3D => ResourceKind::Texture3d,
        Dimension::TextureCube => ResourceKind::TextureCube,
        Dimension::TextureCubeArray => ResourceKind::TextureCubeArray,
    }
}

pub(crate) fn is_rasterizer_ordered(object: ObjectKind) -> bool {
    use ObjectKind::{Buffer, ByteAddressBuffer, StructuredBuffer, Texture};
    let (Texture(_, access) | Buffer(access) | ByteAddressBuffer(access) | StructuredBuffer(access)) = object else {
        return false;
    };
    access == Access::RasterizerOrdered
}

/// Whether DXC lets an object have a register with this letter. It ignores the letter afterwards.
fn accepts_letter(object: ObjectKind, own: char, letter: char) -> bool {
    match object {
        ObjectKind::Texture(_, Access::Read) | ObjectKind::Sampler | ObjectKind::ComparisonSampler => {
            matches!(letter, 't' | 's')
        }
        ObjectKind::Texture(dimension, _) if dimension.is_multisampled() => true,
        ObjectKind::AccelerationStructure => true,
        _ => letter == own,
    }
}

/// Checks the declarations of the globals and blocks that the entry point mentions.
pub(crate) fn check_declarations(module: &Module, report: &mut Report) {
    for global in &module.globals {
        let ty = module.types.innermost(global.ty.id);
        let object = module.types.object(ty).map(|object| object.kind);
        let is_array =
            module.types.component_count(global.ty.id) > 1 || matches!(module.ty(global.ty.id), Type::Array(_, None));
        if is_array
            && contents_of_view(&module.types, ty).is_some_and(|contents| holds_objects(&module.types, contents))
        {
            let error =
                Diagnostic::error(format!("`{}` is an array of buffers, so they cannot hold resources", global.name));
            report.error(error.at(global.span).help("declare the resources as global arrays"));
        }
        match object.zip(object.and_then(record_of)) {
            Some((object, (resource_type, _))) => {
                let own = resource_type.class().letter();
                check_letters(
                    global.name,
                    &global.registers,
                    own,
                    |letter| accepts_letter(object, own, letter),
                    report,
                );
            }
            None if ty.as_numeric().is_some() => {
                check_letters(global.name, &global.registers, 'c', |letter| matches!(letter, 'b' | 'c' | 'i'), report);
            }
            None => {}
        }
        for register in
            global.registers.iter().filter(|r| r.space.is_some() && global.storage == Storage::Uniform(None))
        {
            let error =
                Diagnostic::error(format!("`{}` is part of `$Globals`, so it cannot have a space", global.name));
            report.error(error.at(register.span));
        }
    }
    for block in &module.buffers {
        let own = if block.is_texture_buffer { 't' } else { 'b' };
        check_letters(block.name, &block.registers, own, |letter| letter == own, report);
    }
}

fn check_letters(name: Symbol, registers: &[Register], own: char, accepts: impl Fn(char) -> bool, report: &mut Report) {
    for (position, register) in registers.iter().enumerate() {
        let conflicts = |other: &&Register| {
            register.profile.zip(other.profile).is_none_or(|(a, b)| a == b)
                && register.slot.zip(other.slot).is_some_and(|(a, b)| a.0 == b.0 && a.1 != b.1)
        };
        if let Some(earlier) = registers[..position].iter().find(conflicts) {
            let error = Diagnostic::error(format!("`{name}` has two different registers"));
            report.error(error.at(register.span).label(earlier.span, "the first"));
        }
        if let Some((_, number)) = register.slot.filter(|&(letter, _)| !accepts(letter)) {
            let error = Diagnostic::error(format!("`{name}` needs a `{own}` register")).at(register.span);
            report.error(error.help(format!("write `register({own}{number})`")));
        }
    }
}
