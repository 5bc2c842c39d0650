// -T ps_6_0
// -T ps_6_6 -Od -pack-optimized
// A lit, textured surface. It never reads the tangent or the normal map.

Texture2D albedo_map;
Texture2D normal_map;
SamplerState smooth;

cbuffer Light {
    float3 direction;
    float ambient;
};

struct Pixel {
    float4 position : SV_Position;
    float3 normal : NORMAL;
    float3 tangent : TANGENT;
    float2 uv : TEXCOORD0;
    float fade : FADE;
};

float4 main(Pixel pixel) : SV_Target {
    float3 albedo = albedo_map.Sample(smooth, pixel.uv).rgb;
    float light = ambient + saturate(dot(normalize(pixel.normal), direction));
    return float4(albedo * light, pixel.fade);
}
