// -T vs_6_0
// -T vs_6_0 -Gis
// An output that only a dead arm reads is stored at each assignment. Integer `mad` folds even under -Gis.
static const bool tints = false;

void main(float3 a : A, int2 n : N, out float3 color : COLOR, out int number : NUMBER)
{
    color = a;
    color = 1;
    if (tints)
        color.yz *= 2;
    number = mad(n.x, 0, n.y);
}
