/* The C interface of dxsig. Written by `cargo xtask generate` from crates/dxsig-capi/src. */

#ifndef DXSIG_H
#define DXSIG_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

// How a compilation ended. The first three are the program's exit statuses.
typedef enum DxsigStatus {
  // There is a container, and perhaps there are warnings.
  DXSIG_STATUS_SUCCESS = 0,
  // The shader has errors.
  DXSIG_STATUS_REJECTED = 1,
  // An argument is wrong.
  DXSIG_STATUS_WRONG_CALL = 2,
  // dxsig has a bug.
  DXSIG_STATUS_INTERNAL_ERROR = 3,
} DxsigStatus;

// The outcome of `dxsig_compile`. It never changes, so several threads may read it at once.
typedef struct DxsigResult DxsigResult;

// Bytes that belong to someone else.
typedef struct DxsigBytes {
  // The first byte, or null if there is none.
  const uint8_t *data;
  // The number of bytes.
  size_t size;
} DxsigBytes;

// Supplies an included file: it stores the file's bytes in `contents` and returns true, or returns false if there is
// no such file, and the search goes on with the next folder.
//
// It is called on the thread that called `dxsig_compile`, and must return normally: no exception, no `longjmp`. The
// bytes are copied before it is called again.
typedef bool (*DxsigInclude)(void *context, const char *path, struct DxsigBytes *contents);

// One input or output: a rectangle of rows and columns under one semantic. The codes are those of PSV0.
typedef struct DxsigElement {
  // The semantic without its index.
  const char *name;
  // The semantic index of each row.
  const uint32_t *indices;
  // The number of rows.
  uint32_t rows;
  // The number of components in each row.
  uint32_t columns;
  // The first register, or -1 for a system value that takes none.
  int32_t start_row;
  // The first component within the register.
  uint32_t start_column;
  // The system value, as `DXIL::SemanticKind`; 0 for an arbitrary semantic.
  uint32_t semantic_kind;
  // The type of the components, such as "float32".
  const char *component_type;
  // Whether a 16-bit type stands for one of minimum precision.
  bool min_precision;
  // The interpolation mode, as `DXIL::InterpolationMode`.
  uint32_t interpolation;
  // The stream of a geometry shader's output.
  uint32_t stream;
  // The columns that are read or written; bit 0 is the element's own first column.
  uint32_t usage_mask;
  // The columns that are accessed with a row that is not constant.
  uint32_t dynamic_mask;
} DxsigElement;

// A range of registers that the shader uses. The codes are those of PSV0.
typedef struct DxsigResource {
  // The name in the source.
  const char *name;
  // How it is bound, as `PSVResourceType`.
  uint32_t resource_type;
  // Its shape, as `PSVResourceKind`.
  uint32_t kind;
  // The register space.
  uint32_t space;
  // The first register.
  uint32_t lower_bound;
  // The last register; `UINT32_MAX` for an array without a size.
  uint32_t upper_bound;
} DxsigResource;

// An error or a warning. Its strings are UTF-8.
typedef struct DxsigDiagnostic {
  // Whether it fails the compilation.
  bool is_error;
  // What is wrong.
  const char *message;
  // What can be done about it; empty if there is no advice.
  const char *help;
  // The file; empty if the diagnostic has no place.
  const char *path;
  // The line, from 1; 0 if the diagnostic has no place.
  uint32_t line;
  // The column, from 1; 0 if the diagnostic has no place.
  uint32_t column;
} DxsigDiagnostic;

#ifdef __cplusplus
extern "C" {
#endif // __cplusplus

// Compiles the `source_size` bytes at `source`, with dxc's arguments but without an input file among them.
//
// `name` is the source's path in diagnostics, and the place that its includes are relative to. `include` supplies
// those; if it is null they are read from the disk. Any number of threads may compile at once.
//
// The result is never null. Give it to `dxsig_free`, which ends the life of every pointer obtained from it.
//
// # Safety
//
// `name` and each of the `argument_count` arguments must be null or a C string, and `source` null or readable for
// `source_size` bytes. `include` must be safe to call with `context`.
struct DxsigResult *dxsig_compile(const char *name,
                                  const void *source,
                                  size_t source_size,
                                  const char *const *arguments,
                                  size_t argument_count,
                                  DxsigInclude include,
                                  void *context);

// How the compilation ended.
enum DxsigStatus dxsig_status(const struct DxsigResult *result);

// The whole container, with a valid hash. It is empty unless the compilation succeeded.
struct DxsigBytes dxsig_container(const struct DxsigResult *result);

// The payload of the part named "ISG1", "OSG1", "PSG1" or "PSV0". It is empty if there is no such part.
//
// # Safety
//
// `name` must be null or a C string.
struct DxsigBytes dxsig_part(const struct DxsigResult *result, const char *name);

// The elements of the input signature, in the order of declaration. Their number is stored in `count`.
const struct DxsigElement *dxsig_inputs(const struct DxsigResult *result, size_t *count);

// The elements of the output signature, in the order of declaration. Their number is stored in `count`.
const struct DxsigElement *dxsig_outputs(const struct DxsigResult *result, size_t *count);

// The patch constants, or a mesh shader's primitive outputs. Their number is stored in `count`.
const struct DxsigElement *dxsig_patch_constants(const struct DxsigResult *result, size_t *count);

// The resources that the shader uses, in PSV0's order. Their number is stored in `count`.
const struct DxsigResource *dxsig_resources(const struct DxsigResult *result, size_t *count);

// The errors and warnings. Their number is stored in `count`.
const struct DxsigDiagnostic *dxsig_diagnostics(const struct DxsigResult *result, size_t *count);

// Frees a result. Null is allowed.
void dxsig_free(struct DxsigResult *result);

#ifdef __cplusplus
}  // extern "C"
#endif  // __cplusplus

#endif  /* DXSIG_H */
