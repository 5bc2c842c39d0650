//! Collecting diagnostics, and the words that several of them share.

use dxsig_pack::SignaturePoint;
use dxsig_syntax::Diagnostic;

/// Where diagnostics go.
pub(crate) struct Report<'a> {
    diagnostics: &'a mut Vec<Diagnostic>,
    /// How many of them come from earlier phases.
    earlier: usize,
    validate: bool,
    is_broken: bool,
}

impl<'a> Report<'a> {
    pub fn new(diagnostics: &'a mut Vec<Diagnostic>, validate: bool) -> Self {
        Self { earlier: diagnostics.len(), diagnostics, validate, is_broken: false }
    }

    /// An error after which there is no result to go on with.
    pub fn error(&mut self, error: Diagnostic) {
        self.is_broken = true;
        self.push(error);
    }

    /// A breach of a rule of DXC's validator. `-Vd` lets it pass, and later phases can still run and report theirs.
    pub fn invalid(&mut self, error: Diagnostic) {
        if self.validate {
            self.push(error);
        }
    }

    /// Keeps diagnostics in source order, each once: a mistake in a struct is found wherever the struct is used.
    pub fn push(&mut self, diagnostic: Diagnostic) {
        let own = &self.diagnostics[self.earlier..];
        let position = own.partition_point(|other| other.span <= diagnostic.span);
        if !own[..position]
            .iter()
            .rev()
            .take_while(|other| other.span == diagnostic.span)
            .any(|other| *other == diagnostic)
        {
            self.diagnostics.insert(self.earlier + position, diagnostic);
        }
    }

    /// Whether [`Report::error`] was called.
    pub fn is_broken(&self) -> bool {
        self.is_broken
    }
}

/// "a, b or c"
pub(crate) fn alternatives<T: AsRef<str>>(items: impl IntoIterator<Item = T>) -> String {
    let items: Vec<_> = items.into_iter().map(|item| item.as_ref().to_owned()).collect();
    match items.split_last() {
        Some((last, others @ [_, ..])) => format!("{} or {last}", others.join(", ")),
        _ => items.concat(),
    }
}

/// What a value at this point is, with its article.
pub(crate) const fn describe_point(point: SignaturePoint) -> &'static str {
    match point {
        SignaturePoint::VsIn => "a vertex shader input",
        SignaturePoint::VsOut => "a vertex shader output",
        SignaturePoint::HsCpIn => "a hull shader's input control point",
        SignaturePoint::HsCpOut => "a hull shader's output control point",
        SignaturePoint::HsIn => "a hull shader input",
        SignaturePoint::PcIn => "a patch constant function input",
        SignaturePoint::PcOut => "a patch constant output",
        SignaturePoint::DsCpIn => "a domain shader's control point",
        SignaturePoint::DsIn => "a domain shader input",
        SignaturePoint::DsOut => "a domain shader output",
        SignaturePoint::GsVIn => "a geometry shader's input vertex",
        SignaturePoint::GsIn => "a geometry shader input",
        SignaturePoint::GsOut => "a geometry shader output",
        SignaturePoint::PsIn => "a pixel shader input",
        SignaturePoint::PsOut => "a pixel shader output",
        SignaturePoint::CsIn => "a compute shader input",
        SignaturePoint::AsIn => "an amplification shader input",
        SignaturePoint::MsIn => "a mesh shader input",
        SignaturePoint::MsOut => "a mesh shader's output vertex",
        SignaturePoint::MsPOut => "a mesh shader's output primitive",
    }
}
