//! The table of dxc's options.

use super::draft::Draft;
use crate::{FlowControl, LanguageVersion, Profile, ValidatorVersion};

/// One option.
pub(super) struct Spec {
    /// Its spellings, without the leading `-` or `/`. The first is the one that messages use.
    pub names: &'static [&'static str],
    pub form: Form,
    pub effect: Effect,
    pub help: &'static str,
    /// A bit for the first byte of each name, which lets a search pass most options at a glance.
    initials: u128,
}

impl Spec {
    pub fn name(&self) -> &'static str {
        self.names[0]
    }
}

/// Where an option's value stands, and what the help calls it.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Form {
    /// There is none.
    Flag,
    /// In the same word: `-Wno-conversion`.
    Joined(&'static str),
    /// In the next word: `-HV 2021`.
    Separate(&'static str),
    /// In either: `-Tps_6_0`, `-T ps_6_0`.
    Either(&'static str),
}

impl Form {
    /// Whether this may follow the option's name in the same word.
    fn allows(self, rest: &str) -> bool {
        match self {
            Self::Flag => rest.is_empty(),
            Self::Separate(_) => rest.is_empty() || rest.starts_with(' '),
            Self::Joined(_) | Self::Either(_) => true,
        }
    }
}

pub(super) enum Effect {
    Set(fn(&mut Draft, &str)),
    /// As `Set`, for a value that can be wrong.
    Parse(fn(&mut Draft, &str) -> Result<(), String>),
    /// Nothing, except in the rules about options that go together.
    None,
    /// It asks for a file that dxsig cannot write, and gets a warning.
    Unwritten,
    /// It is an error, for this reason.
    Unsupported(&'static str),
}

pub(super) struct Group {
    pub title: &'static str,
    pub options: &'static [Spec],
}

type Names = &'static [&'static str];

const fn option(names: Names, form: Form, help: &'static str, effect: Effect) -> Spec {
    let (mut initials, mut index) = (0, 0);
    while index < names.len() {
        initials |= 1 << names[index].as_bytes()[0];
        index += 1;
    }
    Spec { names, form, effect, help, initials }
}

const fn unsupported(names: Names, form: Form, reason: &'static str) -> Spec {
    option(names, form, reason, Effect::Unsupported(reason))
}

use Effect::{None as NoEffect, Parse, Set, Unwritten};
use Form::{Either, Flag, Joined, Separate};

#[rustfmt::skip]
pub(super) static GROUPS: [Group; 8] = [
    Group { title: "Target and source", options: &[
        option(&["T"], Either("PROFILE"), "Stage (vs hs ds gs ps cs ms as) and shader model, as in ps_6_0", Parse(set_profile)),
        option(&["E"], Either("NAME"), "Entry point (default: main)", Set(|d, name| name.clone_into(&mut d.options.entry_point))),
        option(&["D"], Either("NAME[=TEXT]"), "Define a macro (default text: 1)", Set(add_define)),
        option(&["I"], Either("DIR"), "Search a folder for includes", Set(|d, dir| d.options.include_dirs.push(dir.into()))),
        option(&["HV"], Separate("YEAR"), "HLSL version: 2016, 2017, 2018, 2021 (default) or 202x", Parse(set_hlsl_version)),
        option(&["enable-16bit-types"], Flag, "Make half and min precision true 16-bit types", Set(|d, _| d.options.native_16_bit_types = true)),
        option(&["Zpr"], Flag, "Make matrices row-major by default", Set(|d, _| d.options.row_major = true)),
        option(&["Zpc"], Flag, "Make matrices column-major by default (default)", NoEffect),
        option(&["Gec"], Flag, "Allow DX9 semantics and writable globals; implies -HV 2016", Set(|d, _| d.options.dx9_compatibility = true)),
        option(&["flegacy-macro-expansion"], Flag, "Expand the operands of ## before pasting", Set(|d, _| d.options.legacy_macro_expansion = true)),
        option(&["ignore-line-directives"], Flag, "Give #line no effect", Set(|d, _| d.options.ignore_line_directives = true)),
    ] },
    Group { title: "Output", options: &[
        option(&["Fo"], Either("FILE"), "Write the container", Set(|d, file| d.outputs.container = Some(file.into()))),
        option(&["Fh"], Either("FILE"), "Write the container as an array in a C header", Set(|d, file| d.outputs.header = Some(file.into()))),
        option(&["Vn"], Either("NAME"), "Name that array (default: g_ and the entry point)", Parse(set_header_variable)),
        option(&["MF"], Either("FILE"), "Write a depfile for Make or Ninja", Set(|d, file| d.outputs.depfile = Some(file.into()))),
        option(&["MD"], Flag, "Write the depfile beside the input, as NAME.d", NoEffect),
        option(&["M"], Flag, "Print the depfile", Set(|d, _| d.outputs.print_dependencies = true)),
        option(&["P", "Po"], Flag, "Only preprocess, to NAME.i beside the input", NoEffect),
        option(&["Fi"], Either("FILE"), "Name the output of -P", Set(|d, file| d.preprocessed_path = Some(file.into()))),
        option(&["Fe"], Either("FILE"), "Write warnings and errors to a file as well", Set(|d, file| d.outputs.diagnostics = Some(file.into()))),
        option(&["-dump-ir"], Flag, "Print the optimizer's IR (not a dxc option)", Set(|d, _| d.options.dump_ir = true)),
    ] },
    Group { title: "Packing, binding and validation", options: &[
        option(&["pack-prefix-stable", "pack_prefix_stable"], Flag, "Pack so that appending an element moves no other (default)", NoEffect),
        option(&["pack-optimized", "pack_optimized"], Flag, "Pack tightly, for stages with identical signatures", Set(|d, _| d.options.pack_optimized = true)),
        option(&["auto-binding-space"], Separate("N"), "Space of resources without a register (default: 0)", Parse(set_auto_binding_space)),
        option(&["flegacy-resource-reservation"], Flag, "Keep the registers of unused resources reserved", Set(|d, _| d.options.legacy_resource_reservation = true)),
        option(&["import-binding-table"], Either("FILE"), "Take registers from a CSV file: ResourceName, Binding, Space", Set(|d, file| d.options.binding_table_file = Some(file.into()))),
        option(&["binding-table-define"], Separate("MACRO"), "Take that table from a macro", Set(|d, name| d.options.binding_table_define = Some(name.into()))),
        option(&["rootsig-define"], Separate("MACRO"), "Take the root signature from a macro", Set(|d, name| d.options.root_signature_define = Some(name.into()))),
        option(&["validator-version"], Separate("1.N"), "Write the parts for this validator, 1.0 to 1.9 (default), or 0.0 for none", Parse(set_validator_version)),
        option(&["Vd"], Flag, "Skip the validator's rules", Set(|d, _| d.options.validate = false)),
    ] },
    Group { title: "Optimization", options: &[
        option(&["Od", "O0"], Flag, "Optimize as little as DXC can", Set(|d, _| d.options.optimization_level = 0)),
        option(&["O1"], Flag, "Level 1", Set(|d, _| d.options.optimization_level = 1)),
        option(&["O2"], Flag, "Level 2", Set(|d, _| d.options.optimization_level = 2)),
        option(&["O3"], Flag, "Level 3, which also unrolls short loops (default)", Set(|d, _| d.options.optimization_level = 3)),
        option(&["Gis"], Flag, "Make all arithmetic precise", Set(|d, _| d.options.ieee_strict = true)),
        option(&["precise-output"], Separate("SEMANTIC"), "Make one output precise", Set(|d, name| d.options.precise_outputs.push(name.into()))),
        option(&["Gfp"], Flag, "Treat each plain if as [branch]", Set(|d, _| d.options.flow_control = FlowControl::Prefer)),
        option(&["Gfa"], Flag, "Treat each plain if as [flatten]", Set(|d, _| d.options.flow_control = FlowControl::Avoid)),
        option(&["enable-lifetime-markers"], Flag, "Mark the lifetimes of locals (default from 6.6)", Set(|d, _| d.options.lifetime_markers = Some(true))),
        option(&["disable-lifetime-markers"], Flag, "Do not mark them", Set(|d, _| d.options.lifetime_markers = Some(false))),
        option(&["opt-enable"], Separate("NAME"), "Turn a pass on; one that could change the result is an error", Parse(enable_pass)),
        option(&["opt-disable"], Separate("NAME"), "Turn a pass off; the same, but lifetime-markers is modelled", Parse(disable_pass)),
    ] },
    Group { title: "Warnings", options: &[
        option(&["WX"], Flag, "Make warnings errors", Set(|d, _| d.options.warnings.as_errors = true)),
        option(&["no-warnings"], Flag, "Report no warnings", Set(|d, _| d.options.warnings.suppressed = true)),
        option(&["W"], Joined("[no-]GROUP"), "Turn a group of warnings on or off", Set(|d, flag| d.options.warnings.flags.push(flag.into()))),
        option(&["Qunused-arguments"], Flag, "Skip unknown options", NoEffect),
    ] },
    Group { title: "Accepted: they change nothing in the four parts", options: &[
        option(&["Zi"], Flag, "Debug information", NoEffect),
        option(&["Zs"], Flag, "Slim debug information", NoEffect),
        option(&["Zss"], Flag, "Shader hash from the source", NoEffect),
        option(&["Zsb"], Flag, "Shader hash from the binary", NoEffect),
        option(&["Qembed_debug"], Flag, "Debug information in the container", NoEffect),
        option(&["Qsource_in_debug_module"], Flag, "Source in the debug information", NoEffect),
        option(&["Qkeep_reflect_in_dxil"], Flag, "Reflection in the DXIL part", NoEffect),
        option(&["Qstrip_reflect_from_dxil"], Flag, "No reflection in the DXIL part", NoEffect),
        option(&["Qstrip_debug", "Qstrip_reflect", "Qstrip_priv", "Qstrip_rootsignature", "Qpdb_in_private"], Flag, "Other parts of the container", NoEffect),
        option(&["setprivate", "setrootsignature"], Either("FILE"), "Other parts of the container", NoEffect),
        option(&["force-rootsig-ver", "force_rootsig_ver"], Either("VERSION"), "Root signature version", Parse(|_, text| one_of(text, &["rootsig_1_0", "rootsig_1_1"]))),
        option(&["all-resources-bound", "all_resources_bound"], Flag, "A promise to the driver", NoEffect),
        option(&["res-may-alias", "res_may_alias"], Flag, "Aliasing of resources", NoEffect),
        option(&["denorm"], Either("MODE"), "Handling of denormal numbers", Parse(|_, text| one_of(text, &["any", "preserve", "ftz"]))),
        option(&["Ges", "ffinite-math-only", "fno-finite-math-only", "no-legacy-cbuf-layout", "not_use_legacy_cbuf_load", "fdisable-loc-tracking"], Flag, "Code generation", NoEffect),
        option(&["enable-payload-qualifiers"], Flag, "Ray payload qualifiers", NoEffect),
        option(&["disable-payload-qualifiers"], Flag, "No ray payload qualifiers", NoEffect),
        option(&["encoding"], Separate("NAME"), "Text encoding: a byte-order mark decides, and output is UTF-8", Parse(|_, text| one_of(text, &["utf8", "utf16", "utf32", "wide"]))),
        option(&["Cc", "Ni", "No", "Lx"], Flag, "Format of the listing", NoEffect),
        option(&["nologo", "H", "Vi", "verbose", "v", "ftime-report", "-all-warnings", "disable-exception-handling"], Flag, "Messages", NoEffect),
        option(&["fdiagnostics-", "fno-diagnostics-", "ferror-limit=", "ftime-trace"], Joined("..."), "Format of messages", NoEffect),
    ] },
    Group { title: "Accepted with a warning: the file is not written", options: &[
        option(&["Fc"], Either("FILE"), "Listing", Unwritten),
        option(&["Fd"], Either("FILE"), "Debug information", Unwritten),
        option(&["Fre"], Separate("FILE"), "Reflection", Unwritten),
        option(&["Frs"], Separate("FILE"), "Root signature", Unwritten),
        option(&["Fsh"], Separate("FILE"), "Shader hash", Unwritten),
        option(&["getprivate"], Either("FILE"), "Private data", Unwritten),
    ] },
    Group { title: "Refused", options: &[
        unsupported(&["spirv", "metal"], Flag, "dxsig writes only DXIL container parts, not SPIR-V or Metal"),
        unsupported(&["fspv-", "fvk-", "vkbr", "Oconfig="], Joined("..."), "it is for SPIR-V, which dxsig does not write"),
        unsupported(&["exports", "default-linkage"], Separate("VALUE"), "it is for libraries, which dxsig does not write"),
        unsupported(&["export-shaders-only", "link"], Flag, "it is for libraries, which dxsig does not write"),
        unsupported(&["opt-select", "memdep-block-scan-limit"], Separate("VALUE"), "changes to single passes of the optimizer are not modelled"),
        unsupported(&["fnew-inlining-behavior", "force-zero-store-lifetimes", "preserve-intermediate-values"], Flag, "changes to single passes of the optimizer are not modelled"),
        unsupported(&["fcgl", "ast-dump", "ast-dump-implicit", "Odump", "print-before-all", "print-after-all", "verify"], Flag, "it shows DXC's internals; --dump-ir shows dxsig's"),
        unsupported(&["dumpbin", "recompile", "extractrootsignature"], Flag, "the input must be HLSL; `dxsig dump` reads a container"),
        unsupported(&["verifyrootsignature"], Either("FILE"), "a compiled root signature is not read"),
    ] },
];

fn set_profile(draft: &mut Draft, text: &str) -> Result<(), String> {
    let (profile, written) = Profile::parse_promoting(text).map_err(|error| error.to_string())?;
    draft.options.profile = profile;
    draft.written_shader_model = Some(written);
    Ok(())
}

fn add_define(draft: &mut Draft, definition: &str) {
    let (name, text) = definition.split_once('=').unwrap_or((definition, "1"));
    draft.options.defines.push((name.to_owned(), text.to_owned()));
}

fn set_hlsl_version(draft: &mut Draft, year: &str) -> Result<(), String> {
    draft.options.hlsl_version = match year {
        "2016" => LanguageVersion::V2016,
        "2017" => LanguageVersion::V2017,
        "2018" => LanguageVersion::V2018,
        "2021" => LanguageVersion::V2021,
        "202x" => LanguageVersion::V202x,
        _ => return Err("expected 2016, 2017, 2018, 2021 or 202x".into()),
    };
    Ok(())
}

/// The name is written into C source, so it has to be a name and nothing more.
fn set_header_variable(draft: &mut Draft, name: &str) -> Result<(), String> {
    let is_identifier = |part: &str| {
        part.starts_with(|c: char| !c.is_numeric()) && part.chars().all(|c| c.is_alphanumeric() || c == '_')
    };
    if !name.split("::").all(is_identifier) {
        return Err("expected a C or C++ identifier".into());
    }
    draft.outputs.header_variable = Some(name.to_owned());
    Ok(())
}

fn set_auto_binding_space(draft: &mut Draft, text: &str) -> Result<(), String> {
    let space = text.parse().map_err(|_| "expected a whole number")?;
    // DXC uses the greatest value to mean "not given".
    draft.options.auto_binding_space = if space == u32::MAX { 0 } else { space };
    Ok(())
}

fn set_validator_version(draft: &mut Draft, text: &str) -> Result<(), String> {
    let released = ValidatorVersion::new(1, 0)..=ValidatorVersion::DEFAULT;
    let version = text.parse().ok().filter(|version| released.contains(version) || *version == ValidatorVersion::NONE);
    draft.options.validator_version = Some(version.ok_or("expected 1.0 to 1.9, or 0.0")?);
    Ok(())
}

/// Accepts a switch of the optimizer unless it is one of `changes`, which depart from DXC's default in ways that can
/// reach the four parts. DXC ignores names that it does not know.
fn keep_passes(name: &str, changes: &[&str]) -> Result<(), String> {
    one_of(name, changes).map_or(Ok(()), |()| Err("dxsig does not model this change to the optimizer".into()))
}

fn enable_pass(_: &mut Draft, name: &str) -> Result<(), String> {
    keep_passes(name, &["structurize-returns", "partial-lifetime-markers"])
}

fn disable_pass(draft: &mut Draft, name: &str) -> Result<(), String> {
    draft.disables_lifetime_markers |= name.eq_ignore_ascii_case("lifetime-markers");
    keep_passes(name, &["gvn", "sink", "aggressive-reassociation", "structurize-loop-exits-for-unroll"])
}

fn one_of(text: &str, choices: &[&str]) -> Result<(), String> {
    let is_known = choices.iter().any(|choice| choice.eq_ignore_ascii_case(text));
    is_known.then_some(()).ok_or_else(|| format!("expected one of {}", choices.join(", ")))
}

/// The option with the longest name that fits the start of a word (given without its dash), and the rest of the word.
pub(super) fn find(body: &str) -> Option<(&'static Spec, &str)> {
    let initial = 1_u128.checked_shl(body.bytes().next()?.into())?;
    let mut best: Option<(&Spec, &str)> = None;
    for group in &GROUPS {
        for spec in group.options.iter().filter(|spec| spec.initials & initial != 0) {
            for rest in spec.names.iter().filter_map(|name| body.strip_prefix(name)) {
                if spec.form.allows(rest) && best.is_none_or(|(_, other)| rest.len() < other.len()) {
                    best = Some((spec, rest));
                }
            }
        }
    }
    best
}

/// The spelling that an unknown word was probably meant to be.
pub(super) fn nearest(word: &str) -> Option<&'static str> {
    const LEAST_SIMILARITY: f64 = 0.8;
    let typed = word.trim_start_matches(['-', '/']).to_lowercase();
    let names = GROUPS.iter().flat_map(|group| group.options).flat_map(|spec| spec.names);
    names
        .map(|&name| (strsim::jaro_winkler(&typed, &name.to_lowercase()), name))
        .filter(|&(similarity, _)| similarity >= LEAST_SIMILARITY)
        .max_by(|a, b| a.0.total_cmp(&b.0))
        .map(|(_, name)| name)
}
