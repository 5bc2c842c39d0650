// -T ps_6_0
// Constant propagation assumes that a loop's values stay zero, and a choice between zeros does not disprove it.

float4 main(float4 a : A, nointerpolation uint count : N) : SV_Target {
    float4 result = 0;
    float2 start = result.xy;
    for (int i = 0; i < count; i++) {
        if (start.x < a.y) result = start.yyxy;
    }
    return result;
}
