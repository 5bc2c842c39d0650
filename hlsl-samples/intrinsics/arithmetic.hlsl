// -T ps_6_6 -enable-16bit-types
// -T ps_6_6 -enable-16bit-types -Od
// Intrinsics whose results each depend on some components of their arguments.
void main(float4 a : A, float4 b : B, uint4 c : C, uint4 d : D, out float4 targets[8] : SV_Target) {
    float2 whole, exponent;
    uint low, high;
    asuint(asdouble(c.x, c.y), low, high);
    targets[0] = float4(cross(a.xyz, b.xyz), determinant(float2x2(a.xy, b.zw)));
    targets[1] = lit(a.x, a.y, b.x) + dst(a, b);
    targets[2] = float4(refract(a.xy, b.xy, a.w), faceforward(a.zw, b.xy, b.zw));
    targets[3] = float4(modf(a.xy, whole).x, whole.y, frexp(b.xy, exponent).y, exponent.x);
    targets[4] = msad4(c.x, c.yz, d) + D3DCOLORtoUBYTE4(a);
    targets[5] = float4(AddUint64(c.xy, d.xy), low, dot4add_u8packed(c.z, d.z, d.w));
    targets[6] = float4(unpack_u8u32(pack_u8(uint4(c.xy, 0, 0))).z, dot2add(half2(a.xy), half2(b.xy), a.z), high, f16tof32(d.y));
    targets[7] = float4(select(and(c.xy, d.xy), a.xy, b.xy), mul(a.zw, float2x2(1, 0, b.x, 1)));
}
