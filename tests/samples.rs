//! Every shader in `hlsl-samples/` gives what DXC gave. `SAMPLE=text` picks those whose path contains the text.

use dxsig::Compiler;
use xtask::samples::{self, Sample};

#[test]
fn samples_match_dxc() {
    let (compiler, chosen) = (Compiler::new(), std::env::var("SAMPLE").unwrap_or_default());
    let all = samples::all().unwrap();
    let mut faults = Vec::new();
    let mut checked = 0;
    for sample in all.iter().filter(|sample| sample.name().contains(&chosen)) {
        assert!(sample.option_lines().next().is_some(), "{} does not start with its options", sample.name());
        for line in sample.option_lines() {
            faults
                .extend(check(&compiler, sample, line).err().map(|fault| format!("{} {line}: {fault}", sample.name())));
            checked += 1;
        }
    }
    assert!(checked > 0, "no sample was chosen");
    assert!(faults.is_empty(), "{} of {checked} differ from DXC:\n{}", faults.len(), faults.join("\n"));
}

fn check(compiler: &Compiler, sample: &Sample, line: &str) -> xtask::Result {
    let expected = sample.recorded_answer(line).ok_or("not recorded; run `cargo xtask record --missing --dxc PATH`")?;
    let result = compiler.compile(&sample.path, &sample.options(line)?).into_result();
    if expected.starts_with(samples::REJECTED) {
        return result.map_or(Ok(()), |_| Err(format!("accepted, but DXC {expected}").into()));
    }
    let actual = samples::describe_parts(&result?.shader.to_container()?)?;
    match expected.lines().chain(["(end)"]).zip(actual.lines().chain(["(end)"])).find(|(theirs, ours)| theirs != ours) {
        Some((theirs, ours)) => Err(format!("\n  DXC   {theirs}\n  dxsig {ours}").into()),
        None => Ok(()),
    }
}
