// -T vs_6_0
// A store goes if it is overwritten before any load, or if its array is never loaded.

float main(float4 a : A, uint2 index : INDEX) : RESULT {
    float values[2], unread[2];
    values[0] = a.x;
    values[1] = a.y;
    values[0] = a.z;
    unread[index.y] = a.w;
    return values[index.x];
}
