//! The hash in a container's header.

use std::fmt;
use std::ops::Range;

use byteorder::{ByteOrder, LittleEndian};
use md5::block_api::compress;

/// Where the hash is in a container. It covers everything after itself.
const HASH: Range<usize> = 4..20;
const MD5_INITIAL_STATE: [u32; 4] = [0x6745_2301, 0xEFCD_AB89, 0x98BA_DCFE, 0x1032_5476];

/// What the hash in a container's header is worth.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize), serde(rename_all = "snake_case"))]
pub enum HashStatus {
    /// It matches the contents.
    Valid,
    /// It is zero, as `dxc -Vd` leaves it.
    Absent,
    /// It is one of the two patterns that ask the runtime to skip the check.
    Bypass,
    /// It does not match the contents.
    Invalid,
}

impl fmt::Display for HashStatus {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(match self {
            Self::Valid => "valid",
            Self::Absent => "absent (all zeros)",
            Self::Bypass => "bypass pattern",
            Self::Invalid => "NOT valid",
        })
    }
}

/// Checks the hash of a container that has at least a header.
pub(crate) fn status(container: &[u8]) -> HashStatus {
    match &container[HASH] {
        stored if *stored == [0; 16] => HashStatus::Absent,
        stored if *stored == [1; 16] || *stored == [2; 16] => HashStatus::Bypass,
        stored if *stored == digest(&container[HASH.end..]) => HashStatus::Valid,
        _ => HashStatus::Invalid,
    }
}

/// Writes the hash into a container that is otherwise complete.
pub(crate) fn sign(container: &mut [u8]) {
    let hash = digest(&container[HASH.end..]);
    container[HASH].copy_from_slice(&hash);
}

/// MD5 with another ending: the last block starts with the length in bits and ends with `2 * length + 1`.
fn digest(data: &[u8]) -> [u8; 16] {
    let mut state = MD5_INITIAL_STATE;
    let (blocks, rest) = data.as_chunks::<64>();
    compress(&mut state, blocks);

    let mut ending = [[0; 64]; 2];
    let (first_block, start) = if rest.len() < 56 { (1, 4) } else { (0, 0) };
    ending[first_block][start..][..rest.len()].copy_from_slice(rest);
    ending[first_block][start + rest.len()] = 0x80;
    let length = data.len() as u32;
    LittleEndian::write_u32(&mut ending[1], length << 3);
    LittleEndian::write_u32(&mut ending[1][60..], length << 1 | 1);
    compress(&mut state, &ending[first_block..]);

    let mut hash = [0; 16];
    LittleEndian::write_u32_into(&state, &mut hash);
    hash
}
