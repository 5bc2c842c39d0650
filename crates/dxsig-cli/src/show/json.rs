//! JSON for people as well as programs: each entry of a list is on one line.

use std::io::{self, Write};

use serde::Serialize;
use serde_json::ser::{Formatter, Serializer};

use crate::failure::Failure;
use crate::output;

pub fn print(value: &impl Serialize) -> Result<(), Failure> {
    let mut bytes = Vec::new();
    value.serialize(&mut Serializer::with_formatter(&mut bytes, Layout::default())).map_err(Failure::usage)?;
    output::print(&(String::from_utf8_lossy(&bytes) + "\n"))
}

/// Lays out objects and lists over several lines, except within an entry of a list.
#[derive(Default)]
struct Layout {
    /// The objects and lists that are open.
    open: Vec<Bracket>,
}

struct Bracket {
    is_list: bool,
    is_inline: bool,
    is_empty: bool,
}

impl Layout {
    fn begin<W: ?Sized + Write>(&mut self, writer: &mut W, text: &str) -> io::Result<()> {
        let is_list = text == "[";
        let is_inline = self.open.last().is_some_and(|outer| outer.is_inline || outer.is_list) || self.open.len() > 2;
        self.open.push(Bracket { is_list, is_inline, is_empty: true });
        writer.write_all(text.as_bytes())
    }

    fn item<W: ?Sized + Write>(&mut self, writer: &mut W) -> io::Result<()> {
        let indent = 2 * self.open.len();
        let Some(bracket) = self.open.last_mut() else { return Ok(()) };
        let comma = if std::mem::take(&mut bracket.is_empty) { "" } else { "," };
        match (bracket.is_inline, comma) {
            (true, "") => Ok(()),
            (true, _) => write!(writer, ", "),
            (false, _) => write!(writer, "{comma}\n{:indent$}", ""),
        }
    }

    fn end<W: ?Sized + Write>(&mut self, writer: &mut W, text: &str) -> io::Result<()> {
        if self.open.pop().is_some_and(|bracket| !bracket.is_inline && !bracket.is_empty) {
            write!(writer, "\n{:indent$}", "", indent = 2 * self.open.len())?;
        }
        writer.write_all(text.as_bytes())
    }
}

impl Formatter for Layout {
    fn begin_array<W: ?Sized + Write>(&mut self, writer: &mut W) -> io::Result<()> {
        self.begin(writer, "[")
    }

    fn begin_array_value<W: ?Sized + Write>(&mut self, writer: &mut W, _: bool) -> io::Result<()> {
        self.item(writer)
    }

    fn end_array<W: ?Sized + Write>(&mut self, writer: &mut W) -> io::Result<()> {
        self.end(writer, "]")
    }

    fn begin_object<W: ?Sized + Write>(&mut self, writer: &mut W) -> io::Result<()> {
        self.begin(writer, "{")
    }

    fn begin_object_key<W: ?Sized + Write>(&mut self, writer: &mut W, _: bool) -> io::Result<()> {
        self.item(writer)
    }

    fn begin_object_value<W: ?Sized + Write>(&mut self, writer: &mut W) -> io::Result<()> {
        writer.write_all(b": ")
    }

    fn end_object<W: ?Sized + Write>(&mut self, writer: &mut W) -> io::Result<()> {
        self.end(writer, "}")
    }
}
