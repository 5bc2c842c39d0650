//! Searches that look at many bytes at once.
//!
//! Names, blanks and comments are short and of every length, so a loop over their bytes ends in a mispredicted branch.
//! That branch would cost more than the rest of the lexer. `memchr` has no classes of bytes, and first asks what the
//! processor can do, which takes a virtual machine longer than lexing a small shader.

use wide::u8x16;

/// How many bytes are looked at in one step.
pub(crate) const WINDOW: usize = 16;

/// The first bytes of a text, and zeros after its end.
#[inline(always)]
pub(crate) fn window(bytes: &[u8]) -> [u8; WINDOW] {
    bytes.first_chunk().copied().unwrap_or_else(|| padded(bytes))
}

#[cold]
fn padded(bytes: &[u8]) -> [u8; WINDOW] {
    let mut padded = [0; WINDOW];
    padded[..bytes.len()].copy_from_slice(bytes);
    padded
}

/// A window of bytes, or the outcome of a test of each.
#[derive(Clone, Copy)]
pub struct Lanes(u8x16);

impl Lanes {
    /// Which of the bytes are `byte`.
    #[inline(always)]
    pub fn is(self, byte: u8) -> Lanes {
        Lanes(self.0.cmp_eq(u8x16::splat(byte)))
    }

    #[inline(always)]
    pub(crate) fn is_between(self, first: u8, last: u8) -> Lanes {
        let offsets = self.0 - u8x16::splat(first);
        Lanes(offsets.min(u8x16::splat(last - first)).cmp_eq(offsets))
    }
}

impl std::ops::BitOr for Lanes {
    type Output = Lanes;

    #[inline(always)]
    fn bitor(self, other: Lanes) -> Lanes {
        Lanes(self.0 | other.0)
    }
}

/// How many of the first bytes pass a test.
#[inline(always)]
pub(crate) fn length_while(bytes: &[u8], test: impl Fn(Lanes) -> Lanes) -> usize {
    first_set_bit(bytes, |window| !test(Lanes(window)).0.move_mask() as u16)
}

/// The position of the first byte that passes a test, or the length of `bytes`.
#[inline(always)]
pub fn length_until(bytes: &[u8], test: impl Fn(Lanes) -> Lanes) -> usize {
    first_set_bit(bytes, |window| test(Lanes(window)).0.move_mask() as u16)
}

/// Where `byte` stands.
#[inline]
pub(crate) fn positions(bytes: &[u8], byte: u8) -> impl Iterator<Item = usize> {
    let mut start = 0;
    std::iter::from_fn(move || {
        let at = start + length_until(bytes.get(start..)?, |bytes| bytes.is(byte));
        start = at + 1;
        (at < bytes.len()).then_some(at)
    })
}

#[inline(always)]
fn first_set_bit(bytes: &[u8], bits: impl Fn(u8x16) -> u16) -> usize {
    match bytes.first_chunk().map(|&window| bits(u8x16::new(window))) {
        Some(bits @ 1..) => bits.trailing_zeros() as usize,
        _ => first_set_bit_in_any_window(bytes, bits),
    }
}

#[inline(never)]
fn first_set_bit_in_any_window(bytes: &[u8], bits: impl Fn(u8x16) -> u16) -> usize {
    let (windows, rest) = bytes.as_chunks();
    let mut all_bits = windows.iter().map(|&window| bits(u8x16::new(window))).enumerate();
    let found = all_bits.find(|&(_, bits)| bits != 0);
    let (index, bits) = found.unwrap_or_else(|| (windows.len(), bits(u8x16::new(padded(rest)))));
    bytes.len().min(index * WINDOW + bits.trailing_zeros() as usize)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn lengths_agree_with_a_loop_over_the_bytes() {
        let mut random = fastrand::Rng::with_seed(1);
        for _ in 0..2000 {
            let (common, rare) = (random.u8(..), random.u8(..));
            let bytes: Vec<u8> =
                (0..random.usize(..100)).map(|_| if random.u8(..40) == 0 { rare } else { common }).collect();
            let (last, other) = (random.u8(..128), random.u8(..));
            let test = |bytes: Lanes| bytes.is_between(0, last) | bytes.is(other);
            let passes = |&&byte: &&u8| byte <= last || byte == other;
            assert_eq!(length_while(&bytes, test), bytes.iter().take_while(passes).count());
            assert_eq!(length_until(&bytes, test), bytes.iter().take_while(|byte| !passes(byte)).count());
            assert!(positions(&bytes, rare).eq((0..bytes.len()).filter(|&at| bytes[at] == rare)));
        }
    }
}
