// -T vs_6_6
// Bit-fields that share a word are one element; enumerations and packed types are integers.
enum Kind { Solid, Glass };
enum Side { Left = -1, Right };
enum class Pass { Depth };
struct Packed { uint low : 3; int middle : 20; uint high : 20; Kind kind; Side side; Pass stage; uint8_t4_packed color; };

Packed main(Packed input : DATA) : DATA
{
    return input;
}
