//! The interface of a DXIL shader as data, and the container parts that hold it.
