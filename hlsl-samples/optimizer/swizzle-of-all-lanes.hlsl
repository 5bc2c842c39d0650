// -T vs_6_9 -Od
// Only a store to some of the lanes keeps a vector in memory.

void main(float2 uv : UV, out float2 whole : WHOLE, out float2 parts : PARTS) {
    whole.xy = uv;
    parts.x = uv.x;
    parts.y = uv.y;
}
