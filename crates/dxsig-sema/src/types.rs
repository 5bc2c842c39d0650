//! Types. Equal types have equal handles.

use dxsig_syntax::{Span, Symbol};
use rustc_hash::{FxHashMap, FxHashSet};

use crate::{EnumId, Interpolation, Scalar, Semantic, StructId};

/// A type. Numeric types are spelled out in the handle's bits, so they need no table.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct TypeId(u32);

impl TypeId {
    const INTERNED: u32 = 1 << 31;
    const ROWS_SHIFT: u32 = 5;
    const COLUMNS_SHIFT: u32 = 8;

    /// `void`
    pub const VOID: Self = Self(u32::MAX);
    /// The type of string literals.
    pub const STRING: Self = Self(u32::MAX - 1);
    /// `bool`
    pub const BOOL: Self = Self::scalar(Scalar::Bool);
    /// `int`
    pub const INT: Self = Self::scalar(Scalar::Int);
    /// `uint`
    pub const UINT: Self = Self::scalar(Scalar::Uint);
    /// `float`
    pub const FLOAT: Self = Self::scalar(Scalar::Float);

    /// A scalar type.
    pub const fn scalar(scalar: Scalar) -> Self {
        Self(scalar as u32)
    }

    /// A vector type.
    pub const fn vector(scalar: Scalar, size: u32) -> Self {
        Self::numeric(scalar, Shape::Vector(size))
    }

    /// A scalar, vector or matrix type.
    pub const fn numeric(scalar: Scalar, shape: Shape) -> Self {
        let (rows, columns) = match shape {
            Shape::Scalar => (0, 0),
            Shape::Vector(size) => (0, size),
            Shape::Matrix(rows, columns) => (rows, columns),
        };
        Self(scalar as u32 | rows << Self::ROWS_SHIFT | columns << Self::COLUMNS_SHIFT)
    }

    /// The component type and shape of a scalar, vector or matrix. [`Types::numeric`] also sees through enumerations.
    #[inline]
    pub const fn as_numeric(self) -> Option<(Scalar, Shape)> {
        if self.0 & Self::INTERNED != 0 {
            return None;
        }
        let shape = match ((self.0 >> Self::ROWS_SHIFT) & 7, self.0 >> Self::COLUMNS_SHIFT) {
            (_, 0) => Shape::Scalar,
            (0, size) => Shape::Vector(size),
            (rows, columns) => Shape::Matrix(rows, columns),
        };
        Some((Scalar::ALL[self.0 as usize & 31], shape))
    }
}

/// How the components of a numeric type are arranged.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Shape {
    /// One component.
    Scalar,
    /// 1 to 1024 components.
    Vector(u32),
    /// Rows and columns, 1 to 4 of each.
    Matrix(u32, u32),
}

impl Shape {
    /// The number of components.
    pub const fn count(self) -> u32 {
        let (rows, columns) = self.dimensions();
        rows * columns
    }

    /// Rows and columns. A vector is one row.
    pub const fn dimensions(self) -> (u32, u32) {
        match self {
            Self::Scalar => (1, 1),
            Self::Vector(size) => (1, size),
            Self::Matrix(rows, columns) => (rows, columns),
        }
    }
}

/// What a [`TypeId`] stands for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Type {
    /// `void`
    Void,
    /// `string`. It has no components and no value at run time.
    String,
    /// One component.
    Scalar(Scalar),
    /// Component type and size.
    Vector(Scalar, u32),
    /// Component type, rows and columns.
    Matrix(Scalar, u32, u32),
    /// Element type and length; `None` if unbounded.
    Array(TypeId, Option<u32>),
    /// A struct or class.
    Struct(StructId),
    /// An enumeration and its underlying type.
    Enum(EnumId, Scalar),
    /// A resource, sampler, patch, stream or ray query.
    Object(Object),
}

/// A built-in class with its template arguments.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Object {
    /// Which class.
    pub kind: ObjectKind,
    /// The type that it holds, or `void`.
    pub element: TypeId,
    /// Control points of a patch, samples of a multisampled texture, flags of a ray query or the kind of feedback.
    pub count: u32,
}

