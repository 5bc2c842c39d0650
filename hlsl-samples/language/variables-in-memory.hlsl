// -T ps_6_0 -Od
// -T ps_6_0
// Under -Od, a variable stays in memory if it has a variable index or is the output of a method or an atomic.
Texture2D image;
RWBuffer<uint> counts;

void main(float4 a : A, uint4 b : B, uint2 at : AT, out float4 indexed : SV_Target0, out uint4 written : SV_Target1) {
    indexed = float4(a[at.x], a.x, a[1], 0);
    uint width = b.x, height, levels, before = b.y;
    written.xy = uint2(width, before);
    image.GetDimensions(b.z, width, height, levels);
    InterlockedAdd(counts[at.y], 1, before);
    written.zw = uint2(width, before);
}
