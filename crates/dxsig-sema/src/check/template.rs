//! Instances of templates.
//!
//! An instance is the template's declaration in a scope that binds the parameters, and is then resolved like any other.

use std::ops::Index;

use dxsig_syntax::Span;
use dxsig_syntax::ast::{self, Id, List, TemplateArgument, TemplateParameter};
use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::scope::{EVERYWHERE, Entity, EntryId, ScopeId, Wanted};
use super::{Checker, Result};
use crate::arena::handles;
use crate::limits::MAX_INSTANCES;
use crate::{Constant, TypeId};

handles! {
    /// A template with its arguments.
    InstanceId,
}

#[derive(Clone, Copy)]
pub(super) struct Template {
    pub(super) parameters: List<TemplateParameter>,
    /// Those of its first declaration, which may hold the defaults.
    pub(super) first_parameters: List<TemplateParameter>,
    pub(super) body: Templated,
}

/// What a template declares.
#[derive(Clone, Copy)]
pub(super) enum Templated {
    Function(Id<ast::Function>),
    Record(Id<ast::Record>),
    Typedef(Id<ast::Variable>),
    Variable(Id<ast::Variable>),
}

impl From<Templated> for Entity {
    fn from(body: Templated) -> Self {
        match body {
            Templated::Function(id) => Self::Function(id, None),
            Templated::Record(id) => Self::Record(id),
            Templated::Typedef(id) => Self::Typedef(id),
            Templated::Variable(id) => Self::Variable(id, None),
        }
    }
}

/// The value of a template argument.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Value {
    Type(TypeId),
    Integer(i64),
    /// For a template template parameter.
    Template(EntryId),
}

pub(super) type Arguments = SmallVec<[Value; 3]>;

#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) struct Instance {
    pub(super) template: EntryId,
    pub(super) arguments: Arguments,
}

#[derive(Default)]
pub(super) struct Instances {
    list: Vec<Instance>,
    entries: FxHashMap<Instance, EntryId>,
}

impl Index<InstanceId> for Instances {
    type Output = Instance;

    fn index(&self, id: InstanceId) -> &Instance {
        &self.list[id.index()]
    }
}

