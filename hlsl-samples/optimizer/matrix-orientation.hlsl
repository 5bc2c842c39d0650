// -T vs_6_0
// -T vs_6_0 -Zpr
// A matrix's orientation decides which register and component hold `m[0][1]`, and what a variable row indexes.

float3 main(float2x3 plain : PLAIN, row_major float2x3 rows : ROWS, column_major float2x3 columns : COLUMNS,
            uint index : INDEX) : RESULT {
    return float3(plain[0][1], rows[index].z, columns[1][2]);
}
