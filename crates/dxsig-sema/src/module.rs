//! The checked program: its variables and functions.

use std::ops::Index;

use dxsig_syntax::{Span, Symbol};

use crate::{
    BufferId, DeclaredType, Expr, ExprId, FunctionId, GlobalId, List, LocalId, Stmt, StmtId, Struct, StructId, Type,
    TypeId, Types,
};

/// An entry point and all that it can reach. Index it with a handle or a [`List`].
#[derive(Debug)]
pub struct Module {
    /// Its types.
    pub types: Types,
    /// The entry point.
    pub entry: FunctionId,
    /// The attributes of the entry point.
    pub attributes: EntryAttributes,
    /// The globals that are mentioned, in no useful order; see [`Module::globals_in_order`].
    pub globals: Vec<Global>,
    /// The `cbuffer` and `tbuffer` blocks that are mentioned, in no useful order.
    pub buffers: Vec<Buffer>,
    /// The functions that are called. None calls itself, even indirectly.
    pub functions: Vec<Function>,
    pub(crate) exprs: Vec<Expr>,
    pub(crate) stmts: Vec<Stmt>,
    pub(crate) expr_lists: Vec<ExprId>,
    pub(crate) stmt_lists: Vec<StmtId>,
}

impl Module {
    /// An empty module with room for what is usually reached in a unit of so many tokens.
    pub(crate) fn with_room(tokens: usize) -> Self {
        Self {
            types: Types::default(),
            entry: FunctionId::new(0),
            attributes: EntryAttributes::default(),
            globals: Vec::with_capacity(32),
            buffers: Vec::new(),
            functions: Vec::with_capacity(16 + tokens / 256),
            exprs: Vec::with_capacity(tokens.min(1024) + tokens / 6),
            stmts: Vec::with_capacity((tokens / 8).min(128) + tokens / 32),
            expr_lists: Vec::with_capacity(256 + tokens / 32),
            stmt_lists: Vec::with_capacity((tokens / 8).min(128) + tokens / 32),
        }
    }

    /// The globals in the order of their declarations, which is also the order of their initialization.
    pub fn globals_in_order(&self) -> Vec<GlobalId> {
        let mut ids: Vec<_> = (0..self.globals.len()).map(GlobalId::new).collect();
        ids.sort_by_key(|&id| self[id].order);
        ids
    }

    /// What `id` stands for.
    #[inline]
    pub fn ty(&self, id: TypeId) -> Type {
        self.types.get(id)
    }

    /// The number of expressions, for side tables.
    pub fn expr_count(&self) -> usize {
        self.exprs.len()
    }
}

macro_rules! index_module {
    ($($handle:ty => $item:ty, $($table:ident).+ [$position:ident];)*) => {$(
        impl Index<$handle> for Module {
            type Output = $item;

            #[inline]
            fn index(&self, handle: $handle) -> &$item {
                &self.$($table).+[handle.$position()]
            }
        }
    )*};
}

index_module! {
    BufferId => Buffer, buffers[index];
    ExprId => Expr, exprs[index];
    FunctionId => Function, functions[index];
    GlobalId => Global, globals[index];
    StmtId => Stmt, stmts[index];
    StructId => Struct, types.structs[index];
    List<ExprId> => [ExprId], expr_lists[range];
    List<StmtId> => [StmtId], stmt_lists[range];
}

/// A global variable, static local or static member.
#[derive(Clone, Debug)]
pub struct Global {
    /// Its unqualified name.
    pub name: Symbol,
    /// Its type.
    pub ty: DeclaredType,
    /// Where it lives.
    pub storage: Storage,
    /// Whether it is declared `const`.
    pub is_const: bool,
    /// Whether it is `precise`.
    pub precise: bool,
    /// Its `register` annotations, as written.
    pub registers: Vec<Register>,
    /// The initial value of a static variable, in its type. Without one it starts as zero.
    pub initializer: Option<ExprId>,
    /// Grows with the position of the declaration; comparable with [`Buffer::order`].
    pub order: u32,
    /// Where its name is declared.
    pub span: Span,
}

/// Where a global lives.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Storage {
    /// A `static` global or member. Its initializer runs before the entry point.
    Static,
    /// A `static` local. Its initializer runs at its [`crate::StmtKind::DeclareStatic`] and may use that function's
    /// locals. One whose initializer is constant is [`Storage::Static`] instead.
    StaticLocal,
    /// `groupshared`
    GroupShared,
    /// Data in a block, or in `$Globals` for `None`. A struct may have resources among its fields.
    Uniform(Option<BufferId>),
    /// A resource or sampler, or an array of them, and the block in which it is declared.
    Resource(Option<BufferId>),
}

/// A `cbuffer` or `tbuffer` block.
#[derive(Clone, Debug)]
pub struct Buffer {
    /// Its name.
    pub name: Symbol,
    /// Whether it is a `tbuffer`.
    pub is_texture_buffer: bool,
    /// Its `register` annotations, as written.
    pub registers: Vec<Register>,
    /// Grows with the position of the end of the declaration; comparable with [`Global::order`].
    pub order: u32,
    /// How many blocks of the whole unit end before it does.
    pub number: u32,
    /// Where its name is declared.
    pub span: Span,
}

