//! Fits a call to an overload of an intrinsic.

use smallvec::SmallVec;

use super::Intrinsic;
use super::class::Class;
use super::notation::{Component, Extent, Form, MAX_PARAMETERS, Overload, Receiver, Slot};
use crate::promotion::{common_scalar, reshaping};
use crate::{Access, Dimension, Object, ObjectKind, Scalar, Shape, Type, TypeId, Types};

/// What matching needs to know of an argument.
#[derive(Clone, Copy)]
pub(crate) struct Argument {
    pub(crate) ty: TypeId,
    /// For an argument of a literal type, the type that its value suggests.
    pub(crate) natural: Option<Scalar>,
}

/// How an argument is passed.
#[derive(Clone, Copy)]
pub(crate) enum Passing {
    /// Converted to this type.
    Value(TypeId),
    /// Converted to a sampler of this kind.
    Sampler(ObjectKind),
    /// As a place that is written.
    Place,
}

/// An overload with its types filled in.
pub(crate) struct Match {
    pub(crate) arguments: SmallVec<[Passing; MAX_PARAMETERS]>,
    pub(crate) result: TypeId,
}

/// A call of a function, or of a method of `receiver`.
pub(crate) struct Call<'a> {
    pub(crate) types: &'a Types,
    pub(crate) receiver: Option<Object>,
    pub(crate) template_argument: Option<TypeId>,
    pub(crate) arguments: &'a [Argument],
}

/// What the arguments so far make of an overload's class and sizes.
#[derive(Default)]
struct Bindings {
    scalar: Option<Scalar>,
    /// Whether the target of an atomic has decided `scalar`.
    is_final: bool,
    shape: Option<Shape>,
    letters: [Option<u32>; 3],
}

