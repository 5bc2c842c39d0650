// -T ps_6_0
// Members that a called function uses are listed last to first. With `$Globals` in use, `register` counts in a block.
struct Layer { Texture2D color; Texture3D detail; SamplerState smooth; };
Layer ground : register(t0) : register(s0);
cbuffer Sky { TextureCube sky : register(t9); };

float4 shade(Layer layer) { return layer.color.Sample(layer.smooth, 0) * layer.detail.Sample(layer.smooth, 1); }

float4 main() : SV_Target
{
    return shade(ground) + sky.Sample(ground.smooth, 1);
}
