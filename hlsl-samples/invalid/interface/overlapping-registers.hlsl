// -T ps_6_0
Texture2D shadows[4] : register(t0);
Texture2D albedo : register(t2);
SamplerState samplers[];
SamplerState smooth;

float4 main() : SV_Target { return shadows[0].Sample(samplers[0], 0) * albedo.Sample(smooth, 0); }
