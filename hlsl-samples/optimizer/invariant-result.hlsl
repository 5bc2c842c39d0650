// -T vs_6_0
// The loop's only result is the same in every trip. It is moved out, and the loop goes.

float main(float a : A, uint count : COUNT, uint limit : LIMIT) : RESULT {
    float result;
    uint i = 0;
    do {
        result = a * 3;
    } while (++i < count && sin(i) < limit);
    return result;
}
