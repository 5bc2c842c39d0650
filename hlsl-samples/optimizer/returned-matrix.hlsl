// -T vs_6_0
// A matrix in a returned struct is stored once, after all returns have joined.
struct Output
{
    float4 position : SV_Position;
    float2x2 frame : FRAME;
    column_major bool4x1 flags : FLAGS;
};

Output main(float4 a : A, float test : TEST)
{
    Output output;
    output.position = a;
    output.frame = float2x2(a);
    output.flags[0] = true;
    if (test > 0)
        return output;
    return output;
}