impl Call<'_> {
    /// The first overload that fits.
    pub(crate) fn resolve(&self, intrinsic: Intrinsic) -> Option<Match> {
        intrinsic.overloads().iter().filter(|overload| self.has_receiver(overload)).find_map(|found| self.fit(found))
    }

    /// Whether any overload is a method of this receiver, or a function if there is none.
    pub(crate) fn can_name(&self, intrinsic: Intrinsic) -> bool {
        intrinsic.overloads().iter().any(|overload| self.has_receiver(overload))
    }

    fn has_receiver(&self, overload: &Overload) -> bool {
        use ObjectKind::*;
        let (Some(receiver), Some(object)) = (overload.receiver, self.receiver) else {
            return overload.receiver.is_none() && self.receiver.is_none();
        };
        match (receiver, object.kind) {
            (Receiver::Texture { is_writable, is_multisampled }, Texture(dimension, access)) => {
                is_writable == (access != Access::Read) && is_multisampled == dimension.is_multisampled()
            }
            (Receiver::WritableBytes, ByteAddressBuffer(access)) => access != Access::Read,
            (Receiver::Buffer, Buffer(_))
            | (Receiver::Bytes, ByteAddressBuffer(_))
            | (Receiver::Structured, StructuredBuffer(_))
            | (Receiver::Append, AppendStructuredBuffer)
            | (Receiver::Consume, ConsumeStructuredBuffer)
            | (Receiver::Feedback, FeedbackTexture(_))
            | (Receiver::Stream, PointStream | LineStream | TriangleStream)
            | (Receiver::Query, RayQuery) => true,
            _ => false,
        }
    }

    fn fit(&self, overload: &Overload) -> Option<Match> {
        let slots = self.slots(overload)?;
        // A literal stays one only where the result has its type.
        let keeps_literals = matches!(overload.result, Some(Slot::Numeric(Component::Class(_), _)));
        let mut bindings = Bindings::default();
        for (&slot, &argument) in slots.iter().zip(self.arguments) {
            self.bind(slot, argument, keeps_literals, &mut bindings)?;
        }
        let mut arguments = SmallVec::new();
        for (&slot, &argument) in slots.iter().zip(self.arguments) {
            arguments.push(self.passing(slot, argument, &bindings)?);
        }
        let result = match overload.result {
            None => TypeId::VOID,
            Some(Slot::Numeric(component, form)) => self.numeric_type(component, form, &bindings)?,
            Some(Slot::Element) => self.receiver?.element,
            Some(Slot::TemplateArgument) => self.template_argument.unwrap_or(TypeId::UINT),
            // `select` on samplers.
            Some(_) => self.arguments.last()?.ty,
        };
        Some(Match { arguments, result })
    }

    /// One slot for each argument, if the overload takes so many.
    fn slots(&self, overload: &Overload) -> Option<SmallVec<[Slot; MAX_PARAMETERS]>> {
        let mut slots = SmallVec::new();
        for parameter in overload.parameters() {
            match parameter.slot {
                _ if parameter.is_optional && slots.len() == self.arguments.len() => break,
                Slot::Numeric(_, Form::Vector(Extent::Offset)) if self.dimension().is_cube() => {}
                Slot::Sizes => {
                    let count = self.dimension().coordinates() - u32::from(self.dimension().is_cube());
                    slots.extend((0..count).map(|_| Slot::Out));
                }
                slot => slots.push(slot),
            }
        }
        (slots.len() == self.arguments.len()).then_some(slots)
    }

    fn dimension(&self) -> Dimension {
        match self.receiver.map(|object| object.kind) {
            Some(ObjectKind::Texture(dimension, _) | ObjectKind::FeedbackTexture(dimension)) => dimension,
            _ => Dimension::Texture1D,
        }
    }

    fn bind(&self, slot: Slot, argument: Argument, keeps_literals: bool, bindings: &mut Bindings) -> Option<()> {
        match slot {
            Slot::Target(class) => {
                let (scalar, shape) = self.types.numeric(argument.ty)?;
                (bindings.scalar, bindings.is_final) = (Some(class.admit(scalar)?), true);
                (shape.count() == 1).then_some(())
            }
            Slot::Numeric(component, form) => {
                let (scalar, shape) = self.types.numeric(argument.ty)?;
                if let Component::Class(class) = component {
                    if matches!(form, Form::Scalar) && shape != Shape::Scalar && !bindings.is_final {
                        return None;
                    }
                    bindings.add_scalar(class, scalar, argument.natural.filter(|_| !keeps_literals));
                }
                bindings.add_shape(form, shape)
            }
            _ => Some(()),
        }
    }

    fn passing(&self, slot: Slot, argument: Argument, bindings: &Bindings) -> Option<Passing> {
        let as_it_is = Passing::Value(argument.ty);
        let sampler = |kind| {
            let found = self.types.object(argument.ty)?.kind;
            (found == kind || found == ObjectKind::HeapSampler).then_some(Passing::Sampler(kind))
        };
        match slot {
            Slot::Numeric(component, form) => {
                let ty = self.numeric_type(component, form, bindings)?;
                let (from, to) = (self.types.numeric(argument.ty)?.1, ty.as_numeric()?.1);
                (from == to || reshaping(from, to).is_some()).then_some(Passing::Value(ty))
            }
            Slot::Target(_) | Slot::Out | Slot::Sizes => self.types.numeric(argument.ty).map(|_| Passing::Place),
            Slot::Element => Some(Passing::Value(self.receiver?.element)),
            Slot::TemplateArgument => {
                Some(Passing::Value(self.template_argument.unwrap_or(match argument.ty.as_numeric() {
                    Some((Scalar::LiteralInt, shape)) => TypeId::numeric(Scalar::Uint, shape),
                    Some((Scalar::LiteralFloat, shape)) => TypeId::numeric(Scalar::Float, shape),
                    _ => argument.ty,
                })))
            }
            Slot::Sampler => sampler(ObjectKind::Sampler),
            Slot::Comparer => sampler(ObjectKind::ComparisonSampler),
            Slot::Object => self.types.object(argument.ty).map(|_| as_it_is),
            Slot::Struct | Slot::RayDesc => matches!(self.types.get(argument.ty), Type::Struct(_)).then_some(as_it_is),
        }
    }

    fn numeric_type(&self, component: Component, form: Form, bindings: &Bindings) -> Option<TypeId> {
        let scalar = match component {
            Component::Fixed(scalar) => scalar,
            Component::Class(class) => class.admit(bindings.scalar?)?,
            Component::Texel => self.types.numeric(self.types.component_type(self.receiver?.element, 0))?.0,
        };
        let size = |extent| match extent {
            Extent::Fixed(size) => u32::from(size),
            Extent::Letter(letter) => bindings.letters[usize::from(letter)].unwrap_or(1),
            Extent::Coordinates => self.dimension().coordinates(),
            Extent::CoordinatesAndMip => self.dimension().coordinates() + 1,
            Extent::Axes | Extent::Offset => self.dimension().axes(),
        };
        let shape = match form {
            Form::Scalar => Shape::Scalar,
            Form::Shared => bindings.shape.unwrap_or(Shape::Scalar),
            Form::Vector(extent) => Shape::Vector(size(extent)),
            Form::Matrix(rows, columns) => Shape::Matrix(size(rows), size(columns)),
        };
        // The vectors and matrices that DXC makes up for a `half` that is not native have `float` components.
        Some(TypeId::numeric(
            if scalar == Scalar::Half && shape != Shape::Scalar { Scalar::Float } else { scalar },
            shape,
        ))
    }
}

impl Bindings {
    fn add_scalar(&mut self, class: Class, scalar: Scalar, natural: Option<Scalar>) {
        if !self.is_final {
            let scalar = natural.map_or(scalar, |natural| class.admit_literal(natural));
            self.scalar = Some(self.scalar.map_or(scalar, |earlier| common_scalar(earlier, scalar)));
        }
    }

    /// A scalar fits every form. Other arguments are cut to the smallest, even to a vector of one.
    fn add_shape(&mut self, form: Form, shape: Shape) -> Option<()> {
        match (form, shape) {
            (Form::Scalar, _) | (_, Shape::Scalar) => {}
            (Form::Shared, _) => {
                self.shape = Some(match (self.shape.unwrap_or(shape), shape) {
                    (Shape::Vector(earlier), Shape::Vector(size)) => Shape::Vector(earlier.min(size)),
                    (Shape::Matrix(height, width), Shape::Matrix(rows, columns)) => {
                        Shape::Matrix(height.min(rows), width.min(columns))
                    }
                    _ => return None,
                });
            }
            (Form::Vector(extent), Shape::Vector(size)) => self.add_size(extent, size),
            (Form::Matrix(height, width), Shape::Matrix(rows, columns)) => {
                self.add_size(height, rows);
                self.add_size(width, columns);
            }
            _ => return None,
        }
        Some(())
    }

    fn add_size(&mut self, extent: Extent, size: u32) {
        if let Extent::Letter(letter) = extent {
            let least = &mut self.letters[usize::from(letter)];
            *least = Some(least.map_or(size, |earlier| earlier.min(size)));
        }
    }
}
