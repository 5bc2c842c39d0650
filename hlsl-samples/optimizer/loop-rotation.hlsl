// -T vs_6_0
// A loop's first test becomes a branch around it. That branch stays when the loop, which repeats nothing, is deleted.

float2 main(int count : COUNT, float2 a : A) : RESULT {
    float last = 0, kept = a.x;
    [loop] for (int i = 0; i < count; ++i) {
        last = 1;
        kept = a.y;
    }
    return float2(last, kept);
}
