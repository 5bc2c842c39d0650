//! Scopes, and what their names stand for.
//!
//! A name is visible over a range of tokens. That lets a declaration be checked late and still see only what came
//! before it, and it makes blocks free: a function has one scope, whose names end with their block.

use std::iter::successors;
use std::ops::{Index, IndexMut, Range};

use dxsig_syntax::Symbol;
use dxsig_syntax::ast::{self, Id};
use smallvec::SmallVec;

use super::function::SignatureId;
use super::template::{InstanceId, Template, Templated};
use super::type_name::MarkedType;
use crate::arena::handles;
use crate::{GlobalId, LocalId, StructId, TypeId};

handles! {
    /// The file, a namespace, a struct, an enum, a function or the arguments of a template.
    ScopeId,
    /// One declaration of a name.
    EntryId,
}

impl ScopeId {
    pub(super) const FILE: Self = Self::new(0);
}

/// The range of a member or template argument, which is visible throughout its scope.
pub(super) const EVERYWHERE: Range<u32> = 0..u32::MAX;

/// The declarations that a lookup finds: one, or the overloads of a function.
pub(super) type Found = SmallVec<[EntryId; 4]>;

/// What a lookup fills in. Most only want the first declaration.
pub(super) trait Findings: Default {
    const TAKES_OVERLOADS: bool;
    fn earliest(&self) -> Option<EntryId>;
    fn add(&mut self, entry: EntryId);
}

impl Findings for Option<EntryId> {
    const TAKES_OVERLOADS: bool = false;

    fn earliest(&self) -> Option<EntryId> {
        *self
    }

    fn add(&mut self, entry: EntryId) {
        self.get_or_insert(entry);
    }
}

impl Findings for Found {
    const TAKES_OVERLOADS: bool = true;

    fn earliest(&self) -> Option<EntryId> {
        self.first().copied()
    }

    fn add(&mut self, entry: EntryId) {
        self.push(entry);
    }
}

/// What a name stands for. The variants that hold syntax are replaced by their meaning on first use.
#[derive(Clone, Copy)]
pub(super) enum Entity {
    Namespace(ScopeId),
    /// What a `using` declaration or a template template parameter names.
    Alias(EntryId),
    Typedef(Id<ast::Variable>),
    Record(Id<ast::Record>),
    Enum(Id<ast::Enum>),
    Type(MarkedType),
    /// A type that could not be resolved, with the position of its error in the checker's list.
    BrokenType(u32),
    Variable(Id<ast::Variable>, Option<Id<ast::Buffer>>),
    Global(GlobalId),
    Local(LocalId),
    Field(u32),
    /// An enumerator of that enum, seen from outside it.
    Enumerator(EntryId),
    Constant(TypeId, i64),
    Function(Id<ast::Function>, Option<SignatureId>),
    Template(Template),
}

impl Entity {
    pub(super) fn is_function(self) -> bool {
        matches!(self, Self::Function(..) | Self::Template(Template { body: Templated::Function(_), .. }))
    }

    pub(super) fn is_type(self) -> bool {
        match self {
            Self::Typedef(_) | Self::Record(_) | Self::Enum(_) | Self::Type(_) | Self::BrokenType(_) => true,
            Self::Template(template) => matches!(template.body, Templated::Record(_) | Templated::Typedef(_)),
            _ => false,
        }
    }
}

/// Which declarations a lookup may find.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Wanted {
    Anything,
    /// A type or a namespace, so that `Light Light;` can be written.
    Type,
}

/// A name where it is used.
#[derive(Clone, Copy)]
pub(super) struct Query {
    pub(super) name: Symbol,
    /// The token at which the declaration must be visible.
    pub(super) position: u32,
    pub(super) wanted: Wanted,
}

pub(super) struct Entry {
    pub(super) entity: Entity,
    pub(super) scope: ScopeId,
    visible: Range<u32>,
    name: Option<Symbol>,
    /// The declaration before this one in its bucket.
    previous: Option<EntryId>,
}

#[derive(Default)]
pub(super) struct Scope {
    pub(super) parent: Option<ScopeId>,
    /// Whether it is a named namespace.
    pub(super) is_namespace: bool,
    /// The struct whose members it holds.
    pub(super) record: Option<StructId>,
    /// The instance whose template arguments it holds.
    pub(super) instance: Option<InstanceId>,
    /// The scope of the base struct.
    pub(super) base: Option<ScopeId>,
    /// The namespaces of its `using namespace` directives or its anonymous members, and where each is in force.
    pub(super) imports: Vec<(ScopeId, Range<u32>)>,
}

pub(super) struct Scopes {
    scopes: Vec<Scope>,
    entries: Vec<Entry>,
    /// A hash table of scopes and names, chained through the entries. It has at least as many buckets as those.
    buckets: Vec<Option<EntryId>>,
}

impl Scopes {
    pub(super) fn new(expected_entries: usize) -> Self {
        let mut scopes = Vec::with_capacity(32 + expected_entries / 8);
        scopes.push(Scope::default());
        let buckets = vec![None; expected_entries.next_power_of_two()];
        Self { scopes, entries: Vec::with_capacity(buckets.len()), buckets }
    }

    pub(super) fn open(&mut self, parent: ScopeId) -> ScopeId {
        self.scopes.push(Scope { parent: Some(parent), ..Scope::default() });
        ScopeId::new(self.scopes.len() - 1)
    }

    /// Adds an entry that no lookup finds.
    pub(super) fn add_unnamed(&mut self, scope: ScopeId, entity: Entity) -> EntryId {
        self.entries.push(Entry { entity, scope, visible: EVERYWHERE, name: None, previous: None });
        EntryId::new(self.entries.len() - 1)
    }

