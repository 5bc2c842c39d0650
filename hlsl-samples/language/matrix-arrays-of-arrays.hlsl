// -T vs_6_0
// -T vs_6_0 -Zpr
// DXC copies an array of arrays of column-major matrices as if they were row-major.
struct Output
{
    float2x3 frames[2][2] : FRAME;
};

Output main(float3 a : A, float3 b : B)
{
    Output output;
    output.frames[0][1] = float2x3(a, b);
    return output;
}
