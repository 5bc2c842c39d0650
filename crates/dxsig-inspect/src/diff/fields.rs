//! Differences between the fields of two shaders. Elements are matched by semantic, resources by register.

use std::collections::{BTreeMap, HashMap, VecDeque};
use std::fmt::Display;
use std::hash::Hash;

use dxsig_container::{
    ComponentMask, Components, Dependency, Element, PartName, Resource, Shader, SignatureKind, ValidatorVersion,
};

use super::{Change, Difference, Side};

pub fn compare(left: &Shader, right: &Shader) -> Vec<Difference> {
    let mut differences = Differences::default();
    differences.stage(left, right);
    for kind in SignatureKind::ALL {
        differences.signature(kind, left, right);
    }
    differences.resources(left, right);
    differences.dependencies(left, right);
    differences.0
}

/// Two lists, matched by a key.
struct Matching<'a, T> {
    /// In the order of the left list.
    pairs: Vec<(&'a T, &'a T)>,
    lone: Vec<(Side, &'a T)>,
    /// The items that both have, in the order of the right list, if that is another.
    right_order: Option<Vec<&'a T>>,
}

impl<'a, T> Matching<'a, T> {
    fn new<K: Eq + Hash>(left: &'a [T], right: &'a [T], key: impl Fn(&T) -> K) -> Self {
        let mut unmatched = HashMap::<K, VecDeque<usize>>::new();
        for (position, item) in right.iter().enumerate() {
            unmatched.entry(key(item)).or_default().push_back(position);
        }
        let (mut pairs, mut lone, mut partners) = (Vec::new(), Vec::new(), Vec::new());
        for item in left {
            match unmatched.get_mut(&key(item)).and_then(VecDeque::pop_front) {
                Some(partner) => {
                    pairs.push((item, &right[partner]));
                    partners.push(partner);
                }
                None => lone.push((Side::Left, item)),
            }
        }
        let is_reordered = !partners.is_sorted();
        partners.sort_unstable();
        let only_right = (0..right.len()).filter(|position| partners.binary_search(position).is_err());
        lone.extend(only_right.map(|position| (Side::Right, &right[position])));
        let right_order = is_reordered.then(|| partners.iter().map(|&partner| &right[partner]).collect());
        Self { pairs, lone, right_order }
    }
}

#[derive(Default)]
struct Differences(Vec<Difference>);

impl Differences {
    fn field(&mut self, part: PartName, subject: Option<&str>, field: &'static str, [left, right]: [impl Display; 2]) {
        let (left, right) = (left.to_string(), right.to_string());
        if left != right {
            let change = Change::Field { field, left, right };
            self.0.push(Difference { part, subject: subject.map(str::to_owned), change });
        }
    }

    fn only(&mut self, part: PartName, subject: String, side: Side, description: String) {
        self.0.push(Difference { part, subject: Some(subject), change: Change::Only { side, description } });
    }

    fn order<T>(&mut self, subject: &str, matching: &Matching<'_, T>, name: impl Fn(&T) -> String) {
        if let Some(right) = &matching.right_order {
            let left = matching.pairs.iter().map(|&(left, _)| left).collect();
            let names = |items: &Vec<&T>| items.iter().map(|item| name(item)).collect::<Vec<_>>().join(" ");
            self.field(PartName::PSV0, Some(subject), "order", [&left, right].map(names));
        }
    }

    fn stage(&mut self, left: &Shader, right: &Shader) {
        let both = [left, right];
        // The parts only narrow the version down, so another one is a difference only if it would give other bytes.
        let suits = |shader: &Shader, other: &Shader| {
            let mut changed = shader.clone();
            changed.validator = other.validator;
            changed.to_container() == shader.to_container()
        };
        if left.validator != right.validator && !suits(left, right) && !suits(right, left) {
            let layout =
                |shader: &Shader| format!("{} (validator {})", shader.validator.psv_version(), shader.validator);
            self.field(PartName::PSV0, None, "version", both.map(layout));
        }
        self.field(PartName::PSV0, None, "stage", both.map(Shader::stage));
        let [left_facts, right_facts] = both.map(Shader::stage_facts);
        for (field, left) in left_facts {
            if let Some((_, right)) = right_facts.iter().find(|(other, _)| *other == field) {
                self.field(PartName::PSV0, None, field, [&left, right]);
            }
        }
        let forces = both.map(|shader| shader.forces_per_sample);
        if left.runs_per_sample() != right.runs_per_sample() && forces.contains(&true) {
            self.field(PartName::PSV0, None, "sample frequency", both.map(Shader::runs_per_sample));
        }
    }

    fn signature(&mut self, kind: SignatureKind, left: &Shader, right: &Shader) {
        let key = |element: &Element| (element.stream, element.name.to_ascii_uppercase(), element.indices[0]);
        let matching = Matching::new(left.signature(kind), right.signature(kind), key);
        // What the older of the two layouts does not record cannot be compared.
        let (validator, noun) = (left.validator.min(right.validator), kind.noun(left.stage()));
        for &(left, right) in &matching.pairs {
            self.element(kind.part(), noun, [left, right], validator);
        }
        for &(side, element) in &matching.lone {
            let place = element
                .location
                .map_or("no register".to_owned(), |at| format!("register {}.{}", at.row, element.mask()));
            self.only(kind.part(), subject(element), side, format!("{}, {place}", element.type_name()));
        }
        if validator.psv_version() > 0 {
            self.order(&format!("{noun}s"), &matching, subject);
        }
    }

