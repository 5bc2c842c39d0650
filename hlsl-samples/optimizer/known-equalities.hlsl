// -T vs_6_0
// Under `if (i == 2)`, the index `i` is a constant.

float2 main(int i : I, float known[4] : KNOWN, float unknown[4] : UNKNOWN) : RESULT {
    float2 result = 0;
    [branch] if (i == 2) result.x = known[i];
    [branch] if (i != 1) result.y = unknown[i];
    return result;
}
