//! Declarations.

use chumsky::prelude::*;

use super::declarator::{self, Head, Initializers, Name};
use super::input::{Input, LastComma, Lookahead, Parsed, bracketed, comma_list, parenthesized, stored, token};
use super::names::{Meaning, ScopeId, ScopeKind};
use super::path::{Role, path};
use super::state::Recursion;
use super::{annotation, expression, types};
use crate::ast::*;
use crate::recycle::Recycled;
use crate::token::Class;
use crate::{Diagnostic, LanguageVersion, sym};

/// The declarations of a file, a namespace, a buffer or a record.
pub(super) fn declarations(input: &mut Input<'_, '_>) -> Parsed<List<Declaration>> {
    let mut declarations = Recycled::with_capacity(16);
    declarations_before(input, u32::MAX, &mut declarations)?;
    Ok(input.store_all(&declarations))
}

/// Adds the declarations that start before the token `end` to a list.
pub(super) fn declarations_before(input: &mut Input<'_, '_>, end: u32, list: &mut Vec<Declaration>) -> Parsed<()> {
    while !input.is_at_end() && input.position() < end {
        let attributes = annotation::attributes(input)?;
        if let Some(declaration) = declaration(input, attributes, Initializers::OnFirstUse)? {
            list.push(declaration);
        }
    }
    Ok(())
}

/// The members of the record that is the current scope.
pub(super) fn members(input: &mut Input<'_, '_>) -> Parsed<List<Declaration>> {
    let scope = input.scope();
    input.state().open(scope);
    declarations(input)
}

/// A declaration in a function.
pub(super) fn local(input: &mut Input<'_, '_>, attributes: List<Attribute>) -> Parsed<Option<Declaration>> {
    declaration(input, attributes, Initializers::Now)
}

/// `type name = value`, as the condition of a statement.
pub(super) fn condition(input: &mut Input<'_, '_>) -> Parsed<Declaration> {
    let start = input.position();
    let (ty, _) = types::specifiers(input)?;
    let head = Head { attributes: List::EMPTY, ty, meaning: Meaning::Value, initializers: Initializers::Now };
    let name = declarator::declared_name(input)?;
    let variable = declarator::variable(input, head, name)?;
    let kind = DeclarationKind::Variables(head.ty, input.store_all(&[variable]));
    Ok(Declaration { kind, span: input.span_after(start) })
}

/// A declaration, unless it is one of those that DXC ignores.
fn declaration(
    input: &mut Input<'_, '_>,
    attributes: List<Attribute>,
    initializers: Initializers,
) -> Parsed<Option<Declaration>> {
    let start = input.position();
    let kind = match input.symbol() {
        sym::SEMICOLON => return input.expect(sym::SEMICOLON).map(|()| None),
        sym::PUBLIC | sym::PRIVATE | sym::PROTECTED => {
            input.advance();
            return input.expect(sym::COLON).map(|()| None);
        }
        sym::TECHNIQUE | sym::TECHNIQUE_CAPITALIZED | sym::TECHNIQUE10 | sym::TECHNIQUE11 => {
            return technique(input).map(|()| None);
        }
        sym::CBUFFER | sym::TBUFFER => buffer(input)?,
        sym::SHARED if matches!(input.ahead(1).symbol(), sym::CBUFFER | sym::TBUFFER) => {
            input.advance();
            buffer(input)?
        }
        // An explicit instantiation changes nothing for an entry point.
        sym::TEMPLATE if input.ahead(1).symbol() != sym::LESS => return input.skip_past(sym::SEMICOLON).map(|()| None),
        sym::NAMESPACE => namespace(input)?,
        sym::USING => using(input)?,
        sym::TEMPLATE => input.nested(Recursion::Bracket, |input| template(input, attributes))?,
        sym::STATIC_ASSERT => static_assert(input)?,
        sym::OPERATOR => conversion(input, attributes)?,
        _ => match typed(input, attributes, initializers)? {
            Some(kind) => kind,
            None => return Ok(None),
        },
    };
    Ok(Some(Declaration { kind, span: input.span_after(start) }))
}

