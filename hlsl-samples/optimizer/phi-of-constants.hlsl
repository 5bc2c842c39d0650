// -T vs_6_0
// A phi depends on the branch that chooses between its operands only through those that are constants.

float4 main(float2 a : A, float2 test : TEST) : RESULT {
    float variable = a.x, constant = 1;
    [branch] if (test.x > 0) variable = a.y;
    [branch] if (test.y > 0) constant = 2;
    return float4(variable, constant, a);
}
