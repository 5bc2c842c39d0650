//! Facts about the control-flow graph, and the repair of SSA form after it changes.

mod dominators;
mod loops;
mod repair;

pub(crate) use self::dominators::{ControlDependence, Dominators, PostDominators};
pub(crate) use self::loops::{Loop, Loops};
pub(crate) use self::repair::Definitions;
