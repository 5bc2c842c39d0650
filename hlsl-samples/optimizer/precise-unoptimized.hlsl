// -T vs_6_0 -Od
// Each component of a `precise` variable stays in memory, so that it depends on an overwritten store too.

float2 main(float2 a : A, float b : B) : RESULT {
    precise float2 position = a;
    position.x = b;
    return position;
}
