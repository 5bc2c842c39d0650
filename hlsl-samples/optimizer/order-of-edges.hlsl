// -T vs_6_0
// The branch that a constant depends on follows from the order in which edges reach the join.
int main(int a : A, float b : B, float c : C) : RESULT {
    float level = 0.25;
    if (a > 0 || sin(b) > c) level = 1;
    return level < 0.5;
}
