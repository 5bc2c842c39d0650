// -T vs_6_0
// -T vs_6_0 -Od
// Subscripts of outputs, of swizzles, of lists, and of structs whose resources are not used.
struct Layer { Texture2D image; float4 tint; };
Layer layers[2];

void main(float4 a : A, float4 b : B, uint2 at : AT, out float4 position : SV_Position, out float4 rest : REST) {
    [unroll] for (int lane = 0; lane < 4; ++lane) position[lane] = a[3 - lane];
    float weights[3] = {0, 0, 1};
    float4 lost = 0;
    lost.zw[at.x] = b.x;
    Layer layer = layers[at.y];
    layer.tint.x = weights[at.x];
    rest = float4(b.zw[at.y], lost.z, weights[0] * b.y, layer.tint.x + layer.tint.y);
}
