// -T vs_6_0
// An output is stored at each assignment and depends on all of them, unless it is also read.

void main(float4 a : A, out float direct : DIRECT, out float local : LOCAL) {
    direct = a.x;
    direct = a.y;

    local = a.z;
    local = a.w;
    local *= 2;
}
