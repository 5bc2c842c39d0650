// -T gs_6_0
struct Input { float4 position : SV_Position; float age : AGE; };
struct Visible { float4 position : SV_Position; uint primitive : SV_PrimitiveID; uint layer : SV_RenderTargetArrayIndex; };
struct Saved { float age : AGE; };

[maxvertexcount(2)]
[instance(2)]
void main(lineadj Input input[4], uint primitive : SV_PrimitiveID, uint instance : SV_GSInstanceID,
          inout PointStream<Visible> visible, inout PointStream<Saved> saved, inout PointStream<Saved> unused)
{
    Visible vertex = { input[1].position, primitive, instance };
    visible.Append(vertex);
    Saved record = { input[2].age };
    saved.Append(record);
}
