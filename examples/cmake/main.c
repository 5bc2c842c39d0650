#include <inttypes.h>
#include <stdio.h>

extern const char sky[], fullscreen[];
extern const uint64_t sky_size, fullscreen_size;

int main(void) {
    printf("sky: %.4s, %" PRIu64 " bytes\n", sky, sky_size);
    printf("fullscreen: %.4s, %" PRIu64 " bytes\n", fullscreen, fullscreen_size);
    return 0;
}