/// A declaration that starts with a type.
#[inline]
fn typed(
    input: &mut Input<'_, '_>,
    attributes: List<Attribute>,
    initializers: Initializers,
) -> Parsed<Option<DeclarationKind>> {
    let (ty, named) = types::specifiers(input)?;
    if input.eat(sym::SEMICOLON) {
        return Ok(match input.state().ast.take_last(ty).kind {
            TypeKind::Record(record) => Some(DeclarationKind::Record(record)),
            TypeKind::Enum(enumeration) => Some(DeclarationKind::Enum(enumeration)),
            _ => None,
        });
    }
    let is_typedef = input.state().ast[ty].modifiers.contains(Modifiers::TYPEDEF);
    let meaning = if is_typedef { Meaning::Type(named.scope()) } else { Meaning::Value };
    let head = Head { attributes, ty, meaning, initializers };
    let name = declarator::declared_name(input)?;
    Ok(Some(if is_typedef {
        DeclarationKind::Typedef(head.ty, declarator::variables(input, head, name)?)
    } else if input.symbol() == sym::LEFT_PAREN {
        DeclarationKind::Function(declarator::function(input, head, name)?)
    } else {
        DeclarationKind::Variables(head.ty, declarator::variables(input, head, name)?)
    }))
}

/// `operator float() { .. }`
#[inline(never)]
fn conversion(input: &mut Input<'_, '_>, attributes: List<Attribute>) -> Parsed<DeclarationKind> {
    let keyword = input.take_word();
    let ty = input.parse(stored(custom(types::type_name)))?;
    let head = Head { attributes, ty, meaning: Meaning::Value, initializers: Initializers::OnFirstUse };
    let name = Name::plain(input, keyword);
    declarator::function(input, head, name).map(DeclarationKind::Function)
}

#[inline(never)]
fn technique(input: &mut Input<'_, '_>) -> Parsed<()> {
    input.skip_to(sym::LEFT_BRACE);
    input.braces().map(drop)
}

/// `cbuffer Name : register(b0) { declarations }`
#[inline(never)]
fn buffer(input: &mut Input<'_, '_>) -> Parsed<DeclarationKind> {
    let is_texture_buffer = input.take_word().symbol == sym::TBUFFER;
    let name = input.name()?;
    let annotations = annotation::annotations(input)?;
    let scope = input.scope();
    let members = input.parse_braces(scope, declarations)?;
    Ok(DeclarationKind::Buffer(input.store(Buffer { is_texture_buffer, name, annotations, members })))
}

/// `namespace name { declarations }` or `namespace name = path;`
#[inline(never)]
fn namespace(input: &mut Input<'_, '_>) -> Parsed<DeclarationKind> {
    input.advance();
    let name = input.optional_name();
    match name {
        Some(name) if input.eat(sym::EQUAL) => {
            let (path, meaning) = path_and_semicolon(input)?;
            input.state().declare(name, meaning);
            Ok(DeclarationKind::NamespaceAlias(name, path))
        }
        _ => {
            let scope = input.scope();
            namespace_body(input, name, scope)
        }
    }
}

/// What follows a namespace's name. `a::b { .. }` is one namespace inside another.
fn namespace_body(input: &mut Input<'_, '_>, name: Option<Identifier>, outer: ScopeId) -> Parsed<DeclarationKind> {
    let names = &mut input.state().names;
    let scope = name.map_or(outer, |name| match names.declared(outer, name.symbol) {
        Some(Meaning::Namespace(scope)) => scope,
        _ => {
            let scope = names.add_scope(outer, ScopeKind::Ordered);
            names.declare(outer, name, Meaning::Namespace(scope));
            scope
        }
    });
    if !input.eat(sym::COLON_COLON) {
        return Ok(DeclarationKind::Namespace(name, input.parse_braces(scope, declarations)?));
    }
    let inner = input.name()?;
    let kind = input.nested(Recursion::Bracket, |input| namespace_body(input, Some(inner), scope))?;
    let span = input.span_after(inner.span.start);
    Ok(DeclarationKind::Namespace(name, input.store_all(&[Declaration { kind, span }])))
}

fn path_and_semicolon(input: &mut Input<'_, '_>) -> Parsed<(Path, Meaning)> {
    input.parse(custom(|input| path(input, Role::Type)).then_ignore(token(sym::SEMICOLON)))
}

