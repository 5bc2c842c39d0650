// -T ps_6_6
// -T ps_6_6 -Od
// Resources from the heaps have no records, but their indices are dependences.
struct Material { uint albedo; float4 tint; };
Texture2D bound[] : register(t0, space1);
static const SamplerState filter = SamplerDescriptorHeap[0];

Texture2D texture_at(uint index) { return ResourceDescriptorHeap[NonUniformResourceIndex(index)]; }

float4 main(float2 uv : UV, uint3 ids : IDS) : SV_Target {
    ConstantBuffer<Material> material = ResourceDescriptorHeap[ids.x];
    RWByteAddressBuffer counters = ResourceDescriptorHeap[ids.y];
    uint64_t before;
    counters.InterlockedAdd64(0, 1, before);
    return float4(texture_at(material.albedo).Sample(filter, uv).x, material.tint.y, before, bound[ids.z].Load(0).w);
}
