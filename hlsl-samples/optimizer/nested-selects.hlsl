// -T vs_6_0
// An inner select on the same condition is decided, and `a == b ? a : b` is `b`.

float2 main(float3 a : A, float test : TEST, int2 n : N) : RESULT {
    bool is_set = test > 0;
    return float2(select(is_set, select(is_set, a.x, a.y), a.z), select(n.x == n.y, n.x, n.y));
}
