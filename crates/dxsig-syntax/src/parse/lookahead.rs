//! Decides what the tokens ahead are, where C's grammar is ambiguous.

use super::names::{Meaning, ScopeId};
use super::outline::Lexeme;
use super::state::State;
use super::types::modifier;
use crate::limits::MAX_NESTING;
use crate::token::Class;
use crate::{Symbol, sym};

/// Template arguments have fewer tokens than this. The bound keeps a long run of comparisons linear.
const MAX_ANGLE_LEXEMES: usize = 4096;

fn symbol_at(lexemes: &[Lexeme], at: usize) -> Symbol {
    lexemes.get(at).map_or(sym::EMPTY, |lexeme| lexeme.symbol())
}

/// If `lexemes` could start with template arguments, their length with both angles.
pub(super) fn angles_length(lexemes: &[Lexeme]) -> Option<usize> {
    let (mut angles, mut brackets) = (0, 0_u32);
    for (at, lexeme) in lexemes.iter().enumerate().take(MAX_ANGLE_LEXEMES) {
        match lexeme.symbol() {
            sym::LEFT_PAREN | sym::LEFT_BRACKET => brackets += 1,
            sym::RIGHT_PAREN | sym::RIGHT_BRACKET => brackets = brackets.checked_sub(1)?,
            sym::SEMICOLON | sym::LEFT_BRACE | sym::RIGHT_BRACE | sym::EQUAL => return None,
            sym::LESS if angles > MAX_NESTING => return None,
            sym::LESS if brackets == 0 => angles += 1,
            sym::GREATER | sym::GREATER_GREATER if brackets == 0 && angles == 1 => return Some(at + 1),
            sym::GREATER | sym::GREATER_GREATER if brackets == 0 => angles -= 1,
            _ => {}
        }
    }
    None
}

/// Whether `lexemes` start with a word that only a type can start with.
#[inline]
fn starts_with_type_keyword(lexemes: &[Lexeme]) -> bool {
    match symbol_at(lexemes, 0) {
        sym::VOID | sym::AUTO | sym::TYPENAME | sym::DECLTYPE => true,
        sym::STRUCT | sym::CLASS | sym::INTERFACE | sym::ENUM => true,
        _ => modifier(lexemes).is_some(),
    }
}

impl State {
    /// What `name` means after a qualifier that means `qualifier`.
    pub(super) fn look_up_member(&mut self, qualifier: Meaning, name: Lexeme) -> Meaning {
        let Some(scope) = qualifier.scope() else { return Meaning::Value };
        if scope == ScopeId::FILE {
            return self.names.look_up(scope, name.symbol(), name.index);
        }
        self.open(scope);
        self.names.member(scope, name.symbol(), name.index).unwrap_or(Meaning::Value)
    }

    /// The length and the meaning of the path that `lexemes` start with.
    fn path_ahead(&mut self, lexemes: &[Lexeme]) -> Option<(usize, Meaning)> {
        let is_global = symbol_at(lexemes, 0) == sym::COLON_COLON;
        let mut qualifier = is_global.then_some(Meaning::Namespace(ScopeId::FILE));
        let mut at = usize::from(is_global);
        loop {
            let name = *lexemes.get(at).filter(|name| name.is_name())?;
            let meaning = qualifier.map_or(self.look_up(name), |qualifier| self.look_up_member(qualifier, name));
            at += 1;
            if symbol_at(lexemes, at) == sym::LESS && (meaning.takes_arguments() || is_built_in_template(name)) {
                at += angles_length(&lexemes[at..]).unwrap_or(0);
            }
            if symbol_at(lexemes, at) != sym::COLON_COLON {
                return Some((at, meaning));
            }
            at += 1 + usize::from(symbol_at(lexemes, at + 1) == sym::TEMPLATE);
            qualifier = Some(meaning);
        }
    }

