// -T vs_6_0
// A value with one use sinks into the branch that uses it, and then depends on the condition.

float4 main(float3 a : A, float2 test : TEST) : RESULT {
    float used_once = a.x * 3, used_twice = a.y * 5;
    float first = a.z, second = a.z;
    [branch] if (test.x > 0) first = used_once;
    [branch] if (test.y > 0) second = used_twice;
    return float4(first, second, used_twice, a.z);
}
