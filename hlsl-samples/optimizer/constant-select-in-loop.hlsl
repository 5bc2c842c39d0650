// -T vs_6_0
// A select that never takes its variable side keeps a loop's variable constant.
float main(int count : COUNT, float2 a : A) : RESULT
{
    int state = 1;
    [loop] for (int i = 0; i < count; ++i)
        if (state != 1)
            state = i;
    return state == 1 ? a.x : a.y;
}
