//! Finds macro calls and their arguments, and rescans what they produce.
//!
//! An expansion goes on the stack of pending tokens, above a marker that ends it. Nothing recurses but the expansion of
//! an argument.

use std::ops::Range;

use smallvec::SmallVec;

use super::macros::{Meaning, UserMacro};
use super::{Preprocessor, Result};
use crate::lex::DirectiveKind;
use crate::limits::MAX_NESTING;
use crate::token::{Class, Token};
use crate::{Symbol, literal, sym};

/// Where each argument of a call lies in `Preprocessor::arguments`.
pub(super) type Arguments = SmallVec<[Range<usize>; 8]>;

/// What is being expanded.
#[derive(Clone, Copy)]
pub(super) struct Scan {
    pub context: Context,
    /// The pending tokens below this height belong to an outer scan.
    floor: usize,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Context {
    /// The text of a file, from which a call can take its arguments.
    Text,
    /// An argument, or the operands of a directive.
    Isolated,
    /// The operands of `#if`, where `defined` has a meaning.
    Condition,
}

impl<'a> Preprocessor<'a> {
    /// Expands a macro that the file's text names.
    #[inline]
    pub(super) fn expand_in_text(&mut self, name: Token) -> Result<()> {
        let scan = Scan { context: Context::Text, floor: 0 };
        self.scan_token(name, scan)?;
        self.scan_pending(scan)
    }

    /// Expands `tokens` by themselves, and lends the result to `consume`.
    pub(super) fn with_expanded<T>(
        &mut self,
        tokens: &[Token],
        context: Context,
        consume: impl FnOnce(&[Token]) -> T,
    ) -> Result<T> {
        let (floor, start) = (self.pending.len(), self.result.tokens.len());
        self.pending.extend(tokens.iter().rev());
        self.scan_pending(Scan { context, floor })?;
        let value = consume(&self.result.tokens[start..]);
        self.result.tokens.truncate(start);
        Ok(value)
    }

    /// Expands an argument by itself, and returns where the result lies among the arguments.
    pub(super) fn expand_argument(&mut self, argument: Range<usize>) -> Result<Range<usize>> {
        if self.macros.find_first(&self.arguments[argument.clone()]) == argument.len() {
            return Ok(argument);
        }
        self.spend(argument.len())?;
        let (floor, start) = (self.pending.len(), self.result.tokens.len());
        self.pending.extend(self.arguments[argument].iter().rev());
        self.nested(|this| this.scan_pending(Scan { context: Context::Isolated, floor }))?;
        let first = self.arguments.len();
        self.arguments.extend_from_slice(&self.result.tokens[start..]);
        self.result.tokens.truncate(start);
        Ok(first..self.arguments.len())
    }

    /// Runs a step that can recurse.
    pub(super) fn nested<T>(&mut self, step: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        if self.nesting == MAX_NESTING {
            return Err(self.error(format!("macro calls nest deeper than the limit of {MAX_NESTING}")));
        }
        self.nesting += 1;
        let value = step(self);
        self.nesting -= 1;
        value
    }

    fn scan_pending(&mut self, scan: Scan) -> Result<()> {
        while let Some(token) = self.next_pending(scan) {
            self.scan_token(token, scan)?;
        }
        Ok(())
    }

    #[inline]
    fn next_pending(&mut self, scan: Scan) -> Option<Token> {
        while self.pending.len() > scan.floor {
            let token = self.pending.pop()?;
            if token.class() != Class::MacroEnd {
                return Some(token);
            }
            self.macros[token.payload()].is_active = false;
        }
        None
    }

    #[inline(always)]
    fn scan_token(&mut self, token: Token, scan: Scan) -> Result<()> {
        match self.macros.find(token.symbol()) {
            Some(number) if !token.is_painted() => self.call(token, number, scan),
            _ => {
                self.result.tokens.push(token);
                Ok(())
            }
        }
    }

    #[inline(never)]
    fn call(&mut self, name: Token, number: usize, scan: Scan) -> Result<()> {
        let called = match self.macros[number].meaning {
            _ if self.macros[number].is_active => {
                self.result.tokens.push(name.painted());
                return Ok(());
            }
            Meaning::BuiltIn(built_in) => return self.call_built_in(built_in, name, scan),
            Meaning::Defined(called) => called,
        };
        // Most macros are constants, which need no second scan.
        let body = called.body;
        if !called.definition.is_substituted() && self.macros.find_first(body) == body.len() {
            if let [first, rest @ ..] = body {
                self.result.tokens.push(first.with_space(name.has_space()));
                self.result.tokens.extend(rest.iter().copied());
            }
            return self.spend(body.len());
        }
        self.rescan(name, number, called, scan)
    }

