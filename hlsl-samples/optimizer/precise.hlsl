// -T vs_6_0
// `precise` turns fast-math off for all that feeds the variable, and for nothing else.

float2 main(float4 a : A) : RESULT {
    float feeder = a.x * 0;
    precise float exact = feeder + (a.y - a.y);
    float loose = a.z * 0 + (a.w - a.w);
    return float2(exact, loose);
}
