//! The outer format: a header, a table of offsets and named parts.

use std::fmt;
use std::str::FromStr;

use byteorder::{ByteOrder, LittleEndian};

use crate::hash::{self, HashStatus};
use crate::read::{Damage, ReadError};
use crate::write::{Put, WriteError};

const MAGIC: &[u8; 4] = b"DXBC";
const HEADER_SIZE: usize = 32;
const VERSION_OFFSET: usize = 20;
const SIZE_OFFSET: usize = 24;
const COUNT_OFFSET: usize = 28;
const PART_HEADER_SIZE: usize = 8;

/// The four characters that name a part.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct PartName(pub [u8; 4]);

impl PartName {
    /// The input signature.
    pub const ISG1: Self = Self(*b"ISG1");
    /// The output signature.
    pub const OSG1: Self = Self(*b"OSG1");
    /// The patch-constant or primitive signature.
    pub const PSG1: Self = Self(*b"PSG1");
    /// The data for pipeline state validation.
    pub const PSV0: Self = Self(*b"PSV0");
    /// The program.
    pub const DXIL: Self = Self(*b"DXIL");
    /// The parts that describe a shader's interface, in the order in which DXC writes them.
    pub const INTERFACE: [Self; 4] = [Self::ISG1, Self::OSG1, Self::PSG1, Self::PSV0];
}

impl fmt::Display for PartName {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.escape_ascii().fmt(formatter)
    }
}

impl FromStr for PartName {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        text.as_bytes().try_into().map(Self).map_err(|_| format!("{text:?} is not a part name of four characters"))
    }
}

/// One part of a container.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Part<'a> {
    /// Its name.
    pub name: PartName,
    /// Its payload, without the name and the size before it.
    pub data: &'a [u8],
}

/// A container whose header and part table have been checked. It borrows the bytes.
#[derive(Clone, Debug)]
pub struct Container<'a> {
    bytes: &'a [u8],
    parts: Vec<Part<'a>>,
}

impl<'a> Container<'a> {
    /// Whether the bytes start as a container does.
    pub fn has_magic(bytes: &[u8]) -> bool {
        bytes.starts_with(MAGIC)
    }

    /// Finds the parts of the container at the start of `bytes`. What follows the container is left alone.
    pub fn parse(bytes: &'a [u8]) -> Result<Self, ReadError> {
        if !Self::has_magic(bytes) {
            return Err(ReadError::NotAContainer);
        }
        let damage = |offset, problem| ReadError::Damaged(Damage { part: None, offset, problem });
        if bytes.len() < HEADER_SIZE {
            return Err(damage(bytes.len(), format!("the file ends within the {HEADER_SIZE} bytes of the header")));
        }
        let major = LittleEndian::read_u16(&bytes[VERSION_OFFSET..]);
        if major != 1 {
            return Err(damage(VERSION_OFFSET, format!("the container has version {major}, and only 1 is known")));
        }
        let size = size_at(bytes, SIZE_OFFSET);
        if size < HEADER_SIZE {
            return Err(damage(SIZE_OFFSET, format!("a container cannot be only {size} bytes long")));
        }
        // The parts come first, so that a truncated file is blamed on the part in which it ends.
        let bytes = &bytes[..size.min(bytes.len())];
        let parts = parse_parts(bytes)?;
        if bytes.len() < size {
            return Err(damage(SIZE_OFFSET, format!("the size is {size} bytes, but the file has {}", bytes.len())));
        }
        Ok(Self { bytes, parts })
    }

    /// Writes a container with these parts and a valid hash.
    pub fn write(parts: &[Part<'_>]) -> Result<Vec<u8>, WriteError> {
        let size = parts.iter().map(|part| part.data.len()).sum();
        let mut builder = Builder::new(parts.len(), size);
        for part in parts {
            builder.add(part.name, |bytes| bytes.extend_from_slice(part.data));
        }
        builder.finish()
    }

    /// The bytes of the whole container.
    pub fn bytes(&self) -> &'a [u8] {
        self.bytes
    }

    /// The parts, in their order.
    pub fn parts(&self) -> &[Part<'a>] {
        &self.parts
    }

