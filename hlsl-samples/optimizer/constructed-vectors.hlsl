// -T vs_6_9
// -T vs_6_9 -Od
// A constructor converts each lane by itself. A cast converts the whole vector.

void main(float4 a : A, float4 b : B, float4 c : C, out uint2 built : BUILT, out uint3 padded : PADDED, out uint2 cast : CAST) {
    built = uint2(a.xy);
    padded = uint3(b.zw, 0);
    cast = (uint2)c.xy;
}
