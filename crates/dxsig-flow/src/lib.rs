//! Scalar SSA that keeps and drops what DXC's optimizer does, and the analyses that read it.
