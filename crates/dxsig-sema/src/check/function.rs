//! Signatures, definitions and bodies of functions.

use std::ops::Range;

use dxsig_syntax::ast::{self, Id, List, Modifiers};
use dxsig_syntax::{Span, sym};
use rustc_hash::FxHashMap;

use super::evaluate::Values;
use super::scope::{Entity, EntryId, ScopeId};
use super::template::{Instance, Templated};
use super::type_name::MarkedType;
use super::variable::interpolation;
use super::{Checker, Result, Work};
use crate::arena::handles;
use crate::{Direction, ExprId, Function, FunctionId, Local, LocalId, Parameter, Role, StructId, TypeId};

handles! {
    /// One declaration of a function, with its types resolved.
    SignatureId,
}

pub(super) struct Signature {
    pub(super) entry: EntryId,
    pub(super) syntax: Id<ast::Function>,
    /// The parameters as they are written, with their defaults.
    pub(super) variables: List<ast::Variable>,
    /// The parameters, without `this`.
    pub(super) parameters: Vec<Parameter>,
    pub(super) result: Parameter,
    /// The struct of a method that is not static.
    pub(super) receiver: Option<StructId>,
    function: Option<FunctionId>,
}

/// What the checker keeps of a function.
pub(super) struct FunctionSource {
    /// The declaration that has the body.
    pub(super) definition: SignatureId,
    /// Its part of the checker's list of calls.
    calls: Range<usize>,
}

/// The function whose body is being checked.
#[derive(Default)]
pub(super) struct Body {
    pub(super) scope: Option<ScopeId>,
    pub(super) locals: Vec<Local>,
    /// The initializer of each local.
    pub(super) initializers: Vec<Option<ExprId>>,
    /// The values of the `const` locals that a constant expression has needed.
    pub(super) values: FxHashMap<LocalId, Values>,
    /// How often a constant expression has read a local.
    pub(super) constants_read: u32,
    pub(super) receiver: Option<StructId>,
    pub(super) result: Option<TypeId>,
    /// How many loops and switches are around the statement at hand.
    pub(super) loops: u32,
    pub(super) switches: u32,
}

impl Body {
    /// Forgets the function, and keeps the memory for the next.
    fn clear(&mut self) {
        (self.scope, self.receiver, self.result) = (None, None, None);
        self.locals.clear();
        self.initializers.clear();
        self.values.clear();
    }
}

const ROLES: [(Modifiers, Role); 9] = [
    (Modifiers::POINT, Role::Point),
    (Modifiers::LINE, Role::Line),
    (Modifiers::TRIANGLE, Role::Triangle),
    (Modifiers::LINEADJ, Role::LineAdj),
    (Modifiers::TRIANGLEADJ, Role::TriangleAdj),
    (Modifiers::VERTICES, Role::Vertices),
    (Modifiers::INDICES, Role::Indices),
    (Modifiers::PRIMITIVES, Role::Primitives),
    (Modifiers::PAYLOAD, Role::Payload),
];

