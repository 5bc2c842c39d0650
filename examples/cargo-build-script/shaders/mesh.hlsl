#include "vertex.hlsli"

float4x4 object_to_clip;

float4 main(Vertex vertex, out float2 uv : TEXCOORD0) : SV_Position {
    uv = vertex.uv;
    return mul(object_to_clip, float4(vertex.position, 1));
}
