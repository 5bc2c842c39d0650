//! DXIL's semantics table, signature packing and automatic register binding.
