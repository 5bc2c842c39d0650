//! Handles into the vectors of a module.

use std::marker::PhantomData;
use std::ops::Range;

macro_rules! handles {
    ($($(#[$doc:meta])* $name:ident,)*) => {$(
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
        pub struct $name(u32);

        impl $name {
            /// The handle of the item at `index`.
            pub const fn new(index: usize) -> Self {
                Self(index as u32)
            }

            /// The item's position in its table, for side tables.
            pub const fn index(self) -> usize {
                self.0 as usize
            }
        }
    )*};
}

pub(crate) use handles;

handles! {
    /// A `cbuffer` or `tbuffer` block.
    BufferId,
    /// An enumeration.
    EnumId,
    /// An expression.
    ExprId,
    /// A function, a method, or one instance of a template.
    FunctionId,
    /// A variable that lives as long as the shader.
    GlobalId,
    /// A parameter or local variable, numbered within its function. Parameters come first.
    LocalId,
    /// A statement.
    StmtId,
    /// A struct, or one instance of a struct template.
    StructId,
}

/// Consecutive items in one of a module's pools. Index the module with it to get a slice.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct List<T> {
    start: u32,
    len: u32,
    item: PhantomData<T>,
}

impl<T: Copy> List<T> {
    /// Copies `items` to the end of `pool`.
    pub(crate) fn append(pool: &mut Vec<T>, items: &[T]) -> Self {
        let start = pool.len() as u32;
        pool.extend_from_slice(items);
        Self { start, len: items.len() as u32, item: PhantomData }
    }

    pub(crate) fn range(self) -> Range<usize> {
        self.start as usize..(self.start + self.len) as usize
    }

    /// The number of items.
    pub fn len(self) -> usize {
        self.len as usize
    }

    /// Whether there are no items.
    pub fn is_empty(self) -> bool {
        self.len == 0
    }
}
