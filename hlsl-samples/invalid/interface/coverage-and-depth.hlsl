// -T ps_6_0
void main(float4 position : SV_Position,
          uint outer : SV_Coverage,
          uint inner : SV_InnerCoverage,
          out float near : SV_DepthLessEqual,
          out float exact : SV_Depth) { near = exact = 0; }
