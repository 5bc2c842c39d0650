//! Seeded property tests. That the optimizer agrees with DXC's is tested by the shaders in `hlsl-samples/optimizer`.

mod graphs;
mod interpreter;
mod meaning;
mod programs;
