//! Random small changes to text and to bytes.

use fastrand::Rng;

use crate::tokens;

/// Fragments to insert, separated by `~`.
pub const PREPROCESSOR_WORDS: &str = "\n#define A(x, y) x##y #x\n~\n#define B(...) A(__VA_ARGS__) B\n~\n#define C C A\n~\
    A(~B(~ C ~)~,~#~##~\\\n~\n#if ~\n#ifdef A\n~\n#elif ~\n#else\n~\n#endif\n~\n#undef A\n~defined(~\n#line ~\n#error ~\
    \n#pragma once\n~\n#pragma pack_matrix(row_major)\n~\n#include \"fuzz.hlsl\"\n~\n#include <~\n#include A\n~_Pragma(\"~\
    __LINE__~__FILE__~__COUNTER__~__has_include(~/*~*/~//~\"~'~/ 0~<< 64~? :~\r~\0~\u{feff}~é";
/// Fragments to insert, separated by `~`.
pub const HLSL_WORDS: &str = "[unroll] ~[loop] ~[branch] ~[flatten] ~for (int i = 0; i < 3; ++i) ~while (true) ~do ~\
    if (false) ~else ~break;~continue;~return;~discard;~switch (1) ~case 0: ~default: ~static ~const ~precise ~inout ~\
    out ~uniform ~groupshared ~row_major ~nointerpolation ~typedef ~struct S { S s; };~template <typename T> ~enum ~\
    namespace N ~this~sizeof~::~[0]~[2]~[]~.x~.wzyx~._m00~()~{}~(float4)~(int)~ ? 1 : 0~++~-~!~ / 0~ % -1~ << 33~ && ~, ~\
    void~bool~half~double~uint64_t~min16float~float1x1~float4x3~vector<int, 5>~Texture2D~SamplerState~\
    : SV_Position~: SV_ClipDistance~: SV_Target7~: register(t0, space1)~: packoffset(c1.y)~main()";
/// Fragments to insert, separated by `~`.
pub const JSON_WORDS: &str = "null~true~[]~{}~\"\"~\"xyzw\"~\"é\"~\"\\u0000\"~[0, 1, 2, 3]~\"stream\": 3,~,~[~{~1.5";

const NUMBERS: [&str; 16] = [
    "0",
    "1",
    "2",
    "3",
    "4",
    "5",
    "31",
    "32",
    "33",
    "255",
    "256",
    "65536",
    "2147483648",
    "4294967295",
    "18446744073709551615",
    "1e39",
];

/// Makes a few changes to the tokens of a text. Most keep it plausible, so that the later phases are reached.
pub fn text(text: &str, donor: &str, words: &str, random: &mut Rng) -> String {
    let (mut tokens, donor) = (tokens::split(text), tokens::split(donor));
    let words: Vec<&str> = words.split('~').collect();
    for _ in 0..random.choice([1, 1, 1, 2, 2, 3, 6]).unwrap_or(1) {
        if tokens.is_empty() || donor.is_empty() {
            break;
        }
        let at = random.usize(..tokens.len());
        match random.u8(..10) {
            0 => _ = tokens.drain(short_run(&tokens, random)),
            1 | 2 => tokens.insert(at, words[random.usize(..words.len())]),
            3 => _ = tokens.splice(at..at, donor[short_run(&donor, random)].to_vec()),
            4 => {
                let line = tokens[line_at(&tokens, random.usize(..tokens.len()))].to_vec();
                let start = line_at(&tokens, at).start;
                tokens.splice(start..start, line);
            }
            5 => _ = tokens.drain(line_at(&tokens, at)),
            6 => replace_one(&mut tokens, &NUMBERS, |token| token.starts_with(|c: char| c.is_ascii_digit()), random),
            7 => replace_one(&mut tokens, &donor, tokens::is_identifier, random),
            8 => replace_one(&mut tokens, &donor, |token| token.len() == 1 && "+-*/%<>&|^".contains(token), random),
            _ => {
                let own = tokens.clone();
                replace_one(&mut tokens, &own, tokens::is_identifier, random);
            }
        }
    }
    tokens.concat()
}

fn short_run(tokens: &[&str], random: &mut Rng) -> std::ops::Range<usize> {
    let start = random.usize(..tokens.len());
    start..tokens.len().min(start + random.usize(1..12))
}

fn line_at(tokens: &[&str], at: usize) -> std::ops::Range<usize> {
    let start = tokens[..at].iter().rposition(|&token| token == "\n").map_or(0, |index| index + 1);
    start..tokens[at..].iter().position(|&token| token == "\n").map_or(tokens.len(), |length| at + length + 1)
}

/// Replaces a token of some kind with another of that kind.
fn replace_one<'a>(tokens: &mut [&'a str], pool: &[&'a str], is_of_kind: fn(&str) -> bool, random: &mut Rng) {
    let mut pick =
        |among: &[&str]| random.choice((0..among.len()).filter(|&at| is_of_kind(among[at])).collect::<Vec<_>>());
    if let (Some(target), Some(source)) = (pick(tokens), pick(pool)) {
        tokens[target] = pool[source];
    }
}

/// Makes a few changes to bytes, favouring those that turn counts and offsets into edge cases.
pub fn bytes(bytes: &[u8], random: &mut Rng) -> Vec<u8> {
    let mut bytes = bytes.to_vec();
    for _ in 0..random.usize(1..5) {
        if bytes.len() < 4 {
            break;
        }
        let at = random.usize(..bytes.len());
        match random.u8(..16) {
            0 => bytes.truncate(at),
            1 => bytes.insert(at, random.u8(..)),
            2..6 => bytes[at] ^= 1 << random.u8(..8),
            6..9 => bytes[at] = random.u8(..),
            9..12 => bytes[at] = random.u8(..40),
            _ => {
                let edges = [0, 1, 4, 255, 0xFFFF, 1 << 31, u32::MAX - 3, u32::MAX, bytes.len() as u32];
                let word = (at & !3).min(bytes.len() - 4);
                bytes[word..word + 4].copy_from_slice(&edges[random.usize(..edges.len())].to_le_bytes());
            }
        }
    }
    bytes
}
