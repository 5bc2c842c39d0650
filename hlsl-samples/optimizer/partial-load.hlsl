// -T vs_6_0
// A load that one arm has made is repeated in the other, and then depends on the branch.
float2 main(float3 a : A, uint index : INDEX, float test : TEST) : RESULT
{
    float slots[3] = { a.x, a.y, a.z };
    slots[index] = 1;
    float first = 0;
    [branch] if (test > 0)
        first = sin(slots[1]);
    return float2(first, slots[1]);
}
