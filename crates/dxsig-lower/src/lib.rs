//! Lowers a checked HLSL entry point to scalar SSA.
