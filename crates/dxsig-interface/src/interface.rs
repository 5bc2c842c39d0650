//! What the declarations of an entry point say, and how its parameters are tied to its signatures.

use std::ops::Index;

use dxsig_container::{Element, SemanticKind, Shader, SignatureKind};
use dxsig_sema::{ExprId, FunctionId, Orientation, TypeId};
use dxsig_syntax::{Span, Symbol};

/// An entry point's interface, before its body is looked at. Index it with an [`ElementId`].
#[derive(Clone, Debug)]
pub struct Interface {
    /// The stage and the packed elements. Usage, resources and dependence are still empty.
    pub shader: Shader,
    /// Where each element is declared, indexed by [`SignatureKind`] and then in element order.
    pub origins: [Vec<Origin>; 3],
    /// The entry function.
    pub entry: FunctionBindings,
    /// The patch constant function of a hull shader.
    pub patch_constant_function: Option<FunctionBindings>,
    /// The outputs that `[clipplanes]` adds.
    pub clip_planes: Vec<ClipPlane>,
}

impl Index<ElementId> for Interface {
    type Output = Element;

    fn index(&self, id: ElementId) -> &Element {
        &self.shader.signature(id.signature)[id.index]
    }
}

/// An element of one of the three signatures.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct ElementId {
    /// Which signature.
    pub signature: SignatureKind,
    /// The position in element order.
    pub index: usize,
}

/// The declaration that an element or a resource comes from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Origin {
    /// The name of the field, parameter, variable or block. A function's result has none.
    pub name: Option<Symbol>,
    /// Where it is declared.
    pub span: Span,
}

/// How the result and the parameters of one function are tied to the signatures.
#[derive(Clone, Debug)]
pub struct FunctionBindings {
    /// The function.
    pub function: FunctionId,
    /// Its result. `void` has no leaves.
    pub result: ParameterBindings,
    /// Its parameters, in order.
    pub parameters: Vec<ParameterBindings>,
}

/// How one parameter or result is tied to the signatures.
#[derive(Clone, Debug)]
pub struct ParameterBindings {
    /// What the parameter is to the stage.
    pub role: ParameterRole,
    /// One entry for each leaf of its type, depth first, with a base class before the fields.
    ///
    /// A leaf is a scalar, vector or matrix, or an array of those. An array of structs has the leaves of one struct,
    /// each with more rows. For every role but [`ParameterRole::Plain`], the type is that of one vertex or primitive.
    /// Indices and payloads have no leaves.
    pub leaves: Vec<Leaf>,
}

/// What a parameter is to its stage.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ParameterRole {
    /// One value for the invocation.
    Plain,
    /// Input vertices: a geometry shader's array, an `InputPatch`, or the `OutputPatch` of a domain shader.
    InputVertices,
    /// The `OutputPatch` of a patch constant function, whose leaves read the hull shader's outputs.
    OutputPatch,
    /// A geometry shader's stream, and its number.
    Stream(u8),
    /// A mesh shader's `vertices`.
    MeshVertices,
    /// A mesh shader's `primitives`.
    MeshPrimitives,
    /// A mesh shader's `indices`.
    MeshIndices,
    /// A mesh shader's `payload`.
    Payload,
}

/// Where one leaf is read from and written to. Bit-fields that share a word are separate leaves of one element.
///
/// An element's rows count through all arrays above and on the leaf, outermost first, and then through the registers
/// of a matrix: its columns if it is column-major, else its rows.
#[derive(Clone, Debug)]
pub struct Leaf {
    /// The scalar, vector or matrix type, without its arrays.
    pub ty: TypeId,
    /// How a matrix is laid out in rows.
    pub orientation: Orientation,
    /// Whether it is `precise`, by a modifier on or above it or by `-precise-output`.
    pub precise: bool,
    /// Where its value comes from, if it is an input.
    pub read: Option<Binding>,
    /// Where its value goes, if it is an output.
    pub write: Option<Binding>,
}

/// The place of a leaf in the signatures.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Binding {
    /// One element.
    Element(ElementId),
    /// One element for each array index: an array of `SV_Target`, which DXC keeps in a local until the function returns.
    Rows(Vec<ElementId>),
    /// A system value that is not read through a signature, even if it has an element there.
    SystemValue(SemanticKind),
}

/// A distance that `[clipplanes]` adds: the dot product of the position and a plane.
#[derive(Clone, Copy, Debug)]
pub struct ClipPlane {
    /// The `SV_ClipDistance` output.
    pub distance: ElementId,
    /// The `SV_Position` output.
    pub position: ElementId,
    /// The plane, a `float4`.
    pub plane: ExprId,
}
