// -T vs_6_0
// A value that a loop changes only if it has changed already stays constant.

float main(int count : COUNT, float2 a : A) : RESULT {
    int state = 1;
    [loop] for (int i = 0; i < count; ++i) {
        [branch] if (state != 1) state = i;
    }
    return state == 1 ? a.x : a.y;
}
