// -T ps_5_0
Texture2D unused[];

void main() {}
