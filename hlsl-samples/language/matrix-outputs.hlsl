// -T vs_6_0
// -T vs_6_0 -Zpr
// -T vs_6_0 -Od
// Matrices of both orientations in `out` parameters, swizzles and variable subscripts.
struct Frame { row_major float2x3 rows; column_major float2x3 columns; };

void fill(out Frame frame, float3 a, float3 b) {
    frame = (Frame)0;
    frame.rows[0] = a;
    frame.columns[1] = b;
}

void main(float3 a : A, float3 b : B, float2x2 m : M, uint i : I, out Frame frame : FRAME,
          out float4 position : SV_Position) {
    fill(frame, a, b);
    m._m01_m10 = a.xy;
    position = float4(transpose(m)[0], m[i].x, m._21);
}
