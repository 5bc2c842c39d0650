//! Function bodies, and where their results go.

use dxsig_flow::ir::Storage;
use dxsig_sema::{ExprId, ExprKind, StmtKind, TypeId};
use dxsig_syntax::Span;

use crate::Result;
use crate::lowerer::{Frame, Lowerer};
use crate::place::{Place, Root};

impl Lowerer<'_> {
    /// Lowers the body of the innermost frame, and returns where its result is.
    pub fn function_body(&mut self, span: Span) -> Result<Place> {
        let id = self.frame().function;
        let (function, first_new) = (&self.module[id], self.function.next_variable());
        let ty = function.result.ty.id;
        let statements = match self.module[function.body].kind {
            StmtKind::Block(list) => &self.module[list],
            _ => std::slice::from_ref(&function.body),
        };
        // A function that returns only at its end needs no variable for its result.
        if let Some((&last, before)) = statements.split_last()
            && let StmtKind::Return(Some(value)) = self.module[last].kind
            && self.writes.return_count(id) == 1
            && self.frame().result.is_none()
        {
            self.scope(before)?;
            if !self.layouts.is_aggregate(ty) {
                return Ok(Place::new(Root::Value(self.value(value)?), ty, span));
            }
            let result = self.place(value)?;
            let is_private = self.is_immutable(&result) || self.is_temporary(&result, first_new);
            return if is_private {
                Ok(Place { is_precise: false, ..self.as_copy(result) })
            } else {
                self.copy_to_local(&result)
            };
        }
        let result = match self.frame().result {
            Some(result) => result,
            None => self.allocate(ty, Storage::Local, span)?,
        };
        let exit = (self.writes.return_count(id) > 0).then(|| self.function.add_block());
        let frame = self.frames.last_mut().expect("the frame was entered");
        (frame.result, frame.exit) = (Some(result), exit);
        self.scope(statements)?;
        exit.inspect(|&exit| self.continue_in(exit));
        Ok(result)
    }

    pub fn return_statement(&mut self, value: Option<ExprId>) -> Result<()> {
        let Frame { result: Some(result), exit: Some(exit), .. } = self.frame() else {
            unreachable!("the function has a result and an exit")
        };
        let (result, exit) = (*result, *exit);
        match value {
            Some(value) if result.ty == TypeId::VOID => self.discard_value(value)?,
            Some(value) if self.frame().named_result.is_none() => self.evaluate_result(&result, value)?,
            _ => {}
        }
        self.jump(exit);
        Ok(())
    }

    /// Evaluates a function's result. A call is given the entry point's outputs as its own result, and so stores to
    /// them within its branches, unless it reads the variable that it returns.
    pub fn evaluate_result(&mut self, result: &Place, value: ExprId) -> Result<()> {
        match (result.root, self.module[value].kind) {
            (Root::Ports(..), ExprKind::Call(function, arguments))
                if self.writes.named_result(function).is_none_or(|(_, is_read)| !is_read) =>
            {
                let (arguments, span) = (&self.module[arguments], self.module[value].span);
                self.nested(|this| this.inline(function, arguments, Some(*result), span)).map(drop)
            }
            _ => self.evaluate_into(result, value),
        }
    }

    /// Makes the entry point's outputs the result of the innermost call.
    pub fn return_into(&mut self, outputs: Place) {
        let named_result = self.writes.named_result(self.frame().function).map(|(local, _)| local);
        named_result.inspect(|&local| self.bind(local, outputs));
        let frame = self.frames.last_mut().expect("the frame was entered");
        (frame.result, frame.named_result) = (Some(outputs), named_result);
    }
}
