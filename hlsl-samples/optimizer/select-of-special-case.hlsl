// -T vs_6_0
// Where the first arm is chosen, it equals the second.

float main(uint count : COUNT) : RESULT {
    return count == 0 ? (float)count : 0;
}
