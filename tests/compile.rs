//! `dxsig compile`: its calls, its exit statuses, and outputs that cannot be written.

use dxsig_container::{Container, HashStatus, Shader};

use crate::support::{PROGRAM, Run, Scratch};

#[test]
fn writes_a_hashed_container() {
    let bytes = Scratch::new().container("-T ps_6_0 -D PART=z a.hlsl");
    assert_eq!(Container::parse(&bytes).unwrap().hash_status(), HashStatus::Valid);
    assert_eq!(Shader::from_container(&bytes).unwrap().inputs[1].usage.to_string(), "z");
}

#[test]
fn every_way_to_call_gives_the_same_bytes() {
    let scratch = Scratch::new();
    scratch.write("inner.rsp", "-D PART=y");
    scratch.write("outer.rsp", "# A comment\n-T\nps_6_0 @inner.rsp\n");
    let expected = scratch.container("-T ps_6_0 -D PART=y a.hlsl");
    let absolute = format!("/Tps_6_0 /DPART=y \"{}\"", scratch.path("a.hlsl").display());
    for call in
        ["compile -Tps_6_0 -DPART=y a.hlsl", "a.hlsl /T ps_6_0 \"-D PART=y\" /Zi", "@outer.rsp a.hlsl", &absolute]
    {
        assert_eq!(scratch.container(call), expected, "{call}");
    }
}

#[test]
fn prints_the_signatures_without_an_output_option() {
    let scratch = Scratch::new();
    scratch.run("-T ps_6_0 a.hlsl").expect(0).prints("COLOR").prints("SV_Target");
    assert_eq!(scratch.run("-T ps_6_0 a.hlsl -Fo a.dxo").expect(0).stdout, "");
}

#[test]
fn prints_the_ir_on_request() {
    let scratch = Scratch::new();
    let [x, y] =
        ["x", "y"].map(|part| scratch.run(&format!("-T ps_6_0 -D PART={part} a.hlsl --dump-ir")).expect(0).stdout);
    assert_ne!(x, y);
}

#[test]
fn explains_itself() {
    let scratch = Scratch::new();
    scratch.run("--help").expect(0).prints("batch");
    scratch.run("compile --help").expect(0).prints("-pack-optimized");
    scratch.run("/?").expect(0).prints("-pack-optimized");
    scratch.run("--version").expect(0).prints(env!("CARGO_PKG_VERSION"));
    scratch.run("").expect(2).says("Usage");
    scratch.run("bacth jobs").expect(2).says("'batch'");
}

#[test]
fn gives_completions_with_commands_and_dxc_options() {
    let scratch = Scratch::new();
    for shell in ["bash", "zsh"] {
        scratch.run(&format!("completions {shell}")).expect(0).prints("extract").prints("-pack-optimized");
    }
    for shell in ["fish", "powershell", "elvish"] {
        scratch.run(&format!("completions {shell}")).expect(0).prints("extract");
    }
}

#[test]
fn a_wrong_call_has_status_2() {
    let scratch = Scratch::new();
    scratch.write("cycle.rsp", "@cycle.rsp @cycle.rsp");
    for (call, message) in [
        ("-T ps_6_0 -Zpx a.hlsl", "unknown option `-Zpx`; did you mean"),
        ("-T ps_6_0 missing.hlsl", "cannot read `missing.hlsl`"),
        ("-T ps_6_0 .", "cannot read `.`"),
        ("-T lib_6_3 a.hlsl", "does not write library"),
        ("-T ps_6_0 -spirv a.hlsl", "SPIR-V"),
        ("-T ps_6_0 @missing.rsp a.hlsl", "missing.rsp"),
        ("-T ps_6_0 @cycle.rsp a.hlsl", "cycle"),
        ("-T ps_6_0 a.hlsl -Fo ./a.hlsl", "it is one of the sources"),
    ] {
        scratch.run(call).expect(2).says(message);
    }
}

#[test]
fn a_file_that_dxsig_cannot_make_is_a_warning() {
    let scratch = Scratch::new();
    let run = scratch.run("-T ps_6_0 a.hlsl -Fo a.dxo -Fd a.pdb").expect(0).says("warning: `-Fd a.pdb`");
    assert_eq!(run.stderr.lines().count(), 1);
    assert_eq!(scratch.list("."), ["a.dxo", "a.hlsl"]);
}

#[test]
fn a_failed_run_leaves_the_outputs_as_they_were() {
    let scratch = Scratch::new();
    scratch.write("a.dxo", "old");
    scratch.run("-T ps_6_0 -D PART=nothing a.hlsl -Fo a.dxo").expect(1);
    scratch.run("-T ps_6_0 a.hlsl -Fo a.dxo -MF missing/a.d").expect(2).says("cannot write `missing/a.d`");
    scratch.run("-T ps_6_0 a.hlsl -Fo a.dxo -Fh .").expect(2).says("cannot write `.`");
    assert_eq!(scratch.text("a.dxo"), "old");
    assert_eq!(scratch.list("."), ["a.dxo", "a.hlsl"]);
}

#[test]
fn a_read_only_output_is_not_replaced() {
    let scratch = Scratch::new();
    scratch.write("a.dxo", "old");
    let mut permissions = scratch.path("a.dxo").metadata().unwrap().permissions();
    permissions.set_readonly(true);
    std::fs::set_permissions(scratch.path("a.dxo"), permissions).unwrap();
    scratch.run("-T ps_6_0 a.hlsl -Fo a.dxo").expect(2).says("read-only");
    assert_eq!(scratch.text("a.dxo"), "old");
}

#[test]
fn a_closed_pipe_ends_quietly() {
    let (reader, writer) = std::io::pipe().unwrap();
    drop(reader);
    let output = Scratch::new().command(PROGRAM, "compile --help").current_dir(".").stdout(writer).output().unwrap();
    assert_eq!(Run::from(output).expect(0).stderr, "");
}

#[cfg(unix)]
#[test]
fn writes_through_a_link() {
    let scratch = Scratch::new();
    scratch.write("real.dxo", "old");
    std::os::unix::fs::symlink("real.dxo", scratch.path("link.dxo")).unwrap();
    scratch.run("-T ps_6_0 a.hlsl -Fo link.dxo").expect(0);
    assert!(scratch.path("link.dxo").is_symlink());
    assert_eq!(scratch.read("real.dxo"), scratch.container("-T ps_6_0 a.hlsl"));
}

/// A limit of zero on the size of files makes every write fail, as a full disk does.
#[cfg(unix)]
#[test]
fn a_full_disk_loses_nothing() {
    let scratch = Scratch::new();
    scratch.write("a.dxo", "old");
    for (outputs, message) in [("-Fo a.dxo", "cannot write `a.dxo`"), ("> printed", "cannot write to standard output")]
    {
        let script = format!("trap '' XFSZ; ulimit -f 0; \"$0\" -T ps_6_0 a.hlsl {outputs}");
        Run::from(scratch.command("sh", "-c").args([&script, PROGRAM]).output().unwrap()).expect(2).says(message);
    }
    assert_eq!(scratch.text("a.dxo"), "old");
    assert_eq!(scratch.list("."), ["a.dxo", "a.hlsl", "printed"]);
}