impl Checker<'_> {
    /// The signature of the function that `entry` declares.
    pub(super) fn signature(&mut self, entry: EntryId) -> Result<SignatureId> {
        let syntax = match self.scopes[entry].entity {
            Entity::Function(_, Some(known)) => return Ok(known),
            Entity::Function(syntax, None) => syntax,
            _ => unreachable!("only functions have signatures"),
        };
        let function = self.unit[syntax];
        let variables = self.unit.force(function.parameters)?;
        let (parameters, result) = self.within(self.scopes[entry].scope, function.name.span, |this| {
            let mut parameters = Vec::with_capacity(variables.len());
            for variable in variables.iter() {
                parameters.push(this.parameter(variable)?);
            }
            Ok((parameters, this.result(&function)?))
        })?;
        let is_static = self.unit[function.return_type].modifiers.contains(Modifiers::STATIC);
        let receiver = self.owner(entry).filter(|_| !is_static);
        let id = SignatureId::new(self.signatures.len());
        self.signatures.push(Signature { entry, syntax, variables, parameters, result, receiver, function: None });
        self.scopes[entry].entity = Entity::Function(syntax, Some(id));
        Ok(id)
    }

    fn parameter(&mut self, id: Id<ast::Variable>) -> Result<Parameter> {
        let variable = self.unit[id];
        let mut ty = self.variable_type(&variable)?;
        if self.is_bare_typedef(&variable, ty)? {
            (ty.orientation, ty.normalization) = (None, None);
        }
        let name = Some(variable.name.symbol).filter(|&name| name != sym::EMPTY);
        let span = if name.is_some() { variable.name.span } else { self.unit[variable.ty].span };
        self.require_complete(ty.id, span)?;
        Ok(Parameter { name, ..self.unnamed_parameter(ty, variable.ty, variable.annotations, span) })
    }

    /// DXC forgets the marks of an `in` parameter if they all come from its typedef.
    fn is_bare_typedef(&mut self, parameter: &ast::Variable, ty: MarkedType) -> Result<bool> {
        let written = self.unit[parameter.ty];
        let own = Modifiers::OUT | Modifiers::ROW_MAJOR | Modifiers::COLUMN_MAJOR | Modifiers::SNORM | Modifiers::UNORM;
        let is_marked = ty.orientation.is_some() || ty.normalization.is_some();
        match written.kind {
            ast::TypeKind::Named(path)
                if is_marked && ty.id.as_numeric().is_some() && !written.modifiers.intersects(own) =>
            {
                Ok(self.type_of_path(path)?.orientation == ty.orientation)
            }
            _ => Ok(false),
        }
    }

    fn result(&mut self, function: &ast::Function) -> Result<Parameter> {
        let element = self.resolve_type(function.return_type)?;
        let ty = self.with_dimensions(element, function.return_dimensions, function.name.span)?;
        let result = self.unnamed_parameter(ty, function.return_type, function.annotations, function.name.span);
        Ok(Parameter { direction: Direction::Out, ..result })
    }

    fn unnamed_parameter(
        &self,
        ty: MarkedType,
        written: Id<ast::Type>,
        annotations: List<ast::Annotation>,
        span: Span,
    ) -> Parameter {
        let modifiers = self.unit[written].modifiers;
        let direction = match modifiers {
            _ if modifiers.contains(Modifiers::GROUPSHARED) => Direction::Reference,
            _ if modifiers.contains(Modifiers::INOUT) => Direction::InOut,
            _ if modifiers.contains(Modifiers::OUT) => Direction::Out,
            _ => Direction::In,
        };
        Parameter {
            name: None,
            ty: self.declared(ty),
            direction,
            semantic: self.semantic(annotations),
            interpolation: interpolation(modifiers),
            role: ROLES.iter().find(|role| modifiers.contains(role.0)).map(|role| role.1),
            precise: modifiers.contains(Modifiers::PRECISE),
            uniform: modifiers.contains(Modifiers::UNIFORM),
            span,
        }
    }

    /// Whether two declarations have the same parameters.
    pub(super) fn have_same_parameters(&self, first: SignatureId, second: SignatureId) -> bool {
        let parameters = |id: SignatureId| {
            let parameters = self.signatures[id.index()].parameters.iter();
            parameters.map(|parameter| (parameter.ty.id, parameter.direction == Direction::In))
        };
        parameters(first).eq(parameters(second))
    }

    /// The function that `declaration` declares. Its body goes on the work list.
    pub(super) fn function(&mut self, declaration: SignatureId) -> FunctionId {
        if let Some(known) = self.signatures[declaration.index()].function {
            return known;
        }
        let definition = self.other_definition(declaration).unwrap_or(declaration);
        // Only the declaration inside the struct says whether a method is static.
        self.signatures[definition.index()].receiver = self.signatures[declaration.index()].receiver;
        let function = self.signatures[definition.index()].function.unwrap_or_else(|| self.add_function(definition));
        self.signatures[definition.index()].function = Some(function);
        self.signatures[declaration.index()].function = Some(function);
        function
    }

    fn add_function(&mut self, definition: SignatureId) -> FunctionId {
        let Signature { syntax, ref parameters, result, receiver, .. } = self.signatures[definition.index()];
        let name = self.unit[syntax].name;
        let this = receiver.map(|record| Parameter {
            ty: crate::DeclaredType { id: self.records[record.index()].ty, normalization: None, ..result.ty },
            direction: Direction::Reference,
            semantic: None,
            interpolation: Default::default(),
            precise: false,
            ..result
        });
        let parameters: Vec<_> = this.into_iter().chain(parameters.iter().copied()).collect();
        let (id, is_defined) = (FunctionId::new(self.functions.len()), self.unit[syntax].body.is_some());
        let body = self.block(&[], name.span);
        self.module.functions.push(Function {
            name: Some(name.symbol),
            parameters,
            result,
            locals: Vec::new(),
            body,
            is_defined,
            span: name.span,
        });
        self.functions.push(FunctionSource { definition, calls: 0..0 });
        self.work.push(Work::Body(id));
        id
    }

    /// Another declaration that has the body for `declaration`: an explicit specialization, or a later one.
    fn other_definition(&mut self, declaration: SignatureId) -> Option<SignatureId> {
        let Signature { entry, syntax, .. } = self.signatures[declaration.index()];
        let (name, has_body) = (self.unit[syntax].name, self.unit[syntax].body.is_some());
        let scope = self.scopes[entry].scope;
        let instance = self.scopes[scope].instance.map(|id| self.instances[id].clone());
        let home = instance.as_ref().map_or(scope, |instance| self.scopes[instance.template].scope);
        let mut candidates = self.detached_definitions(home, name, instance.as_ref());
        if has_body {
            // Only a specialization takes the place of a body.
            candidates.retain(|&(is_specialization, _)| is_specialization);
        } else {
            let others: Vec<_> = self.scopes.declarations(home, name.symbol).collect();
            for other in others {
                let other = match (self.scopes[other].entity, &instance) {
                    (Entity::Function(..), None) => Some(other),
                    (entity @ Entity::Template(_), Some(instance)) if entity.is_function() => {
                        let known: Vec<_> = instance.arguments.iter().copied().map(Some).collect();
                        self.instantiate(other, &known, name.span).ok()
                    }
                    _ => None,
                };
                candidates.extend(other.map(|other| (false, other)));
            }
        }
        candidates.sort_by_key(|&(is_specialization, _)| !is_specialization);
        candidates.into_iter().find_map(|(_, candidate)| {
            let Entity::Function(syntax, _) = self.scopes[candidate].entity else { return None };
            self.unit[syntax].body?;
            let signature = self.signature(candidate).ok()?;
            let result = |id: SignatureId| self.signatures[id.index()].result.ty.id;
            (self.have_same_parameters(declaration, signature) && result(declaration) == result(signature))
                .then_some(signature)
        })
    }

    /// The functions called `name` that are defined outside `home`, and whether each is an explicit specialization.
    fn detached_definitions(
        &mut self,
        home: ScopeId,
        name: ast::Identifier,
        instance: Option<&Instance>,
    ) -> Vec<(bool, EntryId)> {
        let mut definitions = Vec::new();
        for detached in self.detached_members(home, name.symbol) {
            let Templated::Function(syntax) = detached.body else { continue };
            let (is_specialization, scope) = match (detached.parameters, instance) {
                // `template <> void S<int>::f()` needs no scope of its own.
                (None, None) => (detached.scope == home && self.scopes.is_in_template(home), detached.scope),
                (Some(parameters), Some(instance)) if parameters.is_empty() => {
                    let written = self.unit[syntax].specialization.unwrap_or_default();
                    let given = self.within(detached.scope, name.span, |this| this.template_arguments(written));
                    if !given.is_ok_and(|given| instance.arguments.starts_with(&given)) {
                        continue;
                    }
                    (true, detached.scope)
                }
                (Some(parameters), Some(instance)) if parameters.len() == instance.arguments.len() => {
                    (false, self.bind(detached.scope, parameters, &instance.arguments))
                }
                _ => continue,
            };
            definitions.push((is_specialization, self.scopes.add_unnamed(scope, detached.body.into())));
        }
        definitions
    }

    pub(super) fn check_body(&mut self, id: FunctionId) -> Result<()> {
        let definition = self.functions[id.index()].definition;
        let Signature { entry, syntax, variables, receiver, result, .. } = self.signatures[definition.index()];
        let body = self.unit[syntax].body.map(|body| self.unit.force(body)).transpose()?;
        let scope = self.scopes.open(self.scopes[entry].scope);
        (self.body.scope, self.body.receiver, self.body.result) = (Some(scope), receiver, Some(result.ty.id));
        let first_call = self.calls.len();
        let body = self.within(scope, result.span, |this| {
            let written = receiver.map(|_| None).into_iter().chain(variables.iter().map(Some));
            for (index, variable) in written.enumerate() {
                let Parameter { name, ty, precise, span, .. } = this.module[id].parameters[index];
                let modifiers = variable.map(|variable| this.unit[this.unit[variable].ty].modifiers);
                let is_const = modifiers.is_some_and(|modifiers| modifiers.contains(Modifiers::CONST));
                this.add_local(Local { name, ty, is_const, precise, span });
            }
            body.map_or(Ok(this.module[id].body), |body| this.statement(body))
        })?;
        self.functions[id.index()].calls = first_call..self.calls.len();
        let function = &mut self.module.functions[id.index()];
        (function.body, function.locals) = (body, self.body.locals.clone());
        self.body.clear();
        Ok(())
    }

    /// Searches the call graph depth first for a cycle.
    pub(super) fn reject_recursion(&self) -> Result<()> {
        #[derive(Clone, Copy, PartialEq)]
        enum State {
            New,
            Open,
            Done,
        }
        let mut states = vec![State::New; self.functions.len()];
        let mut path = Vec::new();
        for root in 0..states.len() {
            if states[root] == State::New {
                path.push((root, self.functions[root].calls.clone()));
            }
            while let Some((caller, calls)) = path.last_mut() {
                states[*caller] = State::Open;
                let Some((callee, span)) = calls.next().map(|call| self.calls[call]) else {
                    states[*caller] = State::Done;
                    path.pop();
                    continue;
                };
                match states[callee.index()] {
                    State::New => path.push((callee.index(), self.functions[callee.index()].calls.clone())),
                    State::Open => bail!(span, "this call is recursive, which HLSL does not allow"),
                    State::Done => {}
                }
            }
        }
        Ok(())
    }
}
