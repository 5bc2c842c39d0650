//! Expressions.

use super::{Id, List, Path, Segment, Type};
use crate::{Span, Symbol};

/// An expression. Parentheses leave no node.
#[derive(Clone, Copy, Debug)]
pub struct Expression {
    /// What it is.
    pub kind: ExpressionKind,
    /// Its place.
    pub span: Span,
}

/// The forms of an [`Expression`].
#[derive(Clone, Copy, Debug)]
pub enum ExpressionKind {
    /// A literal.
    Literal(Literal),
    /// A plain name.
    Name(Symbol),
    /// A name with `::` or template arguments.
    Path(Path),
    /// `this`
    This,
    /// An operator before or after its operand.
    Unary(UnaryOperator, Id<Expression>),
    /// `left operator right`
    Binary(BinaryOperator, Id<Expression>, Id<Expression>),
    /// `target = value`, or `target operator= value`.
    Assign(Option<BinaryOperator>, Id<Expression>, Id<Expression>),
    /// `first, second`
    Comma(Id<Expression>, Id<Expression>),
    /// `condition ? then : otherwise`
    Conditional(Id<Expression>, Id<Expression>, Id<Expression>),
    /// `callee(arguments)`. The callee of a method call is a [`ExpressionKind::Member`].
    Call(Id<Expression>, List<Expression>),
    /// `type(arguments)`, such as `float2(0, 1)` or `T(0)`.
    Construct(Id<Type>, List<Expression>),
    /// `(type)operand`
    Cast(Id<Type>, Id<Expression>),
    /// `base[index]`
    Index(Id<Expression>, Id<Expression>),
    /// `base.name`, `base.Load<T>` or `base.Parent::name`: a field, a swizzle or a method. `1.xxx` is one too.
    Member {
        /// What stands before the dot.
        base: Id<Expression>,
        /// `Parent` in `base.Parent::name`; nearly always empty.
        qualifiers: List<Segment>,
        /// The member.
        member: Id<Segment>,
    },
    /// `{ a, b, { c } }`
    InitializerList(List<Expression>),
    /// `sizeof(type)`
    SizeOfType(Id<Type>),
    /// `sizeof operand`
    SizeOfValue(Id<Expression>),
}

/// A literal's value.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Literal {
    /// `true` or `false`.
    Bool(bool),
    /// An integer.
    Integer {
        /// The value.
        value: u64,
        /// The suffix.
        suffix: IntegerSuffix,
        /// Whether it is written in base ten, which decides its type in HLSL 202x as it does in C.
        is_decimal: bool,
    },
    /// A floating-point number; `1.#INF` is infinity. With the suffix `f` or `h` it is already rounded to 32 bits.
    Float(f64, FloatSuffix),
    /// A character such as `'a'`.
    Character(u32),
    /// A string, with escapes resolved and neighbours joined.
    String(Symbol),
}

/// The suffix of an integer literal.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum IntegerSuffix {
    /// No suffix.
    None,
    /// `u`
    Unsigned,
    /// `l`
    Long,
    /// `ul`
    UnsignedLong,
    /// `ll`
    LongLong,
    /// `ull`
    UnsignedLongLong,
}

/// The suffix of a floating-point literal.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FloatSuffix {
    /// No suffix.
    None,
    /// `h`
    Half,
    /// `f`
    Float,
    /// `l`
    Double,
}

/// An operator with one operand.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum UnaryOperator {
    /// `+x`
    Plus,
    /// `-x`
    Negate,
    /// `!x`
    LogicalNot,
    /// `~x`
    BitNot,
    /// `++x`
    PreIncrement,
    /// `--x`
    PreDecrement,
    /// `x++`
    PostIncrement,
    /// `x--`
    PostDecrement,
}

/// An operator with two operands.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum BinaryOperator {
    /// `+`
    Add,
    /// `-`
    Subtract,
    /// `*`
    Multiply,
    /// `/`
    Divide,
    /// `%`
    Remainder,
    /// `<<`
    ShiftLeft,
    /// `>>`
    ShiftRight,
    /// `&`
    BitAnd,
    /// `|`
    BitOr,
    /// `^`
    BitXor,
    /// `&&`
    LogicalAnd,
    /// `||`
    LogicalOr,
    /// `==`
    Equal,
    /// `!=`
    NotEqual,
    /// `<`
    Less,
    /// `<=`
    LessEqual,
    /// `>`
    Greater,
    /// `>=`
    GreaterEqual,
}

impl BinaryOperator {
    /// The spelling. An overload's name is `operator` and this.
    pub const fn as_str(self) -> &'static str {
        match self {
            Self::Add => "+",
            Self::Subtract => "-",
            Self::Multiply => "*",
            Self::Divide => "/",
            Self::Remainder => "%",
            Self::ShiftLeft => "<<",
            Self::ShiftRight => ">>",
            Self::BitAnd => "&",
            Self::BitOr => "|",
            Self::BitXor => "^",
            Self::LogicalAnd => "&&",
            Self::LogicalOr => "||",
            Self::Equal => "==",
            Self::NotEqual => "!=",
            Self::Less => "<",
            Self::LessEqual => "<=",
            Self::Greater => ">",
            Self::GreaterEqual => ">=",
        }
    }
}
