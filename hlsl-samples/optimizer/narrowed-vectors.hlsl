// -T vs_6_9
// One lane of a vector operation is computed alone, but only if the operation has no other use.

float3 main(float4 a : A, float4 b : B) : RESULT {
    float4 used_once = a * 2, used_twice = b * 2;
    return float3(used_once.y, used_twice.x, used_twice.z);
}
