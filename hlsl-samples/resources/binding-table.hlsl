// -T ps_6_0 -binding-table-define TABLE
// -T ps_6_0 -import-binding-table binding-table.csv
#define TABLE "ResourceName, Binding, Space;" "albedo, t4, 2;" "$Globals, b3, 1;" "Frame, b7, 0"
Texture2D albedo;
cbuffer Frame : register(b1) { float4 tint; };
float4 loose;

float4 main() : SV_Target
{
    return albedo.Load(0) * tint + loose;
}