    fn element(&mut self, part: PartName, noun: &str, both: [&Element; 2], validator: ValidatorVersion) {
        let name = subject(both[0]);
        let subject = Some(name.as_str());
        let register = |element: &Element| element.location.map_or("none".to_owned(), |at| at.row.to_string());
        self.field(part, subject, "spelling", both.map(|element| &element.name));
        self.field(part, subject, "semantic indices", both.map(|element| format!("{:?}", element.indices)));
        self.field(part, subject, "system value", both.map(|element| element.kind));
        self.field(part, subject, "type", both.map(Element::scalar_type_name));
        self.field(part, subject, "register", both.map(register));
        self.field(part, subject, "mask", both.map(Element::mask));
        // Compared within the element, so that a move to another column is one difference.
        let in_register = |mask: ComponentMask, element: &Element| mask.shifted(element.start_column()).or_none();
        if validator.records_usage() && both[0].usage != both[1].usage {
            self.field(part, subject, "usage mask", both.map(|element| in_register(element.usage, element)));
        }
        if validator.psv_version() > 0 {
            let name = format!("{noun} {name}");
            let subject = Some(name.as_str());
            self.field(PartName::PSV0, subject, "interpolation", both.map(|element| element.interpolation));
            self.field(PartName::PSV0, subject, "dynamic mask", both.map(|element| element.dynamic_mask.or_none()));
        }
    }

    fn resources(&mut self, left: &Shader, right: &Shader) {
        let key = |resource: &Resource| (resource.resource_type.class(), resource.space, resource.lower_bound);
        let matching = Matching::new(&left.resources, &right.resources, key);
        let name = |resource: &Resource| format!("resource {}", resource.registers());
        let has_kinds = left.validator.psv_version() >= 2 && right.validator.psv_version() >= 2;
        for &(left, right) in &matching.pairs {
            let (both, name) = ([left, right], name(left));
            let subject = Some(name.as_str());
            self.field(PartName::PSV0, subject, "registers", both.map(Resource::registers));
            self.field(PartName::PSV0, subject, "type", both.map(|resource| resource.resource_type));
            if has_kinds {
                self.field(PartName::PSV0, subject, "kind", both.map(|resource| resource.kind));
                self.field(PartName::PSV0, subject, "64-bit atomics", both.map(|resource| resource.used_by_atomic64));
            }
        }
        for &(side, resource) in &matching.lone {
            self.only(PartName::PSV0, name(resource), side, format!("{}, {}", resource.resource_type, resource.kind));
        }
        self.order("resources", &matching, Resource::registers);
    }

    fn dependencies(&mut self, left: &Shader, right: &Shader) {
        if left.validator.psv_version() == 0 || right.validator.psv_version() == 0 {
            return;
        }
        let mut sources = BTreeMap::<_, [String; 2]>::new();
        for (side, (shader, other)) in [(left, right), (right, left)].into_iter().enumerate() {
            for dependency in shared_dependencies(shader, other) {
                let Dependency { signature, stream, target, .. } = &dependency;
                for column in target.mask.columns() {
                    sources.entry((*signature, *stream, target.semantic.clone(), column)).or_default()[side] =
                        dependency.sources();
                }
            }
        }
        let sources =
            Vec::from_iter(sources.into_iter().filter(|(_, [left, right])| !left.eq_ignore_ascii_case(right)));
        for run in
            sources.chunk_by(|(a, a_values), (b, b_values)| (a.0, a.1, &a.2, a_values) == (b.0, b.1, &b.2, b_values))
        {
            let ((kind, stream, semantic, _), values) = &run[0];
            let mask: ComponentMask = run.iter().map(|&((.., column), _)| column).collect();
            let subject = in_stream(format!("{} {semantic}.{mask}", kind.noun(left.stage())), *stream);
            let values = values.each_ref().map(|sources| if sources.is_empty() { "nothing" } else { sources });
            self.field(PartName::PSV0, Some(&subject), "depends on", values);
        }
    }
}

/// The dependencies of `shader` among the elements that `other` has too, in an order and a spelling that the two share.
fn shared_dependencies(shader: &Shader, other: &Shader) -> Vec<Dependency> {
    let share = |kind, stream, components: &Components| {
        let columns = components.mask.columns().map(ComponentMask::single);
        let exists =
            |&mask: &ComponentMask| other.scalars(kind, stream, &Components { mask, ..components.clone() }).is_some();
        let mask = columns.filter(exists).fold(ComponentMask::NONE, |all, one| all | one);
        let spelling = |shader: &Shader| {
            let scalars = shader.scalars(kind, stream, &Components { mask, ..components.clone() })?;
            Some(shader.components(kind, stream, scalars).pop()?.semantic)
        };
        Some(Components { semantic: spelling(shader).min(spelling(other))?, mask })
    };
    let share_all = |kind, list: &[Components]| {
        let mut shared = Vec::from_iter(list.iter().filter_map(|components| share(kind, 0, components)));
        shared.sort_by(|a, b| a.semantic.cmp(&b.semantic));
        shared
    };
    let dependencies = shader.dependencies().into_iter().filter_map(|dependency| {
        Some(Dependency {
            target: share(dependency.signature, dependency.stream, &dependency.target)?,
            inputs: share_all(SignatureKind::Input, &dependency.inputs),
            patch_constants: share_all(SignatureKind::PatchConstant, &dependency.patch_constants),
            ..dependency
        })
    });
    dependencies.collect()
}

fn subject(element: &Element) -> String {
    in_stream(element.semantic(0), element.stream.into())
}

fn in_stream(subject: String, stream: usize) -> String {
    if stream == 0 { subject } else { format!("{subject} of stream {stream}") }
}
