// -T vs_6_0
struct Bone { float weight : WEIGHT; };

void main(Bone bones[2]) {}
