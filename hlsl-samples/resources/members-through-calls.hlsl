// -T vs_6_0
// Each call that passes a struct on reverses the order of its resources.
struct Tables
{
    Buffer<float> typed;
    StructuredBuffer<float> structured;
};
Tables tables;

float inner(Tables given) { return given.typed[0] + given.structured[0]; }
float outer(Tables given) { return inner(given); }

float main() : RESULT
{
    return outer(tables);
}
