// -T vs_6_8
// -T vs_6_9
// Shader model 6.9 keeps a vector operation whole, so each lane depends on all lanes.

float4 main(float4 a : A, float4 b : B) : RESULT {
    return a * b;
}
