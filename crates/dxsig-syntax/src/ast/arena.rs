//! Storage for nodes, and handles into it.

use std::fmt;
use std::hash::{Hash, Hasher};
use std::marker::PhantomData;
use std::num::NonZeroU32;
use std::ops::Index;

use super::*;
use crate::recycle::{Recycled, recyclable};

/// A handle to one node. `Option<Id<T>>` is as small as `Id<T>`.
pub struct Id<T>(NonZeroU32, PhantomData<fn() -> T>);

impl<T> Id<T> {
    fn new(index: u32) -> Self {
        Id(NonZeroU32::MIN.saturating_add(index), PhantomData)
    }

    /// The node's position among those of its type, for side tables.
    pub fn index(self) -> usize {
        self.0.get() as usize - 1
    }
}

impl<T> Clone for Id<T> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<T> Copy for Id<T> {}

impl<T> PartialEq for Id<T> {
    fn eq(&self, other: &Self) -> bool {
        self.0 == other.0
    }
}

impl<T> Eq for Id<T> {}

impl<T> Hash for Id<T> {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.0.hash(state);
    }
}

impl<T> fmt::Debug for Id<T> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "#{}", self.index())
    }
}

/// A handle to a run of nodes. `ast[list]` is their slice, and [`List::iter`] gives their handles.
pub struct List<T> {
    start: u32,
    end: u32,
    node: PhantomData<fn() -> T>,
}

impl<T> List<T> {
    /// The list of no nodes.
    pub const EMPTY: Self = List { start: 0, end: 0, node: PhantomData };

    /// How many nodes there are.
    pub fn len(self) -> usize {
        (self.end - self.start) as usize
    }

    /// Whether there are none.
    pub fn is_empty(self) -> bool {
        self.start == self.end
    }

    /// The handles, in order.
    pub fn iter(self) -> impl DoubleEndedIterator<Item = Id<T>> + ExactSizeIterator + Clone {
        (self.start..self.end).map(Id::new)
    }

    /// The handle at `index`.
    pub fn get(self, index: usize) -> Option<Id<T>> {
        (index < self.len()).then(|| Id::new(self.start + index as u32))
    }

    /// The last handle, and the list before it.
    pub fn split_last(self) -> Option<(Id<T>, List<T>)> {
        (!self.is_empty()).then(|| (Id::new(self.end - 1), List { end: self.end - 1, ..self }))
    }
}

impl<T> Clone for List<T> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<T> Copy for List<T> {}

impl<T> Default for List<T> {
    fn default() -> Self {
        Self::EMPTY
    }
}

impl<T> fmt::Debug for List<T> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "#{}..#{}", self.start, self.end)
    }
}

/// A type that an [`Ast`] has an arena for.
pub trait Node: Copy {
    #[doc(hidden)]
    fn arena(ast: &Ast) -> &Vec<Self>;
    #[doc(hidden)]
    fn arena_mut(ast: &mut Ast) -> &mut Vec<Self>;
}

const MAX_FORESEEN_TOKENS: usize = 1 << 15;

macro_rules! arenas {
    ($($field:ident: $node:ty = $tokens_a_node:literal,)*) => {
        /// The nodes of a translation unit. Index it with an [`Id`] or a [`List`].
        #[derive(Clone, Debug)]
        pub struct Ast {
            $($field: Recycled<$node>,)*
        }

        recyclable!($($node),*);

        impl Ast {
            /// An empty tree with room for what is usually parsed of so many tokens.
            pub(crate) fn with_room(tokens: usize) -> Ast {
                Ast { $($field: Recycled::with_capacity(tokens.min(MAX_FORESEEN_TOKENS) / $tokens_a_node),)* }
            }

            /// Like `clone_from`, but it keeps the room that the arenas have.
            pub(crate) fn copy_from(&mut self, other: &Ast) {
                $(self.$field.clone_from(&other.$field);)*
            }
        }

        $(impl Node for $node {
            #[inline]
            fn arena(ast: &Ast) -> &Vec<Self> {
                &ast.$field
            }

            #[inline]
            fn arena_mut(ast: &mut Ast) -> &mut Vec<Self> {
                &mut ast.$field
            }
        })*
    };
}

// Each arena, and how many of a unit's tokens there usually are for one of its nodes.
arenas! {
    annotations: Annotation = 128,
    attributes: Attribute = 128,
    buffers: Buffer = 256,
    declarations: Declaration = 16,
    dimensions: Dimension = 256,
    enumerators: Enumerator = 256,
    enums: Enum = 1024,
    expressions: Expression = 8,
    functions: Function = 64,
    records: Record = 256,
    segments: Segment = 16,
    statements: Statement = 32,
    template_arguments: TemplateArgument = 128,
    template_parameters: TemplateParameter = 512,
    types: Type = 16,
    variables: Variable = 16,
}

impl Ast {
    /// Adds a node.
    #[inline(always)]
    pub(crate) fn add<T: Node>(&mut self, node: T) -> Id<T> {
        let arena = T::arena_mut(self);
        arena.push(node);
        Id::new(arena.len() as u32 - 1)
    }

    /// Removes the node that was added last, whose handle is `id`.
    #[inline]
    pub(crate) fn take_last<T: Node>(&mut self, id: Id<T>) -> T {
        let node = self[id];
        debug_assert_eq!(id.index() + 1, T::arena(self).len());
        T::arena_mut(self).pop();
        node
    }

    /// Every node of one type so far, by [`Id::index`].
    pub fn all<T: Node>(&self) -> &[T] {
        T::arena(self)
    }

    /// Adds a run of nodes.
    #[inline(always)]
    pub(crate) fn add_list<T: Node>(&mut self, nodes: &[T]) -> List<T> {
        let arena = T::arena_mut(self);
        let start = arena.len() as u32;
        // Most lists have one node, which is not worth a call to `memcpy`.
        match nodes {
            [node] => arena.push(*node),
            _ => arena.extend_from_slice(nodes),
        }
        List { start, end: arena.len() as u32, node: PhantomData }
    }
}

impl<T: Node> Index<Id<T>> for Ast {
    type Output = T;

    fn index(&self, id: Id<T>) -> &T {
        &T::arena(self)[id.index()]
    }
}

impl<T: Node> Index<List<T>> for Ast {
    type Output = [T];

    fn index(&self, list: List<T>) -> &[T] {
        &T::arena(self)[list.start as usize..list.end as usize]
    }
}
