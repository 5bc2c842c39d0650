//! Differences that no field of a shader explains.

use dxsig_container::{Container, PartName, differs_only_in_tie_order};

use super::{Change, Difference, Operand, Side};

/// Adds to the differences between the fields what only the bytes show.
pub fn compare(left: &Operand<'_>, right: &Operand<'_>, differences: &mut Vec<Difference>) {
    let fields_are_equal = differences.is_empty();
    let rewritten = [left, right].map(|operand| operand.decoded.shader.to_container().unwrap_or_default());
    let rewritten_part = |side: usize, name| Container::parse(&rewritten[side]).ok()?.part(name);
    for part in PartName::INTERFACE {
        let (left_bytes, right_bytes) = (left.container.part(part), right.container.part(part));
        if left_bytes == right_bytes {
            continue;
        }
        let mut changes = oddities(left, right, part, Side::Left);
        changes.extend(oddities(right, left, part, Side::Right));
        if changes.is_empty() && (fields_are_equal || rewritten_part(0, part) == rewritten_part(1, part)) {
            changes.push(layout([left, right], part, left_bytes.unwrap_or_default(), right_bytes.unwrap_or_default()));
        }
        differences.extend(changes.into_iter().map(|change| Difference { part, subject: None, change }));
    }
}

/// The contradictions and the bytes of a newer version that a part has only on one side.
fn oddities(operand: &Operand<'_>, other: &Operand<'_>, part: PartName, side: Side) -> Vec<Change> {
    let list = |operand: &Operand<'_>| {
        let contradictions = operand.decoded.contradictions.iter().filter(|damage| damage.part == Some(part));
        let unknown = operand.decoded.unknown.iter().filter(|section| section.part == part);
        let contradictions = contradictions.map(|damage| format!("at offset {}, {}", damage.offset, damage.problem));
        let unknown = unknown.map(|section| format!("{} bytes of {}", section.range.len(), section.name));
        contradictions.chain(unknown).collect::<Vec<_>>()
    };
    let shared = list(other);
    let own = list(operand).into_iter().filter(|description| !shared.contains(description));
    own.map(|description| Change::Only { side, description }).collect()
}

fn layout(operands: [&Operand<'_>; 2], part: PartName, left: &[u8], right: &[u8]) -> Change {
    let offset = left.iter().zip(right).take_while(|(left, right)| left == right).count();
    if part != PartName::PSV0 && differs_only_in_tie_order(left, right) {
        return Change::TieOrder { offset };
    }
    let mut sections =
        operands.into_iter().flat_map(|Operand { decoded, .. }| decoded.unknown.iter().chain(&decoded.sections));
    let section = sections.find(|section| section.part == part && section.range.contains(&offset));
    let section = section.map_or("padding", |section| section.name);
    Change::Layout { offset, section, left: left.get(offset).copied(), right: right.get(offset).copied() }
}
