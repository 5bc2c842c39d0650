//! From a dump back to a container.

use super::entries::DependencyEntry;
use super::{Dump, JsonError};
use crate::layout::Table;
use crate::{Components, Container, Part, PartName, Shader, SignatureKind, WriteError};

impl Dump {
    /// Writes the container that the dump describes, with a valid hash.
    pub fn assemble(&self) -> Result<Vec<u8>, JsonError> {
        let written = self.shader()?.to_container().map_err(locate)?;
        if self.verbatim.is_empty() {
            return Ok(written);
        }
        self.with_verbatim_parts(&written).ok_or_else(|| {
            let cause = "these bytes do not say what the other fields say; \
                         after an edit, remove \"verbatim\" to get the layout of DXC v1.9 on Linux";
            JsonError::new("verbatim", cause)
        })
    }

    fn shader(&self) -> Result<Shader, JsonError> {
        let mut shader = Shader {
            validator: self.validator,
            entry_name: self.entry.clone(),
            wave_size: self.wave_size,
            uses_view_id: self.uses_view_id,
            forces_per_sample: self.forces_per_sample,
            total_groupshared_bytes: self.total_groupshared_bytes,
            resources: self.resources.iter().map(|entry| entry.resource()).collect(),
            ..Shader::new(self.stage)
        };
        for (kind, entries) in SignatureKind::ALL.into_iter().zip([&self.inputs, &self.outputs, &self.patch_constants])
        {
            for (position, entry) in entries.iter().enumerate() {
                let blame = |(field, cause)| JsonError::new(format!("{}[{position}].{field}", list_name(kind)), cause);
                shader.signature_mut(kind).push(entry.element().map_err(blame)?);
            }
        }
        // A bad element would otherwise be reported as a dependency on something that is not there.
        shader.to_container().map_err(locate)?;
        for (position, entry) in self.dependencies.iter().enumerate() {
            add_dependency(&mut shader, entry)
                .map_err(|(field, cause)| JsonError::new(format!("dependencies[{position}]{field}"), cause))?;
        }
        Ok(shader)
    }

    /// The container with the verbatim parts in it, if it still means the same as `written`.
    fn with_verbatim_parts(&self, written: &[u8]) -> Option<Vec<u8>> {
        let base = Container::parse(written).ok()?;
        let parts = PartName::INTERFACE.into_iter().filter_map(|name| {
            let data = self.verbatim.get(&name).map(|hex| &hex.0[..]).or(base.part(name))?;
            Some(Part { name, data })
        });
        let bytes = Container::write(&parts.collect::<Vec<_>>()).ok()?;
        let meaning =
            |bytes| Container::parse(bytes).ok()?.decode().ok()?.consistent().ok()?.shader.to_container().ok();
        let is_same = self.verbatim.keys().all(|name| PartName::INTERFACE.contains(name))
            && meaning(&bytes)? == meaning(written)?;
        is_same.then_some(bytes)
    }
}

fn list_name(kind: SignatureKind) -> &'static str {
    match kind {
        SignatureKind::Input => "inputs",
        SignatureKind::Output => "outputs",
        SignatureKind::PatchConstant => "patch_constants",
    }
}

fn locate(error: WriteError) -> JsonError {
    match error {
        WriteError::Element { signature, position, problem, .. } => {
            JsonError::new(format!("{}[{position}]", list_name(signature)), problem)
        }
        WriteError::TooManyElements(signature) => JsonError::new(list_name(signature), error),
        WriteError::PatchConstants(_) => JsonError::new(list_name(SignatureKind::PatchConstant), error),
        WriteError::PatchSize => JsonError::new("stage.geometry.input_primitive", error),
        WriteError::EntryName => JsonError::new("entry", error),
        WriteError::TooLarge => JsonError::new("resources", error),
    }
}

/// A mistake is the rest of its path, and its cause.
fn add_dependency(shader: &mut Shader, entry: &DependencyEntry) -> Result<(), (String, String)> {
    let (to, field, target) = match (&entry.output, &entry.patch_constant) {
        (Some(target), None) => (SignatureKind::Output, ".output", target),
        (None, Some(target)) => (SignatureKind::PatchConstant, ".patch_constant", target),
        _ => return Err((String::new(), "needs either \"output\" or \"patch_constant\"".to_owned())),
    };
    let resolve = |shader: &Shader, kind: SignatureKind, stream, components: &Components, field: &str| {
        let cause = || format!("no {} with a register has {components}", kind.noun(shader.stage()));
        shader.scalars(kind, stream, components).ok_or_else(|| (field.to_owned(), cause()))
    };
    let table = |shader: &Shader, from, field: &str| {
        let (table, stage) = (Table { from, to, stream: entry.stream }, shader.stage());
        let hint = if from.is_none() && !shader.uses_view_id { " while \"uses_view_id\" is false" } else { "" };
        let found =
            Table::all(stage, shader.uses_view_id).find(|&known| known == table && shader.validator.psv_version() > 0);
        found.ok_or_else(|| (field.to_owned(), format!("the PSV0 of this {stage} shader has no table for that{hint}")))
    };

    let outputs = resolve(shader, to, entry.stream, target, field)?;
    for (from, sources) in
        [(SignatureKind::Input, &entry.inputs), (SignatureKind::PatchConstant, &entry.patch_constants)]
    {
        for (position, source) in sources.iter().enumerate() {
            let field = format!(".{}[{position}]", list_name(from));
            let table = table(shader, Some(from), &field)?;
            for input in resolve(shader, from, 0, source, &field)?.iter() {
                shader.dependence.add(table, input, outputs);
            }
        }
    }
    if entry.view_id {
        let table = table(shader, None, ".view_id")?;
        shader.dependence.add(table, 0, outputs);
    }
    Ok(())
}
