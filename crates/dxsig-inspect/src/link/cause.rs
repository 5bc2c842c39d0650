//! Why an input is not in the place of its output.
//!
//! The answer is found by experiment. Every way in which the two declarations differ is undone, which puts the input in
//! the right place; then each change is taken back unless packing shows that it was needed.

use dxsig_container::Element;
use dxsig_pack::Strategy;

use super::{Entry, Finding, Port, list};
use crate::repack::Packer;

/// A change to the input signature that makes it more like the output signature.
#[derive(Clone, Copy)]
enum Edit<'a> {
    /// Pack as the outputs were packed.
    Strategy,
    /// Declare an output that the inputs leave out.
    Restore(Entry<'a>),
    /// Declare last an input that is not an output.
    Postpone(Entry<'a>),
    /// Give an input the size and type of its output.
    Reshape { input: Entry<'a>, output: Entry<'a> },
    /// Give an input the interpolation mode of its output.
    Interpolate { input: Entry<'a>, output: Entry<'a> },
    /// Declare the inputs in the order of the outputs.
    Reorder,
}

struct Experiment<'a> {
    outputs: Port<'a>,
    inputs: Port<'a>,
    output_packer: Packer,
    input_packer: Packer,
}

/// Adds the cause to the message of a finding about places, and a fix that goes with it.
pub fn explain(output: Entry<'_>, input: Entry<'_>, finding: &mut Finding) {
    let Some(experiment) = Experiment::new(output.port, input.port) else { return };
    let works = |edits: &[Edit<'_>]| experiment.moves(edits, input, output);
    let mut edits = experiment.edits();
    if !works(&edits) {
        return;
    }
    for position in (0..edits.len()).rev() {
        let edit = edits.remove(position);
        if !works(&edits) {
            edits.insert(position, edit);
        }
    }
    let (causes, mut fixes): (Vec<_>, Vec<_>) = experiment.describe(&edits).into_iter().unzip();
    fixes.dedup();
    if experiment.output_packer.strategy == Strategy::Optimized
        && experiment.input_packer.strategy == Strategy::Optimized
    {
        fixes.push("note that -pack-optimized keeps places only between identical structs".to_owned());
    }
    if !causes.is_empty() {
        finding.message += &format!(", because {}", causes.join(", and "));
        finding.fix = fixes.join("; ");
    }
    for edit in edits {
        match edit {
            Edit::Restore(output) => finding.labels.push(output.label(format!("not in the {}", input.port.name()))),
            Edit::Postpone(extra) => finding.labels.push(extra.label("takes a place that no output has")),
            _ => {}
        }
    }
}

impl<'a> Experiment<'a> {
    fn new(outputs: Port<'a>, inputs: Port<'a>) -> Option<Self> {
        let deduce = |port: Port<'_>, preferred| {
            Packer::deduce(port.shader.stage(), port.kind, port.shader.signature(port.kind), preferred)
        };
        // A short signature packs alike under both strategies; then it most likely had its neighbour's options.
        let output_packer = deduce(outputs, deduce(inputs, Strategy::PrefixStable)?.strategy)?;
        Some(Self { outputs, inputs, output_packer, input_packer: deduce(inputs, output_packer.strategy)? })
    }

    fn edits(&self) -> Vec<Edit<'a>> {
        let is_packed = |entry: &Entry<'_>| entry.element.location.is_some();
        let is_omitted = |output: &Entry<'a>| output.rows().all(|row| row.partner(&[self.inputs]).is_none());
        let mut edits = Vec::from_iter(self.outputs.elements().filter(is_packed).filter(is_omitted).map(Edit::Restore));
        for input in self.inputs.elements().filter(is_packed) {
            let Some(output) = input.partner(&[self.outputs]) else {
                edits.push(Edit::Postpone(input));
                continue;
            };
            if input.element.type_name() != output.element.type_name() {
                edits.push(Edit::Reshape { input, output });
            }
            if input.element.interpolation != output.element.interpolation {
                edits.push(Edit::Interpolate { input, output });
            }
        }
        edits.extend([Edit::Reorder, Edit::Strategy]);
        edits
    }

    /// Whether the edits put `input` in the place of `output`.
    fn moves(&self, edits: &[Edit<'a>], input: Entry<'a>, output: Entry<'a>) -> bool {
        let mut packer = self.input_packer;
        let mut members = Vec::from_iter(self.inputs.elements().map(|entry| self.member(entry)));
        for &edit in edits {
            let position = |input: Entry<'_>| members.iter().position(|member| member.input == Some(input.position));
            match edit {
                Edit::Strategy => packer.strategy = self.output_packer.strategy,
                Edit::Reorder => reorder(&mut members),
                Edit::Restore(output) => {
                    let is_earlier = |member: &Member| member.output.is_some_and(|other| other < output.position);
                    let place = members.iter().rposition(is_earlier).map_or(0, |earlier| earlier + 1);
                    let element = output.element.clone();
                    members.insert(place, Member { element, input: None, output: Some(output.position) });
                }
                Edit::Postpone(input) => position(input).into_iter().for_each(|at| members[at..].rotate_left(1)),
                Edit::Reshape { input, output } => position(input).into_iter().for_each(|at| {
                    let (element, model) = (&mut members[at].element, output.element);
                    (element.columns, element.component_type) = (model.columns, model.component_type);
                    element.min_precision = model.min_precision;
                }),
                Edit::Interpolate { input, output } => position(input)
                    .into_iter()
                    .for_each(|at| members[at].element.interpolation = output.element.interpolation),
            }
        }
        let position = members.iter().position(|member| member.input == Some(input.position));
        let packed = packer.pack(members.into_iter().map(|member| member.element).collect());
        let scalar = packed.zip(position).and_then(|(packed, position)| packed[position].scalar(input.row, 0));
        scalar == output.element.scalar(output.row, 0)
    }

    fn member(&self, input: Entry<'a>) -> Member {
        let output = input.partner(&[self.outputs]).map(|output| output.position);
        Member { element: input.element.clone(), input: Some(input.position), output }
    }

    /// A cause and a fix for each kind of edit.
    fn describe(&self, edits: &[Edit<'_>]) -> Vec<(String, String)> {
        let (from, to) = (self.outputs.name(), self.inputs.name());
        let (mut omitted, mut extra, mut described) = (Vec::new(), Vec::new(), Vec::new());
        for &edit in edits {
            let contrast = |input: Entry<'_>, output: Entry<'_>, what: &str, property: fn(&Element) -> String| {
                let (semantic, offered, wanted) = (input.semantic(), property(output.element), property(input.element));
                let cause = format!("{semantic} is {offered} in the {from} but {wanted} in the {to}");
                (cause, format!("give {semantic} the same {what} on both sides"))
            };
            match edit {
                Edit::Restore(output) => omitted.push(output.semantic()),
                Edit::Postpone(input) => extra.push(input.semantic()),
                Edit::Reshape { input, output } => described.push(contrast(input, output, "type", Element::type_name)),
                Edit::Interpolate { input, output } => {
                    described
                        .push(contrast(input, output, "interpolation", |element| element.interpolation.to_string()));
                }
                Edit::Reorder => {
                    let shared = self.outputs.elements().filter(|output| output.partner(&[self.inputs]).is_some());
                    let order = Vec::from_iter(shared.map(Entry::semantic)).join(", ");
                    let fix = format!("declare the {to} in the order {order}");
                    described.push(("the two declare their members in different orders".to_owned(), fix));
                }
                Edit::Strategy => {
                    let optimized = if self.output_packer.strategy == Strategy::Optimized { &from } else { &to };
                    let fix = "compile both stages with -pack-optimized, or neither".to_owned();
                    described.push((format!("only the {optimized} is packed with -pack-optimized"), fix));
                }
            }
        }
        if !extra.is_empty() {
            let extra = list(&extra);
            described.insert(0, (format!("the {to} declares {extra} before it"), format!("declare {extra} last")));
        }
        if !omitted.is_empty() {
            let omitted = list(&omitted);
            let mut fix = format!("declare {omitted} in the {to} too, where the {from} has it");
            if self.output_packer.strategy == Strategy::PrefixStable {
                fix += &format!(", or move it to the end of the {from}");
            }
            described.insert(0, (format!("the {to} leaves out {omitted}"), fix));
        }
        described
    }
}

/// An element of the edited input signature, and its position in each of the original ones.
struct Member {
    element: Element,
    input: Option<usize>,
    output: Option<usize>,
}

/// Sorts the members that are outputs too, and leaves the others where they are.
fn reorder(members: &mut [Member]) {
    let shared = Vec::from_iter((0..members.len()).filter(|&position| members[position].output.is_some()));
    for (done, &slot) in shared.iter().enumerate() {
        let first =
            shared[done..].iter().copied().min_by_key(|&position| (members[position].output, members[position].input));
        members.swap(slot, first.unwrap_or(slot));
    }
}
