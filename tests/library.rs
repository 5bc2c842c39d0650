//! What the library promises beyond the bytes.

use dxsig::{Compilation, Compiler, Options};

use crate::support::{SHADER, Scratch};

fn usage(compiler: &Compiler, scratch: &Scratch) -> String {
    let mut options = Options::parse(["-T", "ps_6_0"]).unwrap();
    options.include_dirs = vec![scratch.path("first"), scratch.path("second")];
    compiler.compile(scratch.path("b.hlsl"), &options).into_result().unwrap().shader.inputs[1].usage.to_string()
}

#[test]
fn a_changed_file_is_never_served_stale() {
    let (scratch, compiler) = (Scratch::new(), Compiler::new());
    scratch.write("b.hlsl", format!("#include <part.h>\n{SHADER}"));
    // The length stays the same, and the time may too. The last file hides the others.
    for (folder, part) in [("second", "y"), ("second", "z"), ("second", "y"), ("first", "w")] {
        scratch.write(&format!("{folder}/part.h"), format!("#define PART {part}\n"));
        assert_eq!(usage(&compiler, &scratch), part);
    }
}

#[test]
fn threads_share_a_compiler_and_pass_on_its_results() {
    let (scratch, compiler) = (Scratch::new(), Compiler::new());
    let compile = |part: &str| -> Compilation {
        compiler.compile(scratch.path("a.hlsl"), &Options::parse(["-Tps_6_0", &format!("-DPART={part}")]).unwrap())
    };
    std::thread::scope(|scope| {
        for (part, thread) in ["x", "y", "z", "w"].map(|part| (part, scope.spawn(move || compile(part)))) {
            assert_eq!(thread.join().unwrap().into_result().unwrap().shader.inputs[1].usage.to_string(), part);
        }
    });
}
