//! From names and paths to declarations.

use dxsig_syntax::ast::{Identifier, List, Path, Segment};
use dxsig_syntax::{Diagnostic, Symbol};

use super::scope::{Entity, EntryId, Findings, Query, ScopeId, Wanted};
use super::{Checker, Result};
use crate::{StructId, Type};

impl Checker<'_> {
    /// Looks up `name` in `qualifier`, or from the current scope outwards.
    #[inline]
    pub(super) fn find<F: Findings>(&self, qualifier: Option<ScopeId>, name: Identifier, wanted: Wanted) -> F {
        let query = Query { name: name.symbol, position: name.span.start, wanted };
        match qualifier {
            Some(scope) => self.scopes.find_in(scope, query),
            None => self.scopes.find(self.scope, query),
        }
    }

    /// Looks up a member of a struct or of its bases.
    pub(super) fn find_member<F: Findings>(&self, record: StructId, name: Symbol) -> F {
        self.scopes.find_in(self.records[record.index()].scope, Query { name, position: 0, wanted: Wanted::Anything })
    }

    /// The scope that all but the last name of `path` select, and that last name.
    pub(super) fn split_path(&mut self, path: Path) -> Result<(Option<ScopeId>, Segment)> {
        let (last, qualifiers) = path.segments.split_last().expect("a path is never empty");
        Ok((self.qualifier(path.is_global.then_some(ScopeId::FILE), qualifiers)?, self.unit[last]))
    }

    /// The scope that `segments` select, starting in `scope`.
    pub(super) fn qualifier(&mut self, mut scope: Option<ScopeId>, segments: List<Segment>) -> Result<Option<ScopeId>> {
        for segment in segments.iter() {
            let segment = self.unit[segment];
            let entry: Option<EntryId> = self.find(scope, segment.name, Wanted::Type);
            scope = Some(match entry.map(|entry| self.scopes[entry].entity) {
                Some(Entity::Namespace(namespace)) => namespace,
                _ => self.scope_of_type(entry, segment)?,
            });
        }
        Ok(scope)
    }

    fn scope_of_type(&mut self, entry: Option<EntryId>, segment: Segment) -> Result<ScopeId> {
        let ty = self.type_of_name(entry, segment)?.id;
        match self.module.ty(ty) {
            Type::Struct(record) => Ok(self.records[record.index()].scope),
            Type::Enum(id, _) => Ok(self.enum_scopes[id.index()]),
            _ => bail!(segment.name.span, "`{}` has no members", self.describe(ty)),
        }
    }

    /// The struct of which `entry` is a member.
    pub(super) fn owner(&self, entry: EntryId) -> Option<StructId> {
        let scope = &self.scopes[self.scopes[entry].scope];
        // An instance of a member template lies in the scope of its arguments.
        scope.record.or_else(|| self.scopes[scope.instance.and(scope.parent)?].record)
    }
}

#[cold]
pub(super) fn undeclared(name: Identifier) -> Diagnostic {
    Diagnostic::error(format!("`{}` is not declared", name.symbol)).at(name.span)
}
