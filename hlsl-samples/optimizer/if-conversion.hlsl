// -T vs_6_0
// -T vs_6_0 -Gfp
// A branch between earlier values becomes a select, which depends on the condition as a phi would not.

float3 main(float2 a : A, float test : TEST) : RESULT {
    float chosen = a.x;
    if (test > 0) chosen = a.y;
    return float3(chosen, a);
}
