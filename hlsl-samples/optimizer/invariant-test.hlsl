// -T ps_6_0
// A load in a loop is not the one before it, so the loop's test is not known to hold.
int level;

float main(nointerpolation int limit : LIMIT) : SV_Target
{
    float sum = 0;
    while (level < limit)
        sum += 1;
    return sum;
}
