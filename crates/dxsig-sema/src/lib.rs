//! Names, types, overloads, templates and constants of HLSL.
