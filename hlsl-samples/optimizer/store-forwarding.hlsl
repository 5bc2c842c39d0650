// -T vs_6_0
// A load with a variable index takes the value that was just stored there, and so depends on no other store.

float2 main(float4 a : A, uint2 index : INDEX) : RESULT {
    float forwarded[2] = { a.x, a.y }, loaded[2] = { a.z, 0 };
    forwarded[index.x] = a.w;
    loaded[index.x] = a.w;
    return float2(forwarded[index.x], loaded[index.y]);
}
