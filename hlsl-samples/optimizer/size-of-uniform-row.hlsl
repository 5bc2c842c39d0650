// -T vs_6_0
// For a variable row of a column-major matrix DXC copies all four columns, which makes the loop too large to unroll.

float4x4 weights;

void main(out float2 values[3] : VALUES) {
    for (int i = 0; i < 3; ++i) {
        values[i] = weights[i].xy;
    }
}