    /// Puts the replacement of a call among the pending tokens.
    fn rescan(&mut self, name: Token, number: usize, called: UserMacro<'a>, scan: Scan) -> Result<()> {
        let mark = self.arguments.len();
        let (mut arguments, mut has_rest) = (Arguments::new(), false);
        if called.definition.parameters.is_some() {
            if !self.is_before_parenthesis(scan) {
                self.result.tokens.push(name);
                return Ok(());
            }
            has_rest = self.read_call(called, scan, &mut arguments)?;
        }
        self.pending.push(Token::numbered(Class::MacroEnd, number));
        let start = self.pending.len();
        if called.definition.is_substituted() {
            self.substitute(called, &arguments, has_rest)?;
            self.pending[start..].reverse();
            self.arguments.truncate(mark);
        } else {
            self.pending.extend(called.body.iter().rev());
        }
        if let Some(first) = self.pending[start..].last_mut() {
            *first = first.with_space(name.has_space());
        }
        self.macros[number].is_active = true;
        self.spend(called.body.len() + 1)
    }

    pub(super) fn is_before_parenthesis(&self, scan: Scan) -> bool {
        let pending = self.pending[scan.floor..].iter().rfind(|token| token.class() != Class::MacroEnd);
        let next = pending.or_else(|| self.cursor.text().first().filter(|_| scan.context == Context::Text));
        next.is_some_and(|token| token.is_punctuator(sym::LEFT_PAREN))
    }

    /// The next token as it stands. Directives among a call's arguments take effect, as in DXC.
    #[inline]
    pub(super) fn next_unexpanded(&mut self, scan: Scan) -> Result<Option<Token>> {
        if let Some(token) = self.next_pending(scan) {
            // The macro may have ended by the time the argument is scanned.
            let is_active = self.macros.find(token.symbol()).is_some_and(|number| self.macros[number].is_active);
            return Ok(Some(if is_active { token.painted() } else { token }));
        }
        if scan.context != Context::Text {
            return Ok(None);
        }
        loop {
            if let Some(&token) = self.cursor.text().first() {
                self.cursor.token += 1;
                return Ok(Some(if token.symbol() == sym::LINE_MACRO { self.pin_line(token) } else { token }));
            }
            let Some(directive) = self.cursor.file.lexed.directives.get(self.cursor.directive) else { return Ok(None) };
            if matches!(directive.kind, DirectiveKind::Include(_)) {
                return Err(self.error("`#include` cannot stand among a macro's arguments"));
            }
            let site = self.site;
            self.run_directive(directive)?;
            self.site = site;
        }
    }

    /// Reads `(a, b)`. Once there are `most` arguments, further commas belong to the last one.
    pub(super) fn read_arguments(&mut self, most: usize, scan: Scan, arguments: &mut Arguments) -> Result<()> {
        self.next_unexpanded(scan)?;
        let (mut start, mut depth) = (self.arguments.len(), 0_usize);
        loop {
            let Some(token) = self.next_unexpanded(scan)? else {
                return Err(self.error("this macro call has no `)`"));
            };
            match token.symbol() {
                sym::RIGHT_PAREN if depth == 0 => {
                    arguments.push(start..self.arguments.len());
                    return Ok(());
                }
                sym::COMMA if depth == 0 && arguments.len() + 1 < most => {
                    arguments.push(start..self.arguments.len());
                    start = self.arguments.len();
                    continue;
                }
                sym::LEFT_PAREN => depth += 1,
                sym::RIGHT_PAREN => depth -= 1,
                _ => {}
            }
            self.arguments.push(token);
        }
    }

    /// Reads as many arguments as the macro takes, and returns whether any was written for its `...`.
    fn read_call(&mut self, called: UserMacro<'a>, scan: Scan, arguments: &mut Arguments) -> Result<bool> {
        let definition = called.definition;
        let wanted = usize::from(definition.parameters.unwrap_or(0));
        self.read_arguments(if definition.is_variadic { wanted } else { usize::MAX }, scan, arguments)?;
        let is_bare = arguments.len() == 1 && arguments[0].is_empty();
        if definition.is_variadic && arguments.len() + 1 == wanted {
            arguments.push(0..0);
            return Ok(false);
        }
        if arguments.len() == wanted || (wanted == 0 && is_bare) {
            return Ok(!is_bare);
        }
        let (name, given) = (definition.name, arguments.len());
        let amount = if given < wanted { "few" } else { "many" };
        let error =
            self.error(format!("too {amount} arguments for the macro `{name}`: it takes {wanted}, not {given}"));
        Err(error.label(self.map.mark(called.place), "defined here"))
    }

    /// The text that the macro `name` expands to, with string literals unquoted.
    pub(super) fn string_of_macro(&mut self, name: &str) -> Result<Option<String>> {
        let name = Symbol::intern(name);
        let Some(Meaning::Defined(called)) = self.macros.find(name).map(|number| self.macros[number].meaning) else {
            return Ok(None);
        };
        self.site = called.place;
        self.with_expanded(&[Token::new(Class::Word, name)], Context::Isolated, |tokens| {
            let text = |token: &Token| match token.class() {
                Class::String => literal::unquote(token.text()),
                _ => format!("{} ", token.text()).into(),
            };
            Some(tokens.iter().map(text).collect())
        })
    }
}
