// -T ps_6_0
// A `void` result may have a semantic, and gives no element.

void main(float a : A) : SV_Target {
    clip(a);
}
