//! From a [`Shader`] to the bytes that DXC would write.

mod check;
mod psv;
mod signature;
mod sort;

use byteorder::{ByteOrder, LittleEndian};

pub use check::WriteError;
pub(crate) use check::check_element;
pub(crate) use psv::runtime_info;
pub(crate) use sort::sort_like_libstdcxx;

use crate::container::Builder;
use crate::{PartName, Shader, SignatureKind};

impl Shader {
    /// Writes a container with the parts ISG1, OSG1, PSG1 (if there are patch constants) and PSV0, and a valid hash.
    ///
    /// It fails only if the parts cannot hold the shader. Whether Direct3D would accept it is not checked.
    pub fn to_container(&self) -> Result<Vec<u8>, WriteError> {
        check::check(self)?;
        let signatures = &SignatureKind::ALL[..if self.patch_constants.is_empty() { 2 } else { 3 }];
        let elements = self.inputs.len() + self.outputs.len() + self.patch_constants.len();
        // Enough for nearly every shader, so that the buffer is allocated once.
        let capacity = 128 + 112 * elements + 24 * self.resources.len();
        let mut builder = Builder::new(signatures.len() + 1, capacity);
        for &kind in signatures {
            builder.add(kind.part(), |bytes| signature::write(bytes, self, kind));
        }
        builder.add(PartName::PSV0, |bytes| psv::write(bytes, self));
        builder.finish()
    }
}

/// Appends little-endian fields. Sizes are cut to 32 bits; the builder refuses a container where that matters.
pub(crate) trait Put {
    fn put_words(&mut self, words: &[u32]);
    fn put_size(&mut self, size: usize);
    /// Overwrites a size that was not known when its place was written.
    fn set_size(&mut self, offset: usize, size: usize);
    /// Appends what `write` appends, after its size.
    fn put_sized(&mut self, write: impl FnOnce(&mut Self));
    fn put_string(&mut self, text: &str);
    /// Pads what was written since `start` to a multiple of four bytes.
    fn pad_from(&mut self, start: usize);
}

impl Put for Vec<u8> {
    fn put_words(&mut self, words: &[u32]) {
        let start = self.len();
        self.resize(start + 4 * words.len(), 0);
        LittleEndian::write_u32_into(words, &mut self[start..]);
    }

    fn put_size(&mut self, size: usize) {
        self.put_words(&[size as u32]);
    }

    fn set_size(&mut self, offset: usize, size: usize) {
        LittleEndian::write_u32(&mut self[offset..], size as u32);
    }

    fn put_sized(&mut self, write: impl FnOnce(&mut Self)) {
        self.put_size(0);
        let start = self.len();
        write(self);
        self.set_size(start - 4, self.len() - start);
    }

    fn put_string(&mut self, text: &str) {
        self.extend_from_slice(text.as_bytes());
        self.push(0);
    }

    fn pad_from(&mut self, start: usize) {
        self.resize(start + (self.len() - start).next_multiple_of(4), 0);
    }
}
