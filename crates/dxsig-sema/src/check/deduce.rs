//! Deduces template arguments by matching types against the way that they are written.

use dxsig_syntax::ast::{self, ExpressionKind, Id, List, Modifiers, TemplateArgument, TemplateParameter, TypeKind};
use dxsig_syntax::{Symbol, sym};
use smallvec::{SmallVec, smallvec};

use super::Checker;
use super::scope::{Entity, EntryId, Found, ScopeId, Wanted};
use super::template::{Arguments, Template, Templated, Value};
use crate::{ExprId, ObjectKind, Type, TypeId};

/// What is known so far of the arguments of one template.
pub(super) struct Deduction {
    /// Where the template is declared.
    scope: ScopeId,
    parameters: List<TemplateParameter>,
    /// How many arguments were written out, and so are not deduced.
    given: usize,
    pub(super) values: SmallVec<[Option<Value>; 3]>,
    has_conflict: bool,
}

impl Deduction {
    fn new(scope: ScopeId, parameters: List<TemplateParameter>, given: &[Value]) -> Self {
        let mut values: SmallVec<_> = given.iter().copied().map(Some).collect();
        values.resize(parameters.len().max(given.len()), None);
        Self { scope, parameters, given: given.len(), values, has_conflict: false }
    }

    fn learn(&mut self, index: usize, value: Value) {
        if index >= self.given {
            self.has_conflict |= *self.values[index].get_or_insert(value) != value;
        }
    }
}

