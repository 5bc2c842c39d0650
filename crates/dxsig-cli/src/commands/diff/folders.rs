//! Comparing the containers in two folders, by their paths within them.

use std::collections::BTreeSet;
use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};

use dxsig_container::Container;
use walkdir::WalkDir;

use super::{Comparison, Verdict};
use crate::failure::Failure;
use crate::input::Input;

pub(super) fn compare(left: &Path, right: &Path) -> Result<Vec<Comparison>, Failure> {
    let names: BTreeSet<PathBuf> = containers(left)?.into_iter().chain(containers(right)?).collect();
    let comparisons = names.iter().map(|name| Comparison {
        name: name.display().to_string(),
        ..compare_files([left.join(name), right.join(name)])
    });
    Ok(comparisons.collect())
}

fn compare_files(paths: [PathBuf; 2]) -> Comparison {
    let failed = |verdict, messages| {
        Comparison::failed(verdict, paths.each_ref().map(|path| path.display().to_string()), messages)
    };
    match paths.each_ref().map(|path| path.is_file()) {
        [true, false] => failed(Verdict::OnlyLeft, String::new()),
        [false, true] => failed(Verdict::OnlyRight, String::new()),
        _ => Input::read(&paths[0])
            .and_then(|left| Comparison::of(&left, &Input::read(&paths[1])?))
            .unwrap_or_else(|failure| failed(Verdict::Unreadable, failure.report())),
    }
}

/// The files under a folder that start as containers do, whatever they are called.
fn containers(folder: &Path) -> Result<Vec<PathBuf>, Failure> {
    let mut names = Vec::new();
    for entry in WalkDir::new(folder) {
        let path = entry.map_err(|error| Failure::unreadable(folder, error))?.into_path();
        let mut start = Vec::new();
        if path.is_file() {
            let read = File::open(&path).and_then(|file| file.take(4).read_to_end(&mut start));
            read.map_err(|error| Failure::unreadable(&path, error))?;
        }
        if Container::has_magic(&start) {
            names.extend(path.strip_prefix(folder).map(Path::to_owned));
        }
    }
    Ok(names)
}
