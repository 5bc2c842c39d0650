//! The signature elements, stage information and resources of an HLSL entry point.
