// -T vs_6_0
// -T vs_6_0 -pack-optimized
cbuffer Planes { float4 left; float4 right; };

[clipplanes(left, right)]
float4 main(float3 position : POSITION, out float2 uv : TEXCOORD, out float2 cull : SV_CullDistance) : SV_Position
{
    uv = position.xy;
    cull = position.z;
    return float4(position, 1);
}
