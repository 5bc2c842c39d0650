//! Facts about the control-flow graph, and the repair of SSA form after it changes.

mod dominators;
mod loops;
mod repair;

use std::rc::Rc;

pub(crate) use self::dominators::{ControlDependence, Dominators, PostDominators};
pub(crate) use self::loops::{Loop, Loops};
pub(crate) use self::repair::Definitions;
use crate::ir::Block;

/// The analyses of a graph that have been made since it last changed.
#[derive(Debug, Default)]
pub(crate) struct Shape {
    order: Option<Rc<[Block]>>,
    dominators: Option<Rc<Dominators>>,
    loops: Option<Rc<Loops>>,
    are_loops_canonical: bool,
}

impl Shape {
    #[inline]
    pub fn forget(&mut self) {
        // There are no dominators without the order.
        if self.order.is_some() || self.loops.is_some() {
            *self = Self::default();
        }
    }
}
