// -T vs_6_0
// If-conversion takes at most three phis, but its first round counts a vector as one.

void main(float4 a : A, float4 b : B, float2 test : TEST, out float4 whole : WHOLE, out float4 apart : APART) {
    float4 vector4 = a;
    if (test.x > 0) vector4 = b;
    whole = vector4;

    float x = a.x, y = a.y, z = a.z, w = a.w;
    if (test.y > 0) {
        x = b.x;
        y = b.y;
        z = b.z;
        w = b.w;
    }
    apart = float4(x, y, z, w);
}
