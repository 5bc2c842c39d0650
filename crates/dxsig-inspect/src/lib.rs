//! Differences, stage linkage and attribute cost of DXIL shader interfaces, as data.
//!
//! - [`diff::diff`] names each field in which two containers differ.
//! - [`link::link`] checks that the stages of a pipeline fit together, and finds what they pass on in vain.
//! - [`cost::cost`] counts a shader's attributes and tries other ways to pack them.
//!
//! All three work the same on shaders that dxsig compiled and on containers that DXC wrote.
//!
//! ```
//! use dxsig_container::{ComponentType, Element, Shader, StageInfo};
//! use dxsig_inspect::{Subject, link::{Rule, link}};
//!
//! let (vertex, mut pixel) = (Shader::new(StageInfo::Vertex), Shader::new(StageInfo::Pixel));
//! pixel.inputs.push(Element::new("TEXCOORD", 0, ComponentType::Float32, 2));
//! let report = link(&[Subject::new(&vertex), Subject::new(&pixel)], None)?;
//! assert!(!report.links);
//! assert_eq!(report.findings[0].rule, Rule::MissingOutput);
//! # Ok::<(), dxsig_inspect::link::PipelineError>(())
//! ```

#![warn(missing_docs)]

pub mod cost;
pub mod diff;
pub mod link;
mod repack;
mod subject;

pub use subject::{Effects, Subject};
