//! The outcome of a compilation, laid out for C.

use std::ffi::{CString, c_char};

use dxsig::{Compiled, Compiler, Diagnostic, Freshness, Options, SourceMap};
use dxsig_container::{Element, Resource, SignatureKind};

use crate::files::CallerFiles;
use crate::{DxsigDiagnostic, DxsigElement, DxsigResource, DxsigStatus};

/// The outcome of `dxsig_compile`. It never changes, so several threads may read it at once.
pub struct DxsigResult {
    pub(crate) status: DxsigStatus,
    pub(crate) container: Vec<u8>,
    pub(crate) signatures: [Vec<DxsigElement>; 3],
    pub(crate) resources: Vec<DxsigResource>,
    pub(crate) diagnostics: Vec<DxsigDiagnostic>,
    /// What the records point to. The contents of a `Vec` stay in place when the `Vec` moves.
    strings: Vec<Vec<u8>>,
    indices: Vec<Vec<u32>>,
}

impl DxsigResult {
    pub(crate) fn compile(files: CallerFiles, arguments: &[impl AsRef<str>]) -> Self {
        let options = match Options::parse(arguments) {
            Ok(options) => options,
            Err(error) => return Self::failure(DxsigStatus::WrongCall, &error.to_string()),
        };
        let name = files.name.clone();
        let compilation = Compiler::with_files(files, Freshness::Fixed).compile(name, &options);
        let mut result = Self::empty(DxsigStatus::Rejected);
        for diagnostic in &compilation.diagnostics {
            result.add_diagnostic(diagnostic, &compilation.map);
        }
        if let Some(compiled) = &compilation.output {
            match compiled.shader.to_container() {
                Ok(container) => result.succeed(compiled, container),
                Err(error) => result.add_diagnostic(&Diagnostic::error(error.to_string()), &compilation.map),
            }
        }
        result
    }

    pub(crate) fn failure(status: DxsigStatus, message: &str) -> Self {
        let mut result = Self::empty(status);
        result.add_diagnostic(&Diagnostic::error(message), &SourceMap::default());
        result
    }

    fn empty(status: DxsigStatus) -> Self {
        let (container, signatures, resources, diagnostics, strings, indices) = Default::default();
        Self { status, container, signatures, resources, diagnostics, strings, indices }
    }

    fn succeed(&mut self, compiled: &Compiled, container: Vec<u8>) {
        let shader = &compiled.shader;
        self.status = DxsigStatus::Success;
        self.container = container;
        self.signatures =
            SignatureKind::ALL.map(|kind| shader.signature(kind).iter().map(|element| self.element(element)).collect());
        let named = shader.resources.iter().zip(compiled.resource_names());
        self.resources = named.map(|(resource, name)| self.resource(resource, name)).collect();
    }

    fn element(&mut self, element: &Element) -> DxsigElement {
        self.indices.push(element.indices.to_vec());
        DxsigElement {
            indices: self.indices[self.indices.len() - 1].as_ptr(),
            name: self.keep(&element.name),
            rows: element.rows() as u32,
            columns: element.columns.into(),
            start_row: element.location.map_or(-1, |location| location.row.into()),
            start_column: element.start_column().into(),
            semantic_kind: element.kind as u32,
            component_type: self.keep(element.component_type.name()),
            min_precision: element.min_precision,
            interpolation: element.interpolation as u32,
            stream: element.stream.into(),
            usage_mask: element.usage.0.into(),
            dynamic_mask: element.dynamic_mask.0.into(),
        }
    }

    fn resource(&mut self, resource: &Resource, name: &str) -> DxsigResource {
        let &Resource { resource_type, kind, space, lower_bound, upper_bound, .. } = resource;
        let (resource_type, kind) = (resource_type as u32, kind as u32);
        DxsigResource { name: self.keep(name), resource_type, kind, space, lower_bound, upper_bound }
    }

    fn add_diagnostic(&mut self, diagnostic: &Diagnostic, map: &SourceMap) {
        let place = map.locate(diagnostic.span);
        let (path, line, column) =
            place.map_or(Default::default(), |place| (place.path.to_string_lossy(), place.line, place.column));
        let record = DxsigDiagnostic {
            is_error: diagnostic.is_error(),
            message: self.keep(&diagnostic.message),
            help: self.keep(&diagnostic.help.join("\n")),
            path: self.keep(&path),
            line,
            column,
        };
        self.diagnostics.push(record);
    }

    /// A C string that lives as long as the result.
    fn keep(&mut self, text: &str) -> *const c_char {
        self.strings.push(CString::new(text.replace('\0', "\\0")).unwrap_or_default().into_bytes_with_nul());
        self.strings[self.strings.len() - 1].as_ptr().cast()
    }
}
