//! A command line while it is being read, and the rules about options that go together.

use std::path::{Path, PathBuf};

use super::table::{self, Effect, Spec};
use super::{CommandLine, OptionError, Outputs};
use crate::{LanguageVersion, Options, Profile, ShaderModel, Stage};

/// Pairs of options that dxc refuses together.
const CONFLICTS: [(&str, &str); 7] = [
    ("Zpr", "Zpc"),
    ("Gfa", "Gfp"),
    ("pack-optimized", "pack-prefix-stable"),
    ("Zi", "Zs"),
    ("Zss", "Zsb"),
    ("Qsource_in_debug_module", "Zs"),
    ("Qkeep_reflect_in_dxil", "Qstrip_reflect_from_dxil"),
];

/// An option, what dxc needs beside it, and whether a line has that.
type Requirement = (&'static str, &'static str, fn(&Draft) -> bool);

const REQUIREMENTS: [Requirement; 8] = [
    ("Vn", "`-Fh`", |draft| draft.has("Fh")),
    ("Qembed_debug", "`-Zi`", |draft| draft.has("Zi")),
    ("Zss", "`-Zi` or `-Zs`", |draft| draft.has("Zi") || draft.has("Zs")),
    ("Gfa", "`-all-resources-bound`", |draft| draft.has("all-resources-bound")),
    ("Gec", "`-HV 2016`", |draft| draft.options.hlsl_version == LanguageVersion::V2016),
    ("denorm", "shader model 6.2 or later", |draft| draft.has_shader_model(2)),
    ("enable-payload-qualifiers", "shader model 6.6 or later", |draft| draft.has_shader_model(6)),
    ("enable-16bit-types", "shader model 6.2 and `-HV 2018` or later", |draft| {
        draft.has_shader_model(2) && draft.options.hlsl_version >= LanguageVersion::V2018
    }),
];

pub(super) struct Draft {
    pub options: Options,
    pub outputs: Outputs,
    pub operands: Vec<String>,
    pub first_unknown: Option<String>,
    /// The shader model of `-T` before promotion.
    pub written_shader_model: Option<ShaderModel>,
    /// The value of `-Fi`, which counts only with `-P`.
    pub preprocessed_path: Option<PathBuf>,
    /// `-opt-disable lifetime-markers`, which overrides `-enable-lifetime-markers` wherever that stands.
    pub disables_lifetime_markers: bool,
    seen: Vec<&'static str>,
    warnings: Vec<String>,
}

impl Default for Draft {
    fn default() -> Self {
        Self {
            // This profile stays only under -P, which needs no -T.
            options: Options::new(Profile { stage: Stage::Pixel, shader_model: ShaderModel::new(6, 0) }),
            outputs: Outputs::default(),
            operands: Vec::new(),
            first_unknown: None,
            written_shader_model: None,
            preprocessed_path: None,
            disables_lifetime_markers: false,
            seen: Vec::with_capacity(16),
            warnings: Vec::new(),
        }
    }
}

impl Draft {
    pub fn apply(&mut self, spec: &'static Spec, value: &str) -> Result<(), OptionError> {
        let option = spec.name();
        if !self.has(option) {
            self.seen.push(option);
        }
        match spec.effect {
            Effect::Set(set) => set(self, value),
            Effect::Parse(parse) => parse(self, value).map_err(|reason| OptionError::InvalidValue {
                option,
                value: value.to_owned(),
                reason,
            })?,
            Effect::Unwritten => {
                self.warnings.push(format!("`-{option} {value}` is ignored: dxsig writes no such file"))
            }
            Effect::None | Effect::Unsupported(_) => {}
        }
        Ok(())
    }

    pub fn into_options(mut self) -> Result<Options, OptionError> {
        self.settle()?;
        match self.operands.pop() {
            Some(word) => Err(OptionError::Unexpected(word)),
            None => Ok(self.options),
        }
    }

    pub fn into_command_line(mut self) -> Result<CommandLine, OptionError> {
        self.settle()?;
        // Given several inputs, dxc silently compiles the last.
        let input = PathBuf::from(self.operands.pop().ok_or(OptionError::MissingInput)?);
        for ignored in &self.operands {
            self.warnings.push(format!("`{ignored}` is ignored: the input is the last file, `{}`", input.display()));
        }
        self.name_outputs_after(&input);
        Ok(CommandLine { options: self.options, input, outputs: self.outputs, warnings: self.warnings })
    }

    fn has(&self, option: &str) -> bool {
        self.seen.contains(&option)
    }

    fn has_shader_model(&self, minor: u8) -> bool {
        self.options.profile.shader_model >= ShaderModel::new(6, minor)
    }

    /// Applies what one option implies for another, and checks the combination.
    fn settle(&mut self) -> Result<(), OptionError> {
        if let Some(word) = self.first_unknown.take().filter(|_| !self.has("Qunused-arguments")) {
            return Err(OptionError::Unknown { suggestion: table::nearest(&word), word });
        }
        match self.written_shader_model {
            Some(written) if written.major < 6 => {
                self.warnings.push(format!("shader model {written} is promoted to 6.0"));
                self.options.legacy_resource_reservation |= written < ShaderModel::new(5, 1);
            }
            None if !self.has("P") => return Err(OptionError::MissingProfile),
            _ => {}
        }
        if self.options.dx9_compatibility && !self.has("HV") {
            self.options.hlsl_version = LanguageVersion::V2016;
        }
        if self.disables_lifetime_markers {
            self.options.lifetime_markers = Some(false);
        }
        if let Some((first, second)) = CONFLICTS.into_iter().find(|(a, b)| self.has(a) && self.has(b)) {
            return Err(OptionError::Conflict(first, second));
        }
        match REQUIREMENTS.into_iter().find(|(option, _, is_met)| self.has(option) && !is_met(self)) {
            Some((option, need, _)) => Err(OptionError::Requires(option, need)),
            None => Ok(()),
        }
    }

    /// Gives `-MD` and `-P` their default files, which lie beside the input.
    fn name_outputs_after(&mut self, input: &Path) {
        if self.has("MD") {
            self.outputs.depfile.get_or_insert_with(|| input.with_extension("d"));
        }
        if self.has("P") {
            self.outputs.preprocessed = self.preprocessed_path.take().or_else(|| Some(input.with_extension("i")));
            if self.outputs.container.take().is_some() | self.outputs.header.take().is_some() {
                self.warnings.push("`-Fo` and `-Fh` are ignored with `-P`".to_owned());
            }
        }
    }
}
