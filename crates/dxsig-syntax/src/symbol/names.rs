//! The spellings that are symbols at compile time.

macro_rules! known {
    ($($name:ident $text:literal)*) => {
        #[allow(non_camel_case_types, clippy::upper_case_acronyms)]
        enum Index { $($name,)* }

        pub(super) const NAMED: &[&str] = &[$($text,)*];

        /// Symbols that are constants.
        pub mod sym {
            use super::Index;
            use crate::Symbol;

            $(#[doc = concat!("`", $text, "`")] pub const $name: Symbol = Symbol(Index::$name as u32);)*
        }
    };
}

known! {
    EMPTY ""
    // Punctuators.
    LEFT_BRACE "{" RIGHT_BRACE "}" LEFT_PAREN "(" RIGHT_PAREN ")" LEFT_BRACKET "[" RIGHT_BRACKET "]" SEMICOLON ";"
    COMMA "," COLON ":" COLON_COLON "::" DOT "." ELLIPSIS "..." QUESTION "?" HASH "#" HASH_HASH "##" ARROW "->"
    BANG "!" TILDE "~" PLUS_PLUS "++" MINUS_MINUS "--" PLUS "+" MINUS "-" STAR "*" SLASH "/" PERCENT "%" LESS_LESS "<<"
    GREATER_GREATER ">>" AMPERSAND "&" PIPE "|" CARET "^" AMPERSAND_AMPERSAND "&&" PIPE_PIPE "||" EQUAL_EQUAL "=="
    BANG_EQUAL "!=" LESS "<" LESS_EQUAL "<=" GREATER ">" GREATER_EQUAL ">=" EQUAL "=" PLUS_EQUAL "+=" MINUS_EQUAL "-="
    STAR_EQUAL "*=" SLASH_EQUAL "/=" PERCENT_EQUAL "%=" LESS_LESS_EQUAL "<<=" GREATER_GREATER_EQUAL ">>="
    AMPERSAND_EQUAL "&=" PIPE_EQUAL "|=" CARET_EQUAL "^="
    // Reserved words, from `CHAR` to `TRIANGLEADJ`. HLSL has no use for those before `AUTO`.
    CHAR "char" SHORT "short" LONG "long" SIGNED "signed" UNION "union" GOTO "goto" NEW "new" DELETE "delete"
    TRY "try" CATCH "catch" THROW "throw" FRIEND "friend" MUTABLE "mutable" VIRTUAL "virtual" EXPLICIT "explicit"
    STATIC_CAST "static_cast" CONST_CAST "const_cast" DYNAMIC_CAST "dynamic_cast" REINTERPRET_CAST "reinterpret_cast"
    AUTO "auto" BREAK "break" CASE "case" CBUFFER "cbuffer" CLASS "class" CONTINUE "continue" DEFAULT "default"
    DISCARD "discard" DO "do" ELSE "else" ENUM "enum" FALSE "false" FOR "for" IF "if" INTERFACE "interface"
    NAMESPACE "namespace" OPERATOR "operator" PACKOFFSET "packoffset" PRIVATE "private" PROTECTED "protected"
    PUBLIC "public" REGISTER "register" RETURN "return" SAMPLER_STATE "sampler_state" SIZEOF "sizeof" STRUCT "struct"
    SWITCH "switch" TBUFFER "tbuffer" TECHNIQUE "technique" TECHNIQUE_CAPITALIZED "Technique" TECHNIQUE10 "technique10"
    TECHNIQUE11 "technique11" TEMPLATE "template" THIS "this" TRUE "true" TYPENAME "typename" USING "using" VOID "void"
    WHILE "while" DECLTYPE "__decltype" STATIC_ASSERT "_Static_assert"
    // Modifiers, from `CONST` to `PAYLOAD`. Those from `PRECISE` on can be names too.
    CONST "const" STATIC "static" EXTERN "extern" UNIFORM "uniform" VOLATILE "volatile" INLINE "inline" EXPORT "export"
    SHARED "shared" GROUPSHARED "groupshared" IN "in" OUT "out" INOUT "inout" ROW_MAJOR "row_major"
    COLUMN_MAJOR "column_major" SNORM "snorm" UNORM "unorm" UNSIGNED "unsigned" TYPEDEF "typedef" LINEAR "linear"
    CENTROID "centroid" NOINTERPOLATION "nointerpolation" NOPERSPECTIVE "noperspective" POINT "point" LINE "line"
    LINEADJ "lineadj" TRIANGLE "triangle" TRIANGLEADJ "triangleadj"
    PRECISE "precise" GLOBALLYCOHERENT "globallycoherent" REORDERCOHERENT "reordercoherent" SAMPLE "sample"
    CENTER "center" INDICES "indices" VERTICES "vertices" PRIMITIVES "primitives" PAYLOAD "payload"
    // The preprocessor's words.
    DEFINE "define" UNDEF "undef" INCLUDE "include" IFDEF "ifdef" IFNDEF "ifndef" ELIF "elif" ENDIF "endif"
    ERROR "error" WARNING "warning" PRAGMA "pragma" ONCE "once" PACK_MATRIX "pack_matrix" DXC "dxc"
    DIAGNOSTIC "diagnostic" DEFINED "defined" VA_ARGS "__VA_ARGS__" PRAGMA_OPERATOR "_Pragma" FILE_MACRO "__FILE__"
    LINE_MACRO "__LINE__" COUNTER "__COUNTER__" INCLUDE_LEVEL "__INCLUDE_LEVEL__" BASE_FILE "__BASE_FILE__"
    HAS_INCLUDE "__has_include" HAS_FEATURE "__has_feature" HAS_EXTENSION "__has_extension" HAS_BUILTIN "__has_builtin"
    HAS_ATTRIBUTE "__has_attribute" HLSL_VERSION "__HLSL_VERSION" HLSL_ENABLE_16_BIT "__HLSL_ENABLE_16_BIT"
    SHADER_TARGET_STAGE "__SHADER_TARGET_STAGE" SHADER_TARGET_MAJOR "__SHADER_TARGET_MAJOR"
    SHADER_TARGET_MINOR "__SHADER_TARGET_MINOR" ZERO "0" ONE "1"
    // Names that the parser or a later phase compares with.
    MAIN "main" OPERATOR_CALL "operator()" OPERATOR_INDEX "operator[]" VK "vk" DX "dx" STD "std" LENGTH "Length"
    LOAD "Load" STORE "Store" READ "read" WRITE "write" IS_SAME "is_same"
    FINAL "final"
    // Built-in types, which `OBJECT_TYPES` continues.
    VECTOR "vector" MATRIX "matrix" STRING "string"
}

/// The built-in types that are not numbers. The parser only has to know that they are types.
#[rustfmt::skip]
pub(super) const OBJECT_TYPES: &[&str] = &[
    "Buffer", "RWBuffer", "StructuredBuffer", "RWStructuredBuffer", "AppendStructuredBuffer",
    "ConsumeStructuredBuffer", "ConstantBuffer", "TextureBuffer", "Texture1D", "Texture1DArray", "Texture2D",
    "Texture2DArray", "Texture2DMS", "Texture2DMSArray", "Texture3D", "TextureCube", "TextureCubeArray", "RWTexture1D",
    "RWTexture1DArray", "RWTexture2D", "RWTexture2DArray", "RWTexture2DMS", "RWTexture2DMSArray", "RWTexture3D",
    "RasterizerOrderedBuffer", "RasterizerOrderedStructuredBuffer", "RasterizerOrderedTexture1D",
    "RasterizerOrderedTexture1DArray", "RasterizerOrderedTexture2D", "RasterizerOrderedTexture2DArray",
    "RasterizerOrderedTexture3D", "FeedbackTexture2D", "FeedbackTexture2DArray", "PointStream", "LineStream",
    "TriangleStream", "InputPatch", "OutputPatch", "RayQuery", "ByteAddressBuffer", "RWByteAddressBuffer",
    "RasterizerOrderedByteAddressBuffer", "sampler", "SamplerState", "SamplerComparisonState",
    "RaytracingAccelerationStructure", "RayDesc", "BuiltInTriangleIntersectionAttributes", "BuiltInTrianglePositions",
    "RAY_FLAG", "COMMITTED_STATUS", "CANDIDATE_TYPE", "RAYQUERY_FLAG",
];

/// The macros that DXC defines whatever the options, and their values. The clock is fixed so that runs repeat.
#[rustfmt::skip]
pub(crate) const PREDEFINED_MACROS: &[(&str, &str)] = &[
    ("__hlsl_dx_compiler", "1"), ("__DXC_VERSION_MAJOR", "1"), ("__DXC_VERSION_MINOR", "9"),
    ("__DXC_VERSION_RELEASE", "2607"), ("__DXC_VERSION_COMMITS", "0"), ("__SHADER_STAGE_PIXEL", "0"),
    ("__SHADER_STAGE_VERTEX", "1"), ("__SHADER_STAGE_GEOMETRY", "2"), ("__SHADER_STAGE_HULL", "3"),
    ("__SHADER_STAGE_DOMAIN", "4"), ("__SHADER_STAGE_COMPUTE", "5"), ("__SHADER_STAGE_LIBRARY", "6"),
    ("__SHADER_STAGE_MESH", "13"), ("__SHADER_STAGE_AMPLIFICATION", "14"), ("__llvm__", "1"), ("__clang__", "1"),
    ("__clang_major__", "3"), ("__clang_minor__", "7"), ("__clang_patchlevel__", "0"), ("__GNUC__", "4"),
    ("__GNUC_MINOR__", "2"), ("__GNUC_PATCHLEVEL__", "1"), ("__GXX_ABI_VERSION", "1002"),
    ("__ORDER_LITTLE_ENDIAN__", "1234"), ("__ORDER_BIG_ENDIAN__", "4321"), ("__ORDER_PDP_ENDIAN__", "3412"),
    ("__BYTE_ORDER__", "1234"), ("__LITTLE_ENDIAN__", "1"), ("__FLT_RADIX__", "2"),
    ("__FLT_DENORM_MIN__", "1.40129846e-45F"), ("__FLT_DIG__", "6"), ("__FLT_EPSILON__", "1.19209290e-7F"),
    ("__FLT_MANT_DIG__", "24"), ("__FLT_MAX_10_EXP__", "38"), ("__FLT_MAX_EXP__", "128"),
    ("__FLT_MAX__", "3.40282347e+38F"), ("__FLT_MIN_10_EXP__", "(-37)"), ("__FLT_MIN_EXP__", "(-125)"),
    ("__FLT_MIN__", "1.17549435e-38F"), ("__FLT_HAS_DENORM__", "1"), ("__FLT_HAS_INFINITY__", "1"),
    ("__FLT_HAS_QUIET_NAN__", "1"), ("__DBL_DENORM_MIN__", "4.9406564584124654e-324"), ("__DBL_DIG__", "15"),
    ("__DBL_EPSILON__", "2.2204460492503131e-16"), ("__DBL_MANT_DIG__", "53"), ("__DBL_MAX_10_EXP__", "308"),
    ("__DBL_MAX_EXP__", "1024"), ("__DBL_MAX__", "1.7976931348623157e+308"), ("__DBL_MIN_10_EXP__", "(-307)"),
    ("__DBL_MIN_EXP__", "(-1021)"), ("__DBL_MIN__", "2.2250738585072014e-308"), ("__DBL_HAS_DENORM__", "1"),
    ("__DBL_HAS_INFINITY__", "1"), ("__DBL_HAS_QUIET_NAN__", "1"), ("__DATE__", "\"Jan  1 1970\""),
    ("__TIME__", "\"00:00:00\""),
];
