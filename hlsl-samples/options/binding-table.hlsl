// -T ps_6_0 -import-binding-table binding-table.csv
// -T ps_6_0 -binding-table-define TABLE
// -T ps_6_0 -binding-table-define TABLE -import-binding-table binding-table.csv
// A table binds only the resources that have no register of their own.

#define TABLE "ResourceName, Binding, Space;" "albedo, t4, 1;" "detail, t9, 1;"

Texture2D albedo;
Texture2D detail : register(t2);
SamplerState smooth;

float4 main(float2 uv : TEXCOORD0) : SV_Target {
    return albedo.Sample(smooth, uv) * detail.Sample(smooth, uv * 8);
}
