//! The grammar, as chumsky parsers over slices of tokens.
//!
//! Each rule is a function, which `custom` turns into a parser of no size, so nothing is built at run time. A rule
//! picks its alternative by looking ahead and does not backtrack. chumsky's errors are empty: the [`State`] remembers
//! what was expected at the furthest token, so one pass gives both the speed and the message.

mod annotation;
mod declaration;
mod declarator;
mod expression;
mod input;
mod lookahead;
mod names;
mod outline;
mod path;
mod prelude;
mod record;
mod state;
mod statement;
mod types;

pub(crate) use prelude::parse_file_scope;
pub use state::Part;
pub(crate) use state::State;
