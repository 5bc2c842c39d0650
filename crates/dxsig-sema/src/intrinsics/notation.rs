//! The notation of the intrinsic table, which is parsed while this crate is compiled.
//!
//! An overload is `[.receiver] parameters [-> result]`. A call may end at any `|`.
//!
//! | Word | Meaning |
//! | --- | --- |
//! | `float`, `real` | a scalar of that type, or of that [`Class`] |
//! | `texel` | the component type of the receiver's element |
//! | `:*` | after one of those: the shape in which all such arguments meet |
//! | `:3`, `:c`, `:rxc` | a vector or matrix; a letter is the least size among the arguments that name it |
//! | `:at`, `:mip`, `:axes` | a texture's coordinates; those and a mip level; those without the array slice |
//! | `:offset` | as `:axes`, but cubes do not have the parameter |
//! | `&atomic` | a place, which alone decides the class |
//! | `out`, `sizes` | a place that is written; one for each dimension of the texture |
//! | `element`, `T` | the receiver's element type; the template argument |
//! | `sampler`, `comparer`, `RayDesc` | that type |
//! | `object`, `struct` | any such type |

use super::class::Class;
use crate::Scalar;

pub(super) const MAX_PARAMETERS: usize = 8;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Overload {
    pub(super) receiver: Option<Receiver>,
    parameters: [Parameter; MAX_PARAMETERS],
    parameter_count: u8,
    pub(super) result: Option<Slot>,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Parameter {
    pub(super) slot: Slot,
    /// Whether a call may end before it.
    pub(super) is_optional: bool,
}

/// The classes that have a method.
#[derive(Clone, Copy, Debug)]
pub(super) enum Receiver {
    Texture { is_writable: bool, is_multisampled: bool },
    Buffer,
    Bytes,
    WritableBytes,
    Structured,
    Append,
    Consume,
    Feedback,
    Stream,
    Query,
}

#[derive(Clone, Copy, Debug)]
pub(super) enum Slot {
    Numeric(Component, Form),
    Target(Class),
    Out,
    Sizes,
    Element,
    TemplateArgument,
    Sampler,
    Comparer,
    RayDesc,
    Object,
    Struct,
}

#[derive(Clone, Copy, Debug)]
pub(super) enum Component {
    Fixed(Scalar),
    Class(Class),
    Texel,
}

#[derive(Clone, Copy, Debug)]
pub(super) enum Form {
    Scalar,
    Shared,
    Vector(Extent),
    Matrix(Extent, Extent),
}

#[derive(Clone, Copy, Debug)]
pub(super) enum Extent {
    Fixed(u8),
    /// `r`, `c` or `n`, numbered from 0.
    Letter(u8),
    Coordinates,
    CoordinatesAndMip,
    Axes,
    Offset,
}

impl Overload {
    pub(super) fn parameters(&self) -> &[Parameter] {
        &self.parameters[..usize::from(self.parameter_count)]
    }

    pub(super) const fn parse_all<const N: usize>(texts: [&str; N]) -> [Self; N] {
        let mut overloads = [Self::parse(b""); N];
        let mut index = 0;
        while index < N {
            overloads[index] = Self::parse(texts[index].as_bytes());
            index += 1;
        }
        overloads
    }

    const fn parse(mut text: &[u8]) -> Self {
        let parameters = [Parameter { slot: Slot::Out, is_optional: false }; MAX_PARAMETERS];
        let mut overload = Self { receiver: None, parameters, parameter_count: 0, result: None };
        while !text.is_empty() {
            let (word, rest) = split(text, b' ');
            let next = overload.parameter_count as usize;
            match word {
                [b'.', name @ ..] => overload.receiver = Some(receiver(name)),
                b"|" => overload.parameters[next].is_optional = true,
                b"->" => return Self { result: Some(slot(rest)), ..overload },
                _ => {
                    overload.parameters[next].slot = slot(word);
                    overload.parameter_count += 1;
                }
            }
            text = rest;
        }
        overload
    }
}

/// What stands before and after the first `separator`.
const fn split(text: &[u8], separator: u8) -> (&[u8], &[u8]) {
    let mut index = 0;
    while index < text.len() {
        if text[index] == separator {
            return (text.split_at(index).0, text.split_at(index + 1).1);
        }
        index += 1;
    }
    (text, b"")
}

const fn receiver(name: &[u8]) -> Receiver {
    match name {
        b"texture" => Receiver::Texture { is_writable: false, is_multisampled: false },
        b"rwtexture" => Receiver::Texture { is_writable: true, is_multisampled: false },
        b"multisampled" => Receiver::Texture { is_writable: false, is_multisampled: true },
        b"rwmultisampled" => Receiver::Texture { is_writable: true, is_multisampled: true },
        b"buffer" => Receiver::Buffer,
        b"bytes" => Receiver::Bytes,
        b"rwbytes" => Receiver::WritableBytes,
        b"structured" => Receiver::Structured,
        b"append" => Receiver::Append,
        b"consume" => Receiver::Consume,
        b"feedback" => Receiver::Feedback,
        b"stream" => Receiver::Stream,
        b"query" => Receiver::Query,
        _ => panic!("unknown receiver"),
    }
}

const fn slot(word: &[u8]) -> Slot {
    match word {
        [b'&', name @ ..] => Slot::Target(Class::from_name(name).expect("unknown class")),
        b"out" => Slot::Out,
        b"sizes" => Slot::Sizes,
        b"element" => Slot::Element,
        b"T" => Slot::TemplateArgument,
        b"sampler" => Slot::Sampler,
        b"comparer" => Slot::Comparer,
        b"RayDesc" => Slot::RayDesc,
        b"object" => Slot::Object,
        b"struct" => Slot::Struct,
        _ => {
            let (name, suffix) = split(word, b':');
            Slot::Numeric(component(name), form(suffix))
        }
    }
}

const fn component(name: &[u8]) -> Component {
    Component::Fixed(match name {
        b"bool" => Scalar::Bool,
        b"int" => Scalar::Int,
        b"uint" => Scalar::Uint,
        b"int16_t" => Scalar::Int16,
        b"uint16_t" => Scalar::Uint16,
        b"uint64_t" => Scalar::Uint64,
        b"int8_t4_packed" => Scalar::PackedInt8,
        b"uint8_t4_packed" => Scalar::PackedUint8,
        b"float16_t" => Scalar::Float16,
        b"float" => Scalar::Float,
        b"double" => Scalar::Double,
        b"texel" => return Component::Texel,
        _ => return Component::Class(Class::from_name(name).expect("unknown class")),
    })
}

const fn form(suffix: &[u8]) -> Form {
    match suffix {
        b"" => Form::Scalar,
        b"*" => Form::Shared,
        b"at" => Form::Vector(Extent::Coordinates),
        b"mip" => Form::Vector(Extent::CoordinatesAndMip),
        b"axes" => Form::Vector(Extent::Axes),
        b"offset" => Form::Vector(Extent::Offset),
        [size] => Form::Vector(extent(*size)),
        [rows, b'x', columns] => Form::Matrix(extent(*rows), extent(*columns)),
        _ => panic!("unknown shape"),
    }
}

const fn extent(character: u8) -> Extent {
    match character {
        b'1'..=b'4' => Extent::Fixed(character - b'0'),
        b'r' => Extent::Letter(0),
        b'c' => Extent::Letter(1),
        b'n' => Extent::Letter(2),
        _ => panic!("unknown size"),
    }
}
