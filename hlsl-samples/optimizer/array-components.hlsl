// -T vs_6_0
// An array of vectors becomes one array for each component, and a load depends on every store to its own.

float2 main(float2 a : A, float2 b : B, uint index : INDEX) : RESULT {
    float2 points[2] = { a, b };
    return points[index];
}
