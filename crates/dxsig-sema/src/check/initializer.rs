//! Constructors and initializer lists.

use dxsig_syntax::Span;
use dxsig_syntax::ast::{self, ExpressionKind, Id, Lazy, List};

use super::call::Operands;
use super::{Checker, Result};
use crate::{ExprId, ExprKind, ObjectKind, Shape, Type, TypeId};

impl Checker<'_> {
    /// The value that `initializer` gives a variable of type `ty`. An array of open length takes that of the value.
    pub(super) fn initial_value(&mut self, initializer: Lazy<Id<ast::Expression>>, ty: TypeId) -> Result<ExprId> {
        let id = self.unit.force(initializer)?;
        let ast::Expression { kind, span } = self.unit[id];
        if let ExpressionKind::InitializerList(list) = kind {
            return self.initializer_list(list, ty, span);
        }
        let value = self.expression(id)?;
        self.convert(value, ty)
    }

    pub(super) fn initializer_list(
        &mut self,
        list: List<ast::Expression>,
        mut ty: TypeId,
        span: Span,
    ) -> Result<ExprId> {
        let mut operands = Operands::new();
        self.flatten_list(list, &mut operands)?;
        if let Type::Array(element, None) = self.module.ty(ty) {
            let length = self.count_components(&operands).div_ceil(self.module.types.component_count(element).max(1));
            ty = self.module.types.intern(Type::Array(element, Some(length)));
        }
        self.fill(ty, &mut operands, span)
    }

    /// Inner braces mean nothing in HLSL.
    fn flatten_list(&mut self, list: List<ast::Expression>, operands: &mut Operands) -> Result<()> {
        for item in list.iter() {
            let ast::Expression { kind, span } = self.unit[item];
            match kind {
                ExpressionKind::InitializerList(inner) => {
                    self.nested(span, |this| this.flatten_list(inner, operands))?
                }
                _ => operands.push(self.expression(item)?),
            }
        }
        Ok(())
    }

    pub(super) fn constructor(&mut self, ty: Id<ast::Type>, list: List<ast::Expression>, span: Span) -> Result<ExprId> {
        let ty = self.resolve_type(ty)?.id;
        let operands = self.operands(list)?;
        self.construct(ty, &operands, span)
    }

    /// `type(operands)`. With one operand it is a cast, unless only flattening can do it. A vector is converted lane by lane.
    pub(super) fn construct(&mut self, ty: TypeId, operands: &[ExprId], span: Span) -> Result<ExprId> {
        let converts_lanes = |from: TypeId| {
            let types = [from, ty].map(|ty| self.module.ty(ty));
            matches!(types, [Type::Vector(_, given), Type::Vector(_, wanted)] if given == wanted)
        };
        if let [operand] = *operands
            && !converts_lanes(self.module[operand].ty)
            && let Ok(value) = self.cast(operand, ty, span)
        {
            return Ok(value);
        }
        if operands.is_empty() && self.module.types.object(ty).is_some_and(|object| object.kind == ObjectKind::RayQuery)
        {
            let operands = self.add_list(operands);
            return Ok(self.add(ExprKind::Construct(operands), ty, span));
        }
        self.fill(ty, &mut Operands::from_slice(operands), span)
    }

    fn count_components(&self, operands: &[ExprId]) -> u32 {
        let counts = operands.iter().map(|&operand| self.module.types.component_count(self.type_of(operand)));
        counts.fold(0, u32::saturating_add)
    }

    fn fill(&mut self, ty: TypeId, operands: &mut [ExprId], span: Span) -> Result<ExprId> {
        let needed = self.module.types.component_count(ty);
        let uniform_scalar = self.module.types.innermost(ty).as_numeric().map(|(scalar, _)| scalar);
        let mut filled: u32 = 0;
        for operand in operands.iter_mut() {
            *operand = match (uniform_scalar, self.numeric(*operand)) {
                // Other vectors are taken apart before they are converted.
                (Some(_), Some((given, shape))) if shape != Shape::Scalar && !given.is_literal() => *operand,
                (Some(scalar), Some((_, shape))) => {
                    self.cast_components(*operand, TypeId::numeric(scalar, shape), self.module[*operand].span)
                }
                _ if filled < needed => self.fit_component(*operand, self.module.types.component_type(ty, filled))?,
                _ => *operand,
            };
            filled = filled.saturating_add(self.module.types.component_count(self.type_of(*operand)));
        }
        if filled != needed {
            bail!(span, "`{}` has {needed} components, but {filled} are given", self.describe(ty));
        }
        let operands = self.add_list(operands);
        Ok(self.add(ExprKind::Construct(operands), ty, span))
    }

    /// Checks an operand whose first component fills one of type `component`.
    fn fit_component(&mut self, mut operand: ExprId, component: TypeId) -> Result<ExprId> {
        let wants_object = self.module.types.object(component).is_some();
        if !wants_object {
            operand = self.buffer_contents(operand);
        }
        match self.module.ty(self.type_of(operand)) {
            Type::Array(..) | Type::Struct(_) => Ok(operand),
            Type::Scalar(_) | Type::Enum(..) if !wants_object => {
                Ok(self.cast_components(operand, component, self.module[operand].span))
            }
            Type::Vector(..) | Type::Matrix(..) if !wants_object => Ok(operand),
            _ => self.convert(operand, component),
        }
    }
}
