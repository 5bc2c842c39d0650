// -T vs_6_0
// A static that is passed as `inout` is copied, so the callee sees its old value under its own name.

static float level;

float replace_level(inout float target, float value) {
    target = value;
    return level;
}

float2 main(float2 a : A) : RESULT {
    level = a.x;
    float seen = replace_level(level, a.y);
    return float2(seen, level);
}
