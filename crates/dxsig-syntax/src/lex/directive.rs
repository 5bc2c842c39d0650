//! Reads directives as far as that needs no macros, so that a compile has little left to do for each.

use std::ops::Range;

use rustc_hash::FxHashMap;

use super::token_starts;
use crate::token::{Class, Token};
use crate::{Symbol, sym};

/// A line that starts with `#`.
#[derive(Clone, Debug)]
pub(crate) struct Directive {
    pub kind: DirectiveKind,
    /// The index of the `#`.
    pub start: u32,
    /// The index after the last token.
    pub end: u32,
    /// For the start of a conditional group, the index of the directive that ends the group.
    pub group_end: u32,
}

#[derive(Clone, Copy, Debug)]
pub(crate) enum DirectiveKind {
    If,
    /// `#ifdef` (true) or `#ifndef` (false).
    IfDefined(bool),
    Elif,
    Else,
    Endif,
    Define(Definition),
    Undef,
    /// It has no name if macros have to give it.
    Include(Option<HeaderName>),
    /// `#line 1` or `# 1`, with the index of the first operand.
    Line(u32),
    Error,
    Warning,
    Pragma,
    Empty,
    /// An error unless it is in an inactive group.
    Malformed(&'static str),
    /// A conditional that does not nest properly, which is an error even in an inactive group.
    Unbalanced(&'static str),
}

/// What `#define` says. The uses of parameters in the body are replaced by [`Class::Parameter`] tokens.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Definition {
    pub name: Symbol,
    /// The index of the first token of the body.
    pub body: u32,
    /// How many parameters it has, `...` included, if it is function-like.
    pub parameters: Option<u16>,
    pub is_variadic: bool,
    pub has_paste: bool,
}

impl Definition {
    /// Whether a call produces anything but the body as it stands.
    pub(crate) fn is_substituted(&self) -> bool {
        self.parameters.is_some() || self.has_paste
    }
}

/// The operand of `#include`.
#[derive(Clone, Copy, Debug)]
pub(crate) struct HeaderName {
    /// The path, with forward slashes.
    pub path: Symbol,
    pub is_angled: bool,
}

impl HeaderName {
    /// Reads the name that `text` starts with. A backslash in it is not an escape.
    pub(crate) fn read(text: &str) -> Option<HeaderName> {
        let is_angled = text.starts_with('<');
        let close = if is_angled { '>' } else { '"' };
        let rest = text.strip_prefix(['<', '"'])?;
        let (path, rest) = rest.split_at(rest.find([close, '\n', '\r'])?);
        rest.starts_with(close).then(|| HeaderName { path: Symbol::intern(&path.replace('\\', "/")), is_angled })
    }
}

impl Directive {
    /// The tokens after the directive's name.
    pub(crate) fn operands(&self) -> Range<usize> {
        (self.start + 2).min(self.end) as usize..self.end as usize
    }
}

pub(super) fn read_all(lines: &[(Range<u32>, &str)], tokens: &mut [Token]) -> Vec<Directive> {
    let read = |&(Range { start, end }, text): &(Range<u32>, &str)| {
        let line = &mut tokens[start as usize..end as usize];
        let kind = match line.get(1).map(|name| name.symbol()) {
            None => DirectiveKind::Empty,
            Some(sym::IF) => DirectiveKind::If,
            Some(sym::IFDEF) => DirectiveKind::IfDefined(true),
            Some(sym::IFNDEF) => DirectiveKind::IfDefined(false),
            Some(sym::ELIF) => DirectiveKind::Elif,
            Some(sym::ELSE) => DirectiveKind::Else,
            Some(sym::ENDIF) => DirectiveKind::Endif,
            Some(sym::DEFINE) => {
                read_definition(&mut line[2..], start + 2).map_or_else(DirectiveKind::Malformed, DirectiveKind::Define)
            }
            Some(sym::UNDEF) => DirectiveKind::Undef,
            Some(sym::INCLUDE) => DirectiveKind::Include(
                line.get(2).and_then(|_| HeaderName::read(&text[token_starts(text).nth(2)? as usize..])),
            ),
            Some(sym::LINE) => DirectiveKind::Line(start + 2),
            Some(sym::ERROR) => DirectiveKind::Error,
            Some(sym::WARNING) => DirectiveKind::Warning,
            Some(sym::PRAGMA) => DirectiveKind::Pragma,
            Some(_) if line[1].class() == Class::Number => DirectiveKind::Line(start + 1),
            Some(_) => DirectiveKind::Malformed("invalid preprocessing directive"),
        };
        Directive { kind, start, end, group_end: 0 }
    };
    let mut directives: Vec<_> = lines.iter().map(read).collect();
    link_groups(&mut directives);
    directives
}

/// Points the start of each conditional group at its end, so that an inactive group is skipped in one step.
fn link_groups(directives: &mut [Directive]) {
    let mut open: Vec<usize> = Vec::new();
    for index in 0..directives.len() {
        let kind = directives[index].kind;
        match kind {
            DirectiveKind::If | DirectiveKind::IfDefined(_) => open.push(index),
            DirectiveKind::Elif | DirectiveKind::Else | DirectiveKind::Endif => {
                let Some(start) = open.pop() else {
                    directives[index].kind = DirectiveKind::Unbalanced("this directive has no `#if`");
                    continue;
                };
                directives[start].group_end = index as u32;
                if !matches!(kind, DirectiveKind::Endif) {
                    open.push(index);
                    if matches!(directives[start].kind, DirectiveKind::Else) {
                        directives[index].kind = DirectiveKind::Unbalanced("this directive comes after `#else`");
                    }
                }
            }
            _ => {}
        }
    }
    for start in open {
        directives[start].kind = DirectiveKind::Unbalanced("this conditional has no `#endif`");
    }
}

pub(super) fn find_guard(directives: &[Directive], tokens: &[Token]) -> Option<Symbol> {
    let (first, last) = (directives.first()?, directives.last()?);
    let encloses_all = first.start == 0
        && first.group_end as usize == directives.len() - 1
        && last.end as usize == tokens.len()
        && matches!((first.kind, last.kind), (DirectiveKind::IfDefined(false), DirectiveKind::Endif));
    tokens[first.operands()].first().filter(|_| encloses_all).map(|name| name.symbol())
}

/// Reads the tokens after `#define`, the first of which has the index `start`.
fn read_definition(line: &mut [Token], start: u32) -> Result<Definition, &'static str> {
    let name = line.first().filter(|name| name.class() == Class::Word).ok_or("a macro's name must be an identifier")?;
    let name = name.symbol();
    if name == sym::DEFINED {
        return Err("`defined` cannot be a macro's name");
    }
    let mut definition = Definition { name, body: start + 1, parameters: None, is_variadic: false, has_paste: false };
    if line.get(1) == Some(&Token::new(Class::Punctuator, sym::LEFT_PAREN)) {
        let close = line.iter().position(|token| token.is_punctuator(sym::RIGHT_PAREN));
        let (head, body) = line.split_at_mut(close.ok_or("the macro's parameters have no `)`")? + 1);
        definition.body = start + head.len() as u32;
        read_parameters(&head[2..head.len() - 1], body, &mut definition)?;
    }
    let body = &line[(definition.body - start) as usize..];
    let is_paste = |token: &Token| token.is_punctuator(sym::HASH_HASH);
    if body.first().is_some_and(is_paste) || body.last().is_some_and(is_paste) {
        return Err("`##` cannot start or end a macro");
    }
    definition.has_paste = body.iter().any(is_paste);
    Ok(definition)
}

