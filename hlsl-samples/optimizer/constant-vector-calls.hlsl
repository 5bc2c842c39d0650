// -T vs_6_9
// Where vectors stay whole, a call on constants is evaluated only if they never were in memory. `all` and `any` always are.

static float2 halves = 0.5;

float4 main(float a : A, float b : B, float c : C, float d : D) : RESULT {
    return float4(
        sin(float2(2, 0.5)).x > 0 ? 1 : a,
        sin(halves).x > 0 ? 1 : b,
        all(halves > 0) ? 1 : c,
        any(halves > 1) ? d : 1);
}
