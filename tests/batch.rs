//! `dxsig batch`.

use std::fs::File;

use crate::support::{PROGRAM, Run, Scratch};

const PARTS: [&str; 4] = ["x", "y", "z", "w"];

#[test]
fn jobs_give_what_single_runs_give_in_any_order_and_on_any_threads() {
    let scratch = Scratch::new();
    let expected = PARTS.map(|part| scratch.container(&format!("-T ps_6_0 -D PART={part} a.hlsl")));
    let mut order: Vec<usize> = (0..40).collect();
    for threads in [1, 2, 7] {
        fastrand::Rng::with_seed(threads).shuffle(&mut order);
        let line = |&job: &usize| format!("-T ps_6_0 -D PART={} a.hlsl -Fo \"{threads} {job}.dxo\"\n", PARTS[job % 4]);
        scratch.write("jobs", order.iter().map(line).collect::<String>());
        let run = scratch.run(&format!("batch jobs -j {threads}")).expect(0);
        assert_eq!(run.stderr, "40 jobs: 40 succeeded, 0 failed\n");
        for job in 0..40 {
            assert_eq!(scratch.read(&format!("{threads} {job}.dxo")), expected[job % 4]);
        }
    }
}

#[test]
fn a_failing_job_stops_no_other() {
    let scratch = Scratch::new();
    let jobs = [
        "# Comments and empty lines count for line numbers.",
        "",
        "-T ps_6_0 -D PART=nothing a.hlsl -Fo 3.dxo",
        "-T ps_6_0 a.hlsl -Fo 4.dxo",
        "-T ps_6_0 -Zpx a.hlsl -Fo 5.dxo",
        "-T ps_6_0 \"a.hlsl -Fo 6.dxo",
        "-T ps_6_0 missing.hlsl -Fo 7.dxo",
    ];
    scratch.write("jobs", jobs.join("\n"));
    let single = scratch.run(jobs[2]).expect(1);
    let run = scratch.run("batch jobs -j 2").expect(1).says(&format!("jobs:3: this job failed:\n{}", single.stderr));
    let run = run.says("jobs:5: this job failed:\nerror: unknown option").says("jobs:6:").says("jobs:7:");
    assert!(run.stderr.ends_with("5 jobs: 1 succeeded, 4 failed\n"));
    assert_eq!(run.stderr, scratch.run("batch jobs -j 1").stderr);
    assert_eq!(scratch.list("."), ["4.dxo", "a.hlsl", "jobs"]);
}

#[test]
fn two_jobs_cannot_share_an_output() {
    let scratch = Scratch::new();
    scratch.write("jobs", "-T ps_6_0 a.hlsl -Fo a.dxo\n-T ps_6_0 a.hlsl -Fh ./sub/../a.dxo\n");
    scratch.run("batch jobs").expect(2).says("jobs:2: `./sub/../a.dxo` is also an output of line 1");
    assert_eq!(scratch.list("."), ["a.hlsl", "jobs"]);
}

#[test]
fn jobs_can_come_from_standard_input() {
    let scratch = Scratch::new();
    scratch.write("jobs", "-T ps_6_0 a.hlsl\n");
    let output = scratch.command(PROGRAM, "batch -").stdin(File::open(scratch.path("jobs")).unwrap()).output().unwrap();
    assert_eq!(Run::from(output).expect(0).stdout, scratch.run("-T ps_6_0 a.hlsl").stdout);
}

#[test]
fn an_empty_job_file_succeeds_and_a_missing_one_does_not() {
    let scratch = Scratch::new();
    scratch.write("jobs", "");
    scratch.run("batch jobs").expect(0).says("0 jobs");
    scratch.run("batch missing").expect(2).says("cannot read `missing`");
}
