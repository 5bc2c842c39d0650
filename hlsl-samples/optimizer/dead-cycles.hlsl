// -T vs_6_0
// A sum that feeds only itself goes, though its loop stays.

Buffer<float> weights;

float main(int count : COUNT, float2 a : A) : RESULT {
    float used = 1, unused = 0;
    [loop] for (int i = 0; i < count; ++i) {
        used *= a.x;
        unused += a.y * weights[i];
    }
    return used;
}
