//! What a shader's body contributes to its interface, as plain data.

/// One of a shader's three signatures.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Signature {
    /// ISG1.
    Input,
    /// OSG1.
    Output,
    /// PSG1: patch constants, or the primitive outputs of a mesh shader.
    PatchConstant,
}

/// A resource, numbered from 0 by whoever builds the function.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct ResourceId(pub u32);

/// Where packing put an element.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Placement {
    /// The first row and column, unless the element is unallocated.
    pub start: Option<(u8, u8)>,
    /// The number of rows.
    pub rows: u32,
    /// The geometry shader stream, otherwise 0.
    pub stream: u8,
}

/// How the optimized code accesses one element. Bit 0 is the element's own first column.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct ElementUse {
    /// The columns that are loaded or stored.
    pub usage: u8,
    /// The columns that are accessed with a row that is not constant.
    pub dynamic: u8,
}

/// What a value depends on. A scalar's bit is `4 * row + column` after packing.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Sources {
    /// Scalars of the input signature.
    pub inputs: u128,
    /// Scalars of the patch constant signature, which only a domain shader reads.
    pub patch_constants: u128,
    /// `SV_ViewID`.
    pub view_id: bool,
}

/// A resource that the optimized code still uses.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ResourceUse {
    /// Which resource.
    pub resource: ResourceId,
    /// Its hidden counter is updated.
    pub has_counter: bool,
    /// It is the target of a 64-bit atomic operation.
    pub has_64_bit_atomics: bool,
}

/// Everything that is read off the optimized code of an entry point and its patch constant function.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Facts {
    /// The use of each element, indexed by [`Signature`] and then in element order.
    pub elements: [Vec<ElementUse>; 3],
    /// For each stream, the sources of each output scalar. Scalars past the end have none.
    pub output_sources: [Vec<Sources>; 4],
    /// The sources of each patch constant or primitive output scalar. Scalars past the end have none.
    pub patch_constant_sources: Vec<Sources>,
    /// What feeds effects other than output stores: resource writes, `discard`, emits and the like.
    /// Attributes that a pixel shader evaluates itself are among them, since no mask or table shows those.
    pub effect_sources: Sources,
    /// A read of `SV_ViewID` survives.
    pub uses_view_id: bool,
    /// The surviving resources, by ascending id, which is the order of first mention.
    pub resources: Vec<ResourceUse>,
    /// The total size of the surviving groupshared variables.
    pub groupshared_bytes: u64,
}

impl Facts {
    /// The use of each element of one signature.
    pub fn signature(&self, signature: Signature) -> &[ElementUse] {
        &self.elements[signature as usize]
    }
}
