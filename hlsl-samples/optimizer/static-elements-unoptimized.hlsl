// -T vs_6_0 -Od
// A static array with constant indices is one variable for each element.
static float fixed_slots[2], indexed_slots[2];

float2 main(float4 a : A, uint index : INDEX) : RESULT
{
    fixed_slots[0] = a.x;
    fixed_slots[1] = a.y;
    indexed_slots[0] = a.z;
    indexed_slots[1] = a.w;
    return float2(fixed_slots[1], indexed_slots[index]);
}
