// -T vs_6_0
// A test of a table's entry is decided if it comes out the same for every entry.

static const int weights[4] = { 2, 3, 5, 7 };

float2 main(uint2 index : INDEX, float2 yes : YES, float2 no : NO) : RESULT {
    return float2(weights[index.x] > 0 ? yes.x : no.x, weights[index.y] > 4 ? yes.y : no.y);
}