/// The built-in classes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum ObjectKind {
    /// `Texture2D`, `RWTexture3D`, `RasterizerOrderedTexture1D` and the like.
    Texture(Dimension, Access),
    /// `Buffer` and its writable forms.
    Buffer(Access),
    /// `ByteAddressBuffer` and its writable forms.
    ByteAddressBuffer(Access),
    /// `StructuredBuffer` and its writable forms.
    StructuredBuffer(Access),
    /// `AppendStructuredBuffer`
    AppendStructuredBuffer,
    /// `ConsumeStructuredBuffer`
    ConsumeStructuredBuffer,
    /// `ConstantBuffer`
    ConstantBuffer,
    /// `TextureBuffer`
    TextureBuffer,
    /// `FeedbackTexture2D` or `FeedbackTexture2DArray`.
    FeedbackTexture(Dimension),
    /// `RaytracingAccelerationStructure`
    AccelerationStructure,
    /// `SamplerState` or `sampler`.
    Sampler,
    /// `SamplerComparisonState`
    ComparisonSampler,
    /// `InputPatch`
    InputPatch,
    /// `OutputPatch`
    OutputPatch,
    /// `PointStream`
    PointStream,
    /// `LineStream`
    LineStream,
    /// `TriangleStream`
    TriangleStream,
    /// `RayQuery`
    RayQuery,
    /// An element of `ResourceDescriptorHeap` that is never converted to a resource type.
    HeapResource,
    /// An element of `SamplerDescriptorHeap` that is never converted to a sampler type.
    HeapSampler,
}

/// The shape of a texture.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[expect(missing_docs, reason = "named as in HLSL")]
pub enum Dimension {
    Texture1D,
    Texture1DArray,
    Texture2D,
    Texture2DArray,
    Texture2DMS,
    Texture2DMSArray,
    Texture3D,
    TextureCube,
    TextureCubeArray,
}

impl Dimension {
    /// The number of coordinates within one array slice.
    pub const fn axes(self) -> u32 {
        match self {
            Self::Texture1D | Self::Texture1DArray => 1,
            Self::Texture2D | Self::Texture2DArray | Self::Texture2DMS | Self::Texture2DMSArray => 2,
            Self::Texture3D | Self::TextureCube | Self::TextureCubeArray => 3,
        }
    }

    /// The number of coordinates, with the array slice.
    pub const fn coordinates(self) -> u32 {
        self.axes() + self.is_array() as u32
    }

    /// Whether the texture has array slices.
    pub const fn is_array(self) -> bool {
        matches!(self, Self::Texture1DArray | Self::Texture2DArray | Self::Texture2DMSArray | Self::TextureCubeArray)
    }

    /// Whether the texture is a cube or an array of cubes.
    pub const fn is_cube(self) -> bool {
        matches!(self, Self::TextureCube | Self::TextureCubeArray)
    }

    /// Whether the texture has several samples for each texel.
    pub const fn is_multisampled(self) -> bool {
        matches!(self, Self::Texture2DMS | Self::Texture2DMSArray)
    }
}

/// Whether a shader may write to a resource.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Access {
    /// A shader resource view.
    Read,
    /// An unordered access view: the prefix `RW`.
    ReadWrite,
    /// An unordered access view with the prefix `RasterizerOrdered`.
    RasterizerOrdered,
}

/// Which way a matrix is laid out in registers.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Orientation {
    /// A register holds a column.
    #[default]
    ColumnMajor,
    /// A register holds a row.
    RowMajor,
}

/// The range of a normalized floating-point type.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Normalization {
    /// `snorm`
    Signed,
    /// `unorm`
    Unsigned,
}

/// A type as a declaration gives it, with the marks that do not tell types apart.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct DeclaredType {
    /// The type itself.
    pub id: TypeId,
    /// For a matrix, or an array of them: from the modifier, typedef, pragma or option in force.
    pub orientation: Orientation,
    /// `snorm` or `unorm`.
    pub normalization: Option<Normalization>,
}

/// A struct or class.
#[derive(Clone, Debug)]
pub struct Struct {
    /// `None` if it is unnamed.
    pub name: Option<Symbol>,
    /// The struct that it derives from. The base's components come before those of the fields.
    pub base: Option<StructId>,
    /// Its own data members, without static ones.
    pub fields: Vec<Field>,
    /// What [`Types::component_count`] returns.
    pub component_count: u32,
    /// What [`Types::size_and_alignment`] returns.
    pub size_and_alignment: (u32, u32),
    /// Where it is declared.
    pub span: Span,
}

