// -T vs_6_0
void main(float weights[31] : WEIGHT, float2 uv : TEXCOORD, float fade : FADE) {}
