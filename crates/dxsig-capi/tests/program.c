/* Uses the whole C interface. It prints the first check that fails, and exits with 1. */

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "dxsig.h"

#define CHECK(condition) ((condition) ? (void)0 : (printf("line %d: %s\n", __LINE__, #condition), exit(1)))

static const char SOURCE[] =
    "#include \"pixel.h\"\n"
    "Texture2D unused, albedo : register(t3, space1);\n"
    "float4 main(Pixel pixel) : SV_Target { return albedo[pixel.uv.PARTS]; }\n";

static bool include(void *context, const char *path, DxsigBytes *contents) {
    static const char PIXEL[] = "struct Pixel { float4 position : SV_Position; float3 uv : TEXCOORD5; };";
    if (strcmp(path, "shaders/pixel.h") != 0) return false;
    ++*(int *)context;
    contents->data = (const uint8_t *)PIXEL;
    contents->size = sizeof PIXEL - 1;
    return true;
}

static DxsigResult *compile(const char *option) {
    const char *arguments[] = {"-T", "ps_6_0", option};
    int served = 0;
    DxsigResult *result = dxsig_compile("shaders/a.hlsl", SOURCE, sizeof SOURCE - 1, arguments, 3, include, &served);
    CHECK(served == (dxsig_status(result) != DXSIG_STATUS_WRONG_CALL));
    return result;
}

static void a_valid_shader(void) {
    DxsigResult *result = compile("-DPARTS=xz");
    size_t count = 99;
    CHECK(dxsig_status(result) == DXSIG_STATUS_SUCCESS);
    CHECK(memcmp(dxsig_container(result).data, "DXBC", 4) == 0);
    CHECK(dxsig_part(result, "ISG1").data[0] == 2);
    CHECK(dxsig_part(result, "PSV0").size > 0 && dxsig_part(result, "PSG1").data == NULL);

    const DxsigElement *inputs = dxsig_inputs(result, &count);
    CHECK(count == 2 && strcmp(inputs[1].name, "TEXCOORD") == 0 && inputs[1].indices[0] == 5);
    CHECK(inputs[1].start_row == 1 && inputs[1].columns == 3 && inputs[1].usage_mask == 5);
    CHECK(strcmp(dxsig_outputs(result, &count)->name, "SV_Target") == 0 && count == 1);
    CHECK(dxsig_patch_constants(result, &count) == NULL && count == 0);

    const DxsigResource *resources = dxsig_resources(result, &count);
    CHECK(count == 1 && strcmp(resources->name, "albedo") == 0 && resources->lower_bound == 3 && resources->space == 1);
    dxsig_free(result);
}

static void an_invalid_shader(void) {
    DxsigResult *result = compile("-DPARTS=nothing");
    size_t count = 0;
    const DxsigDiagnostic *errors = dxsig_diagnostics(result, &count);
    CHECK(dxsig_status(result) == DXSIG_STATUS_REJECTED && dxsig_container(result).size == 0);
    CHECK(count == 1 && errors->is_error && errors->line == 3 && strcmp(errors->path, "shaders/a.hlsl") == 0);
    dxsig_free(result);
}

static void wrong_calls(void) {
    DxsigResult *result = compile("-Zpx");
    CHECK(dxsig_status(result) == DXSIG_STATUS_WRONG_CALL);
    CHECK(strstr(dxsig_diagnostics(result, NULL)->message, "-Zpx") != NULL);
    dxsig_free(result);

    result = dxsig_compile(NULL, NULL, 1, NULL, 1, NULL, NULL);
    CHECK(dxsig_status(result) == DXSIG_STATUS_WRONG_CALL && dxsig_part(result, NULL).size == 0);
    dxsig_free(result);
    CHECK(dxsig_container(NULL).data == NULL);
    dxsig_free(NULL);
}

int main(void) {
    a_valid_shader();
    an_invalid_shader();
    wrong_calls();
    puts("ok");
    return 0;
}
