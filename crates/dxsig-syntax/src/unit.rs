//! A parsed translation unit.

use crate::ast::{Ast, Declaration, DeferredId, Expression, Id, Lazy, List, Statement, Variable};
use crate::parse::{Part, State, parse_file_scope};
use crate::{Diagnostic, Preprocessed, Symbol};

/// The version of HLSL, as `-HV` selects it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum LanguageVersion {
    /// `-HV 2016`
    V2016 = 2016,
    /// `-HV 2017`
    V2017 = 2017,
    /// `-HV 2018`
    V2018 = 2018,
    /// `-HV 2021`
    #[default]
    V2021 = 2021,
    /// `-HV 202x`
    V202x = 2029,
}

/// Parses the declarations of a translation unit, and leaves what they enclose for [`Unit::force`].
pub fn parse(preprocessed: Preprocessed, language: LanguageVersion) -> Result<Unit, Diagnostic> {
    let mut state = State::new(preprocessed, language);
    let declarations = parse_file_scope(&mut state)?;
    Ok(Unit { state, declarations })
}

/// A translation unit: its syntax tree, and the tokens of the parts that nobody has asked for yet.
///
/// It dereferences to its [`Ast`], so `unit[id]` reads a node.
pub struct Unit {
    state: State,
    declarations: List<Declaration>,
}

impl Unit {
    /// The declarations at file scope, in source order.
    pub fn declarations(&self) -> List<Declaration> {
        self.declarations
    }

    /// How many tokens it has, parsed or not.
    pub fn token_count(&self) -> usize {
        self.state.unit.tokens.len()
    }

    /// The tokens of a deferred part, for a quick look that needs no parsing.
    pub fn spellings(&self, id: DeferredId) -> impl Iterator<Item = Symbol> {
        self.state.tokens_of(id).iter().map(|token| token.symbol())
    }

    /// Parses a deferred part, once, as it would have been parsed at its place. Earlier handles stay valid.
    ///
    /// # Panics
    /// It may if `lazy` does not come from this unit.
    pub fn force<T: Deferrable>(&mut self, lazy: Lazy<T>) -> Result<T, Diagnostic> {
        match lazy {
            Lazy::Parsed(value) => Ok(value),
            Lazy::Deferred(id) => Ok(T::from_part(self.state.force(id)?).expect("a part has the type of its handle")),
        }
    }
}

impl std::ops::Deref for Unit {
    type Target = Ast;

    fn deref(&self) -> &Ast {
        &self.state.ast
    }
}

/// What a [`Lazy`] can stand for.
pub trait Deferrable: Copy {
    #[doc(hidden)]
    fn from_part(part: Part) -> Option<Self>;
}

macro_rules! deferrable {
    ($($variant:ident $value:ty,)*) => {
        $(impl Deferrable for $value {
            fn from_part(part: Part) -> Option<Self> {
                if let Part::$variant(value) = part { Some(value) } else { None }
            }
        })*
    };
}

deferrable! {
    Parameters List<Variable>,
    Body Id<Statement>,
    Members List<Declaration>,
    Initializer Id<Expression>,
}
