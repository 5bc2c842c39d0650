//! The header is current, and a C program works with each library.

const PACKAGE: &str = env!("CARGO_MANIFEST_DIR");

#[test]
fn generated_header_is_current() {
    let config = cbindgen::Config::from_file(format!("{PACKAGE}/cbindgen.toml")).unwrap();
    let bindings = cbindgen::Builder::new().with_config(config).with_src(format!("{PACKAGE}/src/lib.rs")).generate();
    let mut header = Vec::new();
    bindings.unwrap().write(&mut header);
    expect_test::expect_file![format!("{PACKAGE}/include/dxsig.h")].assert_eq(&String::from_utf8(header).unwrap());
}

/// Rust itself needs `cc` on Unix, so it is there.
#[cfg(unix)]
#[test]
fn a_c_program_works_with_each_library() {
    use std::process::Command;

    for extension in ["a", std::env::consts::DLL_EXTENSION] {
        let library = std::env::current_exe().unwrap().with_file_name(format!("libdxsig_capi.{extension}"));
        let program = format!("{}/c-program-{extension}", env!("CARGO_TARGET_TMPDIR"));
        let mut cc = Command::new("cc");
        cc.current_dir(PACKAGE).args(["-std=c99", "-Wall", "-Wextra", "-pedantic", "-Werror", "-Iinclude"]);
        cc.arg("tests/program.c").arg(library).args(["-lpthread", "-ldl", "-lm", "-o", &program]);
        assert!(cc.status().unwrap().success());
        assert_eq!(String::from_utf8_lossy(&Command::new(program).output().unwrap().stdout), "ok\n");
    }
}
