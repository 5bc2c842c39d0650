//! The table of options as text, for help screens, manuals and shell completions.

use super::table::{Effect, Form, GROUPS, Spec};

/// Options that belong together.
#[derive(Clone, Debug)]
pub struct OptionGroup {
    /// A heading.
    pub title: &'static str,
    /// The options.
    pub options: Vec<OptionReference>,
}

/// What a user needs to know about an option.
#[derive(Clone, Debug)]
pub struct OptionReference {
    /// Each spelling, with its dash: `-T`.
    pub names: Vec<String>,
    /// What follows the name, with a leading blank unless it has to be joined: ` PROFILE`. Empty for a flag.
    pub value: String,
    /// A one-line description.
    pub help: &'static str,
    /// Whether a command line may have it. If not, `help` says why.
    pub is_accepted: bool,
}

/// Describes every dxc option that dxsig knows.
pub fn option_reference() -> Vec<OptionGroup> {
    GROUPS
        .iter()
        .map(|group| OptionGroup { title: group.title, options: group.options.iter().map(describe).collect() })
        .collect()
}

fn describe(spec: &Spec) -> OptionReference {
    let value = match spec.form {
        Form::Flag => String::new(),
        Form::Joined(value) => value.to_owned(),
        Form::Separate(value) | Form::Either(value) => format!(" {value}"),
    };
    let is_accepted = !matches!(spec.effect, Effect::Unsupported(_));
    OptionReference {
        names: spec.names.iter().map(|name| format!("-{name}")).collect(),
        value,
        help: spec.help,
        is_accepted,
    }
}
