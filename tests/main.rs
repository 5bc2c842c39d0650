//! End-to-end tests. They are modules of one program, since linking takes longer than running them.

mod batch;
mod build_outputs;
mod compile;
mod cost;
mod diagnostics;
mod diff;
mod dump;
mod embed;
mod encodings;
mod fuzz;
mod interface_errors;
mod interface_properties;
mod library;
mod link;
mod manual;
mod metamorphic;
mod runaway;
mod samples;
mod support;
mod worked_examples;
