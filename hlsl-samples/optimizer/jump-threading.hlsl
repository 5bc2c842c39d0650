// -T vs_6_0
// -T vs_6_6
// -T vs_6_6 -disable-lifetime-markers
// Lifetime markers bring a round of jump threading, which gives each path its own copy of a repeated test.

RWStructuredBuffer<float> history;

float3 main(float2 a : A, float test : TEST) : RESULT {
    bool is_set = test > 0;
    if (is_set) history[0] = 1;
    float result = a.x;
    if (is_set) result = a.y;
    return float3(result, a);
}
