// -T vs_6_0
// Equal computations become one value, in either order of their operands, and so can cancel.

Buffer<float> table;

float3 main(float2 a : A, float b : B, uint index : INDEX) : RESULT {
    return float3(a.x * a.y - a.y * a.x, sin(b) - sin(b), table[index] - table[index]);
}
