// -T ps_6_1
void main(float3 first : SV_Barycentrics0,
          centroid float3 second : SV_Barycentrics1) {}
