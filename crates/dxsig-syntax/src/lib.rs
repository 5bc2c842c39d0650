//! Tokens, preprocessor, syntax tree and diagnostics of HLSL.
