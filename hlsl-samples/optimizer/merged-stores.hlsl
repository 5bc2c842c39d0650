// -T vs_6_0
// Stores to one element on both ways to a join become one store there, which no branch controls.

float3 main(float2 a : A, float test : TEST, uint index : INDEX) : RESULT {
    float values[2];
    values[1] = 0;
    [branch] if (test > 0) values[0] = a.x;
    else values[0] = a.y;
    return float3(values[index], a);
}
