// -T vs_6_0
// A struct is stored at each `return`, so all its fields depend on the branch.

struct Result {
    float same : SAME;
    float different : DIFFERENT;
};

Result main(float2 a : A, float test : TEST) {
    Result result = { a.x, 0 };
    [branch] if (test > 0) return result;
    result.different = sin(a.y);
    return result;
}
