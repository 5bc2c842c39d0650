// -T vs_6_0
float4 main(out float3 normal : SV_Normal) : SV_Postion { normal = 0; return 0; }
