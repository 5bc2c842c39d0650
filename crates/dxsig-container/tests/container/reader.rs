//! What the reader says about containers that it cannot take as they are.

use dxsig_container::{Container, Part, PartName, ReadError, Shader, differs_only_in_tie_order};

use crate::{hull_shader, with_part};

fn error(name: PartName, change: impl FnOnce(&mut Vec<u8>)) -> String {
    Shader::from_container(&with_part(&hull_shader(), name, change)).unwrap_err().to_string()
}

fn read_parts(parts: &[(&[u8; 4], &[u8])]) -> Result<Shader, ReadError> {
    let parts: Vec<_> = parts.iter().map(|&(name, data)| Part { name: PartName(*name), data }).collect();
    Shader::from_container(&Container::write(&parts).unwrap())
}

#[test]
fn other_files_are_called_what_they_are() {
    assert_eq!(Shader::from_container(b"\x03\x02\x23\x07"), Err(ReadError::NotAContainer));
    assert_eq!(read_parts(&[(b"ISGN", &[]), (b"SHEX", &[])]), Err(ReadError::Fxc));
    assert_eq!(read_parts(&[(b"DXIL", &[0x63, 0, 6, 0])]), Err(ReadError::Library));
    assert_eq!(read_parts(&[(b"RTS0", &[])]), Err(ReadError::MissingPart(PartName::PSV0)));
}

#[test]
fn a_huge_count_is_refused_before_anything_is_allocated() {
    let message = error(PartName::OSG1, |data| data[..4].fill(0xFF));
    assert!(message.starts_with("damaged container: OSG1, offset 8: 137438953440 bytes of records"), "{message}");
    let message = error(PartName::PSV0, |data| data[56..60].fill(0xFF));
    assert!(message.contains("PSV0, offset 64:") && message.contains("resources"), "{message}");
}

#[test]
fn a_name_outside_the_part_is_located() {
    let message = error(PartName::ISG1, |data| data[13] = 0x7F);
    assert!(message.contains("ISG1, offset 12: the name at") && message.contains("outside"), "{message}");
}

#[test]
fn parts_that_disagree_are_damage() {
    let message = error(PartName::ISG1, |data| data[8 + 20] = 9);
    assert!(message.contains("PSV0, offset") && message.contains("another value for its register"), "{message}");
}

#[test]
fn a_newer_psv0_is_not_cut_silently() {
    let newer = with_part(&hull_shader(), PartName::PSV0, |data| {
        data[0] = 64;
        data.splice(56..56, [7; 12]);
    });
    let message = Shader::from_container(&newer).unwrap_err().to_string();
    assert_eq!(message, "PSV0, offset 60: 8 bytes of runtime information of an unknown version");
    let decoded = Container::parse(&newer).unwrap().decode().unwrap();
    assert_eq!(decoded.shader.inputs, Shader::from_container(&hull_shader()).unwrap().inputs);

    assert!(error(PartName::PSV0, |data| data.extend([0; 4])).contains("4 bytes of unknown data"));
}

#[test]
fn tied_records_may_swap_but_no_others() {
    let bytes = hull_shader();
    let part = Container::parse(&bytes).unwrap().part(PartName::ISG1).unwrap();
    let swapped = |first: usize| {
        let mut data = part.to_vec();
        data[8 + 32 * first..][..64].rotate_left(32);
        data
    };
    assert!(differs_only_in_tie_order(part, &swapped(1)));
    assert!(!differs_only_in_tie_order(part, &swapped(0)));
    assert!(!differs_only_in_tie_order(part, part));
}
