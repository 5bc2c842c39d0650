// -T vs_6_9
// To take a lane of a vector that has no place, clang stores it. Booleans are converted both ways, all lanes at once.

float main(float a : A, float b : B) : RESULT {
    return bool2(a > 0, b > 0).x;
}
