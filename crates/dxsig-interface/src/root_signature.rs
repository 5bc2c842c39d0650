//! Whether a root signature gives a shader the resources that it uses.
//!
//! Only what decides that is read: registers, spaces, counts, visibility and the flags that deny a stage.

use dxsig_container::{Resource, ResourceClass, ResourceType, Shader, Stage};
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
    flags: &'a str,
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
        let covering = self.ranges.iter().filter(|range| {
            (range.class, range.space) == (resource.resource_type.class(), resource.space)
                && range.first <= resource.lower_bound
                && last <= range.last
        });
        let denies = |flag: &&str| stage_in(flag.trim(), "DENY_", "_SHADER_ROOT_ACCESS") == Some(stage);
        let visible = covering.clone().find(|range| range.visibility.is_none_or(|only| only == stage));
        match (visible, covering.clone().next()) {
            (None, None) => Some(("has no range for", "add one range that has all of its registers".to_owned())),
            (None, Some(hidden)) => Some(("hides", format!("make `{}` visible to {stage} shaders", hidden.text))),
            (Some(range), _)
                if range.is_root_descriptor
                    && matches!(resource.resource_type, SrvTyped | UavTyped | UavStructuredWithCounter) =>
            {
                let help = format!("put `{}` in a `DescriptorTable`, as typed resources and counters need", range.text);
                Some(("has only a root descriptor for", help))
            }
            _ => {
                self.flags.split('|').find(denies).map(|flag| ("denies access to", format!("remove `{}`", flag.trim())))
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
            signature.flags = arguments;
            continue;
        }
        let visibility = value(arguments, "visibility").and_then(|value| stage_in(value, "SHADER_VISIBILITY_", ""));
        let is_root_descriptor = is("CBV") || is("SRV") || is("UAV");
        let mut add = |text| {
            signature.ranges.push(Range { visibility, is_root_descriptor, ..range(text).ok_or(text)? });
            Ok::<(), &str>(())
        };
        if is("DescriptorTable") {
            items(arguments).filter(|item| item.contains('(')).try_for_each(add)?;
        } else if is_root_descriptor || is("RootConstants") || is("StaticSampler") {
            add(parameter)?;
        } else {
            return Err(name);
        }
    }
    Ok(signature)
}

/// Reads `SRV(t2, numDescriptors = 6, space = 1)` and the like.
fn range(text: &str) -> Option<Range<'_>> {
    let (_, arguments) = call(text)?;
    let register = items(arguments).find(|item| !item.contains('='))?;
    let class = *ResourceClass::ALL.iter().find(|class| register.starts_with(class.letter()))?;
    let first: u32 = register[1..].trim_end_matches(|character: char| !character.is_ascii_digit()).parse().ok()?;
    let count = match value(arguments, "numDescriptors") {
        Some(word) if word.eq_ignore_ascii_case("unbounded") => u32::MAX,
        count => count.map_or(Ok(1), str::parse).ok()?,
    };
    let last = if count == u32::MAX { u32::MAX } else { first.checked_add(count.checked_sub(1)?)? };
    let space = value(arguments, "space").map_or(Ok(0), str::parse).ok()?;
    Some(Range { class, space, first, last, visibility: None, is_root_descriptor: false, text })
}

/// The items of a list whose commas are outside parentheses.
fn items(list: &str) -> impl Iterator<Item = &str> {
    let mut depth = 0;
    let ends_item = move |character| {
        depth += i32::from(character == '(') - i32::from(character == ')');
        character == ',' && depth == 0
    };
    list.split(ends_item).map(str::trim).filter(|item| !item.is_empty())
}

/// The name and the arguments of `name(arguments)`.
fn call(text: &str) -> Option<(&str, &str)> {
    text.strip_suffix(')')?.split_once('(').map(|(name, arguments)| (name.trim_end(), arguments))
}

/// The value of `key = value` among some arguments.
fn value<'a>(arguments: &'a str, key: &str) -> Option<&'a str> {
    let mut pairs = items(arguments).filter_map(|item| item.split_once('='));
    pairs.find(|(name, _)| name.trim_end().eq_ignore_ascii_case(key)).map(|(_, value)| value.trim_start())
}

/// The stage whose name stands between `prefix` and `suffix` in a keyword.
fn stage_in(keyword: &str, prefix: &str, suffix: &str) -> Option<Stage> {
    let (start, rest) = keyword.split_at_checked(prefix.len())?;
    let name = rest.get(..rest.len().checked_sub(suffix.len())?).filter(|_| start.eq_ignore_ascii_case(prefix))?;
    Stage::ALL.iter().copied().find(|stage| stage.name().eq_ignore_ascii_case(name))
}
