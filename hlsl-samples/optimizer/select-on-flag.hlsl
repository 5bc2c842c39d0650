// -T vs_6_0
// A select on a flag that a branch sets becomes a phi, which does not depend on the branch.
RWBuffer<float> history;

float3 main(float2 a : A, float test : TEST) : RESULT
{
    int mode = 0;
    if (test > 0)
    {
        history[0] = 1;
        mode = 1;
    }
    float result = a.x;
    if (mode == 1)
        result = a.y;
    return float3(result, a);
}
