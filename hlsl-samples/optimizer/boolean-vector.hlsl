// -T vs_6_9
// A vector of Booleans keeps its conversions to and from memory, which mix its lanes.

float main(float2 a : A) : RESULT {
    bool2 isLow = bool2(a.x < 1, a.y < 2);
    return isLow.x;
}
