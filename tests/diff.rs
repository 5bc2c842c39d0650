//! `dxsig diff`.

use serde_json::{Value, json};

use crate::support::{PROGRAM, Scratch};

fn with_containers() -> Scratch {
    let scratch = Scratch::new();
    scratch.write("x.dxo", scratch.container("-T ps_6_0 a.hlsl"));
    scratch.write("w.dxo", scratch.container("-T ps_6_0 -D PART=w a.hlsl"));
    scratch
}

#[test]
fn equal_shaders_print_nothing() {
    assert_eq!(with_containers().run("diff x.dxo -T ps_6_0 a.hlsl").expect(0).stdout, "");
}

#[test]
fn each_field_is_named_with_both_values() {
    let scratch = with_containers();
    scratch.run("diff x.dxo w.dxo").expect(1).prints("ISG1 COLOR0: usage mask x, but w in w.dxo\n");
    let report: Value = serde_json::from_str(&scratch.run("diff x.dxo w.dxo --json").expect(1).stdout).unwrap();
    let first =
        json!({"part": "ISG1", "subject": "COLOR0", "kind": "field", "field": "usage mask", "left": "x", "right": "w"});
    assert_eq!((&report["equal"], &report["differences"][0]), (&json!(false), &first));
}

#[test]
fn folders_are_compared_by_path() {
    let scratch = with_containers();
    for (path, source) in [("old/same", "x"), ("new/same", "x"), ("old/sub/a.cso", "x"), ("new/sub/a.cso", "w")] {
        scratch.write(path, scratch.read(&format!("{source}.dxo")));
    }
    scratch.write("old/notes.txt", "not a container");
    scratch.write("new/extra.dxo", scratch.read("x.dxo"));
    scratch.run("diff old old").expect(0).prints("2 shaders: 2 equal");
    let run = scratch.run("diff old new").expect(1).prints("a.cso: different\n  ISG1 COLOR0");
    run.prints("3 shaders: 1 equal, 1 different, 1 only in the second folder");

    scratch.write("new/same", b"DXBC");
    scratch.run("diff old new").expect(2).prints("1 different").says("damaged container");
}

#[test]
fn wrong_calls_are_refused() {
    let scratch = with_containers();
    scratch.run("diff x.dxo").expect(2);
    scratch.run("diff x.dxo missing.dxo").expect(2).says("missing.dxo");
    scratch.run("diff --dxc ./missing -T ps_6_0 a.hlsl").expect(2).says("cannot run `./missing`");
    scratch.run("diff --dxc ./missing a.hlsl").expect(2).says("no target profile");
}

/// dxsig takes dxc's options, so it can stand in for one.
#[test]
fn a_comparison_writes_none_of_the_jobs_outputs() {
    let scratch = Scratch::new();
    scratch.write("more.rsp", "-Fh a.h\n-MF a.d");
    scratch.write("jobs", "-T ps_6_0 a.hlsl -Fo a.dxo @more.rsp\n-T ps_6_0 a.hlsl -D \"PART=w; echo\" -Fob.dxo");
    let run = scratch.run(&format!("diff --dxc \"{PROGRAM}\" jobs")).expect(1);
    run.prints("jobs:2 (a.hlsl, main): refused by both").prints("2 shaders: 1 equal, 1 refused by both");
    assert_eq!(scratch.list(""), ["a.hlsl", "jobs", "more.rsp"]);
}

/// A stand-in for dxc that puts these options before its own.
#[cfg(unix)]
fn with_other_dxc(options: &str) -> Scratch {
    use std::os::unix::fs::PermissionsExt;
    let scratch = Scratch::new();
    scratch.write("dxc", format!("#!/bin/sh\nexec '{PROGRAM}' {options} \"$@\"\n"));
    std::fs::set_permissions(scratch.path("dxc"), PermissionsExt::from_mode(0o755)).unwrap();
    scratch
}

#[cfg(unix)]
#[test]
fn the_validator_version_comes_from_dxcs_output() {
    for version in ["1.0", "1.4", "1.5", "1.6", "1.7"] {
        with_other_dxc(&format!("-validator-version {version}")).run("diff --dxc ./dxc -T ps_6_0 a.hlsl").expect(0);
    }
}

#[cfg(unix)]
#[test]
fn a_dxc_that_disagrees_is_reported_job_by_job() {
    let scratch = with_other_dxc("-D PART=w -D main=entry");
    scratch.run("diff --dxc ./dxc -T ps_6_0 a.hlsl").expect(1).prints("Refused by dxc only");
    let scratch = with_other_dxc("-D PART=w");
    scratch.write("jobs", "# one differs\na.hlsl\na.hlsl -D PART=y");
    scratch.run("diff --dxc ./dxc --jobs jobs -T ps_6_0 -j 2").expect(1).prints("usage mask w, but x in dxsig");
    let report: Value =
        serde_json::from_str(&scratch.run("diff --dxc ./dxc --jobs jobs -T ps_6_0 --json").stdout).unwrap();
    assert_eq!(report["counts"], json!({"equal": 1, "different": 1}));
}
