//! The header, the hash and splicing.

use dxsig_container::{Container, HashStatus, Part, PartName, Shader, StageInfo};

fn container(names: &str, data: &[u8]) -> Vec<u8> {
    let parts = names.split(' ').map(|name| Part { name: name.parse().unwrap(), data });
    Container::write(&parts.collect::<Vec<_>>()).unwrap()
}

fn spliced(into: &str, source: &str) -> String {
    let (into, source) = (container(into, b"old"), container(source, b"new!"));
    let bytes = Container::parse(&into).unwrap().splice(&Container::parse(&source).unwrap()).unwrap();
    let result = Container::parse(&bytes).unwrap();
    assert_eq!(result.hash_status(), HashStatus::Valid);
    let describe = |part: &Part<'_>| format!("{}{}", part.name, if part.data == b"old" { "" } else { "*" });
    result.parts().iter().map(describe).collect::<Vec<_>>().join(" ")
}

#[test]
fn splicing_replaces_only_the_four_parts() {
    assert_eq!(spliced("SFI0 PSV0 STAT OSG1 ISG1 DXIL", "ISG1 OSG1 PSV0 DXIL"), "SFI0 PSV0* STAT OSG1* ISG1* DXIL");
}

#[test]
fn splicing_adds_and_removes_psg1() {
    assert_eq!(spliced("SFI0 ISG1 OSG1 PSV0 DXIL", "ISG1 OSG1 PSG1 PSV0"), "SFI0 ISG1* OSG1* PSG1* PSV0* DXIL");
    assert_eq!(spliced("SFI0 ISG1 OSG1 PSG1 PSV0 DXIL", "ISG1 OSG1 PSV0"), "SFI0 ISG1* OSG1* PSV0* DXIL");
}

#[test]
fn the_hash_notices_a_change_at_every_length() {
    for length in 1..140 {
        let mut bytes = container("PRIV", &vec![0; length]);
        assert_eq!(Container::parse(&bytes).unwrap().hash_status(), HashStatus::Valid);
        *bytes.last_mut().unwrap() = 1;
        assert_eq!(Container::parse(&bytes).unwrap().hash_status(), HashStatus::Invalid, "{length} bytes");
    }
}

#[test]
fn special_hashes_are_told_apart() {
    let mut bytes = container("PRIV", b"");
    for (fill, status) in [(0, HashStatus::Absent), (1, HashStatus::Bypass), (3, HashStatus::Invalid)] {
        bytes[4..20].fill(fill);
        assert_eq!(Container::parse(&bytes).unwrap().hash_status(), status);
    }
}

#[test]
fn what_follows_a_container_is_not_part_of_it() {
    let bytes = Shader::new(StageInfo::Vertex).to_container().unwrap();
    let longer = [&bytes[..], b"more"].concat();
    assert_eq!(Container::parse(&longer).unwrap().bytes(), bytes);
}

#[test]
fn overlapping_parts_are_refused() {
    let mut bytes = container("ISG1 OSG1", &[0; 8]);
    bytes.copy_within(32..36, 36);
    assert!(Container::parse(&bytes).unwrap_err().to_string().contains("header, offset 36: part 1 starts at 40"));
}

#[test]
fn a_truncated_file_is_blamed_on_its_last_part() {
    let bytes = crate::hull_shader();
    let size = Container::parse(&bytes).unwrap().part(PartName::PSV0).unwrap().len();
    let message = Container::parse(&bytes[..bytes.len() - 5]).unwrap_err().to_string();
    assert!(message.contains(&format!("PSV0, offset {}: the container ends here", size - 5)), "{message}");
}

/// The values come from DXC's own function. With 32 bytes of payload, the ending first needs a second block.
#[test]
fn the_hash_is_that_of_dxc_around_each_kind_of_ending() {
    let cases = [
        (31, 0xa05b1867137ec01abd1950feb8b9c85b_u128),
        (32, 0x7934ac19105f814e71841e8dbb7deee2),
        (39, 0x39eb210cc9a82d9fd56e0d6d9a1fcca4),
        (40, 0xee6df05df04edeb0aaab5fbd5da87fa3),
    ];
    for (length, hash) in cases {
        assert_eq!(container("PRIV", &Vec::from_iter(0..length))[4..20], hash.to_be_bytes(), "{length} bytes");
    }
}

#[test]
fn reading_writing_and_splicing_gives_dxcs_container_back() {
    let parts = Shader::from_container(crate::FROM_DXC).unwrap().to_container().unwrap();
    let spliced = Container::parse(crate::FROM_DXC).unwrap().splice(&Container::parse(&parts).unwrap());
    assert_eq!(spliced.unwrap(), crate::FROM_DXC);
}
