// -T vs_6_0
// -T vs_6_6
// A handle that a loop used depends on the loop's test only where handles are annotated.
Buffer<float> weights;

float2 main(float limit : LIMIT, uint index : INDEX) : RESULT
{
    float sum = 0;
    [loop] do
        sum += weights[(uint)sum];
    while (sum < limit);
    return float2(sum, weights[index]);
}
