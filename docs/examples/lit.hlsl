cbuffer Object { float4x4 worldViewProjection; float3x3 world; };
Texture2D albedo;
Texture2D lightmap;
SamplerState bilinear;

struct Vertex {
    float3 position : POSITION;
    float3 normal : NORMAL;
    float4 tangent : TANGENT;
    float4 uv : TEXCOORD0;
};

struct Varyings {
    float4 position : SV_Position;
    float fog : FOG;
    float2 uv : TEXCOORD0;
    float3 normal : NORMAL;
    float3 tangent : TANGENT;
    float2 lightmapUv : TEXCOORD1;
};

Varyings vertex(Vertex v) {
    Varyings o;
    o.position = mul(worldViewProjection, float4(v.position, 1));
    o.fog = saturate(o.position.w / 100);
    o.uv = v.uv.xy;
    o.normal = mul(world, v.normal);
    o.tangent = mul(world, v.tangent.xyz);
    o.lightmapUv = v.uv.zw;
    return o;
}

float4 pixel(Varyings i) : SV_Target {
    float3 color = albedo.Sample(bilinear, i.uv).rgb * saturate(i.normal.y);
#ifdef BAKED
    color *= lightmap.Sample(bilinear, i.lightmapUv).rgb;
#endif
    return float4(color, i.fog);
}
