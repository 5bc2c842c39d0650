// -T vs_6_0
// The last store is dead. With it goes the load that kept the stores before it.

float main(uint a : A, uint i : I, uint j : J) : RESULT {
    uint values[4] = { a, 1, 2, 3 };
    values[i] += 1;
    values[j] += 2;
    return 1;
}
