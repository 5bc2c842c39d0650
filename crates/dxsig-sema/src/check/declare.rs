//! Records the names that declarations introduce, without resolving them.

use std::ops::Range;

use dxsig_syntax::ast::{self, DeclarationKind, Id, Identifier, List, Modifiers, TypeKind};
use dxsig_syntax::{Span, Symbol, sym};

use super::scope::{EVERYWHERE, Entity, EntryId, Found, ScopeId, Wanted};
use super::template::{Template, Templated};
use super::{Checker, Result};

/// A declaration that adds no name: the definition of a member outside its struct or namespace, or a specialization.
#[derive(Clone, Copy)]
pub(super) struct Detached {
    /// Where it is written.
    pub(super) scope: ScopeId,
    pub(super) qualifiers: List<ast::Segment>,
    /// The parameters after the outer `template` keyword, if there are two.
    pub(super) outer_parameters: Option<List<ast::TemplateParameter>>,
    /// The parameters after the only or inner `template` keyword.
    pub(super) parameters: Option<List<ast::TemplateParameter>>,
    pub(super) body: Templated,
}

impl Checker<'_> {
    pub(super) fn declare_all(&mut self, list: List<ast::Declaration>, buffer: Option<Id<ast::Buffer>>) -> Result<()> {
        list.iter().try_for_each(|declaration| self.declare(declaration, buffer))
    }

    pub(super) fn declare(&mut self, id: Id<ast::Declaration>, buffer: Option<Id<ast::Buffer>>) -> Result<()> {
        let ast::Declaration { kind, span } = self.unit[id];
        match kind {
            DeclarationKind::Variables(ty, variables) => {
                self.declare_type_defined_in(ty);
                variables.iter().for_each(|variable| self.declare_variable(variable, buffer));
            }
            DeclarationKind::Typedef(ty, names) => {
                self.declare_type_defined_in(ty);
                for name in names.iter() {
                    self.add_name(self.unit[name].name, Entity::Typedef(name));
                }
            }
            DeclarationKind::Function(function) => {
                let ast::Function { qualifiers, name, return_type, .. } = self.unit[function];
                self.declare_type_defined_in(return_type);
                if qualifiers.is_empty() {
                    self.add_name(name, Entity::Function(function, None));
                } else {
                    self.detach(Templated::Function(function), None, None);
                }
            }
            DeclarationKind::Record(record) => _ = self.declare_record(record),
            DeclarationKind::Enum(definition) => _ = self.declare_enum(definition),
            DeclarationKind::Buffer(block) => self.declare_all(self.unit[block].members, Some(block))?,
            DeclarationKind::Namespace(name, members) => {
                let namespace = name.map_or(self.scope, |name| self.open_namespace(name));
                self.within(namespace, span, |this| this.declare_all(members, buffer))?;
            }
            DeclarationKind::NamespaceAlias(name, path) => {
                if let Some(namespace) = self.namespace(path) {
                    self.add_name(name, Entity::Namespace(namespace));
                }
            }
            DeclarationKind::UsingNamespace(path) => {
                if let Some(namespace) = self.namespace(path) {
                    self.scopes[self.scope].imports.push((namespace, span.start..self.block_end));
                }
            }
            DeclarationKind::Using(path) => self.declare_using(path),
            DeclarationKind::Template(parameters, inner) => self.declare_template(None, parameters, inner),
            DeclarationKind::StaticAssert(..) => {}
        }
        Ok(())
    }

    /// Declares `name` in the current scope.
    pub(super) fn add_name(&mut self, name: Identifier, entity: Entity) -> EntryId {
        self.scopes.add(self.scope, name.symbol, self.visibility(name.span), entity)
    }

    fn visibility(&self, name: Span) -> Range<u32> {
        if self.scopes[self.scope].record.is_some() { EVERYWHERE } else { name.start..self.block_end }
    }

    fn declare_variable(&mut self, id: Id<ast::Variable>, buffer: Option<Id<ast::Buffer>>) {
        let variable = &self.unit[id];
        if !variable.qualifiers.is_empty() {
            return self.detach(Templated::Variable(id), None, None);
        }
        let runs_code = variable.initializer.is_some() && self.unit[variable.ty].modifiers.contains(Modifiers::STATIC);
        let entry = self.add_name(variable.name, Entity::Variable(id, buffer));
        if self.options.keep_unused_registers || runs_code && self.scopes[self.scope].record.is_none() {
            self.unmentioned.push(entry);
        }
    }

    pub(super) fn declare_type_defined_in(&mut self, ty: Id<ast::Type>) {
        if matches!(self.unit[ty].kind, TypeKind::Record(_) | TypeKind::Enum(_)) {
            self.definition_in(ty);
        }
    }

    /// The struct or enum that `ty` defines, which several declarators may share.
    pub(super) fn definition_in(&mut self, ty: Id<ast::Type>) -> EntryId {
        if let Some(&known) = self.definitions.get(&(self.scope, ty)) {
            return known;
        }
        let entry = match self.unit[ty].kind {
            TypeKind::Record(record) => self.declare_record(record),
            TypeKind::Enum(definition) => self.declare_enum(definition),
            _ => unreachable!("only structs and enums are defined in a type"),
        };
        self.definitions.insert((self.scope, ty), entry);
        entry
    }

    pub(super) fn declare_record(&mut self, id: Id<ast::Record>) -> EntryId {
        let record = self.unit[id];
        let entry = match record.name {
            Some(name) if record.qualifiers.is_empty() => self.declare_record_name(name, id),
            _ => self.scopes.add_unnamed(self.scope, Entity::Record(id)),
        };
        if !record.qualifiers.is_empty() {
            self.detach(Templated::Record(id), None, None);
        }
        entry
    }

    /// A definition takes the place of a forward declaration, so that both name one type.
    fn declare_record_name(&mut self, name: Identifier, id: Id<ast::Record>) -> EntryId {
        let earlier = self.scopes.declarations(self.scope, name.symbol).next();
        match earlier.map(|entry| (entry, self.scopes[entry].entity)) {
            Some((entry, Entity::Record(first))) if self.unit[first].members.is_none() => {
                self.scopes[entry].entity = Entity::Record(id);
                entry
            }
            Some((entry, entity)) if entity.is_type() && self.unit[id].members.is_none() => entry,
            _ => self.add_name(name, Entity::Record(id)),
        }
    }

    fn declare_enum(&mut self, id: Id<ast::Enum>) -> EntryId {
        let definition = self.unit[id];
        let entry = match definition.name {
            Some(name) => self.add_name(name, Entity::Enum(id)),
            None => self.scopes.add_unnamed(self.scope, Entity::Enum(id)),
        };
        if !definition.is_scoped {
            for enumerator in definition.enumerators.iter() {
                self.add_name(self.unit[enumerator].name, Entity::Enumerator(entry));
            }
        }
        entry
    }

    fn open_namespace(&mut self, name: Identifier) -> ScopeId {
        let earlier = self.scopes.declarations(self.scope, name.symbol).next();
        if let Some(Entity::Namespace(namespace)) = earlier.map(|entry| self.scopes[entry].entity) {
            return namespace;
        }
        let namespace = self.scopes.open(self.scope);
        self.scopes[namespace].is_namespace = true;
        self.add_name(name, Entity::Namespace(namespace));
        namespace
    }

    /// `None` for what is no namespace of the program, such as `vk`. Using one of its names is the error.
    fn namespace(&mut self, path: ast::Path) -> Option<ScopeId> {
        self.qualifier(path.is_global.then_some(ScopeId::FILE), path.segments).ok().flatten()
    }

    fn declare_using(&mut self, path: ast::Path) {
        if let Ok((qualifier, last)) = self.split_path(path) {
            for entry in self.find::<Found>(qualifier, last.name, Wanted::Anything) {
                self.add_name(last.name, Entity::Alias(entry));
            }
        }
    }

    fn declare_template(
        &mut self,
        outer: Option<List<ast::TemplateParameter>>,
        parameters: List<ast::TemplateParameter>,
        inner: Id<ast::Declaration>,
    ) {
        let body = match self.unit[inner].kind {
            DeclarationKind::Template(more, inner) => return self.declare_template(Some(parameters), more, inner),
            DeclarationKind::Function(function) => Some(Templated::Function(function)),
            DeclarationKind::Record(record) => Some(Templated::Record(record)),
            DeclarationKind::Typedef(_, names) => names.get(0).map(Templated::Typedef),
            DeclarationKind::Variables(_, variables) => variables.get(0).map(Templated::Variable),
            _ => None,
        };
        let Some(body) = body else { return };
        let (qualifiers, name) = self.name_of(body);
        let is_partial = self.specialization_of(body).is_some();
        if parameters.is_empty() || is_partial || !qualifiers.is_empty() {
            return self.detach(body, outer, Some(parameters));
        }
        let template = Template { parameters, first_parameters: parameters, body };
        if !self.redeclare_record_template(name.symbol, template) {
            self.add_name(name, Entity::Template(template));
        }
    }

    /// Merges `template` into an earlier declaration of the same struct template, if there is one.
    fn redeclare_record_template(&mut self, name: Symbol, template: Template) -> bool {
        let Templated::Record(record) = template.body else { return false };
        let Some(entry) = self.scopes.declarations(self.scope, name).next() else { return false };
        let Entity::Template(earlier) = &mut self.scopes[entry].entity else { return false };
        if self.unit[record].members.is_some() {
            *earlier = Template { first_parameters: earlier.first_parameters, ..template };
        }
        true
    }

    fn detach(
        &mut self,
        body: Templated,
        outer_parameters: Option<List<ast::TemplateParameter>>,
        parameters: Option<List<ast::TemplateParameter>>,
    ) {
        let (qualifiers, name) = self.name_of(body);
        let detached = Detached { scope: self.scope, qualifiers, outer_parameters, parameters, body };
        self.detached.entry(name.symbol).or_default().push(detached);
    }

    /// The arguments after the name of a struct or variable that is a specialization.
    pub(super) fn specialization_of(&self, body: Templated) -> Option<List<ast::TemplateArgument>> {
        match body {
            Templated::Record(id) => self.unit[id].specialization,
            Templated::Variable(id) => self.unit[id].specialization,
            Templated::Function(_) | Templated::Typedef(_) => None,
        }
    }

    pub(super) fn name_of(&self, body: Templated) -> (List<ast::Segment>, Identifier) {
        match body {
            Templated::Function(id) => (self.unit[id].qualifiers, self.unit[id].name),
            Templated::Typedef(id) | Templated::Variable(id) => (self.unit[id].qualifiers, self.unit[id].name),
            Templated::Record(id) => {
                let record = &self.unit[id];
                (record.qualifiers, record.name.unwrap_or(Identifier { symbol: sym::EMPTY, span: record.span }))
            }
        }
    }

    /// The detached declarations of the member `name` of `home`. Each comes with `scope` set to where it is checked,
    /// and with only its own template parameters.
    pub(super) fn detached_members(&mut self, home: ScopeId, name: Symbol) -> Vec<Detached> {
        let all = self.detached.get(&name).cloned().unwrap_or_default();
        all.into_iter().filter_map(|detached| self.attach(detached, home)).collect()
    }

    fn attach(&mut self, detached: Detached, home: ScopeId) -> Option<Detached> {
        let Some((last, _)) = detached.qualifiers.split_last() else {
            return (detached.scope == home).then_some(detached);
        };
        let span = self.unit[last].name.span;
        let pattern = self.unit[detached.qualifiers].iter().find_map(|segment| segment.arguments);
        let (struct_parameters, parameters) = match (pattern, detached.outer_parameters) {
            (None, _) => (None, detached.parameters),
            (Some(_), None) => (detached.parameters, None),
            (Some(_), outer) => (outer, detached.parameters),
        };
        // In `template <typename T> void S<T>::f()`, `T` is whatever makes `S<T>` the instance at hand.
        let (mut written_in, mut scope) = (detached.scope, home);
        if let (Some(pattern), Some(struct_parameters)) = (pattern, struct_parameters.filter(|list| !list.is_empty())) {
            let instance = self.scopes.enclosing(home).find_map(|scope| self.scopes[scope].instance)?;
            let arguments = self.instances[instance].arguments.clone();
            let values = self.deduce_from_arguments(detached.scope, struct_parameters, pattern, &arguments)?;
            written_in = self.bind(detached.scope, struct_parameters, &values);
            scope = self.bind(home, struct_parameters, &values);
        }
        let named = self.within(written_in, span, |this| this.qualifier(None, detached.qualifiers));
        (named.ok()? == Some(home)).then_some(Detached { scope, parameters, ..detached })
    }
}
