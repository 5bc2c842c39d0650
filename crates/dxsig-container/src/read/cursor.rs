//! Checked access to the bytes of one part.

use byteorder::{ByteOrder, LittleEndian};

use super::{Damage, Notes, Section};
use crate::PartName;

/// Bytes that know where in a part they are, so that they can blame the right place.
#[derive(Clone, Copy)]
pub struct Bytes<'a> {
    pub part: PartName,
    pub start: usize,
    pub data: &'a [u8],
}

impl<'a> Bytes<'a> {
    pub fn damage(&self, offset: usize, problem: impl Into<String>) -> Damage {
        Damage { part: Some(self.part), offset: self.start + offset, problem: problem.into() }
    }

    pub fn section(&self, name: &'static str) -> Section {
        Section { part: self.part, range: self.start..self.start + self.data.len(), name }
    }

    /// A field that lies beyond these bytes, as in an older version of a record, is 0.
    pub fn byte(&self, offset: usize) -> u8 {
        self.data.get(offset).copied().unwrap_or(0)
    }

    pub fn half(&self, offset: usize) -> u16 {
        self.data.get(offset..offset + 2).map_or(0, LittleEndian::read_u16)
    }

    pub fn word(&self, offset: usize) -> u32 {
        self.data.get(offset..offset + 4).map_or(0, LittleEndian::read_u32)
    }

    /// The value of an enumeration whose code is in the byte at `offset`.
    pub fn coded_byte<T>(&self, offset: usize, name: &str, decode: fn(u32) -> Option<T>) -> Result<T, Damage> {
        self.decode(offset, self.byte(offset).into(), name, decode)
    }

    /// The value of an enumeration whose code is in the word at `offset`.
    pub fn coded_word<T>(&self, offset: usize, name: &str, decode: fn(u32) -> Option<T>) -> Result<T, Damage> {
        self.decode(offset, self.word(offset), name, decode)
    }

    fn decode<T>(&self, offset: usize, code: u32, name: &str, decode: fn(u32) -> Option<T>) -> Result<T, Damage> {
        decode(code).ok_or_else(|| self.damage(offset, format!("{code} is not a known {name}")))
    }

    /// The string in `table` to which the word at `offset` points, if it has at most `limit` bytes.
    pub fn string(&self, offset: usize, table: &'a [u8], limit: usize) -> Result<&'a str, Damage> {
        let start = self.word(offset) as usize;
        let blame = |problem| self.damage(offset, format!("the name at {start} {problem}"));
        let rest = table.get(start..).ok_or_else(|| blame("lies outside its table"))?;
        let length = rest.iter().take(limit.saturating_add(1)).position(|&byte| byte == 0);
        let length = length.ok_or_else(|| blame("has no end, or is too long"))?;
        std::str::from_utf8(&rest[..length]).map_err(|_| blame("is not UTF-8"))
    }

    /// The bytes from `offset` on.
    pub fn after(&self, offset: usize) -> Self {
        Self { start: self.start + offset, data: self.data.get(offset..).unwrap_or_default(), ..*self }
    }

    /// These bytes as records of `size` bytes each.
    pub fn records(self, size: usize) -> impl Iterator<Item = Self> {
        let chunks = self.data.chunks(size.max(1)).enumerate();
        chunks.map(move |(number, data)| Self { start: self.start + number * size, data, ..self })
    }
}

/// Takes the sections of a part in order, and notes where each is.
pub struct Cursor<'a, 'n> {
    pub rest: Bytes<'a>,
    pub notes: &'n mut Notes,
}

impl<'a, 'n> Cursor<'a, 'n> {
    pub fn new(part: PartName, data: &'a [u8], notes: &'n mut Notes) -> Self {
        Self { rest: Bytes { part, start: 0, data }, notes }
    }

    /// The next `count` items of `size` bytes.
    pub fn take(&mut self, count: usize, size: usize, name: &'static str) -> Result<Bytes<'a>, Damage> {
        let left = self.rest.data.len();
        let Some(length) = count.checked_mul(size).filter(|&length| length <= left) else {
            let needed = count as u64 * size as u64;
            return Err(self
                .rest
                .damage(0, format!("{needed} bytes of {name} do not fit in the {left} that are left")));
        };
        let taken = Bytes { data: &self.rest.data[..length], ..self.rest };
        self.rest = self.rest.after(length);
        self.notes.sections.push(taken.section(name));
        Ok(taken)
    }

    /// The next word, as a count or a size.
    pub fn size(&mut self, name: &'static str) -> Result<usize, Damage> {
        Ok(self.take(1, 4, name)?.word(0) as usize)
    }

    /// The next word, as the size of a record that has at least `minimum` bytes.
    pub fn record_size(&mut self, minimum: usize, name: &'static str) -> Result<usize, Damage> {
        let place = self.rest;
        match self.size(name)? {
            size if size < minimum => {
                Err(place.damage(0, format!("the {name} is {size}, but must be {minimum} or more")))
            }
            size => Ok(size),
        }
    }

    /// Notes bytes that only a newer version explains, if there are any.
    pub fn skip_unknown(&mut self, bytes: Bytes<'_>, name: &'static str) {
        if !bytes.data.is_empty() {
            self.notes.unknown.push(bytes.section(name));
        }
    }
}
