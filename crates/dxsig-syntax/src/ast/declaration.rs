//! Declarations.
//!
//! What DXC reads and ignores leaves no node: techniques, `<annotations>`, state blocks, `sampler_state`
//! initializers, access specifiers and stray semicolons.

use super::{Attribute, Dimension, Expression, Id, Identifier, Lazy, List, Path, Segment, Statement};
use super::{TemplateArgument, Type};
use crate::{Span, Symbol};

/// A declaration at file scope, in a namespace, buffer or record, or in a function.
#[derive(Clone, Copy, Debug)]
pub struct Declaration {
    /// What it is.
    pub kind: DeclarationKind,
    /// Its place.
    pub span: Span,
}

/// The forms of a [`Declaration`].
#[derive(Clone, Copy, Debug)]
pub enum DeclarationKind {
    /// `type a, b[2] = value;`: variables or fields. The type may define a record or an enum, which then has to be
    /// declared first, and once for all the variables.
    Variables(Id<Type>, List<Variable>),
    /// `typedef type a, b[2];` or `using a = type;`. The type may define a record or an enum, as above.
    Typedef(Id<Type>, List<Variable>),
    /// A function or a method.
    Function(Id<Function>),
    /// `struct S { .. };` or `struct S;`, with no variable.
    Record(Id<Record>),
    /// `enum E { .. };`, with no variable.
    Enum(Id<Enum>),
    /// A `cbuffer` or a `tbuffer`.
    Buffer(Id<Buffer>),
    /// `namespace name { declarations }`
    Namespace(Option<Identifier>, List<Declaration>),
    /// `namespace name = path;`
    NamespaceAlias(Identifier, Path),
    /// `using namespace path;`
    UsingNamespace(Path),
    /// `using path;`
    Using(Path),
    /// `template <parameters> declaration`. An explicit specialization has no parameters. A member template that is
    /// defined outside its class template nests two of these.
    Template(List<TemplateParameter>, Id<Declaration>),
    /// `_Static_assert(condition, message);`
    StaticAssert(Id<Expression>, Option<Symbol>),
}

/// A variable, a field, a parameter, or the name that a typedef declares.
#[derive(Clone, Copy, Debug)]
pub struct Variable {
    /// The attributes before the declaration.
    pub attributes: List<Attribute>,
    /// The type and modifiers, without this declarator's dimensions.
    pub ty: Id<Type>,
    /// `S` in `const int S::count = 1;`.
    pub qualifiers: List<Segment>,
    /// The name. An unnamed parameter or bit-field has `sym::EMPTY`.
    pub name: Identifier,
    /// The arguments of a specialization of a variable template.
    pub specialization: Option<List<TemplateArgument>>,
    /// The brackets after the name.
    pub dimensions: List<Dimension>,
    /// What follows the colons.
    pub annotations: List<Annotation>,
    /// The width of a bit-field.
    pub bit_width: Option<Id<Expression>>,
    /// The initializer, or a parameter's default.
    pub initializer: Option<Lazy<Id<Expression>>>,
}

/// What follows a colon in a declarator.
#[derive(Clone, Copy, Debug)]
pub struct Annotation {
    /// What it is.
    pub kind: AnnotationKind,
    /// Its place, without the colon.
    pub span: Span,
}

/// The forms of an [`Annotation`]. Payload access qualifiers (`read(..)`, `write(..)`) leave no node.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum AnnotationKind {
    /// A semantic as it is written, index included.
    Semantic(Symbol),
    /// `register(..)`
    Register(Register),
    /// `packoffset(c1.y)`
    PackOffset {
        /// The 16-byte row: 1 in the example.
        row: u32,
        /// The component, from 0 to 3: 1 in the example.
        component: u8,
    },
}

/// `register(ps_5_0, t3[2], space1)`, in which every part may be missing.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Register {
    /// The profile that the binding is limited to.
    pub profile: Option<Symbol>,
    /// The letter in lower case (`b't'`) and the number.
    pub slot: Option<(u8, u32)>,
    /// The register space.
    pub space: Option<u32>,
}

/// A function or a method.
#[derive(Clone, Copy, Debug)]
pub struct Function {
    /// The attributes before it.
    pub attributes: List<Attribute>,
    /// The return type, with the function's modifiers. For `operator T()` it is `T`.
    pub return_type: Id<Type>,
    /// The brackets in `float f()[2]`.
    pub return_dimensions: List<Dimension>,
    /// `S` in `void S::f() {}`.
    pub qualifiers: List<Segment>,
    /// The name. That of an operator is one symbol, such as `operator+`, `operator()` or `operator[]`; that of a
    /// conversion is `operator` alone.
    pub name: Identifier,
    /// The arguments of an explicit specialization, as in `f<int>`.
    pub specialization: Option<List<TemplateArgument>>,
    /// The parameters; none for `(void)`.
    pub parameters: Lazy<List<Variable>>,
    /// Whether `const` follows the parameters.
    pub is_const: bool,
    /// The semantic of the return value.
    pub annotations: List<Annotation>,
    /// The body, a block; none in a prototype.
    pub body: Option<Lazy<Id<Statement>>>,
}

/// A struct, a class or an interface.
#[derive(Clone, Copy, Debug)]
pub struct Record {
    /// The keyword.
    pub kind: RecordKind,
    /// The attributes after the keyword, as in `struct [raypayload] P`.
    pub attributes: List<Attribute>,
    /// `N` in `struct N::S {}`.
    pub qualifiers: List<Segment>,
    /// The name, if it has one.
    pub name: Option<Identifier>,
    /// The arguments of an explicit or partial specialization, as in `struct S<T, 2>`.
    pub specialization: Option<List<TemplateArgument>>,
    /// The base types.
    pub bases: List<Type>,
    /// The members; none in `struct S;`.
    pub members: Option<Lazy<List<Declaration>>>,
    /// Its place.
    pub span: Span,
}

/// The keyword of a [`Record`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum RecordKind {
    /// `struct`
    Struct,
    /// `class`
    Class,
    /// `interface`
    Interface,
}

/// An enum.
#[derive(Clone, Copy, Debug)]
pub struct Enum {
    /// The name, if it has one.
    pub name: Option<Identifier>,
    /// Whether it is an `enum class` or an `enum struct`.
    pub is_scoped: bool,
    /// The type after the colon.
    pub underlying: Option<Id<Type>>,
    /// The enumerators; none in `enum class E;`.
    pub enumerators: List<Enumerator>,
    /// Its place.
    pub span: Span,
}

/// One constant of an [`Enum`].
#[derive(Clone, Copy, Debug)]
pub struct Enumerator {
    /// The name.
    pub name: Identifier,
    /// The value after `=`.
    pub value: Option<Id<Expression>>,
}

/// A `cbuffer` or a `tbuffer`.
#[derive(Clone, Copy, Debug)]
pub struct Buffer {
    /// Whether it is a `tbuffer`.
    pub is_texture_buffer: bool,
    /// The name.
    pub name: Identifier,
    /// Its registers.
    pub annotations: List<Annotation>,
    /// What it holds. These names belong to the scope around the buffer.
    pub members: List<Declaration>,
}

/// A parameter of a template.
#[derive(Clone, Copy, Debug)]
pub struct TemplateParameter {
    /// The name; `sym::EMPTY` if it has none.
    pub name: Identifier,
    /// The type of a value parameter; none for `typename T`.
    pub value_type: Option<Id<Type>>,
    /// The default.
    pub default: Option<TemplateArgument>,
}
