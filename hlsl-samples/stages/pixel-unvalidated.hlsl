// -T ps_6_0 -Vd
// What only the validator refuses passes with -Vd.
float2x2 main(linear int count : COUNT, float first : DATA, float second : data0) : SV_Target
{
    return count + first + second;
}
