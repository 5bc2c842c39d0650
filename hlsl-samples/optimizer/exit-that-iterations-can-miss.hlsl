// -T vs_6_0
// The loop's only exit test is constant, but not every iteration comes to it. So the loop has no trip count.

float main(float s : S) : O {
    float2 half_step = (float2)1 / (float2)2;
    for (;;) {
        half_step.x = 0;
        if (s && any(half_step > 0)) break;
    }
    return s;
}
