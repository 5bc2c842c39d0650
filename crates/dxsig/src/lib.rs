//! HLSL to the DXIL container parts that describe a shader's interface, byte for byte as DXC writes them.
