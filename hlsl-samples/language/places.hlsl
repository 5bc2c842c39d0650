// -T ps_6_0
// -T ps_6_0 -Od
// Assignments, prefix increments and casts that keep the first components can all be written to.
struct Pair { float2 v; };
struct Triple { float3 v; };
RWStructuredBuffer<Triple> triples;

void twice(inout float x) { x *= 2; }

float4 main(float4 a : A, float4 b : B, float4 c : C) : SV_Target {
    float p = a.x, q = a.y;
    ++p = b.x;
    (q += a.z) *= b.y;
    twice(++q);
    Pair pair = { b.z, b.w };
    ((Pair)triples[c.x]) = pair;
    return float4(p, q, 0, 0);
}
