//! From a parameter's type to its leaves, each with the semantic and the modifiers that reach it.

use dxsig_container::{Interpolation, SemanticIndices};
use dxsig_pack::split_semantic;
use dxsig_sema::{
    DeclaredType, Field, Interpolation as Modifiers, Orientation, Parameter, Scalar, Semantic, Shape, StructId, Type,
    TypeId, Types,
};
use dxsig_syntax::Diagnostic;
use rustc_hash::FxHashSet;
use smallvec::smallvec;

use crate::report::Report;
use crate::{Origin, Settings};

/// A scalar, vector or matrix, or an array of those, within a parameter.
pub(crate) struct FlatLeaf {
    pub origin: Origin,
    /// The type without its arrays.
    pub ty: DeclaredType,
    pub scalar: Scalar,
    pub columns: u32,
    pub is_array: bool,
    /// The outermost semantic on or above the leaf.
    pub semantic: Option<Semantic>,
    /// An earlier leaf took the first index of that semantic.
    pub continues_semantic: bool,
    /// The semantic index of each row.
    pub indices: SemanticIndices,
    /// `Undefined` if no modifier reaches the leaf.
    pub interpolation: Interpolation,
    pub precise: bool,
    /// A bit-field that needs no element, because it lies in the word of the leaf before it or has no width.
    pub shares_word: bool,
}

/// What a declaration hands down to the leaves under it.
#[derive(Clone)]
struct Scope {
    origin: Origin,
    semantic: Option<Semantic>,
    /// The semantic index at which each instance starts. Arrays above make more than one.
    starts: SemanticIndices,
    interpolation: Interpolation,
    precise: bool,
    is_array: bool,
}

/// The leaves of `parameter`, or of one of its vertices if `ty` is the type of those.
pub(crate) fn flatten(
    types: &Types,
    parameter: &Parameter,
    ty: TypeId,
    settings: &Settings,
    report: &mut Report,
) -> Vec<FlatLeaf> {
    let mut flattener = Flattener { types, settings, report, leaves: Vec::new(), empty_types: FxHashSet::default() };
    let origin = Origin { name: parameter.name, span: parameter.span };
    let outside = Scope {
        origin,
        semantic: None,
        starts: smallvec![0],
        interpolation: Interpolation::Undefined,
        precise: false,
        is_array: false,
    };
    let scope = flattener.enter(&outside, origin, parameter.semantic, parameter.interpolation, parameter.precise);
    flattener.walk(DeclaredType { id: ty, ..parameter.ty }, scope);
    flattener.leaves
}

struct Flattener<'a, 'r> {
    types: &'a Types,
    settings: &'a Settings<'a>,
    report: &'a mut Report<'r>,
    leaves: Vec<FlatLeaf>,
    empty_types: FxHashSet<TypeId>,
}

impl Flattener<'_, '_> {
    /// The scope of a declaration. Its semantic yields to an outer one, whereas its modifiers replace the outer ones.
    fn enter(
        &mut self,
        outer: &Scope,
        origin: Origin,
        semantic: Option<Semantic>,
        modifiers: Modifiers,
        precise: bool,
    ) -> Scope {
        let mut scope = Scope { origin, precise: outer.precise || precise, ..outer.clone() };
        if !modifiers.is_empty() {
            scope.interpolation = self.interpolation(modifiers, origin);
        }
        let Some(own) = semantic else { return scope };
        scope.precise |= self.settings.precise_outputs.iter().any(|name| name.eq_ignore_ascii_case(own.name.as_str()));
        if let Some(winner) = outer.semantic {
            // DXC reports this from its back end, whose warnings are all in the group `inline-asm`.
            let warning = Diagnostic::warning(format!("the semantic `{}` is overridden", own.name)).at(own.span);
            self.report
                .push(warning.label(winner.span, "this semantic covers every field under it").named("inline-asm"));
            return scope;
        }
        if outer.starts.len() > 1 {
            let error = Diagnostic::error(format!("`{}` is repeated by an array of structs", own.name)).at(own.span);
            self.report.error(
                error
                    .label(outer.origin.span, "each element of this array would have it")
                    .help("put a semantic on the array itself; its indices then count up through all the fields"),
            );
        }
        Scope { semantic, starts: smallvec![own_index(own)], ..scope }
    }

    fn interpolation(&mut self, modifiers: Modifiers, origin: Origin) -> Interpolation {
        if modifiers.contains(Modifiers::NO_INTERPOLATION) {
            if let Some((other, _)) = modifiers.difference(Modifiers::NO_INTERPOLATION).iter_names().next() {
                let other = other.replace('_', "").to_lowercase();
                let error = Diagnostic::error(format!("`nointerpolation` and `{other}` cannot be used together"));
                self.report.error(error.at(origin.span).help("remove one of the two"));
            }
            return Interpolation::Constant;
        }
        let has = |modifier| modifiers.contains(modifier);
        if has(Modifiers::SAMPLE | Modifiers::CENTROID) {
            let warning = Diagnostic::warning("`sample` overrides `centroid`").at(origin.span);
            self.report.push(warning.named("specifier-override"));
        }
        match (has(Modifiers::NO_PERSPECTIVE), has(Modifiers::SAMPLE), has(Modifiers::CENTROID)) {
            (false, false, false) => Interpolation::Linear,
            (false, false, true) => Interpolation::Centroid,
            (false, true, _) => Interpolation::Sample,
            (true, false, false) => Interpolation::NoPerspective,
            (true, false, true) => Interpolation::NoPerspectiveCentroid,
            (true, true, _) => Interpolation::NoPerspectiveSample,
        }
    }

