// -T vs_6_0
// The lanes that the loop leaves alone still have phis when its exit is restructured, and so depend on the tests.

Buffer<float> weights;

float4 main(float4 position : POSITION, float limit : LIMIT, uint last : LAST) : SV_Position {
    [unroll] for (uint i = 0; i < 3; i++) {
        if (limit > i) {
            position.y += weights[i];
            if (i == last) break;
        }
    }
    return position;
}
