// -T vs_6_0
// The same last operation of two arms moves behind the join, where no branch controls it.

float4 main(float2 a : A, float scale : SCALE, float2 test : TEST) : RESULT {
    float same, different;
    [branch] if (test.x > 0) same = a.x * scale;
    else same = a.y * scale;
    [branch] if (test.y > 0) different = a.x + scale;
    else different = a.y / scale;
    return float4(same, different, a);
}
