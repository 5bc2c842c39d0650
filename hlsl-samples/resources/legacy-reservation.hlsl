// -T ps_5_0
// -T ps_5_1
// -T ps_6_0 -flegacy-resource-reservation
Texture2D unused[2] : register(t0), used;
cbuffer Unused : register(b0) { float4 ignored; };
float4 tint;

float4 main() : SV_Target
{
    return used.Load(0) * tint;
}
