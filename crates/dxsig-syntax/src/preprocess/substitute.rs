//! Puts arguments into a macro's body, and applies `#` and `##`.

use std::ops::Range;

use smallvec::{SmallVec, smallvec};

use super::macros::UserMacro;
use super::{Preprocessor, Result};
use crate::lex::single_token;
use crate::token::{Class, Token};
use crate::{Symbol, literal, sym};

impl Preprocessor<'_> {
    /// Appends the replacement of a call to the pending tokens, first token first.
    pub(super) fn substitute(
        &mut self,
        called: UserMacro<'_>,
        arguments: &[Range<usize>],
        has_rest: bool,
    ) -> Result<()> {
        let UserMacro { definition, body, .. } = called;
        let mut expanded: SmallVec<[Option<Range<usize>>; 8]> = smallvec![None; arguments.len()];
        let is_paste = |at: usize| body.get(at).is_some_and(|token| token.is_punctuator(sym::HASH_HASH));
        // Where the previous operand starts, and whether a `##` follows it.
        let (mut left, mut is_pasted) = (self.pending.len(), false);
        let mut at = 0;
        while let Some(&token) = body.get(at) {
            let start = self.pending.len();
            at += 1;
            if token.class() == Class::Parameter {
                let number = token.payload();
                let is_operand = (is_pasted || is_paste(at)) && !self.config.legacy_macro_expansion;
                let argument = match &mut expanded[number] {
                    _ if is_operand => arguments[number].clone(),
                    Some(known) => known.clone(),
                    unknown => unknown.insert(self.expand_argument(arguments[number].clone())?).clone(),
                };
                self.push_argument(argument, token.has_space() && !is_pasted)?;
                // GNU's `, ## __VA_ARGS__` pastes nothing, and drops the comma if there are no such arguments.
                let is_rest = definition.is_variadic && number + 1 == arguments.len();
                if is_pasted && is_rest && start > left && self.pending[start - 1].is_punctuator(sym::COMMA) {
                    is_pasted = false;
                    if !has_rest {
                        self.pending.pop();
                    }
                }
            } else if token.is_punctuator(sym::HASH) && definition.parameters.is_some() {
                let string = self.stringify(arguments[body[at].payload()].clone())?;
                self.pending.push(string.with_space(token.has_space()));
                at += 1;
            } else {
                self.pending.push(token);
            }
            if !is_pasted {
                left = start.min(self.pending.len());
            } else if left < start && start < self.pending.len() {
                let right = self.pending.remove(start);
                self.pending[start - 1] = self.paste(self.pending[start - 1], right)?;
            }
            is_pasted = is_paste(at);
            at += usize::from(is_pasted);
        }
        Ok(())
    }

    fn push_argument(&mut self, argument: Range<usize>, has_space: bool) -> Result<()> {
        self.spend(argument.len())?;
        if let [first, rest @ ..] = &self.arguments[argument] {
            self.pending.push(first.with_space(has_space));
            self.pending.extend_from_slice(rest);
        }
        Ok(())
    }

    fn paste(&mut self, left: Token, right: Token) -> Result<Token> {
        let text = [left.text(), right.text()].concat();
        self.spend(text.len())?;
        match single_token(&text) {
            Some(token) => Ok(token.with_space(left.has_space())),
            None => {
                Err(self.error(format!("pasting {} and {} does not give one token", left.quoted(), right.quoted())))
            }
        }
    }

    fn stringify(&mut self, argument: Range<usize>) -> Result<Token> {
        let mut text = String::from('"');
        for at in argument.clone() {
            let token = self.arguments[at];
            self.spend(token.text().len())?;
            if token.has_space() && at > argument.start {
                text.push(' ');
            }
            match token.class() {
                Class::String | Class::Character => text.push_str(&literal::escape(token.text())),
                _ => text.push_str(token.text()),
            }
        }
        // DXC drops a last backslash, which would escape the quote.
        if (text.len() - text.trim_end_matches('\\').len()) % 2 == 1 {
            text.pop();
        }
        text.push('"');
        Ok(Token::new(Class::String, Symbol::intern(&text)))
    }
}
