// -T ps_6_9
// -T ps_6_9 -Od
ByteAddressBuffer weights;
RWByteAddressBuffer results;

float4 main(float4 a : A, float4 b : B, uint at : AT) : SV_Target {
    vector<float, 8> wide = {a, b};
    vector<float, 8> scaled = max(wide * weights.Load<vector<float, 8> >(at), 0);
    results.Store(at, scaled);
    return float4(wide[5], scaled[0], dot(wide, wide), scaled[7]);
}
