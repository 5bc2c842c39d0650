// -T vs_6_0
// A choice between a value and an uninitialized variable is the value, and needs no condition.

float main(float a : A, float test : TEST) : RESULT {
    float result;
    if (test > 0) result = a;
    return result;
}