impl Checker<'_> {
    /// The arguments of a function template that a call implies, unless they contradict each other.
    pub(super) fn deduce_from_call(
        &mut self,
        scope: ScopeId,
        template: Template,
        given: &[Value],
        pairs: impl Iterator<Item = (Id<ast::Variable>, ExprId)>,
    ) -> Option<Deduction> {
        let mut deduction = Deduction::new(scope, template.parameters, given);
        for (parameter, argument) in pairs {
            let ast::Variable { ty, dimensions, .. } = self.unit[parameter];
            let actual = self.type_of(argument).without_literals();
            self.match_array(&mut deduction, ty, dimensions, actual);
        }
        (!deduction.has_conflict).then_some(deduction)
    }

    /// The values of `parameters` for which `pattern` can spell `arguments`. The caller checks that it does.
    pub(super) fn deduce_from_arguments(
        &mut self,
        scope: ScopeId,
        parameters: List<TemplateParameter>,
        pattern: List<TemplateArgument>,
        arguments: &[Value],
    ) -> Option<Arguments> {
        // Arguments are never `const` here, so such a pattern does not fit.
        let is_const = |argument: &TemplateArgument| matches!(*argument, TemplateArgument::Type(ty) if self.unit[ty].modifiers.contains(Modifiers::CONST));
        if self.unit[pattern].iter().any(is_const) {
            return None;
        }
        let mut deduction = Deduction::new(scope, parameters, &[]);
        self.match_arguments(&mut deduction, pattern, arguments.iter().copied().map(Some));
        deduction.values.into_iter().collect()
    }

    /// The position among `parameters` of the one that `argument` is.
    pub(super) fn bare_parameter(
        &self,
        parameters: List<TemplateParameter>,
        argument: TemplateArgument,
    ) -> Option<usize> {
        let name = match argument {
            TemplateArgument::Type(ty) if self.unit[ty].dimensions.is_empty() => self.bare_type_name(ty)?,
            TemplateArgument::Value(value) => match self.unit[value].kind {
                ExpressionKind::Name(name) => name,
                _ => return None,
            },
            TemplateArgument::Type(_) => return None,
        };
        self.parameter_index(parameters, name)
    }

    fn parameter_index(&self, parameters: List<TemplateParameter>, name: Symbol) -> Option<usize> {
        self.unit[parameters].iter().position(|parameter| parameter.name.symbol == name)
    }

    fn bare_type_name(&self, ty: Id<ast::Type>) -> Option<Symbol> {
        let TypeKind::Named(path) = self.unit[ty].kind else { return None };
        match self.unit[path.segments] {
            [ast::Segment { name, arguments: None }] => Some(name.symbol),
            _ => None,
        }
    }

    fn match_arguments(
        &mut self,
        deduction: &mut Deduction,
        pattern: List<TemplateArgument>,
        values: impl Iterator<Item = Option<Value>>,
    ) {
        for (argument, value) in pattern.iter().zip(values) {
            match (self.unit[argument], value) {
                (TemplateArgument::Type(ty), Some(Value::Type(actual))) => {
                    self.match_array(deduction, ty, self.unit[ty].dimensions, actual);
                }
                (argument, Some(value)) => self.match_value(deduction, argument, value),
                (_, None) => {}
            }
        }
    }

    fn match_value(&self, deduction: &mut Deduction, argument: TemplateArgument, value: Value) {
        if let Some(index) = self.bare_parameter(deduction.parameters, argument) {
            deduction.learn(index, value);
        }
    }

    fn match_array(
        &mut self,
        deduction: &mut Deduction,
        element: Id<ast::Type>,
        dimensions: List<ast::Dimension>,
        mut actual: TypeId,
    ) {
        for dimension in dimensions.iter() {
            let Type::Array(inner, length) = self.module.ty(actual) else { return };
            if let (Some(size), Some(length)) = (self.unit[dimension].size, length) {
                self.match_value(deduction, TemplateArgument::Value(size), Value::Integer(length.into()));
            }
            actual = inner;
        }
        if let Some(index) =
            self.bare_type_name(element).and_then(|name| self.parameter_index(deduction.parameters, name))
        {
            return deduction.learn(index, Value::Type(actual));
        }
        if let TypeKind::Named(path) = self.unit[element].kind {
            self.match_instance(deduction, path, actual);
        }
    }

    /// Matches `Template<pattern>`.
    fn match_instance(&mut self, deduction: &mut Deduction, path: ast::Path, actual: TypeId) -> Option<()> {
        let last = *self.unit[path.segments].last()?;
        let pattern = last.arguments?;
        let found = self.within(deduction.scope, last.name.span, |this| {
            let (qualifier, _) = this.split_path(path)?;
            let values = match this.find::<Found>(qualifier, last.name, Wanted::Type).first() {
                Some(&template) => this.arguments_of_instance(template, actual),
                None => this.arguments_of_builtin(last.name.symbol, actual),
            };
            this.match_arguments(deduction, pattern, values.into_iter().flatten());
            Ok(())
        });
        found.ok()
    }

    fn arguments_of_builtin(&self, name: Symbol, actual: TypeId) -> Option<SmallVec<[Option<Value>; 3]>> {
        let scalar = |scalar| Some(Value::Type(TypeId::scalar(scalar)));
        let count = |count: u32| Some(Value::Integer(count.into()));
        match self.module.ty(actual) {
            Type::Vector(component, size) if name == sym::VECTOR => Some(smallvec![scalar(component), count(size)]),
            Type::Matrix(component, rows, columns) if name == sym::MATRIX => {
                Some(smallvec![scalar(component), count(rows), count(columns)])
            }
            Type::Object(object) if ObjectKind::from_name(name.as_str()) == Some(object.kind) => {
                let element = (object.element != TypeId::VOID).then_some(Some(Value::Type(object.element)));
                Some(element.into_iter().chain([count(object.count)]).collect())
            }
            _ => None,
        }
    }

    /// The arguments for which the struct or alias template `entry` gives `actual`, or one of its bases.
    fn arguments_of_instance(&mut self, entry: EntryId, actual: TypeId) -> Option<SmallVec<[Option<Value>; 3]>> {
        let Entity::Template(template) = self.scopes[entry].entity else { return None };
        if let Templated::Typedef(alias) = template.body {
            let mut deduction = Deduction::new(self.scopes[entry].scope, template.parameters, &[]);
            let ty = self.unit[alias].ty;
            self.match_array(&mut deduction, ty, self.unit[ty].dimensions, actual);
            return Some(deduction.values);
        }
        let Type::Struct(record) = self.module.ty(actual) else { return None };
        std::iter::successors(Some(record), |&record| self.module[record].base).find_map(|record| {
            let around = self.scopes[self.records[record.index()].scope].parent?;
            let instance = &self.instances[self.scopes[around].instance?];
            (instance.template == entry).then(|| instance.arguments.iter().copied().map(Some).collect())
        })
    }
}
