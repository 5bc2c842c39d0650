// -T vs_6_0
// The two products are known to be one only after value numbering, and then they cancel.

float2 main(float a : A, float b : B, float c : C) : RESULT {
    float first = a * b, second = a * b;
    return float2(first + (c - second), first);
}
