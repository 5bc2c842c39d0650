//! Carries out directives.

use super::expand::Context;
use super::macros::{Meaning, UserMacro};
use super::output::spell;
use super::{Preprocessor, Result, condition};
use crate::lex::{Definition, Directive, DirectiveKind};
use crate::source::LineChange;
use crate::token::{Class, Token, abbreviated};
use crate::{Diagnostic, Span, Symbol, WarningLevel, literal};

/// More warnings than this say nothing new, and a file that is included in a loop could give millions.
const MAX_WARNINGS: usize = 1000;

impl<'a> Preprocessor<'a> {
    /// Carries out the directive that the cursor stands before.
    pub(super) fn run_directive(&mut self, directive: &'a Directive) -> Result<()> {
        self.move_past(self.cursor.directive);
        match &directive.kind {
            DirectiveKind::Define(definition) => self.define(definition, directive),
            DirectiveKind::Undef => {
                let name = self.macro_name(directive)?;
                self.macros.undefine(name);
            }
            DirectiveKind::If | DirectiveKind::IfDefined(_) => return self.enter_first_active_group(directive),
            DirectiveKind::Elif | DirectiveKind::Else => return self.skip_other_groups(directive),
            DirectiveKind::Endif | DirectiveKind::Empty => {}
            DirectiveKind::Include(Some(header)) => return self.include(*header),
            DirectiveKind::Include(None) => {
                let header = self.header_name(self.operands(directive))?;
                return self.include(header);
            }
            DirectiveKind::Pragma => return self.run_pragma(self.operands(directive)),
            DirectiveKind::Line(first) => return self.change_line(*first as usize, directive.end as usize),
            DirectiveKind::Error => return Err(self.error(self.message("#error", directive))),
            DirectiveKind::Warning => {
                let span = self.map.mark(self.site);
                self.warn(Diagnostic::warning(self.message("#warning", directive)).at(span).named("#warnings"));
            }
            DirectiveKind::Malformed(message) | DirectiveKind::Unbalanced(message) => return Err(self.error(*message)),
        }
        Ok(())
    }

    /// Puts the cursor after the directive at `index`, and makes that the site of errors.
    #[inline]
    fn move_past(&mut self, index: usize) -> &'a Directive {
        let directive = &self.cursor.file.lexed.directives[index];
        self.cursor.directive = index + 1;
        self.cursor.token = directive.end as usize;
        self.site = self.cursor.place((directive.start + 1).min(directive.end - 1) as usize);
        directive
    }

    fn operands(&self, directive: &Directive) -> &'a [Token] {
        &self.cursor.file.lexed.tokens[directive.operands()]
    }

    fn message(&self, name: &str, directive: &Directive) -> String {
        format!("{name} {}", abbreviated(&spell(self.operands(directive)))).trim_end().to_owned()
    }

    fn macro_name(&mut self, directive: &Directive) -> Result<Symbol> {
        match self.operands(directive).first() {
            Some(name) if name.class() == Class::Word => Ok(name.symbol()),
            _ => Err(self.error("expected a macro's name")),
        }
    }

    fn enter_first_active_group(&mut self, mut directive: &'a Directive) -> Result<()> {
        loop {
            let is_active = match directive.kind {
                DirectiveKind::If | DirectiveKind::Elif => {
                    let holds =
                        self.with_expanded(self.operands(directive), Context::Condition, condition::evaluate)?;
                    holds.map_err(|message| self.error(message))?
                }
                DirectiveKind::IfDefined(wanted) => {
                    let name = self.macro_name(directive)?;
                    self.macros.is_defined(name) == wanted
                }
                DirectiveKind::Unbalanced(message) => return Err(self.error(message)),
                _ => true,
            };
            if is_active {
                return Ok(());
            }
            directive = self.move_past(directive.group_end as usize);
        }
    }

    fn skip_other_groups(&mut self, mut directive: &'a Directive) -> Result<()> {
        loop {
            match directive.kind {
                DirectiveKind::Endif => return Ok(()),
                DirectiveKind::Unbalanced(message) => return Err(self.error(message)),
                _ => directive = self.move_past(directive.group_end as usize),
            }
        }
    }

    #[inline]
    fn define(&mut self, definition: &'a Definition, directive: &Directive) {
        let body = &self.cursor.file.lexed.tokens[definition.body as usize..directive.end as usize];
        let new = UserMacro { definition, body, place: self.cursor.place(directive.start as usize + 2) };
        if let Some(previous) = self.macros.define(definition.name, Meaning::Defined(new))
            && let Meaning::Defined(old) = self.macros[previous].meaning
            && !is_same_macro(old, new)
        {
            let warning = Diagnostic::warning(format!("the macro `{}` is redefined", definition.name));
            let warning = warning.at(self.map.mark(new.place)).label(self.map.mark(old.place), "defined here before");
            self.warn(warning.named("macro-redefined"));
        }
    }

    pub(super) fn warn(&mut self, warning: Diagnostic) {
        let here = Span { start: self.result.tokens.len() as u32, end: 0 };
        if self.map.warnings.len() < MAX_WARNINGS
            && warning.warning_name.and_then(|name| self.map.warning_level(name, here)) != Some(WarningLevel::Ignored)
        {
            self.map.warnings.push(warning);
        }
    }

    fn change_line(&mut self, first: usize, end: usize) -> Result<()> {
        let file = self.cursor.file;
        let operands = self.with_expanded(&file.lexed.tokens[first..end], Context::Isolated, |tokens| {
            let name = match tokens.get(1) {
                Some(name) if name.class() != Class::String => return None,
                name => name.map(|name| Symbol::intern(&literal::unquote(name.text()))),
            };
            Some((tokens.first()?.text().parse().ok()?, name))
        })?;
        let (number, name) = operands.ok_or_else(|| self.error("`#line` takes a number, and then perhaps a string"))?;
        if !self.config.ignore_line_directives {
            let from = file.line_of(file.bytes_of(end - 1).start).0 + 1;
            let changes = &mut self.map.inclusions[self.cursor.inclusion as usize].line_changes;
            changes.push(LineChange { from, number, name: name.or(changes.last().and_then(|last| last.name)) });
        }
        Ok(())
    }
}

fn is_same_macro(old: UserMacro<'_>, new: UserMacro<'_>) -> bool {
    let outline = |defined: UserMacro<'_>| {
        let first = defined.body.first().map(|first| first.with_space(false));
        (defined.definition.parameters, defined.definition.is_variadic, first)
    };
    outline(old) == outline(new) && old.body.get(1..) == new.body.get(1..)
}
