// -T vs_6_5
// -T vs_6_6
// From 6.6 on, the last store to an array in a loop is dead, and with it all that filled the array.
float bias;

float main() : RESULT
{
    [loop] for (uint i = 0; i < 2; ++i)
    {
        float scratch[2] = { bias, 1 };
        scratch[i] += 1;
    }
    return 0;
}
