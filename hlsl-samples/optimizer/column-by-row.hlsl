// -T vs_6_0
// A variable row of a column-major uniform costs only the columns that are used, so this loop is small enough to unroll.
float4x4 weights;

void main(out float column[4] : COLUMN)
{
    for (uint row = 0; row < 4; ++row)
        column[row] = weights[row].y;
}