    /// The payload of the first part of this name.
    pub fn part(&self, name: PartName) -> Option<&'a [u8]> {
        self.parts.iter().find(|part| part.name == name).map(|part| part.data)
    }

    /// Checks the hash in the header.
    pub fn hash_status(&self) -> HashStatus {
        hash::status(self.bytes)
    }

    /// This container with the ISG1, OSG1, PSG1 and PSV0 of `source` in place of its own, and a valid hash.
    ///
    /// Every other part keeps its bytes and its order. A part that only `source` has goes where DXC would put it.
    pub fn splice(&self, source: &Container<'_>) -> Result<Vec<u8>, WriteError> {
        let mut parts = self.parts.clone();
        let mut next = parts.iter().position(|part| PartName::INTERFACE.contains(&part.name)).unwrap_or(0);
        for name in PartName::INTERFACE {
            let position = parts.iter().position(|part| part.name == name);
            if let Some(position) = position {
                parts.remove(position);
                next = position;
            }
            if let Some(data) = source.part(name) {
                parts.insert(next, Part { name, data });
                next += 1;
            }
        }
        Container::write(&parts)
    }
}

fn size_at(bytes: &[u8], offset: usize) -> usize {
    LittleEndian::read_u32(&bytes[offset..]) as usize
}

fn parse_parts(bytes: &[u8]) -> Result<Vec<Part<'_>>, Damage> {
    let count = size_at(bytes, COUNT_OFFSET);
    if count > (bytes.len() - HEADER_SIZE) / 4 {
        let problem = format!("the offsets of {count} parts do not fit in {} bytes", bytes.len());
        return Err(Damage { part: None, offset: COUNT_OFFSET, problem });
    }
    let mut parts = Vec::new();
    let mut end = HEADER_SIZE + 4 * count;
    for number in 0..count {
        let offset = HEADER_SIZE + 4 * number;
        let start = size_at(bytes, offset);
        if start < end || start > bytes.len() - PART_HEADER_SIZE {
            let problem = format!("part {number} starts at {start}, outside the free bytes {end} to {}", bytes.len());
            return Err(Damage { part: None, offset, problem });
        }
        let name = PartName([bytes[start], bytes[start + 1], bytes[start + 2], bytes[start + 3]]);
        let (size, rest) = (size_at(bytes, start + 4), &bytes[start + PART_HEADER_SIZE..]);
        let Some(data) = rest.get(..size) else {
            let problem = format!("the container ends here, but the part is {size} bytes long");
            return Err(Damage { part: Some(name), offset: rest.len(), problem });
        };
        parts.push(Part { name, data });
        end = start + PART_HEADER_SIZE + size;
    }
    Ok(parts)
}

/// Writes a container in one buffer, a part at a time.
pub(crate) struct Builder {
    bytes: Vec<u8>,
    added: usize,
}

impl Builder {
    /// Starts a container of `count` parts, with room for `capacity` bytes of payload.
    pub fn new(count: usize, capacity: usize) -> Self {
        let mut bytes = Vec::with_capacity(HEADER_SIZE + (4 + PART_HEADER_SIZE) * count + capacity);
        bytes.extend_from_slice(MAGIC);
        bytes.resize(HEADER_SIZE + 4 * count, 0);
        bytes.set_size(VERSION_OFFSET, 1);
        bytes.set_size(COUNT_OFFSET, count);
        Self { bytes, added: 0 }
    }

    /// Adds the part whose payload `write` appends.
    pub fn add(&mut self, name: PartName, write: impl FnOnce(&mut Vec<u8>)) {
        let start = self.bytes.len();
        self.bytes.set_size(HEADER_SIZE + 4 * self.added, start);
        self.bytes.extend_from_slice(&name.0);
        self.bytes.put_sized(write);
        self.added += 1;
    }

    pub fn finish(mut self) -> Result<Vec<u8>, WriteError> {
        let size = self.bytes.len();
        if u32::try_from(size).is_err() {
            return Err(WriteError::TooLarge);
        }
        self.bytes.set_size(SIZE_OFFSET, size);
        hash::sign(&mut self.bytes);
        Ok(self.bytes)
    }
}
