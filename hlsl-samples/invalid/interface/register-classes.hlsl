// -T ps_6_0
Buffer<float4> colors : register(u3);
cbuffer Frame : register(t1) { float4 tint; };

float4 main() : SV_Target { return colors[0] * tint; }