    #[inline]
    pub(super) fn add(&mut self, scope: ScopeId, name: Symbol, visible: Range<u32>, entity: Entity) -> EntryId {
        if self.entries.len() >= self.buckets.len() {
            self.grow();
        }
        let (id, bucket) = (EntryId::new(self.entries.len()), self.bucket(scope, name));
        let previous = self.buckets[bucket].replace(id);
        self.entries.push(Entry { entity, scope, visible, name: Some(name), previous });
        id
    }

    #[cold]
    fn grow(&mut self) {
        self.buckets = vec![None; (2 * self.entries.len()).next_power_of_two()];
        for id in (0..self.entries.len()).map(EntryId::new) {
            if let Some(name) = self[id].name {
                let bucket = self.bucket(self[id].scope, name);
                self[id].previous = self.buckets[bucket].replace(id);
            }
        }
    }

    /// Symbols are numbered in a row, so those of one scope seldom collide.
    #[inline]
    fn bucket(&self, scope: ScopeId, name: Symbol) -> usize {
        scope.index().wrapping_mul(0x9E37_79B9).wrapping_add(name.index()) & (self.buckets.len() - 1)
    }

    /// Every declaration of `name` in `scope` itself, the last one first.
    #[inline]
    pub(super) fn declarations(&self, scope: ScopeId, name: Symbol) -> impl Iterator<Item = EntryId> {
        let bucket = successors(self.buckets[self.bucket(scope, name)], |&id| self[id].previous);
        bucket.filter(move |&id| self[id].name == Some(name) && self[id].scope == scope)
    }

    /// `scope` and those around it, from the inside.
    pub(super) fn enclosing(&self, scope: ScopeId) -> impl Iterator<Item = ScopeId> {
        successors(Some(scope), |&id| self[id].parent)
    }

    /// The innermost namespace around `scope`, or the file.
    pub(super) fn namespace_of(&self, scope: ScopeId) -> ScopeId {
        self.enclosing(scope).find(|&scope| self[scope].is_namespace).unwrap_or(ScopeId::FILE)
    }

    pub(super) fn is_in_template(&self, scope: ScopeId) -> bool {
        self.enclosing(scope).any(|scope| self[scope].instance.is_some())
    }

    /// Looks for a name that is used in `scope`.
    pub(super) fn find<F: Findings>(&self, scope: ScopeId, query: Query) -> F {
        let mut found = F::default();
        let mut next = Some(scope);
        while let Some(scope) = next {
            let Scope { parent, base, ref imports, .. } = self[scope];
            self.find_own(scope, query, &mut found);
            if base.is_some() || !imports.is_empty() {
                self.find_inherited(scope, query, &mut found);
            }
            // C++ puts imported names in an outer namespace, where they overload with the functions of that one.
            if found.earliest().is_some() && (imports.is_empty() || !self.takes_functions(&found)) {
                break;
            }
            next = parent;
        }
        found
    }

    /// Looks for a member of `scope`, of its bases or of the namespaces that it imports.
    pub(super) fn find_in<F: Findings>(&self, scope: ScopeId, query: Query) -> F {
        let mut found = F::default();
        self.find_own(scope, query, &mut found);
        if found.earliest().is_none() || !self[scope].imports.is_empty() {
            self.find_inherited(scope, query, &mut found);
        }
        found
    }

    #[cold]
    fn find_inherited(&self, scope: ScopeId, query: Query, found: &mut impl Findings) {
        for imported in self.imports(scope, query.position) {
            self.find_own(imported, query, found);
        }
        if let Some(base) = self[scope].base.filter(|_| found.earliest().is_none()) {
            *found = self.find_in(base, query);
        }
    }

    #[inline(always)]
    fn find_own<F: Findings>(&self, scope: ScopeId, Query { name, position, wanted }: Query, found: &mut F) {
        for id in self.declarations(scope, name) {
            let entry = &self[id];
            let (id, entity) = match entry.entity {
                _ if !entry.visible.contains(&position) => continue,
                Entity::Alias(target) => (target, &self[target].entity),
                _ => (id, &entry.entity),
            };
            if wanted == Wanted::Type && !entity.is_type() && !matches!(entity, Entity::Namespace(_)) {
                continue;
            }
            if found.earliest().is_none() || entity.is_function() && self.takes_functions(found) {
                found.add(id);
            }
            if !F::TAKES_OVERLOADS || !entity.is_function() {
                return;
            }
        }
    }

    fn takes_functions<F: Findings>(&self, found: &F) -> bool {
        found.earliest().is_none_or(|first| F::TAKES_OVERLOADS && self[first].entity.is_function())
    }

    /// The namespaces that `scope` imports, directly or not.
    fn imports(&self, scope: ScopeId, position: u32) -> impl Iterator<Item = ScopeId> {
        let mut reached: SmallVec<[ScopeId; 8]> = SmallVec::from_slice(&[scope]);
        let mut next = 0;
        while let Some(&importer) = reached.get(next) {
            for (imported, in_force) in &self[importer].imports {
                if in_force.contains(&position) && !reached.contains(imported) {
                    reached.push(*imported);
                }
            }
            next += 1;
        }
        reached.into_iter().skip(1)
    }
}

macro_rules! index_scopes {
    ($($handle:ty => $item:ty, $table:ident;)*) => {$(
        impl Index<$handle> for Scopes {
            type Output = $item;

            fn index(&self, id: $handle) -> &$item {
                &self.$table[id.index()]
            }
        }

        impl IndexMut<$handle> for Scopes {
            fn index_mut(&mut self, id: $handle) -> &mut $item {
                &mut self.$table[id.index()]
            }
        }
    )*};
}

index_scopes! {
    ScopeId => Scope, scopes;
    EntryId => Entry, entries;
}
