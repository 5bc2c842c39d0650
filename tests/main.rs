//! End-to-end tests. They are modules of one program, since linking takes longer than running them.

mod batch;
mod build_outputs;
mod compile;
mod diagnostics;
mod embed;
mod encodings;
mod fuzz;
mod manual;
mod metamorphic;
mod runaway;
mod samples;
mod support;
