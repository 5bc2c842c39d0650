//! The `console` blocks of the pages about inspection show what the commands print. `UPDATE_EXPECT=1` rewrites them.

use std::fs;

use expect_test::expect_file;

use crate::support::Scratch;

/// A scratch folder with the files of `docs/examples`.
pub fn examples() -> Scratch {
    let scratch = Scratch::new();
    for entry in fs::read_dir(xtask::root().join("docs/examples")).unwrap() {
        let entry = entry.unwrap();
        scratch.write(entry.file_name().to_str().unwrap(), fs::read(entry.path()).unwrap());
    }
    scratch
}

fn transcript(scratch: &Scratch, command: &str) -> String {
    let (arguments, file) = command.split_once(" > ").unwrap_or((command, ""));
    let run = scratch.run(arguments);
    assert!(matches!(run.status, Some(0 | 1)), "{command}: {run:?}");
    if !file.is_empty() {
        scratch.write(file, &run.stdout);
    }
    let printed = run.stderr + if file.is_empty() { &run.stdout } else { "" };
    format!("$ dxsig {command}\n") + &String::from_iter(printed.lines().map(|line| format!("{}\n", line.trim_end())))
}

#[test]
fn pages_show_what_the_commands_print() {
    let (scratch, docs) = (examples(), xtask::root().join("docs"));
    for name in ["dump.md", "json-format.md", "diff.md", "link.md", "cost.md"] {
        let (mut page, mut is_in_block) = (String::new(), false);
        for line in fs::read_to_string(docs.join(name)).unwrap().lines() {
            is_in_block &= line != "```";
            match line.strip_prefix("$ dxsig ") {
                Some(command) if is_in_block => page += &transcript(&scratch, command),
                _ if is_in_block => {}
                _ => page += &format!("{line}\n"),
            }
            is_in_block |= line == "```console";
        }
        expect_file![docs.join(name)].assert_eq(&page);
    }
    expect_file![docs.join("register-map.svg")].assert_eq(&scratch.text("register-map.svg"));
}
