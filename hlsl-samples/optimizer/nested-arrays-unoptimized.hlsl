// -T vs_6_0 -Od
// -T vs_6_0
// Without optimization an array of arrays or of matrices stays in memory, so that a load depends on all its stores.

float3 main(float4 a : A, float2 b : B) : RESULT {
    float row[2], grid[2][2];
    float1x2 matrices[2];
    row[0] = a.x;
    row[1] = a.y;
    grid[0][0] = a.z;
    grid[1][1] = a.w;
    matrices[0] = b.x;
    matrices[1] = b.y;
    return float3(row[0], grid[0][0], matrices[1]._11);
}
