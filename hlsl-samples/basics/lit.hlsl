// -T ps_6_0 -E pixel -D NORMAL_MAP=1 -HV 2021
// -T vs_6_0 -E vertex -I . -O3 -Zi -Qembed_debug
// -T cs_6_6 -E histogram -HV 2018
// Shaders as an engine has them: a header, permutations, a root signature and a loop over lights.
#include "lit.hlsli"

struct Varyings {
    float4 clip_position : SV_Position;
    float3 position : POSITION;
    float3 normal : NORMAL;
#ifdef NORMAL_MAP
    float4 tangent : TANGENT;
#endif
    centroid float2 uv : TEXCOORD0;
};

[RootSignature(LIT_ROOT_SIGNATURE)]
Varyings vertex(float3 position : POSITION, float3 normal : NORMAL, float2 uv : TEXCOORD, uint instance : SV_InstanceID) {
    Varyings result = (Varyings)0;
    result.position = mul(float4(position, 1.0), world).xyz + float3(instance % 8, 0, instance / 8);
    result.clip_position = mul(float4(result.position, 1.0), view_projection);
    result.normal = mul(normal, (float3x3)transpose(world));
    result.uv = uv;
    return result;
}

[RootSignature(LIT_ROOT_SIGNATURE)]
float4 pixel(Varyings input, bool is_front : SV_IsFrontFace) : SV_Target0 {
    float4 color = albedo_map.Sample(linear_wrap, input.uv) * material.tint;
    if (material.is_cut_out)
        clip(color.a - 0.5f);

    Surface surface = { input.position, normalize(input.normal), normalize(eye - input.position), color.rgb, material.roughness };
#if NORMAL_MAP && (__SHADER_TARGET_MAJOR >= 6)
    float3x3 frame = float3x3(input.tangent.xyz, cross(surface.normal, input.tangent.xyz) * input.tangent.w, surface.normal);
    surface.normal = mul(2.0f * normal_map.Sample(linear_wrap, input.uv).xyz - 1.0f, frame);
#endif
    surface.normal *= is_front ? 1 : -1;

    float3 total = sky.SampleLevel(linear_wrap, reflect(-surface.view, surface.normal), 8 * surface.roughness).rgb;
    for (uint index = 0; index < min(light_count, MAX_LIGHTS); ++index)
        add_light(surface, index, total);
    return float4(sqrt(total / (1 + total)), color.a);
}

RWStructuredBuffer<uint> bins : register(u1);
groupshared uint counts[64];

[numthreads(8, 8, 1)]
void histogram(uint3 texel : SV_DispatchThreadID, uint lane : SV_GroupIndex) {
    counts[lane] = 0;
    GroupMemoryBarrierWithGroupSync();
    float brightness = 0;
    for (int offset = 0; offset < 2; offset++)
        brightness += dot(albedo_map[texel.xy * 2 + offset].rgb, float3(0.25, 0.625, 0.125));
    InterlockedAdd(counts[(uint)floor(log2(1 + brightness) * 16) & 63], 1);
    GroupMemoryBarrierWithGroupSync();
    bins[lane] += counts[lane];
}
