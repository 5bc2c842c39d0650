// -T vs_6_0 -Od
// Each component of a `precise` float stays in memory, so that it depends on an overwritten store too.

float3 main(float2 a : A, float b : B, int2 c : C) : RESULT {
    precise float2 position = a;
    position.x = b;
    precise int count = c.x;
    count = c.y;
    return float3(position, count);
}
