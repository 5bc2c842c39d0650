// -T ps_6_0
// Bit-fields in locals, buffers and casts.
enum Kind : uint { Opaque, Masked };
struct Packed { uint index : 12; int offset : 12; Kind kind : 2; uint rest : 6; uint whole; };
StructuredBuffer<Packed> table;
ConstantBuffer<Packed> constants;

uint4 main(uint4 a : A, uint2 b : B) : SV_Target {
    Packed local = (Packed)0;
    local.index = a.x;
    local.offset += a.y;
    local.whole = a.z;
    Packed loaded = table[b.x];
    loaded.rest = b.y;
    return uint4(local.whole, local.index + local.offset, loaded.kind == Masked, constants.index);
}