/// `using namespace path;`, `using name = type;` or `using path;`
#[inline(never)]
fn using(input: &mut Input<'_, '_>) -> Parsed<DeclarationKind> {
    input.advance();
    if input.eat(sym::NAMESPACE) {
        let (path, meaning) = path_and_semicolon(input)?;
        if let Meaning::Namespace(imported) = meaning {
            let scope = input.scope();
            input.state().names.import(scope, imported);
        }
        return Ok(DeclarationKind::UsingNamespace(path));
    }
    if input.ahead(1).symbol() == sym::EQUAL {
        return alias(input);
    }
    input.eat(sym::TYPENAME);
    let (path, meaning) = path_and_semicolon(input)?;
    if let Some(&Segment { name, .. }) = input.state().ast[path.segments].last() {
        input.state().declare(name, meaning);
    }
    Ok(DeclarationKind::Using(path))
}

fn alias(input: &mut Input<'_, '_>) -> Parsed<DeclarationKind> {
    let name = input.name()?;
    input.expect(sym::EQUAL)?;
    let (ty, named) = types::specifiers(input)?;
    let meaning = Meaning::Type(named.scope());
    let head = Head { attributes: List::EMPTY, ty, meaning, initializers: Initializers::OnFirstUse };
    let name = Name::plain(input, name);
    Ok(DeclarationKind::Typedef(head.ty, declarator::variables(input, head, name)?))
}

/// `_Static_assert(condition, "message");`
#[inline(never)]
fn static_assert(input: &mut Input<'_, '_>) -> Parsed<DeclarationKind> {
    input.advance();
    let string = custom(|input: &mut Input<'_, '_>| match input.ahead(0).token.class() {
        Class::String => Ok(expression::string(input)),
        _ => input.expected("a string"),
    });
    let operands = custom(expression::conditional).then(token(sym::COMMA).ignore_then(string).or_not());
    let (condition, message) = input.parse(parenthesized(operands).then_ignore(token(sym::SEMICOLON)))?;
    Ok(DeclarationKind::StaticAssert(condition, message))
}

/// `template <parameters> declaration`
#[inline(never)]
fn template(input: &mut Input<'_, '_>, outer_attributes: List<Attribute>) -> Parsed<DeclarationKind> {
    if input.state().language < LanguageVersion::V2021 {
        return input.refuse(Diagnostic::error("templates need HLSL 2021").help("pass `-HV 2021`"));
    }
    input.advance();
    input.scoped(ScopeKind::Template, |input| {
        let parameters = comma_list(custom(template_parameter), LastComma::Refused);
        let parameters = input.parse(bracketed(sym::LESS, parameters, sym::GREATER))?;
        let attributes = annotation::attributes(input)?;
        let attributes = if attributes.is_empty() { outer_attributes } else { attributes };
        match declaration(input, attributes, Initializers::OnFirstUse)? {
            Some(declaration) => Ok(DeclarationKind::Template(parameters, input.store(declaration))),
            None => input.expected("a function or a struct"),
        }
    })
}

/// `typename T = float` or `uint N = 2`. A parameter that is a template comes out as a type.
fn template_parameter(input: &mut Input<'_, '_>) -> Parsed<TemplateParameter> {
    if input.eat(sym::TEMPLATE) {
        input.group(sym::LESS, sym::GREATER)?;
    }
    let is_qualified = input.ahead(1).is_name() && matches!(input.ahead(2).symbol(), sym::COLON_COLON | sym::LESS);
    let is_type = !is_qualified && (input.eat(sym::TYPENAME) || input.eat(sym::CLASS));
    let value_type = if is_type { None } else { Some(input.parse(stored(custom(types::type_name)))?) };
    let name = input.name_or_empty();
    let scope = input.scope();
    input.state().names.declare(scope, name, if is_type { Meaning::Type(None) } else { Meaning::Value });
    let default = match input.eat(sym::EQUAL) {
        true if is_type => Some(input.parse(stored(custom(types::type_name)).map(TemplateArgument::Type))?),
        true => Some(input.parse(custom(expression::conditional).map(TemplateArgument::Value))?),
        false => None,
    };
    Ok(TemplateParameter { name, value_type, default })
}
