// -T vs_6_9
// The swizzle of the input is narrowed before the subtraction could move in front of it.
float3 eyes[2];
bool isRight;

float main(float4 world : WORLD) : RESULT {
    float3 eye, position = world.xyz;
    [branch] if (isRight) eye = eyes[1]; else eye = eyes[0];
    return length(eye.xz - position.xz);
}
