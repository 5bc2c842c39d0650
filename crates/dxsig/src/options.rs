//! What a compilation depends on besides its sources.

use std::path::PathBuf;

use crate::{LanguageVersion, Profile, ShaderModel, ValidatorVersion, WarningLevel};

/// Everything besides the sources that decides a shader's bytes or whether it is accepted.
///
/// Start from [`Options::new`], which has DXC's defaults, or take dxc's own spelling:
///
/// ```
/// let options = dxsig::Options::parse(["-T", "ps_6_2", "-E", "shade", "-D", "FOG=2", "-Zpr"])?;
/// assert_eq!(options.entry_point, "shade");
/// assert!(options.row_major);
/// # Ok::<(), dxsig::OptionError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Options {
    /// The stage and shader model (`-T`).
    pub profile: Profile,
    /// The name of the entry function (`-E`).
    pub entry_point: String,
    /// Macros as name and replacement text, in order (`-D`).
    pub defines: Vec<(String, String)>,
    /// The folders searched for includes, in order (`-I`).
    pub include_dirs: Vec<PathBuf>,
    /// The language version (`-HV`).
    pub hlsl_version: LanguageVersion,
    /// Whether `half` and the min-precision types are true 16-bit types (`-enable-16bit-types`).
    pub native_16_bit_types: bool,
    /// Whether matrices are row-major unless declared otherwise (`-Zpr`).
    pub row_major: bool,
    /// Whether DX9 semantics and writable globals are allowed (`-Gec`).
    pub dx9_compatibility: bool,
    /// Whether the operands of `##` are expanded before they are pasted (`-flegacy-macro-expansion`).
    pub legacy_macro_expansion: bool,
    /// Whether `#line` has no effect (`-ignore-line-directives`).
    pub ignore_line_directives: bool,
    /// Whether signatures are packed tightly rather than prefix-stable (`-pack-optimized`).
    pub pack_optimized: bool,
    /// The validator whose formats the parts follow (`-validator-version`); `None` is the newest.
    pub validator_version: Option<ValidatorVersion>,
    /// Whether the validator's rules are enforced (`-Vd` turns them off).
    pub validate: bool,
    /// The space of resources that have no `register` (`-auto-binding-space`).
    pub auto_binding_space: u32,
    /// Whether unused resources keep their explicit registers reserved (`-flegacy-resource-reservation`).
    pub legacy_resource_reservation: bool,
    /// A CSV file of registers for resources that have none in the source (`-import-binding-table`).
    pub binding_table_file: Option<PathBuf>,
    /// A macro that holds such a table, and takes precedence over the file (`-binding-table-define`).
    pub binding_table_define: Option<String>,
    /// The macro that holds the root signature (`-rootsig-define`).
    pub root_signature_define: Option<String>,
    /// The optimization level, 0 to 3 (`-O0` to `-O3`; `-Od` is 0).
    pub optimization_level: u8,
    /// Whether all arithmetic is `precise` (`-Gis`).
    pub ieee_strict: bool,
    /// The output semantics that are `precise` (`-precise-output`).
    pub precise_outputs: Vec<String>,
    /// How an `if` without an attribute is treated (`-Gfp`, `-Gfa`).
    pub flow_control: FlowControl,
    /// Whether locals get lifetime markers; `None` is DXC's default, which is on from shader model 6.6.
    pub lifetime_markers: Option<bool>,
    /// Which warnings are reported, and which of them fail the compilation.
    pub warnings: Warnings,
    /// Whether the result carries the optimizer's IR as text (`--dump-ir`).
    pub dump_ir: bool,
}

impl Options {
    /// DXC's defaults for a profile: entry point `main`, HLSL 2021, `-O3`, the newest validator.
    pub fn new(profile: Profile) -> Self {
        Self {
            profile,
            entry_point: "main".to_owned(),
            defines: Vec::new(),
            include_dirs: Vec::new(),
            hlsl_version: LanguageVersion::V2021,
            native_16_bit_types: false,
            row_major: false,
            dx9_compatibility: false,
            legacy_macro_expansion: false,
            ignore_line_directives: false,
            pack_optimized: false,
            validator_version: None,
            validate: true,
            auto_binding_space: 0,
            legacy_resource_reservation: false,
            binding_table_file: None,
            binding_table_define: None,
            root_signature_define: None,
            optimization_level: 3,
            ieee_strict: false,
            precise_outputs: Vec::new(),
            flow_control: FlowControl::Automatic,
            lifetime_markers: None,
            warnings: Warnings::default(),
            dump_ir: false,
        }
    }

    /// The validator version in force.
    pub fn validator(&self) -> ValidatorVersion {
        self.validator_version.unwrap_or_default()
    }

    /// Whether lifetime markers are in force.
    pub fn has_lifetime_markers(&self) -> bool {
        self.lifetime_markers.unwrap_or(self.profile.shader_model >= ShaderModel::new(6, 6))
    }
}

/// How an `if` without `[branch]` or `[flatten]` is treated.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum FlowControl {
    /// The optimizer decides.
    Automatic,
    /// As `[branch]`, and loops are not unrolled unasked (`-Gfp`).
    Prefer,
    /// As `[flatten]` (`-Gfa`).
    Avoid,
}

/// Which warnings are reported, and which of them fail the compilation.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Warnings {
    /// No warning is reported (`-no-warnings`).
    pub suppressed: bool,
    /// Every warning that is reported is an error (`-WX`).
    pub as_errors: bool,
    /// What follows the `-W` of each other warning option, in order: `no-conversion`, `error=conversion`.
    pub flags: Vec<String>,
}

impl Warnings {
    /// What becomes of a warning of one of DXC's groups, such as `conversion`, or of no group.
    pub fn level(&self, group: Option<&str>) -> WarningLevel {
        let (mut enabled, mut all_are_errors, mut is_error) = (!self.suppressed, self.as_errors, None);
        for flag in &self.flags {
            let (on, subject) = flag.strip_prefix("no-").map_or((true, flag.as_str()), |rest| (false, rest));
            if subject == "error" {
                all_are_errors = on;
            } else if subject == "everything" || Some(subject) == group {
                enabled = on && !self.suppressed;
            } else if group.is_some() && subject.strip_prefix("error=") == group {
                is_error = Some(on);
            }
        }
        match (enabled, is_error.unwrap_or(all_are_errors)) {
            (false, _) => WarningLevel::Ignored,
            (true, false) => WarningLevel::Warning,
            (true, true) => WarningLevel::Error,
        }
    }
}
