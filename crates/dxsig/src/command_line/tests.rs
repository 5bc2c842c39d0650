use super::*;
use crate::{LanguageVersion, ShaderModel, WarningLevel};

fn parse(line: &str) -> Result<CommandLine, OptionError> {
    CommandLine::parse(split_words(line).unwrap())
}

fn options(line: &str) -> Options {
    parse(&format!("{line} a.hlsl")).unwrap().options
}

#[test]
fn spellings_agree() {
    let plain = options("-T ps_6_2 -E shade -D A=2 -I lib -HV 2018 -pack-optimized");
    assert_eq!(plain, options("-Tps_6_2 -Eshade -DA=2 -Ilib -HV 2018 -pack_optimized"));
    assert_eq!(plain, options("/T ps_6_2 /Eshade /D A=2 /Ilib /HV 2018 /pack-optimized"));
    assert_eq!(plain, options(r#""-T ps_6_2" "-E shade" "-D A=2" "-I lib" "-HV 2018" "" -pack-optimized"#));
}

#[test]
fn defines_default_to_one() {
    let expected = [("A", "1"), ("B", ""), ("C", "x=y")].map(|(name, text)| (name.to_owned(), text.to_owned()));
    assert_eq!(options("-Tvs_6_0 -DA -DB= -DC=x=y").defines, expected);
}

#[test]
fn one_option_implies_another() {
    assert_eq!(options("-Tps_6_0 -Gec").hlsl_version, LanguageVersion::V2016);
    assert_eq!(options("-Tps_5_0").profile.shader_model, ShaderModel::new(6, 0));
    assert!(options("-Tps_5_0").legacy_resource_reservation);
    assert!(!options("-Tps_5_1").legacy_resource_reservation);
    assert_eq!(options("-Tps_6_0 -Od -O2").optimization_level, 2);
}

#[test]
fn outputs_default_to_the_name_of_the_input() {
    let outputs = parse("-P -MD dir/a.b.hlsl").unwrap().outputs;
    assert_eq!(outputs.paths().collect::<Vec<_>>(), ["dir/a.b.d", "dir/a.b.i"].map(Path::new));
}

#[test]
fn mistakes_are_named() {
    for (line, message) in [
        ("-Tps_6_0 -pack-optimised a", "unknown option `-pack-optimised`; did you mean `-pack-optimized`?"),
        ("-Tps_6_0 -zpr a", "unknown option `-zpr`; did you mean `-Zpr`?"),
        ("-Tps_6_0 a -E", "`-E` needs a value"),
        ("-Tms_6_4 a", "invalid value `ms_6_4` for `-T`: this stage needs shader model 6.5 or later"),
        ("-Tps_6_0 -Zpr -Zpc a", "`-Zpr` cannot be used with `-Zpc`"),
        ("-Tps_6_0 -Gec -HV 2018 a", "`-Gec` needs `-HV 2016`"),
        ("-Tps_6_0 -enable-16bit-types a", "`-enable-16bit-types` needs shader model 6.2 and `-HV 2018` or later"),
        ("-Tps_6_0 -Fh h -Vn x;y a", "invalid value `x;y` for `-Vn`: expected a C or C++ identifier"),
        ("-Tps_6_0 -fvk-invert-y a", "`-fvk-invert-y` is not supported: it is for SPIR-V, which dxsig does not write"),
        ("-Tps_6_0", "no input file"),
        ("a", "no target profile; give one with -T, as in `-T ps_6_0`"),
    ] {
        assert_eq!(parse(line).unwrap_err().to_string(), message);
    }
}

#[test]
fn unknown_options_can_be_skipped_on_request() {
    assert_eq!(options("-Tps_6_0 -O4 -Qunused-arguments"), options("-Tps_6_0"));
}

#[test]
fn a_file_that_is_not_written_is_a_warning() {
    assert_eq!(parse("-Tps_6_0 -Fd a.pdb a").unwrap().warnings, ["`-Fd a.pdb` is ignored: dxsig writes no such file"]);
}

#[test]
fn later_warning_flags_win() {
    let level = |flags: &str| options(&format!("-Tps_6_0 {flags}")).warnings.level(Some("conversion"));
    assert_eq!(level("-Wno-shadow"), WarningLevel::Warning);
    assert_eq!(level("-WX"), WarningLevel::Error);
    assert_eq!(level("-WX -Wno-conversion"), WarningLevel::Ignored);
    assert_eq!(level("-Wno-conversion -Wconversion"), WarningLevel::Warning);
    assert_eq!(level("-WX -Wno-error=conversion"), WarningLevel::Warning);
    assert_eq!(level("-WX -no-warnings"), WarningLevel::Ignored);
}

#[test]
fn operands_are_told_from_values() {
    assert_eq!(["-D", "a.hlsl", "-Zpr", "-Ilib", "@more"].map(option_length), [2, 0, 1, 1, 1]);
}

#[test]
fn no_spelling_stands_twice() {
    let mut names: Vec<_> =
        option_reference().into_iter().flat_map(|group| group.options).flat_map(|option| option.names).collect();
    names.sort();
    assert_eq!(names.windows(2).find(|pair| pair[0] == pair[1]), None);
}

#[test]
fn quoted_words_split_back_into_themselves() {
    let mut random = fastrand::Rng::with_seed(1);
    for _ in 0..500 {
        let mut word = || {
            (0..random.usize(..6)).map(|_| random.choice("a \t\"\\é#".chars().collect::<Vec<_>>()).unwrap()).collect()
        };
        let words: [String; 3] = [word(), word(), word()];
        let line = words.each_ref().map(|word| format!("\"{}\"", word.replace('"', "\"\""))).join(" ");
        assert_eq!(split_words(&line).unwrap(), words);
    }
    assert_eq!(split_words("-D \"A"), Err(UnclosedQuote));
}