fn read_parameters(list: &[Token], body: &mut [Token], definition: &mut Definition) -> Result<(), &'static str> {
    let mut numbers = FxHashMap::default();
    for parameter in list.split(|token| token.is_punctuator(sym::COMMA)).filter(|_| !list.is_empty()) {
        let is_dots = |token: &Token| token.is_punctuator(sym::ELLIPSIS);
        let name = match parameter {
            _ if definition.is_variadic => return Err("`...` must be a macro's last parameter"),
            [dots] if is_dots(dots) => sym::VA_ARGS,
            [name] if name.class() == Class::Word => name.symbol(),
            [name, dots] if name.class() == Class::Word && is_dots(dots) => name.symbol(),
            _ => return Err("a macro's parameters must be identifiers between commas"),
        };
        definition.is_variadic = parameter.last().is_some_and(is_dots);
        if numbers.insert(name, numbers.len()).is_some() {
            return Err("two of the macro's parameters have the same name");
        }
    }
    definition.parameters = Some(numbers.len().try_into().map_err(|_| "the macro has too many parameters")?);
    for token in body.iter_mut().filter(|token| token.class() == Class::Word) {
        if let Some(&number) = numbers.get(&token.symbol()) {
            *token = Token::numbered(Class::Parameter, number).with_space(token.has_space());
        }
    }
    let is_parameter = |at: usize| body.get(at).is_some_and(|token| token.class() == Class::Parameter);
    if (0..body.len()).any(|at| body[at].is_punctuator(sym::HASH) && !is_parameter(at + 1)) {
        return Err("`#` is not followed by one of the macro's parameters");
    }
    Ok(())
}
