//! Names for the things that can take registers.

use dxsig_sema::{BufferId, GlobalId, Module, Storage};

/// What has one record in the resource table if the shader uses it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum ResourceKey {
    /// `$Globals`, the constant buffer of the uniforms outside any block.
    Globals,
    /// A `cbuffer` or `tbuffer` block.
    Block(BufferId),
    /// A resource or sampler declared by itself, or a whole array of them.
    Global(GlobalId),
    /// A resource or sampler within a uniform struct, a block or a `ConstantBuffer`: the variable, and the number of its components that
    /// come first, as `Types::component_count` counts them. DXC gives each element of an array here its own record, so
    /// the index must be a constant.
    Member(GlobalId, u32),
}

impl ResourceKey {
    /// The constant buffer that holds the uniforms of a block, or of no block.
    pub fn of_uniforms(block: Option<BufferId>) -> Self {
        block.map_or(Self::Globals, Self::Block)
    }

    /// The resource that is component number `component` of a global.
    pub fn of_object(module: &Module, global: GlobalId, component: u32) -> Self {
        match module[global].storage {
            Storage::Resource(None) => Self::Global(global),
            _ => Self::Member(global, component),
        }
    }
}
