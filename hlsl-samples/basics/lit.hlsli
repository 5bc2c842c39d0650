// What the shaders of a small forward renderer share.
#ifndef LIT_HLSLI
#define LIT_HLSLI
#pragma once

#if !defined(MAX_LIGHTS) || MAX_LIGHTS < 1
#define MAX_LIGHTS 16
#endif
#define SQUARE(x) ((x) * (x))
#define SLOT(kind, number) register(kind##number)

#define LIT_ROOT_SIGNATURE \
    "RootFlags(ALLOW_INPUT_ASSEMBLER_INPUT_LAYOUT), CBV(b0), CBV(b1, visibility = SHADER_VISIBILITY_PIXEL), " \
    "DescriptorTable(SRV(t0, numDescriptors = 5), UAV(u1)), StaticSampler(s0), StaticSampler(s1)"

static const float PI = 3.14159265f;
static const float2 SHADOW_TAPS[3] = { float2(-0.5f, 0.25), float2(0.5f, 0.25), float2(0.0, -0.5f) };

enum LightKind { Sun, Point, Spot };

namespace packing {
float3 color(uint bits) {
    return float3(bits & 0xFF, (bits >> 8) & 0xFF, f16tof32(bits >> 16)) / 255.0f;
}
}

struct Light {
    float3 position;
    float range;
    float3 direction;
    uint packed_color;
    uint kind;
    float4x4 to_shadow;

    float3 color() { return packing::color(packed_color); }
};

struct Surface {
    float3 position, normal, view, albedo;
    float roughness;
};

struct Material {
    float4 tint;
    float roughness;
    bool is_cut_out;
};

cbuffer Frame : SLOT(b, 0) {
    row_major float4x4 view_projection;
    float4x4 world;
    float3 eye;
    uint light_count;
};
ConstantBuffer<Material> material : SLOT(b, 1);

Texture2D<float4> albedo_map : register(t0);
Texture2D normal_map : register(t1);
Texture2DArray<float> shadow_maps : register(t2);
TextureCube sky : register(t3);
StructuredBuffer<Light> lights : register(t4);
SamplerState linear_wrap : register(s0);
SamplerComparisonState shadow_sampler : register(s1);

/* The share of a light that is not hidden. */
float visibility(Light light, uint layer, float3 position) {
    float4 clip_position = mul(light.to_shadow, float4(position, 1.0f));
    clip_position.xyz /= clip_position.w;
    if (any(abs(clip_position.xy) > 1.0f) || clip_position.z < 0)
        return 1;
    float width, height, layers, sum = 0;
    shadow_maps.GetDimensions(width, height, layers);
    [unroll] for (int tap = 0; tap < 3; tap++) {
        float2 uv = clip_position.xy * 0.5f + 0.5f + SHADOW_TAPS[tap] * rcp(width);
        sum += shadow_maps.SampleCmpLevelZero(shadow_sampler, float3(uv, layer), clip_position.z);
    }
    return sum / 3;
}

float3 reflected(in Surface surface, float3 to_light, out float facing) {
    const float3 halfway = normalize(to_light + surface.view);
    facing = saturate(dot(surface.normal, to_light));
    float spread = SQUARE(max(surface.roughness, 0.05f));
    float peak = spread / (PI * SQUARE(lerp(1, spread, SQUARE(dot(surface.normal, halfway)))));
    return surface.albedo / PI + peak * pow(1 - clamp(dot(halfway, surface.view), 0, 1), 5.0f);
}

void add_light(Surface surface, uint index, inout float3 total) {
    Light light = lights[index];
    float3 to_light = light.position - surface.position;
    float strength = smoothstep(light.range, 0, length(to_light));
    switch (light.kind) {
    case Sun:
        to_light = -light.direction;
        strength = 1;
        break;
    case Spot:
        strength *= step(cos(radians(30.0f)), dot(-normalize(to_light), light.direction));
        break;
    }
    float facing;
    float3 shine = reflected(surface, normalize(to_light), facing);
    [branch] if (facing > 0 && strength != 0)
        total += shine * light.color() * facing * (light.kind == Point ? strength : visibility(light, index, surface.position));
}

#endif
