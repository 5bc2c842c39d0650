// -T vs_6_0
// A store to `[i][1]` cannot change `[0][0]`.
float2 main(float2 a : A, uint index : INDEX) : RESULT
{
    float grid[2][2] = { a.x, 0, 0, 0 };
    grid[index][1] = a.y;
    return float2(grid[0][0], grid[0][1]);
}
