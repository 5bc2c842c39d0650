//! Statements.

use super::{Attribute, Declaration, Expression, Id, List};
use crate::Span;

/// A statement.
#[derive(Clone, Copy, Debug)]
pub struct Statement {
    /// What it is.
    pub kind: StatementKind,
    /// `[unroll]`, `[branch]` and the like.
    pub attributes: List<Attribute>,
    /// Its place.
    pub span: Span,
}

/// The forms of a [`Statement`].
///
/// A condition is a statement because it can declare a variable, as in `if (bool found = f())`. It is always a
/// [`StatementKind::Expression`] or a [`StatementKind::Declaration`] of one variable.
#[derive(Clone, Copy, Debug)]
pub enum StatementKind {
    /// `;`
    Empty,
    /// `expression;`
    Expression(Id<Expression>),
    /// Variables, a type, a typedef or a `using`.
    Declaration(Id<Declaration>),
    /// `{ statements }`
    Block(List<Statement>),
    /// `if (condition) then else otherwise`
    If {
        /// The condition.
        condition: Id<Statement>,
        /// What runs when it holds.
        then: Id<Statement>,
        /// What runs when it does not.
        otherwise: Option<Id<Statement>>,
    },
    /// `for (initializer; condition; step) body`
    For {
        /// An empty, expression or declaration statement.
        initializer: Id<Statement>,
        /// The condition.
        condition: Option<Id<Statement>>,
        /// What runs after each iteration.
        step: Option<Id<Expression>>,
        /// The body.
        body: Id<Statement>,
    },
    /// `while (condition) body`
    While {
        /// The condition.
        condition: Id<Statement>,
        /// The body.
        body: Id<Statement>,
    },
    /// `do body while (condition);`
    DoWhile {
        /// The body.
        body: Id<Statement>,
        /// The condition.
        condition: Id<Expression>,
    },
    /// `switch (condition) body`
    Switch {
        /// The value that selects a label.
        condition: Id<Statement>,
        /// Nearly always a block, with the labels among its statements.
        body: Id<Statement>,
    },
    /// `case value:`. A label is a statement of its own, and does not hold the one after it.
    Case(Id<Expression>),
    /// `default:`
    Default,
    /// `break;`
    Break,
    /// `continue;`
    Continue,
    /// `discard;`
    Discard,
    /// `return value;`
    Return(Option<Id<Expression>>),
}
