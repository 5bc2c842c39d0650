//! The page of options is made from the table that parses them.

use std::fmt::Write;

const INTRODUCTION: &str = "\
# Options

<!-- Written by `cargo xtask generate` from crates/dxsig/src/command_line/table.rs. -->

dxsig takes dxc's options as dxc spells them. [Command line](command-line.md) has the rules for spelling, response
files and exit statuses. An option that is not on this page is an error, unless `-Qunused-arguments` is given.
";

#[test]
fn generated_page_of_options_is_current() {
    let mut page = String::from(INTRODUCTION);
    for group in dxsig::option_reference() {
        write!(page, "\n## {}\n\n| Option | Meaning |\n| --- | --- |\n", group.title).unwrap();
        for option in group.options {
            let names: Vec<_> = option.names.iter().map(|name| format!("`{name}{}`", option.value)).collect();
            writeln!(page, "| {} | {} |", names.join(", "), option.help).unwrap();
        }
    }
    expect_test::expect_file![xtask::root().join("docs/options.md")].assert_eq(&page);
}
