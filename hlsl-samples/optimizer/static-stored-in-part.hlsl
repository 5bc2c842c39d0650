// -T vs_6_9
// An element of a static array stays in memory if one of its lanes is assigned, so the lanes mix.

static float2 state[2];

float main(float a : A) : RESULT {
    state[0].y = a;
    return state[0].x;
}
