//! The rules for the signatures of two adjacent stages.

use dxsig_container::{ComponentMask, ComponentType, SemanticKind, Shader, Stage};

use super::{Entry, Finding, MAX_EXPLAINED_FINDINGS, Port, Rule, cause, list};

const ONE_STRUCT: &str = "use one struct for the output and the input";

pub fn check(producer: &Shader, consumer: &Shader, uses_views: bool, findings: &mut Vec<Finding>) {
    for (outputs, inputs) in Port::between(producer, consumer) {
        let before = findings.len();
        for input in inputs.elements() {
            check_input(input, &outputs, findings);
        }
        if (producer.stage(), consumer.stage()) == (Stage::Hull, Stage::Domain) {
            findings.extend(outputs[0].elements().filter_map(|output| undeclared(output, inputs)));
        }
        if uses_views && producer.stage() != Stage::Mesh && findings.len() == before {
            findings.extend(view_instancing(outputs[0], inputs));
        }
    }
}

fn check_input(input: Entry<'_>, outputs: &[Port<'_>], findings: &mut Vec<Finding>) {
    if !is_generated(input, outputs[0].shader.stage()) {
        findings.extend(missing(input, outputs));
    }
    // The rows of an array mostly break a rule together, which is one mistake.
    let mut reported = Vec::new();
    for row in input.rows() {
        let Some(output) = row.partner(outputs) else { continue };
        let pair = Pair { output, input: row };
        let misfit = pair.place(findings.len() < MAX_EXPLAINED_FINDINGS);
        let never_written = if misfit.is_none() { pair.never_written() } else { None };
        for finding in [misfit, pair.types(), pair.system_value(), never_written].into_iter().flatten() {
            if !reported.contains(&(finding.rule, output.reference())) {
                reported.push((finding.rule, output.reference()));
                findings.push(finding);
            }
        }
    }
}

/// Whether the pipeline supplies an input that no stage outputs.
fn is_generated(input: Entry<'_>, producer: Stage) -> bool {
    use SemanticKind::{Barycentrics, IsFrontFace, PrimitiveId, SampleIndex, ShadingRate};
    match (input.port.shader.stage(), input.element.kind) {
        (Stage::Pixel, IsFrontFace | SampleIndex | Barycentrics | ShadingRate) => true,
        (Stage::Pixel, PrimitiveId) => !matches!(producer, Stage::Geometry | Stage::Mesh),
        (_, kind) => kind == PrimitiveId,
    }
}

/// The semantics of the rows of an element that none of the ports has.
fn unmatched(element: Entry<'_>, ports: &[Port<'_>]) -> Option<String> {
    let semantics = Vec::from_iter(element.rows().filter(|row| row.partner(ports).is_none()).map(Entry::semantic));
    (!semantics.is_empty()).then(|| list(&semantics))
}

fn missing(input: Entry<'_>, outputs: &[Port<'_>]) -> Option<Finding> {
    let semantics = unmatched(input, outputs)?;
    let (producer, from, to) = (outputs[0].shader, outputs[0].name(), input.port.name());
    let mut message = format!("the {to} has {semantics}, but the {from} does not");
    let mut fix =
        format!("add it to the {from} in the same place, or remove it from the {to}, even if it is never read");
    let mut labels = vec![input.label("nothing outputs this")];

    let is_namesake = |name: &str| name.eq_ignore_ascii_case(&input.element.name);
    let mut rows = outputs.iter().flat_map(|port| port.elements()).flat_map(Entry::rows);
    let near_miss = rows.find(|other| is_namesake(&other.element.name) && other.partner(&[input.port]).is_none());
    let in_other_stream = producer
        .outputs
        .iter()
        .find(|other| other.stream != 0 && is_namesake(&other.name) && other.indices.contains(&input.index()));
    if input.element.kind == SemanticKind::PrimitiveId {
        message += &format!(", and after a {} shader it is no longer generated", producer.stage());
    } else if let Some(other) = in_other_stream {
        message += &format!(": it is in stream {}, and only stream 0 is compared", other.stream);
        fix = "output it to the first stream".to_owned();
    } else if let Some(other) = near_miss {
        message += &format!(": it has {}, which the {to} lacks", other.semantic());
        fix = format!("if the two are the same value, give them the same semantic index; otherwise {fix}");
        labels.push(other.label(format!("this is {}", other.semantic())));
    }
    Some(Finding::new(Rule::MissingOutput, message, fix, labels))
}

fn undeclared(output: Entry<'_>, inputs: Port<'_>) -> Option<Finding> {
    let (semantics, from, to) = (unmatched(output, &[inputs])?, output.port.name(), inputs.name());
    let message = format!("the {from} has {semantics}, but the {to} does not, and the two must be identical");
    let labels = vec![output.label("the domain shader does not declare this")];
    Some(Finding::new(Rule::MissingInput, message, "use one struct in both shaders", labels))
}

