// -T vs_6_0
// A variable is passed by reference only once in a call. A second `inout` gets a copy, which is written back last.

void assign(inout float first, inout float second, float2 values) {
    second = values.y;
    first = values.x;
}

float main(float2 a : A) : RESULT {
    float both = 0;
    assign(both, both, a);
    return both;
}
