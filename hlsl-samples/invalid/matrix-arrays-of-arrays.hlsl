// -T vs_6_0
struct Output
{
    float4x2 frames[2][2] : FRAME;
};

Output main(float a : A)
{
    Output output;
    output.frames[1][1] = a;
    return output;
}