    fn walk(&mut self, ty: DeclaredType, scope: Scope) {
        // A type without components gives no leaves, and is searched once for an array without elements.
        let is_empty = self.types.component_count(ty.id) == 0;
        if ty.id == TypeId::VOID || is_empty && !self.empty_types.insert(ty.id) {
            return;
        }
        if let Some((scalar, shape)) = self.types.numeric(ty.id) {
            let (rows, columns) = registers(shape, ty.orientation);
            return self.leaves.push(FlatLeaf {
                origin: scope.origin,
                ty,
                scalar: if self.types.is_unsigned_enum(ty.id) { Scalar::Uint } else { scalar },
                columns,
                is_array: scope.is_array,
                semantic: scope.semantic,
                continues_semantic: scope.semantic.is_some_and(|semantic| own_index(semantic) != scope.starts[0]),
                indices: repeat(&scope.starts, rows, 1),
                interpolation: scope.interpolation,
                precise: scope.precise,
                shares_word: false,
            });
        }
        match self.types.get(ty.id) {
            Type::Array(id, Some(length @ 1..)) => {
                let element = DeclaredType { id, ..ty };
                let starts = repeat(&scope.starts, if is_empty { 1 } else { length }, self.rows(element));
                self.walk(element, Scope { starts, is_array: true, ..scope });
            }
            Type::Struct(id) => self.walk_struct(id, &mut { scope }),
            other => {
                let (what, help) = match other {
                    Type::Array(..) => ("an array without elements", "give the array a size of at least 1"),
                    _ => ("an object", "declare resources and samplers as globals"),
                };
                let error = Diagnostic::error(format!("{what} cannot be an input or output of a shader"));
                self.report.error(error.at(scope.origin.span).help(help));
            }
        }
    }

    /// Leaves `scope.starts` at the first index after the struct.
    fn walk_struct(&mut self, id: StructId, scope: &mut Scope) {
        let types = self.types;
        if let Some(base) = types[id].base {
            self.walk_struct(base, scope);
        }
        let mut word = BitFieldWord::default();
        for field in &types[id].fields {
            let origin = Origin { name: field.name, span: field.span };
            let inner = self.enter(scope, origin, field.semantic, field.interpolation, field.precise);
            self.walk(field.ty, inner);
            if !word.absorbs(types, field) {
                let rows = self.rows(field.ty);
                scope.starts.iter_mut().for_each(|start| *start = start.wrapping_add(rows));
            } else if let Some(leaf) = self.leaves.last_mut() {
                leaf.shares_word = true;
            }
        }
    }

    /// How many semantic indices a value of this type takes.
    fn rows(&self, ty: DeclaredType) -> u32 {
        match self.types.get(ty.id) {
            _ if self.types.component_count(ty.id) == 0 => 0,
            Type::Array(id, length) => self.rows(DeclaredType { id, ..ty }) * length.unwrap_or(1),
            Type::Struct(id) => self.struct_rows(id),
            _ => self.types.numeric(ty.id).map_or(1, |(_, shape)| registers(shape, ty.orientation).0),
        }
    }

    fn struct_rows(&self, id: StructId) -> u32 {
        let mut word = BitFieldWord::default();
        let stored = self.types[id].fields.iter().filter(|field| !word.absorbs(self.types, field));
        stored.map(|field| self.rows(field.ty)).chain(self.types[id].base.map(|base| self.struct_rows(base))).sum()
    }
}

fn own_index(semantic: Semantic) -> u32 {
    split_semantic(semantic.name.as_str()).1
}

/// The rows and columns that a value takes in a signature.
fn registers(shape: Shape, orientation: Orientation) -> (u32, u32) {
    match (shape, orientation) {
        (Shape::Matrix(rows, columns), Orientation::ColumnMajor) => (columns, rows),
        _ => shape.dimensions(),
    }
}

/// `count` indices, `stride` apart, from each of `starts`.
fn repeat(starts: &[u32], count: u32, stride: u32) -> SemanticIndices {
    starts.iter().flat_map(|start| (0..count).map(move |step| start.wrapping_add(step * stride))).collect()
}

/// The word that consecutive bit-fields are filling.
#[derive(Default)]
struct BitFieldWord {
    bytes: u32,
    free_bits: u32,
}

impl BitFieldWord {
    /// Takes the next field of a struct, and says whether it needs no storage of its own.
    fn absorbs(&mut self, types: &Types, field: &Field) -> bool {
        let (Some(width @ 1..), Some((scalar, _))) = (field.bit_width, types.numeric(field.ty.id)) else {
            *self = Self::default();
            return field.bit_width.is_some();
        };
        let fits = scalar.bytes() == self.bytes && width <= self.free_bits;
        let available = if fits { self.free_bits } else { 8 * scalar.bytes() };
        *self = Self { bytes: scalar.bytes(), free_bits: available.saturating_sub(width) };
        fits
    }
}
