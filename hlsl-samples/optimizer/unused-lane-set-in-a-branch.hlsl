// -T ps_6_0 -Od
// The untouched lanes pass through phis of one value. Those go only after dead branches, so this branch stays.

float2 main(float4 color : COLOR, float opaque : OPAQUE) : SV_Target {
    if (opaque > 0) color.a = 1;
    return color.rg;
}
