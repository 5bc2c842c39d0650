// -T vs_6_0
// -T vs_6_0 -Zpr
// An `in` parameter forgets its typedef's orientation; arrays, outputs and fields keep it. The pragma applies to what
// is known to be a matrix where it is written.
typedef row_major float2x3 Rows;
typedef column_major float2x3 Columns;
typedef float2x3 Plain;

#pragma pack_matrix(row_major)
typedef float2x3 Captured;
template <typename T> struct Box { T dependent; float2x3 known; };

#pragma pack_matrix(column_major)
struct Fields { Captured captured; Plain plain; Rows rows; };

void main(Rows a : A, Columns b : B, Rows c[1] : C, Fields d : D, Box<Rows> e : E, out Rows f : F) {
    f = d.rows;
}
