// -T vs_6_0
// Before unrolling, a nested `break` moves down to a block that every iteration passes, and flags carry the decision.

RWStructuredBuffer<float> history;

float2 main(float2 outer : OUTER, float2 inner : INNER, float a : A) : RESULT {
    float found = a;
    [unroll] for (int i = 0; i < 2; ++i) {
        float candidate = history[i + 4];
        [branch] if (outer[i] > 0) {
            history[i] = candidate;
            [branch] if (inner[i] > 0) {
                found = candidate;
                break;
            }
        }
        history[i + 2] = 2;
    }
    return float2(found, a);
}
