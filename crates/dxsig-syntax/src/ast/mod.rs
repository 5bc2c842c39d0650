//! The syntax tree.
//!
//! Nodes are `Copy` and live in the arenas of an [`Ast`]. An [`Id`] names one node and a [`List`] a run of them;
//! neither borrows the tree, so a caller can walk a list while `Unit::force` adds nodes.

mod arena;
mod declaration;
mod expression;
mod statement;
mod types;

pub use arena::{Ast, Id, List, Node};
pub use declaration::*;
pub use expression::*;
pub use statement::*;
pub use types::*;

use crate::{Span, Symbol};

/// A name where it is written.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Identifier {
    /// The name.
    pub symbol: Symbol,
    /// Its place.
    pub span: Span,
}

/// A part of the tree that may still be tokens. `Unit::force` gives its value either way.
///
/// Most of a translation unit is headers that the entry point never uses, so force only what is needed.
#[derive(Clone, Copy, Debug)]
pub enum Lazy<T> {
    /// It was parsed along with what surrounds it.
    Parsed(T),
    /// It is parsed on first use.
    Deferred(DeferredId),
}

/// Names the tokens and the surroundings of a [`Lazy::Deferred`] part.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct DeferredId(pub(crate) u32);

/// A name that may be qualified or have template arguments: `a`, `::a`, `a::b<int>::c`.
#[derive(Clone, Copy, Debug)]
pub struct Path {
    /// Whether it starts with `::`.
    pub is_global: bool,
    /// The names between the `::`; never empty.
    pub segments: List<Segment>,
}

/// One name of a [`Path`].
#[derive(Clone, Copy, Debug)]
pub struct Segment {
    /// The name. That of an operator is one symbol, such as `operator+` or `operator[]`.
    pub name: Identifier,
    /// The arguments in `<>`, if the brackets are there.
    pub arguments: Option<List<TemplateArgument>>,
}

/// An argument of a template.
#[derive(Clone, Copy, Debug)]
pub enum TemplateArgument {
    /// A type.
    Type(Id<Type>),
    /// A constant. A member of a dependent type that has no `typename` comes as a value, as in C++.
    Value(Id<Expression>),
}

/// `[name(arguments)]` or `[[namespace::name(arguments)]]`.
#[derive(Clone, Copy, Debug)]
pub struct Attribute {
    /// `vk` in `[[vk::binding(0)]]`.
    pub namespace: Option<Symbol>,
    /// The name as it is written. DXC ignores its case.
    pub name: Identifier,
    /// The arguments. Those of `vk::` attributes are skipped.
    pub arguments: List<Expression>,
    /// The name and the arguments.
    pub span: Span,
}
