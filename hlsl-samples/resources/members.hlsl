// -T ps_6_0
// Each resource in a struct or a block has its own record, and an inner block comes before the one around it.
struct Material { Texture2D albedo; Texture3D fog; Buffer<float4> palette; Texture2D normal; SamplerState smooth; };
Material materials[2] : register(t5) : register(s2);
cbuffer Block { Texture1D ramp : register(t40); TextureCube sky; };
cbuffer Outer : register(b3) { float4 first; cbuffer Inner : register(b1) { float4 second; } };

float4 main() : SV_Target
{
    return materials[1].normal.Sample(materials[1].smooth, 0) + materials[0].palette[0] + ramp.Load(0)
        + sky.Sample(materials[1].smooth, 1) + first + second;
}
