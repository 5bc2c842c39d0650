// -T vs_6_0
// `i % 4` is `i & 3`, which the branch has shown to be 2. So the row is a constant.

float main(uint i : I, float rows[4] : ROWS) : RESULT {
    [branch] if ((i & 3) == 2) {
        return rows[i % 4];
    }
    return 0;
}
