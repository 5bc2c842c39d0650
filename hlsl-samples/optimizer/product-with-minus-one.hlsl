// -T ps_6_0
// A product with -1 is a negation, and two cancel. By then the load has sunk behind the branch, with its one use.

float4 main(float3 b : B, float s : S, float c : C) : SV_Target {
    if (c != 0.5) return 0;
    return float4(b, -1) * -s;
}
