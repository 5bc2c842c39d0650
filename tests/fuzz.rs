//! A short, seeded run of each fuzz target. `cargo xtask fuzz` makes long ones.

use xtask::fuzz::{Fuzzer, Target};

const INPUTS: usize = 400;

fn fuzz(target: Target) {
    let mut fuzzer = Fuzzer::new(target, 0).unwrap();
    let check = |input: &Vec<u8>| {
        std::panic::catch_unwind(|| target.check(input))
            .unwrap_or_else(|_| panic!("the input was:\n{}", String::from_utf8_lossy(input)))
    };
    let accepted = (0..INPUTS).map(|_| fuzzer.next_input()).filter(check).count();
    assert!((1..INPUTS).contains(&accepted), "{accepted} accepted: the mutations reach too little or change nothing");
}

#[test]
fn preprocessor() {
    fuzz(Target::Preprocess);
}

#[test]
fn compiler() {
    fuzz(Target::Compile);
}

#[test]
fn container_reader() {
    fuzz(Target::Container);
}

#[test]
fn json_reader() {
    fuzz(Target::Json);
}
