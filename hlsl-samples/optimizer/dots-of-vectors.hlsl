// -T vs_6_9
// Only `dot` itself takes whole vectors. The dot product inside `normalize` takes lanes, and folds on constants.

float2 main(float a : A, float3 b : B) : RESULT {
    float2 axis = normalize(float2(0, 2));
    return float2(axis.y > 0.5 ? 1 : a, dot(b, b));
}
