// -T vs_6_0
// A loop whose test compares two counters is not unrolled.
float4 main(float4 a : A) : RESULT
{
    float4 result = 0;
    for (int low = 0, high = 3; low < high; ++low, --high)
        result[low] = a[high];
    return result;
}
