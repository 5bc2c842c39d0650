//! Typed expressions and statements.
//!
//! - The *components* of a value are its scalars and objects in order: a base before the fields, array elements in
//!   order, a matrix row by row whatever its orientation.
//! - A *place* is a `Local`, a `Global`, a `BufferContents`, a `Subscript`, or a `Field`, `Index`, `Swizzle`,
//!   `Truncate`, `Reshape` or `ToBase` of a place, or an assignment or prefix increment of one, or a `Comma` that ends in
//!   one. There is no node for loading: a place where a value is needed is
//!   read. `Field`, `Index` and `Swizzle` also apply to plain values, such as the result of a call.
//! - Every conversion is a node, so operands and `in` arguments have exactly the type that their user needs. Only an
//!   unbounded array and one with a length stand for each other.
//! - Expressions form a tree: each has one parent. Only literals, enumerators, template arguments and `sizeof` are
//!   folded.

use dxsig_syntax::Span;

use crate::{Constant, ExprId, FunctionId, GlobalId, Intrinsic, List, LocalId, StmtId, TypeId};

/// An expression.
#[derive(Clone, Copy, Debug)]
pub struct Expr {
    /// What it does.
    pub kind: ExprKind,
    /// The type of its value.
    pub ty: TypeId,
    /// Where it is written.
    pub span: Span,
}

/// The kinds of expression.
#[derive(Clone, Copy, Debug)]
pub enum ExprKind {
    /// A scalar or an enumerator.
    Literal(Constant),
    /// A string, which has no value at run time.
    String,
    /// A parameter or local variable of the enclosing function.
    Local(LocalId),
    /// A global variable, static local or static member.
    Global(GlobalId),
    /// A field of a struct, by its position in [`crate::Struct::fields`]. An inherited one is reached through `ToBase`.
    Field(ExprId, u32),
    /// The struct in a `ConstantBuffer` or `TextureBuffer`.
    BufferContents(ExprId),
    /// `base[index]`: an element of an array or patch, a component of a vector or a row of a matrix. The index is an
    /// integer scalar of any type.
    Index(ExprId, ExprId),
    /// An element of a texture or buffer.
    Subscript {
        /// The texture or buffer.
        resource: ExprId,
        /// A `uint`, or a vector with one `uint` for each coordinate.
        index: ExprId,
        /// The `uint` in `.mips[level]` or `.sample[level]`.
        level: Option<ExprId>,
    },
    /// `ResourceDescriptorHeap[index]` or `SamplerDescriptorHeap[index]`. Its type is the one it is converted to.
    HeapElement(ExprId),
    /// Some components of a scalar, vector or matrix.
    Swizzle(ExprId, Swizzle),
    /// A conversion to this expression's type.
    Convert(Conversion, ExprId),
    /// A constructor or initializer list: the components of all operands, each converted to the type of the component
    /// that it fills. A new `RayQuery` has no operands.
    Construct(List<ExprId>),
    /// An operator on each component.
    Unary(UnaryOp, ExprId),
    /// An operator on each pair of components. Both operands have one type, also for shifts.
    Binary(BinaryOp, ExprId, ExprId),
    /// `&&` or `||` on `bool` scalars that evaluates the right operand only if needed (HLSL 2021).
    ShortCircuit(LogicalOp, ExprId, ExprId),
    /// `condition ? a : b` that evaluates a `bool` and then one arm.
    Conditional(ExprId, ExprId, ExprId),
    /// `condition ? a : b` that evaluates all three (before HLSL 2021). The condition has the shape of the result, or
    /// is a `bool` scalar.
    Select(ExprId, ExprId, ExprId),
    /// `place = value`, both of one type. Its value is the one stored. An aggregate place may be under a `Flat` cast.
    Assign(ExprId, ExprId),
    /// `place op= value`, `++place` or `place++`: reads the place, casts its components to those of `value`, which has
    /// the same shape, applies the operator, casts back and stores.
    CompoundAssign {
        /// The operator.
        op: BinaryOp,
        /// What is updated.
        place: ExprId,
        /// The right operand, whose type is the type of the computation.
        value: ExprId,
        /// Whether the result is the value read (`place++`) and not the value stored.
        postfix: bool,
    },
    /// `first, second`
    Comma(ExprId, ExprId),
    /// A call with one argument for each parameter. Arguments for `out` and `inout` parameters are places of their own
    /// type, which the caller converts. A [`crate::Direction::Reference`] argument may be a plain value.
    Call(FunctionId, List<ExprId>),
    /// A call of a built-in function, or of a built-in method with the object first. Optional arguments that were not
    /// written are absent. Output arguments and the targets of atomics are places of their own type.
    Intrinsic(Intrinsic, List<ExprId>),
}

