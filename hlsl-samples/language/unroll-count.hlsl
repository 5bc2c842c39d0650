// -T ps_6_0
// A lone name in `unroll` stands for its variable's initializer, and for 0 if it has none or is no variable.
enum { two = 2 };

template <int N> float sum(float4 v) {
    float total = 0;
    [unroll(N)] for (int i = 0; i < 4; i++) total += v[i];
    return total;
}

float3 main(float4 a : A, float4 b : B, float4 c : C) : SV_Target {
    float3 total = 0;
    int count = 2;
    [unroll(count)] for (int i = 0; i < 4; i++) total.x += a[i];
    [unroll(two)] for (int j = 0; j < 4; j++) total.y += b[j];
    total.z = sum<2>(c);
    return total;
}