/// A data member.
#[derive(Clone, Debug)]
pub struct Field {
    /// `None` for an unnamed bit-field or an anonymous struct.
    pub name: Option<Symbol>,
    /// Its type.
    pub ty: DeclaredType,
    /// Its first semantic.
    pub semantic: Option<Semantic>,
    /// Its interpolation modifiers.
    pub interpolation: Interpolation,
    /// Whether it is `precise`.
    pub precise: bool,
    /// The width of a bit-field.
    pub bit_width: Option<u32>,
    /// How many components of the struct, its base included, come before this field.
    pub first_component: u32,
    /// Where it is declared.
    pub span: Span,
}

/// The types of a module.
#[derive(Debug, Default)]
pub struct Types {
    interned: Vec<Type>,
    handles: FxHashMap<Type, TypeId>,
    pub(crate) structs: Vec<Struct>,
    pub(crate) enum_names: Vec<Option<Symbol>>,
    pub(crate) unsigned_enums: FxHashSet<TypeId>,
}

impl Types {
    /// What `id` stands for.
    #[inline]
    pub fn get(&self, id: TypeId) -> Type {
        match id.as_numeric() {
            Some((scalar, Shape::Scalar)) => Type::Scalar(scalar),
            Some((scalar, Shape::Vector(size))) => Type::Vector(scalar, size),
            Some((scalar, Shape::Matrix(rows, columns))) => Type::Matrix(scalar, rows, columns),
            None if id == TypeId::VOID => Type::Void,
            None if id == TypeId::STRING => Type::String,
            None => self.interned[(id.0 & !TypeId::INTERNED) as usize],
        }
    }

    /// The handle of an array, struct, enumeration or object.
    pub(crate) fn intern(&mut self, ty: Type) -> TypeId {
        *self.handles.entry(ty).or_insert_with(|| {
            self.interned.push(ty);
            TypeId((self.interned.len() - 1) as u32 | TypeId::INTERNED)
        })
    }

    /// The component type and shape of a scalar, vector, matrix or enumeration.
    #[inline]
    pub fn numeric(&self, id: TypeId) -> Option<(Scalar, Shape)> {
        id.as_numeric().or_else(|| self.underlying(id).map(|scalar| (scalar, Shape::Scalar)))
    }

    #[inline(never)]
    fn underlying(&self, id: TypeId) -> Option<Scalar> {
        match self.get(id) {
            Type::Enum(_, scalar) => Some(scalar),
            _ => None,
        }
    }

    /// Whether `id` is a plain `enum` with no negative value, which computes as an `int` but is stored as a `uint`.
    pub fn is_unsigned_enum(&self, id: TypeId) -> bool {
        self.unsigned_enums.contains(&id)
    }

    /// The object that `id` is, if any.
    #[inline]
    pub fn object(&self, id: TypeId) -> Option<Object> {
        match self.get(id) {
            Type::Object(object) => Some(object),
            _ => None,
        }
    }

    /// The type under all array dimensions of `id`.
    #[inline]
    pub fn innermost(&self, mut id: TypeId) -> TypeId {
        while let Type::Array(element, _) = self.get(id) {
            id = element;
        }
        id
    }

    /// The number of scalars and objects in a value. An unbounded array counts as one element.
    #[inline]
    pub fn component_count(&self, id: TypeId) -> u32 {
        match self.get(id) {
            Type::Void | Type::String => 0,
            Type::Scalar(_) | Type::Enum(..) | Type::Object(_) => 1,
            Type::Vector(_, size) => size,
            Type::Matrix(_, rows, columns) => rows * columns,
            Type::Array(element, length) => self.component_count(element).saturating_mul(length.unwrap_or(1)),
            Type::Struct(id) => self[id].component_count,
        }
    }
}

impl std::ops::Index<StructId> for Types {
    type Output = Struct;

    fn index(&self, id: StructId) -> &Struct {
        &self.structs[id.index()]
    }
}
