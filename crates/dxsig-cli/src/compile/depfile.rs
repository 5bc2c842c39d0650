//! `-M`, `-MD` and `-MF`: the sources of an output, as a rule that Make and Ninja read.

use std::path::Path;

use crate::failure::Failure;

pub fn rule<'a>(target: &Path, sources: impl Iterator<Item = &'a Path>) -> Result<String, Failure> {
    let sources: Vec<String> = sources.map(escape).collect::<Result<_, _>>()?;
    Ok(format!("{}: {}\n", escape(target)?, sources.join(" \\\n  ")))
}

fn escape(path: &Path) -> Result<String, Failure> {
    let mut escaped = String::new();
    for character in path.to_string_lossy().chars() {
        match character {
            '\n' | '\r' | '\t' => {
                return Err(Failure::usage(format!("a depfile cannot name {path:?}, which has a tab or a line break")));
            }
            // Both tools take forward slashes on Windows, and there a backslash could be read as an escape.
            '\\' if cfg!(windows) => escaped.push('/'),
            '$' => escaped.push_str("$$"),
            // On Windows a colon can only follow a drive letter, which both tools know.
            ':' if cfg!(windows) => escaped.push(':'),
            ' ' | '#' | ':' => {
                let backslashes = escaped.len() - escaped.trim_end_matches('\\').len();
                escaped.extend(std::iter::repeat_n('\\', backslashes + 1).chain([character]));
            }
            _ => escaped.push(character),
        }
    }
    Ok(escaped)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn special_characters_stay_part_of_the_name() {
        let sources = ["my shaders/a.hlsl", "cost$/#1.h"].map(Path::new);
        let text = rule(Path::new("out dir/a.dxo"), sources.into_iter()).unwrap();
        assert_eq!(text, "out\\ dir/a.dxo: my\\ shaders/a.hlsl \\\n  cost$$/\\#1.h\n");
    }

    #[test]
    fn a_name_cannot_start_a_recipe() {
        assert!(rule(Path::new("a\n\techo"), std::iter::empty()).is_err());
    }
}