/// DXC's check for view instancing pairs the packed elements in their order, not by semantic.
fn view_instancing(outputs: Port<'_>, inputs: Port<'_>) -> Option<Finding> {
    let is_packed = |entry: &Entry<'_>| entry.element.location.is_some();
    let shape = |Entry { element, .. }: Entry<'_>| (element.rows(), element.columns, element.location, element.kind);
    let mut pairs = outputs.elements().filter(is_packed).zip(inputs.elements().filter(is_packed));
    let (output, input) = pairs.find(|&(output, input)| shape(output) != shape(input))?;
    let describe = |entry: Entry<'_>| format!("{} {}", entry.element.type_name(), entry.semantic());
    let message = format!(
        "view instancing pairs elements in order, so {} of the {} meets {} of the {}, which has another shape or place",
        describe(input),
        inputs.name(),
        describe(output),
        outputs.name()
    );
    let labels = vec![input.label("this input"), output.label("is paired with this output")];
    Some(Finding::new(
        Rule::ViewInstancing,
        message,
        "declare the same members in the same order on both sides",
        labels,
    ))
}

/// An output and an input with the same semantic.
#[derive(Clone, Copy)]
struct Pair<'a> {
    output: Entry<'a>,
    input: Entry<'a>,
}

impl Pair<'_> {
    /// "`semantic` is `describe(output)` `preposition` the vertex output but `describe(input)` ...", with both labels.
    fn contrast(self, rule: Rule, preposition: &str, describe: impl Fn(Entry<'_>) -> String, fix: &str) -> Finding {
        let Self { output, input } = self;
        let [from, to] =
            [output, input].map(|entry| format!("{} {preposition} the {}", describe(entry), entry.port.name()));
        let verb = if preposition == "of" { "is in" } else { "is" };
        let message = format!("{} {verb} {from} but {to}", input.semantic());
        Finding::new(rule, message, fix, vec![input.label(to), output.label(from)])
    }

    fn place(self, seeks_cause: bool) -> Option<Finding> {
        let Self { output, input } = self;
        let producer = output.port.shader.stage();
        let (offered, wanted) = (output.element, input.element);
        let must_be_equal = matches!(producer, Stage::Hull | Stage::Mesh);
        let is_wrong_width = wanted.columns > offered.columns || must_be_equal && wanted.columns != offered.columns;
        let width = || {
            let fix = if must_be_equal {
                format!("give both the same type: after a {producer} shader, a narrower input fails too")
            } else {
                "widen the output or narrow the input".to_owned()
            };
            self.contrast(Rule::Mask, "in", |entry| entry.element.type_name(), &fix)
        };
        if producer == Stage::Mesh {
            return is_wrong_width.then(width);
        }
        let is_shifted =
            !(wanted.mask() & !offered.mask()).is_empty() || must_be_equal && wanted.mask() != offered.mask();
        let mut finding = if output.register() != input.register() {
            let describe =
                |entry: Entry<'_>| entry.register().map_or("no register".to_owned(), |row| format!("register {row}"));
            self.contrast(Rule::Register, "of", describe, ONE_STRUCT)
        } else if is_wrong_width {
            return Some(width());
        } else if is_shifted {
            self.contrast(Rule::Mask, "of", |entry| format!("components {}", entry.element.mask()), ONE_STRUCT)
        } else {
            return None;
        };
        if seeks_cause {
            cause::explain(output, input, &mut finding);
        }
        Some(finding)
    }

    fn types(self) -> Option<Finding> {
        let Self { output, input } = self;
        let stored = |entry: Entry<'_>| entry.element.component_type.stored(entry.port.shader.validator);
        let is_minimum = |entry: Entry<'_>| entry.element.min_precision && stored(entry) != ComponentType::Unknown;
        let (rule, fix) = if stored(output) != stored(input) {
            (Rule::ComponentType, "declare the same type on both sides, and convert in the shader")
        } else if is_minimum(output) != is_minimum(input) {
            (Rule::MinPrecision, "compile both stages with -enable-16bit-types, or neither")
        } else {
            return None;
        };
        Some(self.contrast(rule, "in", |entry| entry.element.type_name(), fix))
    }

    fn system_value(self) -> Option<Finding> {
        let describe = |entry: Entry<'_>| match entry.element.kind {
            SemanticKind::Arbitrary => "an ordinary value".to_owned(),
            _ => "a system value".to_owned(),
        };
        let differs = self.output.element.kind != self.input.element.kind;
        differs.then(|| self.contrast(Rule::SystemValue, "in", describe, "pass the value under a name without SV_"))
    }

    fn never_written(self) -> Option<Finding> {
        let Self { output, input } = self;
        let has_usage = [output, input].iter().all(|entry| entry.port.shader.validator.records_usage());
        let is_unwritten = |&column: &u8| !output.element.usage.contains(source_column(output, input, column));
        let unwritten: ComponentMask = input.element.usage.columns().filter(is_unwritten).collect();
        if !has_usage || unwritten.is_empty() {
            return None;
        }
        let (producer, consumer) = (output.port.shader.stage(), input.port.shader.stage());
        let components = format!("{}.{unwritten}", input.semantic());
        let message = format!("the {consumer} shader reads {components}, which the {producer} shader never writes");
        let labels = vec![output.label("never written"), input.label(format!("{components} is read"))];
        Some(Finding::new(Rule::NeverWritten, message, "write every component that is read", labels))
    }
}

/// The output's own column from which one of the input's own columns comes, if the two link.
pub fn source_column(output: Entry<'_>, input: Entry<'_>, column: u8) -> u8 {
    match output.port.shader.stage() {
        Stage::Mesh => column,
        _ => column + input.element.start_column().saturating_sub(output.element.start_column()),
    }
}
