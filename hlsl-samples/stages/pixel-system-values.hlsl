// -T ps_6_4
// Elements that take no register, and an array of targets, which DXC lists last to first.
void main(float4 position : SV_Position, bool front : SV_IsFrontFace, uint index : SV_SampleIndex,
          uint coverage : SV_Coverage, float3 weights : SV_Barycentrics, noperspective float3 affine : SV_Barycentrics1,
          uint rate : SV_ShadingRate, out float2 targets[3] : SV_Target2, out float depth : SV_DepthLessEqual,
          out uint stencil : SV_StencilRef)
{
    targets[0] = position.xy;
    targets[1] = weights.xy + affine.z;
    targets[2] = float2(front, rate);
    depth = position.z;
    stencil = index + coverage;
}
