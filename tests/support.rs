//! Running the program in a scratch folder.

use std::fs;
use std::path::PathBuf;
use std::process::{Command, Output};

pub const PROGRAM: &str = env!("CARGO_BIN_EXE_dxsig");

/// A pixel shader whose bytes depend on the macro `PART`.
pub const SHADER: &str = "\
#ifndef PART
#define PART x
#endif
float4 main(float4 position : SV_Position, float4 color : COLOR) : SV_Target { return color.PART; }
";

/// A temporary folder, which is the working directory of what runs in it.
pub struct Scratch(tempfile::TempDir);

/// What a finished process left.
#[derive(Debug)]
pub struct Run {
    pub status: Option<i32>,
    pub stdout: String,
    pub stderr: String,
}

impl Scratch {
    /// A folder that holds [`SHADER`] as `a.hlsl`.
    pub fn new() -> Self {
        let scratch = Self(tempfile::tempdir().unwrap());
        scratch.write("a.hlsl", SHADER);
        scratch
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, contents: impl AsRef<[u8]>) {
        let path = self.path(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, contents).unwrap();
    }

    #[track_caller]
    pub fn read(&self, name: &str) -> Vec<u8> {
        fs::read(self.path(name)).unwrap_or_else(|error| panic!("{name}: {error}"))
    }

    #[track_caller]
    pub fn text(&self, name: &str) -> String {
        String::from_utf8(self.read(name)).unwrap()
    }

    /// The sorted names in a folder.
    pub fn list(&self, folder: &str) -> Vec<String> {
        let entries = fs::read_dir(self.path(folder)).unwrap();
        let mut names: Vec<_> = entries.map(|entry| entry.unwrap().file_name().into_string().unwrap()).collect();
        names.sort();
        names
    }

    /// Any program, with arguments that are split as a job's are.
    pub fn command(&self, program: impl AsRef<std::ffi::OsStr>, arguments: &str) -> Command {
        let mut command = Command::new(program);
        command.current_dir(self.0.path()).args(dxsig::split_words(arguments).unwrap().iter().map(|word| &**word));
        command
    }

    /// Runs dxsig.
    pub fn run(&self, arguments: &str) -> Run {
        self.command(PROGRAM, arguments).output().unwrap().into()
    }

    /// The container that a dxc command line without `-Fo` gives.
    #[track_caller]
    pub fn container(&self, arguments: &str) -> Vec<u8> {
        self.run(&format!("{arguments} -Fo container.dxo")).expect(0);
        let bytes = self.read("container.dxo");
        fs::remove_file(self.path("container.dxo")).unwrap();
        bytes
    }
}

impl From<Output> for Run {
    fn from(output: Output) -> Self {
        let [stdout, stderr] = [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
        Self { status: output.status.code(), stdout, stderr }
    }
}

impl Run {
    #[track_caller]
    pub fn expect(self, status: i32) -> Self {
        assert_eq!(self.status, Some(status), "{}{}", self.stdout, self.stderr);
        self
    }

    /// Asserts that standard error contains this.
    #[track_caller]
    pub fn says(self, text: &str) -> Self {
        assert!(self.stderr.contains(text), "no `{text}` in:\n{}", self.stderr);
        self
    }

    /// Asserts that standard output contains this.
    #[track_caller]
    pub fn prints(self, text: &str) -> Self {
        assert!(self.stdout.contains(text), "no `{text}` in:\n{}", self.stdout);
        self
    }
}
