// -T ps_6_0
// -T ps_6_0 -auto-binding-space 3
// -T ps_6_0 -flegacy-resource-reservation
// -T ps_5_0
// -T ps_5_1
// -T ps_6_0 -validator-version 1.4
// -T ps_6_0 -O4 -Qunused-arguments /Zi /Qembed_debug -Wno-conversion -all_resources_bound
// Options that move automatic bindings. Shader model 5.0 reserves the registers of unused resources.

Texture2D unused : register(t0);
Texture2D albedo;

float4 main(float4 position : SV_Position) : SV_Target {
    return albedo[uint2(position.xy)];
}
