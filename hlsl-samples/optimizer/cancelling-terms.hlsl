// -T vs_6_0
// Terms that cancel leave a sum, even from a distance.

float3 main(float2 a : A, float3 b : B, int2 c : C) : RESULT {
    return float3((a.x + a.y) - a.x, (b.x + b.y + b.z) - b.y, (c.x + c.y) - c.y);
}
