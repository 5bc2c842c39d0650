//! Which names are types, templates or namespaces at each place. Other names are recorded only where they hide one.

use rustc_hash::{FxHashMap, FxHashSet};
use smallvec::{SmallVec, smallvec};

use crate::Symbol;
use crate::ast::{DeferredId, Identifier};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct ScopeId(u32);

impl ScopeId {
    pub(super) const FILE: ScopeId = ScopeId(0);
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum ScopeKind {
    /// A namespace, a function or a block: a name is known from its declaration on.
    Ordered,
    /// A name is known throughout.
    Record,
    /// It holds a template's parameters. What the template declares goes to the scope around it.
    Template,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Meaning {
    /// A variable, a function, or a name that is not declared.
    Value,
    /// A function template or a variable template.
    ValueTemplate,
    BuiltInType,
    /// A type or a class template, with the scope of its members if that is known.
    Type(Option<ScopeId>),
    Namespace(ScopeId),
}

impl Meaning {
    pub(super) fn is_type(self) -> bool {
        matches!(self, Meaning::BuiltInType | Meaning::Type(_))
    }

    pub(super) fn takes_arguments(self) -> bool {
        self.is_type() || self == Meaning::ValueTemplate
    }

    pub(super) fn scope(self) -> Option<ScopeId> {
        match self {
            Meaning::Type(scope) => scope,
            Meaning::Namespace(scope) => Some(scope),
            _ => None,
        }
    }
}

#[derive(Clone)]
struct Scope {
    parent: ScopeId,
    kind: ScopeKind,
    has_imports: bool,
    /// How many of its imports `take_unopened` has returned.
    opened_imports: u32,
    /// A record's members, until they are parsed.
    members: Option<DeferredId>,
}

#[derive(Clone, Copy)]
struct Binding {
    meaning: Meaning,
    /// The index of the token that declares it.
    from: u32,
    /// Where a value of the same name starts to hide it, as in `Light Light;`.
    hidden_from: u32,
}

const FILTER_WORDS: usize = 128;

#[derive(Clone)]
pub(super) struct Names {
    scopes: Vec<Scope>,
    bindings: FxHashMap<(ScopeId, Symbol), Binding>,
    /// The scopes whose names a scope has too: bases, specializations and `using namespace`.
    imports: FxHashMap<ScopeId, Vec<ScopeId>>,
    value_templates: FxHashSet<Symbol>,
    /// A bit for each name that may have a binding. Most names have none, and their look-up ends here.
    filter: [u64; FILTER_WORDS],
    /// The scopes before this one have no members left to parse.
    first_unopened: usize,
}

impl Names {
    pub(super) fn new() -> Names {
        let mut names = Names {
            scopes: Vec::with_capacity(128),
            bindings: FxHashMap::with_capacity_and_hasher(56, Default::default()),
            imports: FxHashMap::default(),
            value_templates: FxHashSet::default(),
            filter: [0; FILTER_WORDS],
            first_unopened: 0,
        };
        names.add_scope(ScopeId::FILE, ScopeKind::Ordered);
        names
    }

    pub(super) fn add_scope(&mut self, parent: ScopeId, kind: ScopeKind) -> ScopeId {
        self.scopes.push(Scope { parent, kind, has_imports: false, opened_imports: 0, members: None });
        ScopeId(self.scopes.len() as u32 - 1)
    }

    fn scope(&self, id: ScopeId) -> &Scope {
        &self.scopes[id.0 as usize]
    }

    pub(super) fn kind(&self, scope: ScopeId) -> ScopeKind {
        self.scope(scope).kind
    }

    pub(super) fn set_parent(&mut self, scope: ScopeId, parent: ScopeId) {
        self.scopes[scope.0 as usize].parent = parent;
    }

    /// The members of a record that are still tokens.
    pub(super) fn unparsed_members(&mut self, scope: ScopeId) -> &mut Option<DeferredId> {
        &mut self.scopes[scope.0 as usize].members
    }

    /// The next scope that this method has not returned before.
    pub(super) fn next_unopened(&mut self) -> Option<ScopeId> {
        (self.first_unopened < self.scopes.len()).then(|| {
            self.first_unopened += 1;
            ScopeId(self.first_unopened as u32 - 1)
        })
    }

    pub(super) fn import(&mut self, scope: ScopeId, imported: ScopeId) {
        self.scopes[scope.0 as usize].has_imports = true;
        self.imports.entry(scope).or_default().push(imported);
    }

    /// `scope`, and what it imports, directly or not, that this method has not returned before. Nearest come first.
    pub(super) fn take_unopened(&mut self, scope: ScopeId) -> SmallVec<[ScopeId; 4]> {
        let mut found: SmallVec<_> = smallvec![scope];
        let mut visited = 0;
        while let Some(&next) = found.get(visited) {
            visited += 1;
            if let Some(imports) = self.imports.get(&next) {
                let opened = &mut self.scopes[next.0 as usize].opened_imports;
                found.extend_from_slice(&imports[*opened as usize..]);
                *opened = imports.len() as u32;
            }
        }
        found
    }

    /// What `scope` imports, directly or not, nearest first.
    #[inline(never)]
    fn imported_by(&self, scope: ScopeId) -> Vec<ScopeId> {
        let mut found = Vec::new();
        let mut seen = FxHashSet::from_iter([scope]);
        let mut next = Some(scope);
        for visited in 0.. {
            let Some(scope) = next else { break };
            found.extend(self.imports.get(&scope).into_iter().flatten().filter(|&&other| seen.insert(other)));
            next = found.get(visited).copied();
        }
        found
    }

    /// The scope that a declaration in `scope` declares its name in.
    pub(super) fn owner(&self, mut scope: ScopeId) -> ScopeId {
        while self.kind(scope) == ScopeKind::Template {
            scope = self.scope(scope).parent;
        }
        scope
    }

    #[inline]
    fn may_be_bound(&self, name: Symbol) -> bool {
        self.filter[name.index() / 64 % FILTER_WORDS] >> (name.index() % 64) & 1 != 0
    }

    #[inline]
    pub(super) fn declare(&mut self, scope: ScopeId, name: Identifier, meaning: Meaning) {
        if meaning != Meaning::Value || self.may_be_bound(name.symbol) || name.symbol.is_built_in_type() {
            self.bind(scope, name, meaning);
        }
    }

    #[inline(never)]
    fn bind(&mut self, scope: ScopeId, Identifier { symbol, span }: Identifier, meaning: Meaning) {
        self.filter[symbol.index() / 64 % FILTER_WORDS] |= 1 << (symbol.index() % 64);
        if meaning == Meaning::ValueTemplate {
            self.value_templates.insert(symbol);
        }
        let new = Binding { meaning, from: span.start, hidden_from: u32::MAX };
        let binding = self.bindings.entry((scope, symbol)).or_insert(new);
        match (binding.meaning, meaning) {
            (Meaning::Type(_), Meaning::Value) => binding.hidden_from = binding.hidden_from.min(span.start),
            (Meaning::Value, Meaning::ValueTemplate) => *binding = new,
            _ => {}
        }
    }

    /// Whether a function or variable template has this name, in any scope.
    pub(super) fn is_value_template(&self, name: Symbol) -> bool {
        self.value_templates.contains(&name)
    }

    /// What `scope` itself declares `name` to be, wherever it does.
    pub(super) fn declared(&self, scope: ScopeId, name: Symbol) -> Option<Meaning> {
        self.bindings.get(&(scope, name)).map(|binding| binding.meaning)
    }

    /// What an unqualified name means at the token `at`.
    #[inline]
    pub(super) fn look_up(&self, scope: ScopeId, name: Symbol, at: u32) -> Meaning {
        let bound = if self.may_be_bound(name) { self.look_outward(scope, name, at) } else { None };
        bound.unwrap_or(if name.is_built_in_type() { Meaning::BuiltInType } else { Meaning::Value })
    }

    #[inline(never)]
    fn look_outward(&self, mut scope: ScopeId, name: Symbol, at: u32) -> Option<Meaning> {
        loop {
            let meaning = self.member(scope, name, at);
            if meaning.is_some() || scope == ScopeId::FILE {
                return meaning;
            }
            scope = self.scope(scope).parent;
        }
    }

    /// What `scope::name` means at the token `at`.
    pub(super) fn member(&self, scope: ScopeId, name: Symbol, at: u32) -> Option<Meaning> {
        if !self.may_be_bound(name) {
            return None;
        }
        let own = |scope: ScopeId| {
            let binding = self.bindings.get(&(scope, name))?;
            let is_known = binding.from < at || self.kind(scope) == ScopeKind::Record;
            is_known.then_some(if binding.hidden_from < at { Meaning::Value } else { binding.meaning })
        };
        let imported = || self.imported_by(scope).into_iter().find_map(own);
        own(scope).or_else(|| self.scope(scope).has_imports.then(imported)?)
    }
}
