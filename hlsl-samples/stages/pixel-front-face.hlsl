// -T ps_6_0 -validator-version 1.1 -Vd
// -T ps_6_0 -validator-version 1.2
// The validator version, not the declaration, decides whether the front face is a `bool` or a `uint`.
float main(uint front : SV_IsFrontFace, bool flag : FLAG) : SV_Target
{
    return front + flag;
}