impl Checker<'_> {
    /// The instance of the struct, alias or variable template `entry` that `segment` names.
    pub(super) fn instance_named(&mut self, entry: EntryId, segment: ast::Segment) -> Result<EntryId> {
        if let (None, Some(own)) = (segment.arguments, self.own_instance(entry)) {
            return Ok(own);
        }
        let given = self.template_arguments(segment.arguments.unwrap_or_default())?;
        let known: SmallVec<[_; 3]> = given.into_iter().map(Some).collect();
        self.instantiate(entry, &known, segment.name.span)
    }

    pub(super) fn template_arguments(&mut self, list: List<TemplateArgument>) -> Result<Arguments> {
        list.iter().map(|argument| self.template_argument(self.unit[argument])).collect()
    }

    fn template_argument(&mut self, argument: TemplateArgument) -> Result<Value> {
        match argument {
            TemplateArgument::Type(ty) => match self.bare_template(ty)? {
                Some(template) => Ok(Value::Template(template)),
                None => Ok(Value::Type(self.resolve_type(ty)?.id)),
            },
            TemplateArgument::Value(value) => self.integer_constant(value).map(Value::Integer),
        }
    }

    /// The template that `ty` names without giving it arguments.
    fn bare_template(&mut self, ty: Id<ast::Type>) -> Result<Option<EntryId>> {
        let ast::TypeKind::Named(path) = self.unit[ty].kind else { return Ok(None) };
        if self.unit[path.segments].iter().any(|segment| segment.arguments.is_some()) {
            return Ok(None);
        }
        let (qualifier, last) = self.split_path(path)?;
        let entry: Option<EntryId> = self.find(qualifier, last.name, Wanted::Type);
        Ok(entry.filter(|&entry| {
            matches!(self.scopes[entry].entity, Entity::Template(_)) && self.own_instance(entry).is_none()
        }))
    }

    /// Inside a struct template, its bare name is the instance at hand.
    fn own_instance(&self, template: EntryId) -> Option<EntryId> {
        let mut instances = self.scopes.enclosing(self.scope).filter_map(|scope| self.scopes[scope].instance);
        let own = instances.find(|&instance| self.instances[instance].template == template)?;
        Some(self.instances.entries[&self.instances[own]])
    }

    /// The instance of the template `entry` with the `known` arguments, and defaults for the rest.
    pub(super) fn instantiate(&mut self, entry: EntryId, known: &[Option<Value>], span: Span) -> Result<EntryId> {
        let Entity::Template(template) = self.scopes[entry].entity else { bail!(span, "this is not a template") };
        let home = self.scopes[entry].scope;
        let instance = Instance { template: entry, arguments: self.complete_arguments(template, home, known, span)? };
        if let Some(&existing) = self.instances.entries.get(&instance) {
            return Ok(existing);
        }
        if self.instances.list.len() >= MAX_INSTANCES {
            return Err(
                self.exceed_limit(format_args!("templates are instantiated more than {MAX_INSTANCES} times"), span)
            );
        }
        let specialization = self.specialization(entry, template, &instance.arguments);
        let (scope, body) = specialization
            .unwrap_or_else(|| (self.bind(home, template.parameters, &instance.arguments), template.body));
        self.scopes[scope].instance = Some(InstanceId::new(self.instances.list.len()));
        let declaration = self.scopes.add_unnamed(scope, body.into());
        self.instances.list.push(instance.clone());
        self.instances.entries.insert(instance, declaration);
        Ok(declaration)
    }

    fn complete_arguments(
        &mut self,
        template: Template,
        home: ScopeId,
        known: &[Option<Value>],
        span: Span,
    ) -> Result<Arguments> {
        if known.len() > template.parameters.len() {
            bail!(span, "this template takes at most {} arguments", template.parameters.len());
        }
        let mut arguments = Arguments::new();
        for (index, id) in template.parameters.iter().enumerate() {
            let parameter = self.unit[id];
            let value = match known.get(index).copied().flatten() {
                Some(value) => value,
                None => self.default_argument(template, home, &arguments, span)?,
            };
            arguments.push(match (value, parameter.value_type) {
                (Value::Type(_) | Value::Template(_), None) => value,
                (Value::Integer(value), Some(ty)) => {
                    // The type may depend on earlier arguments, and rule the template out as `enable_if` does.
                    let is_plain = matches!(self.unit[ty].kind, ast::TypeKind::Numeric(_));
                    let scope = if is_plain { home } else { self.bind(home, template.parameters, &arguments) };
                    let ty = self.within(scope, span, |this| this.resolve_type(ty))?.id;
                    let Some((scalar, _)) = self.module.types.numeric(ty) else {
                        bail!(span, "a template cannot take a value of type `{}`", self.describe(ty));
                    };
                    Value::Integer(Constant::Int(value).cast(false, scalar).as_integer())
                }
                (_, None) => bail!(span, "template argument {} must be a type", index + 1),
                (_, Some(_)) => bail!(span, "template argument {} must be a constant", index + 1),
            });
        }
        Ok(arguments)
    }

    /// The default of the parameter that follows the `earlier` arguments.
    fn default_argument(&mut self, template: Template, home: ScopeId, earlier: &[Value], span: Span) -> Result<Value> {
        for parameters in [template.parameters, template.first_parameters] {
            if let Some(default) = parameters.get(earlier.len()).and_then(|id| self.unit[id].default) {
                let scope = self.bind(home, parameters, earlier);
                return self.within(scope, span, |this| this.template_argument(default));
            }
        }
        bail!(span, "template argument {} is neither given nor deduced", earlier.len() + 1)
    }

    /// Opens a scope in which the first `parameters` stand for `values`.
    pub(super) fn bind(&mut self, parent: ScopeId, parameters: List<TemplateParameter>, values: &[Value]) -> ScopeId {
        let scope = self.scopes.open(parent);
        for (id, &value) in parameters.iter().zip(values) {
            let TemplateParameter { name, value_type, .. } = self.unit[id];
            let entity = match value {
                Value::Type(ty) => Entity::Type(ty.into()),
                Value::Template(template) => Entity::Alias(template),
                Value::Integer(value) => {
                    let ty = value_type.and_then(|ty| self.within(scope, name.span, |this| this.resolve_type(ty)).ok());
                    Entity::Constant(ty.map_or(TypeId::INT, |ty| ty.id), value)
                }
            };
            self.scopes.add(scope, name.symbol, EVERYWHERE, entity);
        }
        scope
    }

    /// The most specialized struct or variable that fits `arguments`, in the scope of its own arguments.
    fn specialization(
        &mut self,
        entry: EntryId,
        template: Template,
        arguments: &[Value],
    ) -> Option<(ScopeId, Templated)> {
        let (home, (_, name)) = (self.scopes[entry].scope, self.name_of(template.body));
        let mut best: Option<(_, ScopeId, Templated)> = None;
        for detached in self.detached_members(home, name.symbol) {
            let (Some(pattern), Some(parameters)) = (self.specialization_of(detached.body), detached.parameters) else {
                continue;
            };
            let Some(values) = self.deduce_from_arguments(detached.scope, parameters, pattern, arguments) else {
                continue;
            };
            let scope = self.bind(detached.scope, parameters, &values);
            let spelled = self.within(scope, name.span, |this| {
                let known: SmallVec<[_; 3]> = this.template_arguments(pattern)?.into_iter().map(Some).collect();
                this.complete_arguments(template, home, &known, name.span)
            });
            let is_forward = matches!(detached.body, Templated::Record(record) if self.unit[record].members.is_none());
            let generality = (self.generality(parameters, pattern), is_forward);
            if spelled.is_ok_and(|spelled| *spelled == *arguments) && best.is_none_or(|best| generality < best.0) {
                best = Some((generality, scope, detached.body));
            }
        }
        best.map(|(_, scope, body)| (scope, body))
    }

    /// Orders the specializations that fit: fewer arguments that are a bare parameter, then fewer parameters.
    fn generality(&self, parameters: List<TemplateParameter>, pattern: List<TemplateArgument>) -> (bool, usize, usize) {
        let bare = self.unit[pattern].iter().filter(|&&argument| self.bare_parameter(parameters, argument).is_some());
        (!parameters.is_empty(), bare.count(), parameters.len())
    }
}