/// A `register(t3, space1)` annotation.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Register {
    /// The letter in lower case and the number; `None` in `register(space1)`.
    pub slot: Option<(char, u32)>,
    /// The space, if written.
    pub space: Option<u32>,
    /// The profile that it is limited to, which DXC otherwise ignores.
    pub profile: Option<Symbol>,
    /// Where it is written.
    pub span: Span,
}

/// A semantic as written, with its index still in the name.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Semantic {
    /// Such as `TEXCOORD3`.
    pub name: Symbol,
    /// Where it is written.
    pub span: Span,
}

bitflags::bitflags! {
    /// The interpolation modifiers on one declaration.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
    pub struct Interpolation: u8 {
        /// `nointerpolation`
        const NO_INTERPOLATION = 1;
        /// `linear`
        const LINEAR = 2;
        /// `noperspective`
        const NO_PERSPECTIVE = 4;
        /// `centroid`
        const CENTROID = 8;
        /// `sample`
        const SAMPLE = 16;
    }
}

/// A function, a method, or one instance of a template.
#[derive(Clone, Debug)]
pub struct Function {
    /// Its unqualified name; `None` for an operator.
    pub name: Option<Symbol>,
    /// Its parameters. Parameter `i` is local `i`. A method's first is `this`.
    pub parameters: Vec<Parameter>,
    /// What it returns, described as an `out` parameter with no name.
    pub result: Parameter,
    /// Its parameters and local variables.
    pub locals: Vec<Local>,
    /// A block; empty if the function is only declared.
    pub body: StmtId,
    /// Whether it has a definition. Calling one that has none is an error only if the call can run.
    pub is_defined: bool,
    /// Where its name is declared.
    pub span: Span,
}

impl Index<LocalId> for Function {
    type Output = Local;

    fn index(&self, id: LocalId) -> &Local {
        &self.locals[id.index()]
    }
}

/// A parameter or result.
#[derive(Clone, Copy, Debug)]
pub struct Parameter {
    /// Its name, if it has one.
    pub name: Option<Symbol>,
    /// Its type.
    pub ty: DeclaredType,
    /// Which way its value travels.
    pub direction: Direction,
    /// Its first semantic.
    pub semantic: Option<Semantic>,
    /// Its interpolation modifiers.
    pub interpolation: Interpolation,
    /// Its modifier for a geometry or mesh shader.
    pub role: Option<Role>,
    /// Whether it is `precise`.
    pub precise: bool,
    /// Whether it is `uniform`.
    pub uniform: bool,
    /// Where it is declared.
    pub span: Span,
}

/// Which way a parameter's value travels.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Direction {
    /// Copied in.
    In,
    /// Copied out.
    Out,
    /// Copied in and out.
    InOut,
    /// Not copied: `this`, or a `groupshared` parameter.
    Reference,
}

/// The modifiers of geometry and mesh shader parameters.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[expect(missing_docs, reason = "named as in HLSL")]
pub enum Role {
    Point,
    Line,
    Triangle,
    LineAdj,
    TriangleAdj,
    Vertices,
    Indices,
    Primitives,
    Payload,
}

/// A parameter or local variable.
#[derive(Clone, Copy, Debug)]
pub struct Local {
    /// Its name, if it has one.
    pub name: Option<Symbol>,
    /// Its type.
    pub ty: DeclaredType,
    /// Whether it is `const`.
    pub is_const: bool,
    /// Whether it is `precise`.
    pub precise: bool,
    /// Where it is declared.
    pub span: Span,
}

/// The evaluated arguments of an attribute.
#[derive(Clone, Debug, PartialEq)]
pub struct Attribute<T> {
    /// Its arguments. Nothing has checked their range.
    pub value: T,
    /// Where it is written.
    pub span: Span,
}

/// The attributes of an entry point.
#[derive(Clone, Debug, Default)]
pub struct EntryAttributes {
    /// `[shader("pixel")]`
    pub shader: Option<Attribute<String>>,
    /// `[numthreads(x, y, z)]`
    pub num_threads: Option<Attribute<[u32; 3]>>,
    /// `[WaveSize(min, max, preferred)]`, with 0 for what is left out.
    pub wave_size: Option<Attribute<[u32; 3]>>,
    /// `[maxvertexcount(n)]`
    pub max_vertex_count: Option<Attribute<u32>>,
    /// `[instance(n)]`
    pub instance: Option<Attribute<u32>>,
    /// `[domain("tri")]`
    pub domain: Option<Attribute<String>>,
    /// `[partitioning("integer")]`
    pub partitioning: Option<Attribute<String>>,
    /// `[outputtopology("triangle_cw")]`
    pub output_topology: Option<Attribute<String>>,
    /// `[outputcontrolpoints(n)]`
    pub output_control_points: Option<Attribute<u32>>,
    /// `[patchconstantfunc("name")]`
    pub patch_constant_function: Option<Attribute<FunctionId>>,
    /// `[maxtessfactor(x)]`
    pub max_tess_factor: Option<Attribute<f32>>,
    /// `[clipplanes(a, b)]`: one `float4` expression for each plane.
    pub clip_planes: Option<Attribute<Vec<ExprId>>>,
    /// `[RootSignature("...")]`
    pub root_signature: Option<Attribute<String>>,
    /// `[earlydepthstencil]`
    pub early_depth_stencil: Option<Attribute<()>>,
}
