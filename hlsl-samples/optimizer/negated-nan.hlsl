// -T vs_6_0
// A NaN and its negative are two constants, so a select of them stays.
float main(float test : TEST) : RESULT
{
    float zero = 0;
    float nan = zero / zero;
    return test < 0 ? nan : -nan;
}
