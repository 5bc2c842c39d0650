//! Scopes, and what their names stand for.
//!
//! A name is visible over a range of tokens. That lets a declaration be checked late and still see only what came
//! before it, and it makes blocks free: a function has one scope, whose names end with their block.

use std::iter::successors;
use std::ops::{Index, IndexMut, Range};

use dxsig_syntax::Symbol;
use dxsig_syntax::ast::{self, Id};
use rustc_hash::FxHashMap;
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
    /// The declaration of the same name in the same scope before this one.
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
    /// One bit for each of its names, shared by many, so that most misses need no hashing.
    name_bits: u64,
}

pub(super) struct Scopes {
    scopes: Vec<Scope>,
    entries: Vec<Entry>,
    latest: FxHashMap<(ScopeId, Symbol), EntryId>,
}

impl Scopes {
    pub(super) fn new(declaration_count: usize) -> Self {
        // Blocks, structs and bodies declare names too.
        let capacity = declaration_count * 2 + 192;
        let latest = FxHashMap::with_capacity_and_hasher(capacity, Default::default());
        let mut scopes = Vec::with_capacity(32);
        scopes.push(Scope::default());
        Self { scopes, entries: Vec::with_capacity(capacity), latest }
    }

    pub(super) fn open(&mut self, parent: ScopeId) -> ScopeId {
        self.scopes.push(Scope { parent: Some(parent), ..Scope::default() });
        ScopeId::new(self.scopes.len() - 1)
    }

    /// Adds an entry that no lookup finds.
    pub(super) fn add_unnamed(&mut self, scope: ScopeId, entity: Entity) -> EntryId {
        self.entries.push(Entry { entity, scope, visible: EVERYWHERE, previous: None });
        EntryId::new(self.entries.len() - 1)
    }

    pub(super) fn add(&mut self, scope: ScopeId, name: Symbol, visible: Range<u32>, entity: Entity) -> EntryId {
        let id = EntryId::new(self.entries.len());
        let previous = self.latest.insert((scope, name), id);
        self[scope].name_bits |= name_bit(name);
        self.entries.push(Entry { entity, scope, visible, previous });
        id
    }

    /// Every declaration of `name` in `scope` itself, the last one first.
    pub(super) fn declarations(&self, scope: ScopeId, name: Symbol) -> impl Iterator<Item = EntryId> {
        successors(self.latest(scope, name), |&id| self[id].previous)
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
    pub(super) fn find(&self, scope: ScopeId, query: Query) -> Found {
        let mut found = Found::new();
        let mut next = Some(scope);
        while let Some(scope) = next {
            let Scope { parent, base, ref imports, .. } = self[scope];
            self.find_own(scope, query, &mut found);
            if base.is_some() || !imports.is_empty() {
                self.find_inherited(scope, query, &mut found);
            }
            // C++ puts imported names in an outer namespace, where they overload with the functions of that one.
            if !found.is_empty() && (imports.is_empty() || !self.are_functions(&found)) {
                break;
            }
            next = parent;
        }
        found
    }

    /// Looks for a member of `scope`, of its bases or of the namespaces that it imports.
    pub(super) fn find_in(&self, scope: ScopeId, query: Query) -> Found {
        let mut found = Found::new();
        self.find_own(scope, query, &mut found);
        if found.is_empty() || !self[scope].imports.is_empty() {
            self.find_inherited(scope, query, &mut found);
        }
        found
    }

    #[cold]
    fn find_inherited(&self, scope: ScopeId, query: Query, found: &mut Found) {
        for imported in self.imports(scope, query.position) {
            self.find_own(imported, query, found);
        }
        if let Some(base) = self[scope].base.filter(|_| found.is_empty()) {
            *found = self.find_in(base, query);
        }
    }

    #[inline(always)]
    fn find_own(&self, scope: ScopeId, Query { name, position, wanted }: Query, found: &mut Found) {
        let mut next = self.latest(scope, name);
        while let Some(id) = next {
            let entry = &self[id];
            next = entry.previous;
            let (id, entity) = match entry.entity {
                _ if !entry.visible.contains(&position) => continue,
                Entity::Alias(target) => (target, &self[target].entity),
                _ => (id, &entry.entity),
            };
            if wanted == Wanted::Type && !entity.is_type() && !matches!(entity, Entity::Namespace(_)) {
                continue;
            }
            if found.is_empty() || entity.is_function() && self.are_functions(found) {
                found.push(id);
            }
            if !entity.is_function() {
                return;
            }
        }
    }

    #[inline(always)]
    fn latest(&self, scope: ScopeId, name: Symbol) -> Option<EntryId> {
        if self[scope].name_bits & name_bit(name) == 0 { None } else { self.latest.get(&(scope, name)).copied() }
    }

    fn are_functions(&self, found: &Found) -> bool {
        found.first().is_none_or(|&first| self[first].entity.is_function())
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

fn name_bit(name: Symbol) -> u64 {
    1 << (name.index() % 64)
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
