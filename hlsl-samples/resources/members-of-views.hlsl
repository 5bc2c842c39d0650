// -T ps_6_0
// Resources in a `ConstantBuffer` get records of their own, last to first.
struct Material { Texture2D albedo; float4 tint; Buffer<float4> palette; };
ConstantBuffer<Material> material : register(b2);

float4 main() : SV_Target
{
    return material.albedo.Load(0) * material.tint + material.palette[0];
}
