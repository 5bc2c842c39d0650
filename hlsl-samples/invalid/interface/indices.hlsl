// -T ps_6_0
void main(float4 position : SV_Position1,
          out float4 first[2] : SV_Target7,
          out float2x2 frame : SV_Target0,
          out float4 last : SV_Target9) {}
