//! Calls of functions, methods and intrinsics.

use dxsig_syntax::ast::{self, ExpressionKind, Id, Identifier, List, Segment};
use dxsig_syntax::{Span, Symbol, sym};
use smallvec::SmallVec;

use super::lookup::undeclared;
use super::overload::CallSite;
use super::scope::{Found, Query, ScopeId, Wanted};
use super::{Checker, Result};
use crate::intrinsics::{Argument, Call, Passing};
use crate::{Constant, ExprId, ExprKind, Intrinsic, Object, Scalar, Type};

pub(super) type Operands = SmallVec<[ExprId; 8]>;

impl Checker<'_> {
    pub(super) fn operands(&mut self, list: List<ast::Expression>) -> Result<Operands> {
        let mut operands = Operands::new();
        for operand in list.iter() {
            operands.push(self.expression(operand)?);
        }
        Ok(operands)
    }

    pub(super) fn call(
        &mut self,
        callee: Id<ast::Expression>,
        list: List<ast::Expression>,
        span: Span,
    ) -> Result<ExprId> {
        let arguments = &self.operands(list)?;
        let ast::Expression { kind, span: name_span } = self.unit[callee];
        match kind {
            ExpressionKind::Name(symbol) => {
                let callee = Segment { name: Identifier { symbol, span: name_span }, arguments: None };
                self.call_named(None, &CallSite { callee, object: None, arguments, span })
            }
            ExpressionKind::Path(path) => {
                let (qualifier, callee) = self.split_path(path)?;
                self.call_named(qualifier, &CallSite { callee, object: None, arguments, span })
            }
            ExpressionKind::Member { base, qualifiers, member } => {
                let object = self.member_base(base, qualifiers)?;
                self.call_method(object, &CallSite { callee: self.unit[member], object: Some(object), arguments, span })
            }
            _ => {
                let object = self.expression(callee)?;
                self.call_operator(sym::OPERATOR_CALL, object, arguments, span)
            }
        }
    }

    fn call_named(&mut self, qualifier: Option<ScopeId>, site: &CallSite) -> Result<ExprId> {
        let name = site.callee.name;
        let mut found: Found = self.find(qualifier, name, Wanted::Anything);
        let first = found.first().map(|&entry| (entry, self.scopes[entry].entity));
        if let Some((entry, entity)) = first.filter(|(_, entity)| !entity.is_function()) {
            if entity.is_type() {
                let ty = self.type_of_name(Some(entry), site.callee)?;
                return self.construct(ty.id, site.arguments, site.span);
            }
            let object = self.value_of_entry(entry, site.callee, name.span)?;
            return self.call_operator(sym::OPERATOR_CALL, object, site.arguments, site.span);
        }
        // An intrinsic that fits hides every function of the program, but not methods.
        let is_method = first.is_some_and(|(entry, _)| self.owner(entry).is_some());
        let may_be_intrinsic = !is_method && qualifier.is_none_or(|scope| scope == ScopeId::FILE);
        let intrinsic = may_be_intrinsic.then(|| Intrinsic::from_name(name.symbol.as_str())).flatten();
        if let Some(intrinsic) = intrinsic
            && let Some(call) = self.call_intrinsic(intrinsic, None, site)?
        {
            return Ok(call);
        }
        if qualifier.is_none() && !is_method {
            self.find_near_arguments(name, site.arguments, &mut found);
        }
        if found.is_empty() && intrinsic.is_none() {
            return Err(undeclared(name));
        }
        self.call_overloaded(&found, site)
    }

    /// Adds the functions in the namespaces of the arguments' types. A template also sees those declared after it.
    fn find_near_arguments(&self, name: Identifier, arguments: &[ExprId], found: &mut Found) {
        for &argument in arguments {
            let own = match self.module.ty(self.type_of(argument)) {
                Type::Struct(record) => self.records[record.index()].scope,
                Type::Enum(id, _) => self.enum_scopes[id.index()],
                _ => continue,
            };
            let position = if self.scopes.is_in_template(self.scope) { u32::MAX - 1 } else { name.span.start };
            let query = Query { name: name.symbol, position, wanted: Wanted::Anything };
            let mut near: Found = self.scopes.find_in(self.scopes.namespace_of(own), query);
            near.retain(|entry| self.scopes[*entry].entity.is_function() && !found.contains(entry));
            found.extend(near);
        }
    }

    fn call_method(&mut self, object: ExprId, site: &CallSite) -> Result<ExprId> {
        let (ty, name) = (self.type_of(object), site.callee.name);
        match self.module.ty(ty) {
            Type::Object(receiver) => {
                if let Some(intrinsic) = Intrinsic::from_name(name.symbol.as_str()) {
                    if let Some(call) = self.call_intrinsic(intrinsic, Some(receiver), site)? {
                        return Ok(call);
                    }
                    let call = Call {
                        types: &self.module.types,
                        receiver: Some(receiver),
                        template_argument: None,
                        arguments: &[],
                    };
                    if call.can_name(intrinsic) {
                        return Err(self.no_overload(&[], site));
                    }
                }
            }
            Type::Struct(record) => {
                let found: Found = self.find_member(record, name.symbol);
                if let Some(&entry) = found.first() {
                    if self.scopes[entry].entity.is_function() {
                        return self.call_overloaded(&found, site);
                    }
                    let field = self.member(object, site.callee, name.span)?;
                    return self.call_operator(sym::OPERATOR_CALL, field, site.arguments, site.span);
                }
            }
            _ => {}
        }
        bail!(name.span, "`{}` has no method `{}`", self.describe(ty), name.symbol)
    }

    pub(super) fn call_operator(
        &mut self,
        symbol: Symbol,
        object: ExprId,
        arguments: &[ExprId],
        span: Span,
    ) -> Result<ExprId> {
        let callee = Segment { name: Identifier { symbol, span }, arguments: None };
        let found = match self.module.ty(self.type_of(object)) {
            Type::Struct(record) => self.find_member(record, symbol),
            _ => Found::new(),
        };
        if found.is_empty() {
            let operands = std::iter::once(&object).chain(arguments);
            let types: Vec<_> = operands.map(|&operand| self.describe(self.type_of(operand))).collect();
            bail!(span, "there is no `{symbol}` for `{}`", types.join("` and `"));
        }
        self.call_overloaded(&found, &CallSite { callee, object: Some(object), arguments, span })
    }

    /// `None` if no overload fits.
    fn call_intrinsic(
        &mut self,
        intrinsic: Intrinsic,
        receiver: Option<Object>,
        site: &CallSite,
    ) -> Result<Option<ExprId>> {
        let template_argument = match receiver {
            Some(_) => self.type_argument(site.callee, 0)?.map(|ty| ty.id),
            None => None,
        };
        let described: SmallVec<[Argument; 8]> = site.arguments.iter().map(|&value| self.argument(value)).collect();
        let call = Call { types: &self.module.types, receiver, template_argument, arguments: &described };
        let Some(found) = call.resolve(intrinsic) else { return Ok(None) };
        let mut arguments = Operands::from_slice(site.object.as_slice());
        for (&argument, &passing) in site.arguments.iter().zip(&found.arguments) {
            arguments.push(match passing {
                Passing::Value(ty) => self.convert(argument, ty)?,
                Passing::Sampler(kind) => {
                    let ty = self.plain_object(kind);
                    self.convert(argument, ty)?
                }
                Passing::Place => self.require_writable(argument).map(|()| argument)?,
            });
        }
        let arguments = self.add_list(&arguments);
        Ok(Some(self.add(ExprKind::Intrinsic(intrinsic, arguments), found.result, site.span)))
    }

    fn argument(&self, value: ExprId) -> Argument {
        let ty = self.type_of(value);
        let natural = match (ty.as_numeric(), self.module[value].kind) {
            (Some((Scalar::LiteralFloat, _)), _) => Some(Scalar::Float),
            (Some((Scalar::LiteralInt, _)), ExprKind::Literal(Constant::Int(value))) => Some(match value {
                0..=0xffff_ffff => Scalar::Uint,
                -0xffff_ffff..0 => Scalar::Int,
                0x1_0000_0000.. => Scalar::Uint64,
                _ => Scalar::Int64,
            }),
            (Some((Scalar::LiteralInt, _)), _) => Some(Scalar::Uint),
            _ => None,
        };
        Argument { ty, natural }
    }
}
