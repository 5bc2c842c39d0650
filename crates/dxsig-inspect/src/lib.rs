//! Differences, stage linkage and attribute cost of DXIL shader interfaces.
