// -T ps_6_0
// Arithmetic and intrinsics on constants are evaluated, so they can choose an input.

float3 main(float4 a : A, float2 b : B) : SV_Target {
    int seven = 3 * 4 - 5;
    float root = sqrt(float(seven + 9));
    return float3(seven % 4 == 3 ? a.x : a.y, root > 4 ? a.z : a.w, countbits(uint(seven)) == 3 ? b.x : b.y);
}
