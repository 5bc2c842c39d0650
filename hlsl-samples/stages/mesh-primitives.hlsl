// -T ms_6_5
struct Payload { uint first; min16float scale; };
struct Vertex { float4 position : SV_Position; float2 uv : TEXCOORD; };
struct Primitive { float shade : SHADE; bool culled : SV_CullPrimitive; uint layer : SV_RenderTargetArrayIndex; };
groupshared float heights[3];

[numthreads(3, 1, 1)]
[outputtopology("triangle")]
void main(uint thread : SV_GroupIndex, uint view : SV_ViewID, in payload Payload payload,
          out vertices Vertex vertices[3], out primitives Primitive primitives[1], out indices uint3 triangles[1])
{
    SetMeshOutputCounts(3, 1);
    heights[thread] = payload.scale;
    vertices[thread].position = float4(view, heights[2 - thread], 0, 1);
    vertices[thread].uv = payload.first;
    primitives[0].shade = 1;
    primitives[0].culled = false;
    primitives[0].layer = view;
    triangles[0] = uint3(0, 1, 2);
}
