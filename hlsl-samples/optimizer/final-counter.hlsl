// -T vs_6_0
// Only the last load is needed. It moves behind the loop, where the counter is a constant.

float main(float rows[3] : ROWS) : RESULT {
    float last = 0;
    [loop] for (int i = 0; i < 3; ++i) {
        last = rows[i];
    }
    return last;
}
