// -T ps_6_0
// A value in a loop depends on the test that repeats the loop, even with no phi in it.
RWByteAddressBuffer counter;

uint main(nointerpolation uint wanted : WANTED) : SV_Target
{
    uint ticket;
    do
        counter.InterlockedAdd(0, 1, ticket);
    while (ticket < wanted);
    return ticket;
}