/// The kinds of conversion. `Splat`, `Truncate` and `Reshape` keep the component type.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Conversion {
    /// Casts each component and keeps the shape. An enumeration counts as its underlying type.
    Cast,
    /// Repeats the only component.
    Splat,
    /// Keeps the first components of a vector, or the upper left of a matrix that becomes a smaller matrix.
    Truncate,
    /// Gives the same components another shape.
    Reshape,
    /// To or from an array or struct: the first components, or the only one repeated, each cast as needed.
    Flat,
    /// The part of a struct that is its direct or indirect base.
    ToBase,
    /// Evaluates the operand and drops it.
    ToVoid,
}

/// Up to four component numbers. In a matrix, a component's number is `row * columns + column`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Swizzle {
    pub(crate) components: [u8; 4],
    pub(crate) len: u8,
}

impl Swizzle {
    /// The selected components, in order.
    pub fn components(&self) -> &[u8] {
        &self.components[..usize::from(self.len)]
    }
}

/// Operators with one operand, which has the type of the result.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum UnaryOp {
    /// `-`
    Negate,
    /// `!`, on `bool` components.
    Not,
    /// `~`
    Complement,
}

/// Operators with two operands. Comparisons give `bool` components; the others give the operands' type.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum BinaryOp {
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
    /// `<<`. The amount is not yet masked to the type's width.
    ShiftLeft,
    /// `>>`. The amount is not yet masked to the type's width.
    ShiftRight,
    /// `&`, and `&&` on `bool` components before HLSL 2021.
    And,
    /// `|`, and `||` on `bool` components before HLSL 2021.
    Or,
    /// `^`
    Xor,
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

impl BinaryOp {
    /// Whether the result has `bool` components whatever the operands have.
    pub const fn is_comparison(self) -> bool {
        self as u8 >= Self::Equal as u8
    }
}

/// The operators that short-circuit.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum LogicalOp {
    /// `&&`
    And,
    /// `||`
    Or,
}

/// A statement.
#[derive(Clone, Copy, Debug)]
pub struct Stmt {
    /// What it does.
    pub kind: StmtKind,
    /// Where it is written.
    pub span: Span,
}

/// The kinds of statement. Conditions are `bool` scalars.
#[derive(Clone, Copy, Debug)]
pub enum StmtKind {
    /// Statements in order. The empty statement is an empty block.
    Block(List<StmtId>),
    /// An expression whose value is dropped.
    Expr(ExprId),
    /// The start of a local's life, with its initial value if it has one.
    Declare(LocalId, Option<ExprId>),
    /// The declaration of a static local, whose initializer runs the first time that control gets here.
    DeclareStatic(GlobalId),
    /// `if`
    If {
        /// What is tested.
        condition: ExprId,
        /// Runs if the condition holds.
        then: StmtId,
        /// The `else` arm.
        otherwise: Option<StmtId>,
        /// Its attribute.
        hint: BranchHint,
    },
    /// `for`, `while` or `do`. What a `for` runs first is a separate statement before it.
    Loop {
        /// Which keyword.
        kind: LoopKind,
        /// `None` in `for (;;)`.
        condition: Option<ExprId>,
        /// The third clause of a `for`.
        step: Option<ExprId>,
        /// What is repeated.
        body: StmtId,
        /// Its attribute.
        hint: LoopHint,
    },
    /// `switch`
    Switch {
        /// An integer scalar.
        selector: ExprId,
        /// Statements and labels. Control falls through labels, and they occur nowhere else.
        body: List<StmtId>,
        /// Its attribute.
        hint: BranchHint,
    },
    /// A `case` label, with its value in the selector's type.
    Case(i64),
    /// The `default` label.
    Default,
    /// `break`
    Break,
    /// `continue`
    Continue,
    /// `return`, with a value of the function's result type.
    Return(Option<ExprId>),
    /// `discard`
    Discard,
}

/// The keyword of a loop.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum LoopKind {
    /// `for`
    For,
    /// `while`
    While,
    /// `do`, which tests after the body.
    Do,
}

/// The attribute of an `if` or `switch`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum BranchHint {
    /// None that matters.
    None,
    /// `[branch]`
    Branch,
    /// `[flatten]`
    Flatten,
}

/// The attribute of a loop.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum LoopHint {
    /// None that matters.
    None,
    /// `[loop]`
    Loop,
    /// `[unroll]` or `[unroll(count)]`.
    Unroll(Option<u32>),
}