    /// Whether `lexemes` start with a type, and not with a value such as `T(1)`.
    pub(super) fn is_type_ahead(&mut self, lexemes: &[Lexeme]) -> bool {
        starts_with_type_keyword(lexemes)
            || self
                .path_ahead(lexemes)
                .is_some_and(|(length, meaning)| meaning.is_type() && symbol_at(lexemes, length) != sym::LEFT_PAREN)
    }

    /// Whether `lexemes`, which follow a `(`, are a cast.
    #[inline]
    pub(super) fn is_cast_ahead(&mut self, lexemes: &[Lexeme]) -> bool {
        // `(Name) x` can be nothing else, and reading it so gives the better error if there is no such type.
        let is_name_and_operand = matches!(lexemes, [name, close, operand, ..]
            if name.is_name() && close.symbol() == sym::RIGHT_PAREN
                && (operand.is_name() || operand.token.class() == Class::Number));
        is_name_and_operand || self.is_type_ahead(lexemes)
    }

    /// Whether `lexemes` start a declaration and not an expression. HLSL has no pointers, so it is one if a word
    /// follows the first name.
    #[inline]
    pub(super) fn is_declaration_ahead(&mut self, lexemes: &[Lexeme]) -> bool {
        let is_word = |at: usize| lexemes.get(at).is_some_and(|next| next.token.class() == Class::Word);
        match (symbol_at(lexemes, 0), symbol_at(lexemes, 1)) {
            _ if starts_with_type_keyword(lexemes) => true,
            (sym::USING | sym::STATIC_ASSERT | sym::NAMESPACE, _) => true,
            (sym::COLON_COLON, _) | (_, sym::COLON_COLON | sym::LESS) => {
                self.path_ahead(lexemes).is_some_and(|(length, _)| {
                    // `Unknown<float> x` is read as a declaration, for the sake of the error.
                    is_word(length)
                        || (symbol_at(lexemes, length) == sym::LESS && self.is_type_ahead(&lexemes[length + 1..]))
                })
            }
            // `T (name) = value;` declares a variable, as in C++.
            (_, sym::LEFT_PAREN) => {
                (symbol_at(lexemes, 3), is_word(2)) == (sym::RIGHT_PAREN, true)
                    && matches!(symbol_at(lexemes, 4), sym::EQUAL | sym::SEMICOLON)
                    && self.look_up(lexemes[0]).is_type()
            }
            _ => lexemes[0].is_name() && is_word(1),
        }
    }

    /// Whether the `<` that `lexemes` start with, after `.name`, opens template arguments. The type before the dot is
    /// not known here, so the name has to be that of some template, and a call has to follow.
    pub(super) fn are_member_arguments_ahead(&mut self, name: Symbol, lexemes: &[Lexeme]) -> bool {
        if angles_length(lexemes).is_none_or(|length| symbol_at(lexemes, length) != sym::LEFT_PAREN) {
            return false;
        }
        if matches!(name, sym::LOAD | sym::STORE) || self.is_type_ahead(&lexemes[1..]) {
            return true;
        }
        while !self.names.is_value_template(name) {
            let Some(scope) = self.names.next_unopened() else { return false };
            self.open(scope);
        }
        true
    }
}

/// `std::is_same`, which DXC declares by itself.
pub(super) fn is_built_in_template(name: Lexeme) -> bool {
    name.symbol() == sym::IS_SAME
}

/// The length of the initializer that `lexemes` start with: up to a `,` or `;` outside brackets.
pub(super) fn initializer_length(lexemes: &[Lexeme]) -> usize {
    let (mut at, mut depth) = (0, 0_u32);
    loop {
        match symbol_at(lexemes, at) {
            sym::LEFT_PAREN | sym::LEFT_BRACKET | sym::LEFT_BRACE => depth += 1,
            sym::RIGHT_PAREN | sym::RIGHT_BRACKET | sym::RIGHT_BRACE => depth = depth.saturating_sub(1),
            sym::LESS if depth == 0 => at += angles_length(&lexemes[at..]).map_or(0, |length| length - 1),
            sym::COMMA if depth == 0 => return at,
            sym::SEMICOLON | sym::EMPTY => return at,
            _ => {}
        }
        at += 1;
    }
}
