//! Chooses among the overloads of a user's function.

use dxsig_syntax::ast::{self, Identifier};
use dxsig_syntax::{Diagnostic, Span};
use smallvec::SmallVec;

use super::function::SignatureId;
use super::scope::{Entity, EntryId};
use super::template::{Arguments, Templated};
use super::{Checker, Result};
use crate::promotion::Cost;
use crate::{Direction, ExprId, ExprKind, Parameter};

/// A call whose callee is not chosen yet.
pub(super) struct CallSite<'a> {
    pub(super) callee: ast::Segment,
    /// The object before the dot.
    pub(super) object: Option<ExprId>,
    pub(super) arguments: &'a [ExprId],
    pub(super) span: Span,
}

/// Lower is better. At equal cost a plain function beats a template.
type Rank = (Cost, bool);

impl Checker<'_> {
    /// Calls the best of `candidates`.
    pub(super) fn call_overloaded(&mut self, candidates: &[EntryId], site: &CallSite) -> Result<ExprId> {
        let signature = self.choose_overload(candidates, site)?;
        let function = self.function(signature);
        self.calls.push((function, site.span));
        let mut arguments = SmallVec::<[ExprId; 8]>::new();
        if let Some(record) = self.signatures[signature.index()].receiver {
            let object = site.object.map_or_else(|| self.this(site.callee.name.span), Ok)?;
            arguments.push(self.as_struct(object, record)?);
        }
        for index in 0..self.signatures[signature.index()].parameters.len() {
            let parameter = self.signatures[signature.index()].parameters[index];
            arguments.push(match site.arguments.get(index) {
                Some(&argument) => self.pass(argument, parameter)?,
                None => self.default_value(signature, index)?,
            });
        }
        let arguments = self.add_list(&arguments);
        Ok(self.add(ExprKind::Call(function, arguments), self.module[function].result.ty.id, site.span))
    }

    fn pass(&mut self, argument: ExprId, parameter: Parameter) -> Result<ExprId> {
        match parameter.direction {
            Direction::In => self.convert(argument, parameter.ty.id),
            // DXC lets a resource be passed `inout` wherever it comes from.
            _ if self.module.types.object(parameter.ty.id).is_some() => self.convert(argument, parameter.ty.id),
            _ => {
                self.require_writable(argument)?;
                match self.module.ty(parameter.ty.id) {
                    crate::Type::Struct(base) => Ok(self.as_struct(argument, base).unwrap_or(argument)),
                    _ => Ok(argument),
                }
            }
        }
    }

    fn default_value(&mut self, signature: SignatureId, index: usize) -> Result<ExprId> {
        let signature = &self.signatures[signature.index()];
        let (scope, parameter) = (self.scopes[signature.entry].scope, signature.parameters[index]);
        let default = self.unit[signature.variables][index].initializer.expect("a viable overload has the default");
        self.within(scope, parameter.span, |this| this.initial_value(default, parameter.ty.id))
    }

    fn choose_overload(&mut self, candidates: &[EntryId], site: &CallSite) -> Result<SignatureId> {
        let given = site.callee.arguments.map(|list| self.template_arguments(list)).transpose()?;
        let mut best: Option<(Rank, SignatureId)> = None;
        let mut rival = None;
        let mut failure = None;
        for &candidate in candidates {
            let (rank, signature) = match self.rank(candidate, given.as_ref(), site) {
                Ok(Some(viable)) => viable,
                Ok(None) => continue,
                // A template that cannot be instantiated is merely unfit, and is reported only if nothing else fits.
                Err(error) => {
                    failure = Some(error);
                    continue;
                }
            };
            match best {
                Some((least, _)) if rank > least => {}
                Some((least, chosen)) if rank == least => {
                    rival = rival.or(Some(signature).filter(|&other| !self.have_same_parameters(chosen, other)));
                }
                _ => (best, rival) = (Some((rank, signature)), None),
            }
        }
        match (best, rival) {
            (Some((_, chosen)), None) => Ok(chosen),
            (Some((_, chosen)), Some(rival)) => {
                let span = |id: SignatureId| self.signatures[id.index()].result.span;
                let error = Diagnostic::error(format!("this call of `{}` is ambiguous", site.callee.name.symbol));
                Err(error.at(site.span).label(span(chosen), "this fits").label(span(rival), "this fits as well"))
            }
            (None, _) => Err(failure.unwrap_or_else(|| self.no_overload(candidates, site))),
        }
    }

    /// How well a call fits `candidate`, if it does.
    fn rank(
        &mut self,
        mut candidate: EntryId,
        given: Option<&Arguments>,
        site: &CallSite,
    ) -> Result<Option<(Rank, SignatureId)>> {
        let entity = self.scopes[candidate].entity;
        let Some(syntax) = function_syntax(entity) else { return Ok(None) };
        let variables = self.unit.force(self.unit[syntax].parameters)?;
        let omitted = self.unit[variables].get(site.arguments.len()..);
        if !omitted.is_some_and(|omitted| omitted.iter().all(|parameter| parameter.initializer.is_some())) {
            return Ok(None);
        }
        if let Entity::Template(template) = entity {
            let pairs = variables.iter().zip(site.arguments.iter().copied());
            let (scope, given) = (self.scopes[candidate].scope, given.map_or(&[][..], |given| given));
            let Some(deduction) = self.deduce_from_call(scope, template, given, pairs) else { return Ok(None) };
            candidate = self.instantiate(candidate, &deduction.values, site.callee.name.span)?;
        } else if given.is_some() {
            return Ok(None);
        }
        let signature = self.signature(candidate)?;
        let mut total: Cost = 0;
        for (parameter, &argument) in self.signatures[signature.index()].parameters.iter().zip(site.arguments) {
            let Some(cost) = self.argument_cost(argument, parameter) else { return Ok(None) };
            total = total.saturating_add(cost);
        }
        Ok(Some(((total, matches!(entity, Entity::Template(_))), signature)))
    }

    fn argument_cost(&self, argument: ExprId, parameter: &Parameter) -> Option<Cost> {
        let (actual, formal) = (self.type_of(argument), parameter.ty.id);
        if parameter.direction == Direction::In {
            return self.conversion_cost(actual, formal);
        }
        if !self.is_place(argument) && self.module.types.object(formal).is_none() {
            return None;
        }
        let (inward, outward) = (self.conversion_cost(actual, formal), self.conversion_cost(formal, actual));
        match parameter.direction {
            // A derived struct is passed as its base, which does not convert back.
            _ if formal.as_numeric().is_none() => inward,
            Direction::Out => outward,
            _ => Some(inward?.saturating_add(outward?)),
        }
    }

    #[cold]
    pub(super) fn no_overload(&self, candidates: &[EntryId], site: &CallSite) -> Diagnostic {
        const MAX_LABELS: usize = 4;
        let Identifier { symbol, .. } = site.callee.name;
        let types: Vec<_> = site.arguments.iter().map(|&argument| self.describe(self.type_of(argument))).collect();
        let error = Diagnostic::error(format!("no overload of `{symbol}` takes ({})", types.join(", "))).at(site.span);
        let declarations = candidates.iter().rev().filter_map(|&entry| function_syntax(self.scopes[entry].entity));
        declarations.take(MAX_LABELS).fold(error, |error, id| error.label(self.unit[id].name.span, "this does not fit"))
    }
}

fn function_syntax(entity: Entity) -> Option<ast::Id<ast::Function>> {
    match entity {
        Entity::Function(syntax, _) => Some(syntax),
        Entity::Template(template) => match template.body {
            Templated::Function(syntax) => Some(syntax),
            _ => None,
        },
        _ => None,
    }
}
