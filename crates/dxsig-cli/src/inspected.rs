//! An input whose four parts have been read, for the commands that look into them.

use dxsig::{Location, Provenance};
use dxsig_container::{Container, ReadError, Shader, SignatureKind};
use dxsig_inspect::{Effects, Subject};

use crate::failure::Failure;
use crate::input::Input;
use crate::{output, render};

pub struct Inspected {
    pub input: Input,
    pub shader: Shader,
    effects: Option<Effects>,
}

impl Input {
    pub fn container(&self) -> Result<Container<'_>, Failure> {
        Container::parse(&self.bytes).map_err(|error| self.unreadable(&error))
    }

    pub fn unreadable(&self, error: &ReadError) -> Failure {
        Failure::unreadable(&self.path, error)
    }

    /// Reads the four parts, and warns about bytes of a newer version.
    pub fn inspect(self) -> Result<Inspected, Failure> {
        if let Some(source) = &self.source {
            let Provenance { effect_inputs: inputs, effect_patch_constants: patch_constants, .. } =
                source.compiled.provenance;
            let (shader, effects) = (source.compiled.shader.clone(), Some(Effects { inputs, patch_constants }));
            return Ok(Inspected { input: self, shader, effects });
        }
        let container = self.container()?;
        let decoded =
            container.decode().and_then(|decoded| decoded.consistent()).map_err(|error| self.unreadable(&error))?;
        for section in &decoded.unknown {
            let warning = format!("`{}` has more than this dxsig understands: {section}", self.path.display());
            output::eprint(&render::plain_line("warning", &warning));
        }
        let effects = Effects::proven_by(&container, &decoded.shader);
        Ok(Inspected { input: self, shader: decoded.shader, effects })
    }
}

impl Inspected {
    pub fn subject(&self) -> Subject<'_> {
        Subject { shader: &self.shader, effects: self.effects }
    }

    pub fn provenance(&self) -> Option<&Provenance> {
        self.input.source.as_ref().map(|source| &source.compiled.provenance)
    }

    /// Where an element is declared, if there is a source.
    pub fn locate(&self, signature: SignatureKind, element: usize) -> Option<Location<'_>> {
        let origin = self.provenance()?.elements[signature as usize].get(element)?;
        self.input.source.as_ref()?.map.locate(origin.span)
    }
}
