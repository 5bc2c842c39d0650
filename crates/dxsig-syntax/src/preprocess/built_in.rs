//! The macros that no file defines.

use super::expand::{Arguments, Context, Scan};
use super::macros::Meaning;
use super::{Preprocessor, Result, features};
use crate::lex::Lexed;
use crate::symbol::{Interner, PREDEFINED_MACROS};
use crate::token::{Class, Token};
use crate::{Symbol, literal, sym};

#[derive(Clone, Copy)]
pub(super) enum BuiltIn {
    /// An entry of `PREDEFINED_MACROS`, which is lexed when it is used.
    Predefined(usize),
    Number(u32),
    /// Its name says what it does.
    Special,
}

const SPECIAL: [Symbol; 12] = [
    sym::DEFINED,
    sym::PRAGMA_OPERATOR,
    sym::FILE_MACRO,
    sym::LINE_MACRO,
    sym::COUNTER,
    sym::INCLUDE_LEVEL,
    sym::BASE_FILE,
    sym::HAS_INCLUDE,
    sym::HAS_FEATURE,
    sym::HAS_EXTENSION,
    sym::HAS_BUILTIN,
    sym::HAS_ATTRIBUTE,
];

impl Preprocessor<'_> {
    pub(super) fn define_built_ins(&mut self) {
        let target = self.config.target;
        let mut define = |name, built_in| self.macros.define(name, Meaning::BuiltIn(built_in));
        for (index, name) in Symbol::predefined_macros() {
            define(name, BuiltIn::Predefined(index));
        }
        for name in SPECIAL {
            define(name, BuiltIn::Special);
        }
        define(sym::HLSL_VERSION, BuiltIn::Number(target.language as u32));
        define(sym::SHADER_TARGET_STAGE, BuiltIn::Number(target.stage));
        define(sym::SHADER_TARGET_MAJOR, BuiltIn::Number(target.major));
        define(sym::SHADER_TARGET_MINOR, BuiltIn::Number(target.minor));
        if target.enable_16bit_types {
            define(sym::HLSL_ENABLE_16_BIT, BuiltIn::Number(1));
        }
    }

    pub(super) fn call_built_in(&mut self, built_in: BuiltIn, name: Token, scan: Scan) -> Result<()> {
        let token = match (built_in, name.symbol()) {
            (BuiltIn::Predefined(index), _) => {
                let tokens = Lexed::new(PREDEFINED_MACROS[index].1).tokens;
                self.result.tokens.extend(tokens.iter().map(|token| token.with_space(name.has_space())));
                return Ok(());
            }
            (BuiltIn::Number(value), _) => number(value),
            (_, sym::DEFINED) if scan.context == Context::Condition => number(self.read_defined(scan)?.into()),
            (_, sym::PRAGMA_OPERATOR) if scan.context == Context::Text => return self.run_pragma_operator(name, scan),
            (_, sym::DEFINED | sym::PRAGMA_OPERATOR) => name,
            (_, sym::FILE_MACRO) => string(&self.map.line_of(self.site).path.to_string_lossy()),
            (_, sym::BASE_FILE) => string(&self.map.files().next().unwrap_or("".as_ref()).to_string_lossy()),
            // In a macro's body, DXC gives the line where the call ends.
            (_, sym::LINE_MACRO) => number(self.current_line()),
            (_, sym::INCLUDE_LEVEL) => number(self.includers.len() as u32),
            (_, sym::COUNTER) => {
                self.counter += 1;
                number(self.counter - 1)
            }
            (_, sym::HAS_INCLUDE) => {
                let operand = self.read_operand(name, scan)?;
                let header = self.nested(|this| this.header_name(&operand))?;
                number(self.search(header)?.is_some().into())
            }
            (_, question) => {
                let operand = self.read_operand(name, scan)?;
                let answer = match *operand {
                    [word] if word.class() == Class::Word => features::answer(question, word.text()),
                    _ => return Err(self.error(format!("{} takes one name", name.quoted()))),
                };
                let unknown = || format!("`{question}` is not supported for {}", operand[0].quoted());
                number(answer.ok_or_else(|| self.error(unknown()))?.into())
            }
        };
        self.result.tokens.push(token.with_space(name.has_space()));
        Ok(())
    }

    /// The line of the last token that was read from the file.
    fn current_line(&self) -> u32 {
        self.map.line_of(self.cursor.place(self.cursor.token - 1)).line
    }

    /// Turns a `__LINE__` that was just read among a call's arguments into a macro for that line. It is spelled the
    /// same, since `#` and `##` may still come to it.
    #[cold]
    pub(super) fn pin_line(&mut self, name: Token) -> Token {
        let meaning = self.macros.find(name.symbol()).map(|number| self.macros[number].meaning);
        let Some(Meaning::BuiltIn(_)) = meaning else { return name };
        let line = self.current_line();
        let pinned = Interner::lock().line_macro(line);
        self.macros.define(pinned, Meaning::BuiltIn(BuiltIn::Number(line)));
        Token::new(Class::Word, pinned).with_space(name.has_space())
    }

    /// Reads `NAME` or `(NAME)` after `defined`.
    fn read_defined(&mut self, scan: Scan) -> Result<bool> {
        let mut next = || self.next_unexpanded(scan).map(|token| token.unwrap_or(Token::NONE));
        let first = next()?;
        let (name, is_closed) = if first.symbol() == sym::LEFT_PAREN {
            (next()?, next()?.symbol() == sym::RIGHT_PAREN)
        } else {
            (first, true)
        };
        if name.class() != Class::Word || !is_closed {
            return Err(self.error("`defined` takes a macro's name, alone or in parentheses"));
        }
        Ok(self.macros.is_defined(name.symbol()))
    }

    /// Reads what stands in the parentheses after `name`.
    fn read_operand(&mut self, name: Token, scan: Scan) -> Result<Vec<Token>> {
        if !self.is_before_parenthesis(scan) {
            return Err(self.error(format!("expected `(` after {}", name.quoted())));
        }
        let start = self.arguments.len();
        self.read_arguments(1, scan, &mut Arguments::new())?;
        Ok(self.arguments.split_off(start))
    }

    fn run_pragma_operator(&mut self, name: Token, scan: Scan) -> Result<()> {
        let operand = self.read_operand(name, scan)?;
        match *self.with_expanded(&operand, Context::Isolated, <[Token]>::to_vec)? {
            [string] if string.class() == Class::String => {
                self.spend(string.text().len())?;
                let mut tokens = Lexed::new(&literal::unquote(string.text())).tokens;
                tokens.retain(|token| token.class() != Class::Parameter);
                self.run_pragma(&tokens)
            }
            _ => Err(self.error("`_Pragma` takes one string")),
        }
    }
}

fn number(value: u32) -> Token {
    let symbol = match value {
        0 => sym::ZERO,
        1 => sym::ONE,
        _ => Symbol::intern(&value.to_string()),
    };
    Token::new(Class::Number, symbol)
}

fn string(value: &str) -> Token {
    Token::new(Class::String, Symbol::intern(&format!("\"{}\"", literal::escape(value))))
}
