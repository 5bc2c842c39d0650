// -T ps_6_0
Texture2D albedo : register(t0);
SamplerState smooth : register(s0);
cbuffer Frame : register(b1) { float4 tint; };

[RootSignature("SRV(t0), CBV(b0), StaticSampler(s0, visibility = SHADER_VISIBILITY_VERTEX)")]
float4 main() : SV_Target { return albedo.Sample(smooth, 0) * tint; }
