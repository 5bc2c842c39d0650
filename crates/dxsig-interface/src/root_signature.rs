//! Whether a root signature gives a shader the resources that it uses.
//!
//! Only what decides that is read: registers, spaces, counts, visibility and the flags that deny a stage.

use dxsig_container::{Resource, ResourceClass, ResourceType, Shader, Stage};
use dxsig_syntax::bytes::length_until;
use dxsig_syntax::{Diagnostic, Span};

use crate::Origin;
use crate::report::Report;

/// Registers that a root signature provides.
struct Range<'a> {
    class: ResourceClass,
    space: u32,
    first: u32,
    last: u32,
    /// `None` if all stages see it.
    visibility: Option<Stage>,
    is_root_descriptor: bool,
    text: &'a str,
}

#[derive(Default)]
struct RootSignature<'a> {
    ranges: Vec<Range<'a>>,
    /// The flags that keep a stage from all parameters.
    denials: Vec<(Stage, &'a str)>,
}

/// Checks the root signature `text`, which is written at `span`, against the shader's resources.
pub(crate) fn check(text: &str, span: Span, shader: &Shader, origins: &[Origin], report: &mut Report) {
    let signature = match parse(text) {
        Ok(signature) => signature,
        Err(part) => {
            return report.error(Diagnostic::error(format!("the root signature is malformed at `{part}`")).at(span));
        }
    };
    let stage = shader.stage();
    for (resource, origin) in shader.resources.iter().zip(origins) {
        let Some((problem, help)) = signature.refusal(resource, stage) else { continue };
        let name = origin.name.map_or("", |name| name.as_str());
        let error = Diagnostic::error(format!("the root signature {problem} `{name}` ({})", resource.registers()));
        let error = if span.is_none() { error } else { error.label(span, "the root signature") };
        report.invalid(error.at(if origin.span.is_none() { span } else { origin.span }).help(help));
    }
}

impl RootSignature<'_> {
    /// Why the shader cannot use a resource, and what to do about it.
    fn refusal(&self, resource: &Resource, stage: Stage) -> Option<(&'static str, String)> {
        use ResourceType::{SrvTyped, UavStructuredWithCounter, UavTyped};
        // Of an unbounded array, only the first register needs a descriptor.
        let last =
            if resource.upper_bound == Resource::UNBOUNDED { resource.lower_bound } else { resource.upper_bound };
        let mut covering = self.ranges.iter().filter(|range| {
            (range.class, range.space) == (resource.resource_type.class(), resource.space)
                && range.first <= resource.lower_bound
                && last <= range.last
        });
        let visible = covering.clone().find(|range| range.visibility.is_none_or(|only| only == stage));
        match visible {
            None => Some(match covering.next() {
                None => ("has no range for", "add one range that has all of its registers".to_owned()),
                Some(hidden) => ("hides", format!("make `{}` visible to {stage} shaders", hidden.text)),
            }),
            Some(range)
                if range.is_root_descriptor
                    && matches!(resource.resource_type, SrvTyped | UavTyped | UavStructuredWithCounter) =>
            {
                let help = format!("put `{}` in a `DescriptorTable`, as typed resources and counters need", range.text);
                Some(("has only a root descriptor for", help))
            }
            Some(_) => {
                let (_, flag) = self.denials.iter().find(|(denied, _)| *denied == stage)?;
                Some(("denies access to", format!("remove `{flag}`")))
            }
        }
    }
}

/// On failure, the part that cannot be read.
fn parse(text: &str) -> Result<RootSignature<'_>, &str> {
    let mut signature = RootSignature::default();
    for parameter in items(text) {
        let (name, arguments) = call(parameter).ok_or(parameter)?;
        let is = |keyword: &str| name.eq_ignore_ascii_case(keyword);
        if is("RootFlags") {
            let denial = |flag| Some((stage_in(flag, "DENY_", "_SHADER_ROOT_ACCESS")?, flag));
            signature.denials = arguments.split('|').map(str::trim).filter_map(denial).collect();
            continue;
        }
        let arguments = Arguments::read(arguments);
        let visibility = arguments.visibility.and_then(|value| stage_in(value, "SHADER_VISIBILITY_", ""));
        let is_root_descriptor = is("CBV") || is("SRV") || is("UAV");
        if is("DescriptorTable") {
            for &text in &arguments.calls {
                let range = call(text).and_then(|(_, arguments)| Arguments::read(arguments).range(text));
                signature.ranges.push(Range { visibility, ..range.ok_or(text)? });
            }
        } else if is_root_descriptor || is("RootConstants") || is("StaticSampler") {
            let range = arguments.range(parameter).ok_or(parameter)?;
            signature.ranges.push(Range { visibility, is_root_descriptor, ..range });
        } else {
            return Err(name);
        }
    }
    Ok(signature)
}

