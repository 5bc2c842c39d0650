// -T ps_6_1
struct Input
{
    nointerpolation centroid float shade : SHADE;
    linear uint material : MATERIAL;
    nointerpolation float3 weights : SV_Barycentrics;
};

void main(Input input) {}
