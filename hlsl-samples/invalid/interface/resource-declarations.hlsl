// -T ps_6_0
struct Material { Texture2D albedo; float4 tint; };
ConstantBuffer<Material> materials[4];
Texture2D ramp : register(t0) : register(t1);

float4 main() : SV_Target { return materials[1].tint * ramp.Load(0); }