/// What matters of the arguments in `SRV(t2, numDescriptors = 6, space = 1)` and the like.
#[derive(Default)]
struct Arguments<'a> {
    register: Option<&'a str>,
    count: Option<&'a str>,
    space: Option<&'a str>,
    visibility: Option<&'a str>,
    /// The ranges of a table.
    calls: Vec<&'a str>,
}

impl<'a> Arguments<'a> {
    fn read(list: &'a str) -> Self {
        let mut arguments = Arguments::default();
        for item in items(list) {
            let at = length_until(item.as_bytes(), |bytes| bytes.is(b'(') | bytes.is(b'='));
            if at == item.len() {
                arguments.register.get_or_insert(item);
                continue;
            }
            let is = |key: &str| item[..at].trim_ascii_end().eq_ignore_ascii_case(key);
            let value = item[at + 1..].trim_ascii_start();
            match item.as_bytes()[at] {
                b'(' => arguments.calls.push(item),
                _ if is("numDescriptors") => _ = arguments.count.get_or_insert(value),
                _ if is("space") => _ = arguments.space.get_or_insert(value),
                _ if is("visibility") => _ = arguments.visibility.get_or_insert(value),
                _ => {}
            }
        }
        arguments
    }

    fn range(&self, text: &'a str) -> Option<Range<'a>> {
        let register = self.register?;
        let class = *ResourceClass::ALL.iter().find(|class| register.starts_with(class.letter()))?;
        let first: u32 = register[1..].trim_end_matches(|character: char| !character.is_ascii_digit()).parse().ok()?;
        let count = match self.count {
            Some(word) if word.eq_ignore_ascii_case("unbounded") => u32::MAX,
            count => count.map_or(Ok(1), str::parse).ok()?,
        };
        let last = if count == u32::MAX { u32::MAX } else { first.checked_add(count.checked_sub(1)?)? };
        let space = self.space.map_or(Ok(0), str::parse).ok()?;
        Some(Range { class, space, first, last, visibility: None, is_root_descriptor: false, text })
    }
}

/// The items of a list whose commas are outside parentheses.
fn items(mut list: &str) -> impl Iterator<Item = &str> {
    let next = move || {
        let end = item_length(Some(list.as_bytes()).filter(|rest| !rest.is_empty())?);
        let item = list[..end].trim_ascii();
        list = list.get(end + 1..).unwrap_or_default();
        Some(item)
    };
    std::iter::from_fn(next).filter(|item| !item.is_empty())
}

fn item_length(list: &[u8]) -> usize {
    let (mut at, mut depth) = (0, 0);
    loop {
        at += length_until(&list[at..], |bytes| bytes.is(b'(') | bytes.is(b')') | bytes.is(b','));
        match list.get(at) {
            Some(b'(') => depth += 1,
            Some(b')') => depth -= 1,
            Some(_) if depth != 0 => {}
            _ => return at,
        }
        at += 1;
    }
}

/// The name and the arguments of `name(arguments)`.
fn call(text: &str) -> Option<(&str, &str)> {
    let open = text.bytes().position(|byte| byte == b'(')?;
    Some((text[..open].trim_ascii_end(), text[open + 1..].strip_suffix(')')?))
}

/// The stage whose name stands between `prefix` and `suffix` in a keyword.
fn stage_in(keyword: &str, prefix: &str, suffix: &str) -> Option<Stage> {
    let (start, rest) = keyword.split_at_checked(prefix.len())?;
    let name = rest.get(..rest.len().checked_sub(suffix.len())?).filter(|_| start.eq_ignore_ascii_case(prefix))?;
    Stage::ALL.iter().copied().find(|stage| stage.name().eq_ignore_ascii_case(name))
}
