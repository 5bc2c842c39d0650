// -T vs_6_6 -validator-version 1.4
void main() {}
