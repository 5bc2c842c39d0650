//! The types and values that a program can name without declaring them.

use dxsig_syntax::ast::{self, Identifier, ScalarName, TemplateArgument};
use dxsig_syntax::{Span, Symbol};

use super::type_name::MarkedType;
use super::{Checker, Result};
use crate::limits::MAX_VECTOR_SIZE;
use crate::spelling::builtin_constant;
use crate::{ExprId, ExprKind, Object, ObjectKind, Scalar, Shape, StructId, Type, TypeId};

const FLOAT3: TypeId = TypeId::vector(Scalar::Float, 3);
const FLOAT4: TypeId = TypeId::vector(Scalar::Float, 4);
const RAY_DESC: [(&str, TypeId); 4] =
    [("Origin", FLOAT3), ("TMin", TypeId::FLOAT), ("Direction", FLOAT3), ("TMax", TypeId::FLOAT)];
const INTERSECTION_ATTRIBUTES: [(&str, TypeId); 1] = [("barycentrics", TypeId::vector(Scalar::Float, 2))];

impl Checker<'_> {
    pub(super) fn numeric_type(&self, numeric: ast::NumericType, span: Span) -> Result<TypeId> {
        let is_native = self.options.native_16bit_types;
        let scalar = match numeric.scalar {
            ScalarName::Bool => Scalar::Bool,
            ScalarName::Int | ScalarName::Int32 => Scalar::Int,
            ScalarName::Uint | ScalarName::Uint32 | ScalarName::Dword => Scalar::Uint,
            ScalarName::Int64 => Scalar::Int64,
            ScalarName::Uint64 => Scalar::Uint64,
            ScalarName::Float | ScalarName::Float32 => Scalar::Float,
            ScalarName::Double | ScalarName::Float64 => Scalar::Double,
            ScalarName::Int8x4Packed => Scalar::PackedInt8,
            ScalarName::Uint8x4Packed => Scalar::PackedUint8,
            ScalarName::Half if !is_native => Scalar::Half,
            ScalarName::Min10Float if !is_native => Scalar::Min10Float,
            ScalarName::Min16Float if !is_native => Scalar::Min16Float,
            ScalarName::Min12Int if !is_native => Scalar::Min12Int,
            ScalarName::Min16Int if !is_native => Scalar::Min16Int,
            ScalarName::Min16Uint if !is_native => Scalar::Min16Uint,
            name if !is_native => bail!(span, "`{}` needs -enable-16bit-types", name.as_str()),
            ScalarName::Half | ScalarName::Float16 | ScalarName::Min10Float | ScalarName::Min16Float => Scalar::Float16,
            ScalarName::Int16 | ScalarName::Min12Int | ScalarName::Min16Int => Scalar::Int16,
            ScalarName::Uint16 | ScalarName::Min16Uint => Scalar::Uint16,
        };
        let shape = match numeric.shape {
            ast::Shape::Scalar => Shape::Scalar,
            ast::Shape::Vector(size) => Shape::Vector(size.into()),
            ast::Shape::Matrix(rows, columns) => Shape::Matrix(rows.into(), columns.into()),
        };
        Ok(TypeId::numeric(scalar, shape))
    }

    /// The built-in type that `segment` names, if any.
    pub(super) fn builtin_type(&mut self, segment: ast::Segment) -> Result<Option<MarkedType>> {
        let name = segment.name.symbol.as_str();
        if let Some(kind) = ObjectKind::from_name(name) {
            return self.object_type(kind, segment).map(Some);
        }
        Ok(Some(match name {
            "vector" | "matrix" => self.shaped_type(segment, name == "matrix")?,
            "string" => TypeId::STRING.into(),
            "RayDesc" => self.builtin_struct(segment.name.symbol, &RAY_DESC).into(),
            "BuiltInTriangleIntersectionAttributes" => {
                self.builtin_struct(segment.name.symbol, &INTERSECTION_ATTRIBUTES).into()
            }
            "RAY_FLAG"
            | "RAYQUERY_FLAG"
            | "COMMITTED_STATUS"
            | "CANDIDATE_TYPE"
            | "MEMORY_TYPE_FLAG"
            | "BARRIER_SEMANTIC_FLAG" => TypeId::UINT.into(),
            // The classes of the effect framework have no members and take no registers.
            "texture" | "Texture" | "pixelshader" | "PixelShader" | "vertexshader" | "VertexShader"
            | "pixelfragment" | "vertexfragment" | "ComputeShader" | "DomainShader" | "GeometryShader"
            | "HullShader" | "BlendState" | "DepthStencilState" | "DepthStencilView" | "RasterizerState"
            | "RenderTargetView" => self.builtin_struct(segment.name.symbol, &[]).into(),
            _ => return Ok(None),
        }))
    }

    /// The constant or descriptor heap called `name`, if any. A heap is the only value of an empty struct.
    pub(super) fn builtin_value(&mut self, name: Symbol, span: Span) -> Option<ExprId> {
        if heap_element_kind(name).is_some() {
            let (ty, operands) = (self.builtin_struct(name, &[]), self.add_list(&[]));
            return Some(self.add(ExprKind::Construct(operands), ty, span));
        }
        builtin_constant(name.as_str()).map(|value| self.integer(value.into(), TypeId::UINT, span))
    }

    /// What indexing a value of type `record` gives, if that is a descriptor heap.
    pub(super) fn heap_element_kind(&self, record: StructId) -> Option<ObjectKind> {
        self.module[record].name.filter(|_| self.module[record].span.is_none()).and_then(heap_element_kind)
    }

    /// A class that has no template arguments.
    pub(super) fn plain_object(&mut self, kind: ObjectKind) -> TypeId {
        self.module.types.intern(Type::Object(Object { kind, element: TypeId::VOID, count: 0 }))
    }

    /// `vector<T, size>` or `matrix<T, rows, columns>`.
    fn shaped_type(&mut self, segment: ast::Segment, is_matrix: bool) -> Result<MarkedType> {
        let span = segment.name.span;
        let component = self.type_argument(segment, 0)?.unwrap_or(TypeId::FLOAT.into());
        let Some((scalar, Shape::Scalar)) = self.module.types.numeric(component.id) else {
            bail!(span, "a {} cannot hold `{}`", segment.name.symbol, self.describe(component.id));
        };
        let largest = if self.options.long_vectors && !is_matrix { MAX_VECTOR_SIZE } else { 4 };
        let mut size = |index| match self.count_argument(segment, index)?.unwrap_or(4) {
            size if (1..=largest).contains(&size) => Ok(size),
            size => bail!(span, "the size of a {} is from 1 to {largest}, not {size}", segment.name.symbol),
        };
        let shape = if is_matrix { Shape::Matrix(size(1)?, size(2)?) } else { Shape::Vector(size(1)?) };
        Ok(MarkedType { id: TypeId::numeric(scalar, shape), ..component })
    }

    fn object_type(&mut self, kind: ObjectKind, segment: ast::Segment) -> Result<MarkedType> {
        use ObjectKind::*;
        let Identifier { symbol, span } = segment.name;
        let (element, count) = match kind {
            Sampler | ComparisonSampler | ByteAddressBuffer(_) | AccelerationStructure => (TypeId::VOID.into(), None),
            RayQuery | FeedbackTexture(_) => (TypeId::VOID.into(), self.count_argument(segment, 0)?),
            _ => match self.type_argument(segment, 0)? {
                Some(element) => (element, self.count_argument(segment, 1)?),
                None if matches!(kind, Texture(..) | Buffer(_)) => (FLOAT4.into(), None),
                None => bail!(span, "`{symbol}` needs an element type in `<>`"),
            },
        };
        if matches!(kind, InputPatch | OutputPatch) && count.is_none() {
            bail!(span, "`{symbol}` needs a number of control points");
        }
        let id =
            self.module.types.intern(Type::Object(Object { kind, element: element.id, count: count.unwrap_or(0) }));
        self.limit_type_depth(id, span)?;
        Ok(MarkedType { normalization: element.normalization, ..id.into() })
    }

    fn argument_at(&self, segment: ast::Segment, index: usize) -> Option<TemplateArgument> {
        Some(self.unit[segment.arguments?.get(index)?])
    }

    pub(super) fn type_argument(&mut self, segment: ast::Segment, index: usize) -> Result<Option<MarkedType>> {
        match self.argument_at(segment, index) {
            None => Ok(None),
            Some(TemplateArgument::Type(ty)) => self.resolve_type(ty).map(Some),
            Some(TemplateArgument::Value(value)) => match self.unit[value].kind {
                ast::ExpressionKind::Path(path) => self.type_of_path(path).map(Some),
                _ => bail!(self.unit[value].span, "expected a type"),
            },
        }
    }

    fn count_argument(&mut self, segment: ast::Segment, index: usize) -> Result<Option<u32>> {
        match self.argument_at(segment, index) {
            None => Ok(None),
            Some(TemplateArgument::Value(value)) => Ok(Some(self.integer_constant(value)? as u32)),
            Some(TemplateArgument::Type(ty)) => bail!(self.unit[ty].span, "expected a number"),
        }
    }

    fn builtin_struct(&mut self, name: Symbol, fields: &[(&str, TypeId)]) -> TypeId {
        if let Some(&ty) = self.builtin_structs.get(&name) {
            return ty;
        }
        let ty = self.define_builtin_record(name, fields);
        self.builtin_structs.insert(name, ty);
        ty
    }

    /// The value of `std::is_same<A, B>::value`, which DXC builds in, if `path` is that.
    pub(super) fn builtin_is_same(&mut self, path: ast::Path) -> Result<Option<bool>> {
        let &[.., test, member] = &self.unit[path.segments] else { return Ok(None) };
        let is_builtin = test.name.symbol.as_str() == "is_same"
            && member.name.symbol.as_str() == "value"
            && self.unit[path.segments][0].name.symbol.as_str() == "std";
        if !is_builtin {
            return Ok(None);
        }
        let mut argument = |index| Ok(self.type_argument(test, index)?.map(|ty| (ty.id, ty.is_const)));
        Ok(Some(argument(0)? == argument(1)?))
    }
}

fn heap_element_kind(heap: Symbol) -> Option<ObjectKind> {
    match heap.as_str() {
        "ResourceDescriptorHeap" => Some(ObjectKind::HeapResource),
        "SamplerDescriptorHeap" => Some(ObjectKind::HeapSampler),
        _ => None,
    }
}
