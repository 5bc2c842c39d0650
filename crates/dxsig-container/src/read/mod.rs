//! From bytes to a [`Shader`]. Every offset and count is checked before it is used.

mod cursor;
mod merge;
mod psv;
mod signature;
mod stage;

use std::fmt;
use std::ops::Range;

use byteorder::{ByteOrder, LittleEndian};
pub use signature::differs_only_in_tie_order;

use self::psv::Psv;
use self::signature::Signature;
use crate::{Container, PartName, Shader, SignatureKind, Stage, ValidatorVersion};

/// Why a container cannot be read.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum ReadError {
    /// The bytes are something else.
    #[error("not a shader container: it does not start with \"DXBC\"")]
    NotAContainer,
    /// It holds the bytecode of shader model 5.1 or older.
    #[error("an FXC container (shader model 5.1 or older), not a DXIL one: it has no PSV0 part")]
    Fxc,
    /// It was compiled for a `lib_*` profile.
    #[error("a DXIL library (lib_* profile), which has no signatures and no PSV0 part")]
    Library,
    /// One of the parts that every shader has is not there.
    #[error("the container has no {0} part")]
    MissingPart(PartName),
    /// Some bytes make no sense.
    #[error("damaged container: {0}")]
    Damaged(#[from] Damage),
    /// A part is longer than any known version. [`Container::decode`] reads the rest.
    #[error("{0}")]
    Newer(Section),
}

/// A place in a container, and what is wrong there.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub struct Damage {
    /// The part; none for the container's header.
    pub part: Option<PartName>,
    /// The offset within the part's payload, or within the header.
    pub offset: usize,
    /// What is wrong.
    pub problem: String,
}

impl fmt::Display for Damage {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let place = self.part.map_or("header".to_owned(), |part| part.to_string());
        write!(formatter, "{place}, offset {}: {}", self.offset, self.problem)
    }
}

/// A range of bytes in a part that has one purpose.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Section {
    /// The part.
    pub part: PartName,
    /// The range within the part's payload.
    pub range: Range<usize>,
    /// What the bytes are, such as `string table`.
    pub name: &'static str,
}

impl fmt::Display for Section {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{}, offset {}: {} bytes of {}", self.part, self.range.start, self.range.len(), self.name)
    }
}

/// A shader, with what the reader noticed that the shader itself cannot express.
#[derive(Clone, Debug)]
pub struct Decoded {
    /// The shader. Its validator version is one of those that give this layout: the parts do not name it.
    pub shader: Shader,
    /// Places that disagree with another about the same fact. The shader follows the first record in the signature.
    pub contradictions: Vec<Damage>,
    /// Bytes that a newer version of PSV0 has added, which the shader lacks.
    pub unknown: Vec<Section>,
    /// What is where in the four parts.
    pub sections: Vec<Section>,
}

impl Decoded {
    /// Fails if the parts contradict each other.
    pub fn consistent(self) -> Result<Self, ReadError> {
        match self.contradictions.first() {
            Some(damage) => Err(damage.clone().into()),
            None => Ok(self),
        }
    }
}

/// What the reader notices on its way.
#[derive(Default)]
struct Notes {
    contradictions: Vec<Damage>,
    unknown: Vec<Section>,
    sections: Vec<Section>,
}

impl Shader {
    /// Reads the four parts of a container. It fails rather than lose or overlook anything that they say.
    pub fn from_container(bytes: &[u8]) -> Result<Self, ReadError> {
        let decoded = Container::parse(bytes)?.decode()?.consistent()?;
        match decoded.unknown.into_iter().next() {
            Some(section) => Err(ReadError::Newer(section)),
            None => Ok(decoded.shader),
        }
    }
}

impl Container<'_> {
    /// Reads the four parts as far as they can be understood. See also [`Shader::from_container`].
    pub fn decode(&self) -> Result<Decoded, ReadError> {
        self.check_kind()?;
        let required = |name| self.part(name).ok_or(ReadError::MissingPart(name));
        let mut notes = Notes::default();
        let psv = Psv::read(required(PartName::PSV0)?, &mut notes)?;
        let signatures = [
            Signature::read(SignatureKind::Input, Some(required(PartName::ISG1)?), &mut notes)?,
            Signature::read(SignatureKind::Output, Some(required(PartName::OSG1)?), &mut notes)?,
            Signature::read(SignatureKind::PatchConstant, self.part(PartName::PSG1), &mut notes)?,
        ];
        let mut shader = stage::read(&psv, self.program_stage(), &signatures)?;
        shader.validator = validator(&shader, psv.version, &signatures);
        for signature in &signatures {
            *shader.signature_mut(signature.kind) = merge::elements(&shader, signature, &psv, &mut notes)?;
        }
        stage::reconcile(&mut shader, &psv, &mut notes);
        (shader.resources, shader.dependence) = (psv.resources, psv.dependence);
        Ok(Decoded { shader, contradictions: notes.contradictions, unknown: notes.unknown, sections: notes.sections })
    }

    /// Fails with what the container is, if that is not a DXIL shader of one stage.
    pub fn check_kind(&self) -> Result<(), ReadError> {
        const LIBRARY: u32 = 6;
        let has = |name: &[u8; 4]| self.part(PartName(*name)).is_some();
        if has(b"SHDR") || has(b"SHEX") || has(b"ISGN") {
            return Err(ReadError::Fxc);
        }
        if self.program_kind() == Some(LIBRARY) || has(b"RDAT") && !has(b"PSV0") {
            return Err(ReadError::Library);
        }
        let count = |name| self.parts().iter().filter(|part| part.name == name).count();
        match PartName::INTERFACE.into_iter().find(|&name| count(name) > 1) {
            Some(name) => Err(Damage { part: Some(name), offset: 0, problem: "the part occurs twice".into() }.into()),
            None => Ok(()),
        }
    }

    /// The shader model of the program, as (major, minor), if the container has one.
    pub fn shader_model(&self) -> Option<(u32, u32)> {
        self.program_version().map(|version| (version >> 4 & 0xF, version & 0xF))
    }

    /// The stage of the program, if the container has one that is not a library.
    pub fn program_stage(&self) -> Option<Stage> {
        self.program_kind().and_then(Stage::from_code)
    }

    fn program_kind(&self) -> Option<u32> {
        self.program_version().map(|version| version >> 16)
    }

    fn program_version(&self) -> Option<u32> {
        self.part(PartName::DXIL)?.get(..4).map(LittleEndian::read_u32)
    }
}

/// The newest validator that writes this layout, except that usage counts as recorded only where that shows.
fn validator(shader: &Shader, psv_version: usize, signatures: &[Signature<'_>]) -> ValidatorVersion {
    let minor = match psv_version {
        0 => 0,
        1 if signatures.iter().any(|signature| signature.shows_usage(shader.stage())) => 5,
        1 => 4,
        2 if signatures.iter().all(Signature::shares_names) => 7,
        2 => 6,
        3 => 9,
        _ => 10,
    };
    ValidatorVersion::new(1, minor)
}
