// -T vs_6_0
// Code under a branch knows the branch's condition.

Buffer<float> possible, impossible;

float main(float test : TEST, float2 a : A) : RESULT {
    float result = 0;
    [branch] if (test > 1) {
        result = possible[0];
        [branch] if (a.x > 0) result *= possible[1];
        [branch] if (test > 1) result += possible[2];
        else result += impossible[0] * a.y;
    }
    return result;
}
