// -T vs_6_0
// -T vs_6_0 -Od
// Without optimization, only the folds that give a constant are made, and none of the fast-math ones of division.

float4 main(float2 a : A, float2 b : B, int2 c : C) : RESULT {
    return float4(a.x * 0, a.y / a.y, (b.x + b.y) - b.x, (c.x ^ c.y) ^ c.y);
}
