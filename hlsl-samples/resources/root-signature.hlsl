// -T ps_6_0
#define SIGNATURE \
    "RootFlags(DENY_VERTEX_SHADER_ROOT_ACCESS), RootConstants(num32BitConstants = 4, b0), SRV(t9, space = 1)," \
    "DescriptorTable(SRV(t0, numDescriptors = unbounded), visibility = SHADER_VISIBILITY_PIXEL)," \
    "StaticSampler(s0, filter = FILTER_ANISOTROPIC, maxLOD = 2.5f)"
Texture2D textures[];
ByteAddressBuffer indices : register(t9, space1);
RWBuffer<float> unused;
SamplerState smooth;
float4 tint;

[RootSignature(SIGNATURE)]
float4 main() : SV_Target
{
    return textures[indices.Load(0)].Sample(smooth, 0) * tint;
}
