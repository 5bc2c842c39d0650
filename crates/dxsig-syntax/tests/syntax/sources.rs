//! Includes, encodings, places and the cache.

use std::io;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, Mutex};

use dxsig_syntax::{Config, FileSystem, Freshness, SourceCache, SourceMap, Version, preprocess};

use crate::{describe, expand, expand_files, main_file, one_line, run};

#[test]
fn quoted_includes_search_the_includers_and_then_the_options() {
    let files = main_file("#include \"a/one.h\"\n#include <x.h>")
        .with("a/one.h", "#include \"b\\two.h\"")
        .with("a/b/two.h", "#include \"x.h\"\n#include \"y.h\"\n#define Z \"z.h\"\n#include Z")
        .with("a/x.h", "a_x")
        .with("x.h", "top_x")
        .with("y.h", "top_y")
        .with("i/x.h", "i_x")
        .with("i/z.h", "i_z");
    let config = Config { include_directories: &[PathBuf::from("i")], ..Config::default() };
    assert_eq!(expand_files(files.clone(), &config), "a_x top_y i_z i_x");
    assert_eq!(expand_files(files, &Config::default()), "a/b/two.h:4:10: cannot find the file `z.h`");
}

#[test]
fn pragma_once_goes_by_the_text_of_the_path_and_a_guard_by_its_macro() {
    let source = "#include \"d/o.h\"\n#include <o.h>\n#include \"d/../d/o.h\"\n\
        #include \"g.h\"\n#include \"g.h\"\n#undef G\n#include \"g.h\"";
    let files = main_file(source).with("d/o.h", "#pragma once\no").with("g.h", "#ifndef G\n#define G\ng\n#endif");
    assert_eq!(expand_files(files, &Config { include_directories: &["./d".into()], ..Config::default() }), "o o g g");
}

#[test]
fn has_include_searches_like_include() {
    let files = main_file("#if __has_include(\"a.h\") && !__has_include(<a.h>)\nyes\n#endif").with("a.h", "");
    assert_eq!(expand_files(files, &Config::default()), "yes");
}

#[test]
fn another_letter_case_is_used_only_if_it_is_unique() {
    let files = main_file("#include \"Lib/Common.H\"").with("lib/common.h", "found");
    assert_eq!(expand_files(files.clone(), &Config::default()), "found");
    let error = run(files.with("lib/COMMON.h", ""), &Config::default()).0.unwrap_err();
    assert_eq!(error.help[0].replace('\\', "/"), "it could be `lib/COMMON.h` or `lib/common.h`");
}

#[test]
fn a_place_has_its_line_column_and_include_chain() {
    let files = main_file("\n#include \"a.h\"").with("a.h", "#include \"b.h\"").with("b.h", "\r\n\\\n/*é*/ #error x");
    let (unit, map) = run(files, &Config::default());
    let place = map.locate(unit.unwrap_err().span).unwrap();
    assert_eq!((place.path, place.line, place.column, &place.text[place.range]), (Path::new("b.h"), 3, 8, "error"));
    let chain: Vec<_> = place.included_from.iter().map(|site| (site.path.to_str().unwrap(), site.line)).collect();
    assert_eq!(chain, [("a.h", 1), ("main.hlsl", 2)]);
    assert_eq!(map.files().collect::<Vec<_>>(), ["main.hlsl", "a.h", "b.h"].map(Path::new));
}

#[test]
fn files_as_people_save_them_give_the_same_tokens() {
    let clean = "#define A(x) x + \\\n 1 // note\nA(größe) sp\\\nlit \"a\\\nb\"\n";
    let utf16 = |bytes: fn(u16) -> [u8; 2]| format!("\u{FEFF}{clean}").encode_utf16().flat_map(bytes).collect();
    let variants: [Vec<u8>; 8] = [
        format!("\u{FEFF}{clean}").into(),
        utf16(u16::to_le_bytes),
        utf16(u16::to_be_bytes),
        clean.replace('\n', "\r\n").into(),
        clean.replace('\n', "\r").into(),
        clean.replace("\\\n", "\\ \n").replace(" +", "\u{A0}+").into(),
        format!("{}\0", clean.trim_end()).into(),
        [b"/* caf\xE9 */ // \x93\xFA\x96\x7B\n", clean.as_bytes()].concat(),
    ];
    assert_eq!(expand(clean), "größe + 1 split \"ab\"");
    for variant in variants {
        assert_eq!(expand_files(main_file(variant.clone()), &Config::default()), expand(clean), "{variant:?}");
    }
}

#[test]
fn a_shift_jis_comment_that_ends_in_a_backslash_hides_a_line_with_a_warning() {
    let (unit, map) = run(main_file(b"a // \x95\x5C\nhidden\nb"), &Config::default());
    assert_eq!(one_line(&unit.unwrap(), &map), "a b");
    assert!(describe(&map.warnings()[0], &map).starts_with("main.hlsl:1:7: this comment ends in a backslash byte"));
}

/// One file, which counts how often it is read.
#[derive(Clone, Default)]
struct Changing {
    text: Arc<Mutex<&'static str>>,
    reads: Arc<AtomicUsize>,
    has_versions: bool,
}

impl FileSystem for Changing {
    fn read(&self, _: &Path) -> io::Result<Vec<u8>> {
        self.reads.fetch_add(1, Ordering::Relaxed);
        Ok(self.text.lock().unwrap().as_bytes().to_vec())
    }

    fn version(&self, _: &Path) -> Option<Version> {
        self.has_versions.then(|| Version(self.text.lock().unwrap().len() as u128))
    }
}

fn expand_with(cache: &SourceCache, path: &Path) -> String {
    let mut map = SourceMap::default();
    one_line(&preprocess(cache, path, &Config::default(), &mut map).unwrap(), &map)
}

#[test]
fn a_checked_cache_sees_changes_and_reads_no_more_than_it_must() {
    for (freshness, has_versions, last, reads) in [
        (Freshness::Checked, true, "newer", 2),
        (Freshness::Checked, false, "newer", 3),
        (Freshness::Fixed, true, "old", 1),
    ] {
        let file = Changing { has_versions, ..Changing::default() };
        let cache = SourceCache::new(file.clone(), freshness);
        let seen = ["old", "old", "newer"].map(|text| {
            *file.text.lock().unwrap() = text;
            expand_with(&cache, Path::new("a"))
        });
        assert_eq!((seen, file.reads.load(Ordering::Relaxed)), (["old", "old", last].map(String::from), reads));
    }
}

#[test]
fn a_file_on_disk_that_changes_within_one_clock_tick_is_not_stale() {
    let path = Path::new(env!("CARGO_TARGET_TMPDIR")).join("changing.hlsl");
    let cache = SourceCache::default();
    for text in ["a", "b", "c"] {
        std::fs::write(&path, text).unwrap();
        assert_eq!(expand_with(&cache, &path), text);
    }
}
