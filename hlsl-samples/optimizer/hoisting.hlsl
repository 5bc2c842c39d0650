// -T vs_6_0
// What both arms compute moves in front of the branch, and no longer depends on it.

RWStructuredBuffer<float> history;

float main(float2 a : A, float test : TEST) : RESULT {
    float product;
    [branch] if (test > 0) {
        product = a.x * a.y;
        history[0] = product;
    } else {
        product = a.x * a.y;
        history[1] = -product;
    }
    return product;
}
