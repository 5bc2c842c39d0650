//! Every built-in function and method, with its overloads in the notation of [`super::notation`].

use super::notation::Overload;

macro_rules! intrinsics {
    ($($($name:ident)+: $overloads:expr;)*) => {
        /// A built-in function or method, named as in HLSL. A function and a method may share a name.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        #[expect(missing_docs, non_camel_case_types, reason = "named as in HLSL")]
        pub enum Intrinsic {
            $($($name,)+)*
        }

        impl Intrinsic {
            /// The name in HLSL.
            pub const fn name(self) -> &'static str {
                match self {
                    $($(Self::$name => stringify!($name),)+)*
                }
            }

            pub(crate) fn from_name(name: &str) -> Option<Self> {
                match name {
                    $($(stringify!($name) => Some(Self::$name),)+)*
                    _ => None,
                }
            }

            /// The first overload that fits a call is the one that it means.
            pub(crate) fn overloads(self) -> &'static [Overload] {
                match self {
                    $($(Self::$name)|+ => const { &Overload::parse_all($overloads) },)*
                }
            }
        }
    };
}

intrinsics! {
    // Arithmetic
    acos asin atan ceil cos cosh degrees exp exp2 floor frac log log10 log2 radians round rsqrt sin sinh sqrt tan tanh
    trunc: ["real:* -> real:*"];
    atan2 fmod ldexp pow step: ["real:* real:* -> real:*"];
    lerp smoothstep: ["real:* real:* real:* -> real:*"];
    rcp saturate: ["anyreal:* -> anyreal:*"];
    abs: ["number:* -> number:*"];
    max min: ["number:* number:* -> number:*"];
    clamp mad: ["number:* number:* number:* -> number:*"];
    fma: ["real64:* real64:* real64:* -> real64:*"];
    sign: ["number:* -> int:*"];
    frexp: ["float:* out -> float:*"];
    modf: ["real:* out -> real:*"];
    sincos: ["real:* out out"];
    isfinite isinf isnan isnormal: ["real:* -> bool:*"];
    all any: ["any:* -> bool"];
    and or: ["bool:* bool:* -> bool:*"];
    select: ["bool:* any:* any:* -> any:*", "bool sampler sampler -> sampler", "bool comparer comparer -> comparer"];

    // Vectors and matrices
    cross: ["real:3 real:3 -> real:3"];
    determinant: ["real:rxr -> real"];
    distance: ["real:c real:c -> real"];
    dot: ["number:c number:c -> number"];
    dst: ["number:4 number:4 -> number:4"];
    faceforward: ["real:c real:c real:c -> real:c"];
    length: ["real:c -> real"];
    lit: ["real real real -> real:4"];
    mul: [
        "number number -> number",
        "number number:c -> number:c",
        "number number:rxc -> number:rxc",
        "number:c number -> number:c",
        "number:c number:c -> number",
        "number:r number:rxc -> number:c",
        "number:rxc number -> number:rxc",
        "number:rxc number:c -> number:r",
        "number:rxn number:nxc -> number:rxc",
    ];
    normalize: ["real:c -> real:c"];
    reflect: ["real:c real:c -> real:c"];
    refract: ["real:c real:c real -> real:c"];
    transpose: ["any:rxc -> any:cxr"];

    // Bits
    asdouble: ["uint:* uint:* -> double:*"];
    asfloat: ["bits32:* -> float:*"];
    asint: ["bits32:* -> int:*"];
    asuint: ["bits32:* -> uint:*", "double:* out out"];
    asfloat16: ["bits16:* -> float16_t:*"];
    asint16: ["bits16:* -> int16_t:*"];
    asuint16: ["bits16:* -> uint16_t:*"];
    countbits firstbithigh firstbitlow: ["integer:* -> uint:*"];
    reversebits: ["integer:* -> integer:*"];
    f16tof32: ["uint:* -> float:*"];
    f32tof16: ["float:* -> uint:*"];
    AddUint64: ["uint:c uint:c -> uint:c"];
    D3DCOLORtoUBYTE4: ["float:4 -> int:4"];
    msad4: ["uint uint:2 uint:4 -> uint:4"];
    dot2add: ["float16_t:2 float16_t:2 float -> float"];
    dot4add_i8packed: ["uint uint int -> int"];
    dot4add_u8packed: ["uint uint uint -> uint"];
    pack_s8: ["packable:4 -> int8_t4_packed"];
    pack_u8: ["packable:4 -> uint8_t4_packed"];
    pack_clamp_s8: ["clampable:4 -> int8_t4_packed"];
    pack_clamp_u8: ["clampable:4 -> uint8_t4_packed"];
    unpack_s8s16: ["int8_t4_packed -> int16_t:4"];
    unpack_s8s32: ["int8_t4_packed -> int:4"];
    unpack_u8u16: ["uint8_t4_packed -> uint16_t:4"];
    unpack_u8u32: ["uint8_t4_packed -> uint:4"];

    // Pixels
    clip: ["float:*"];
    ddx ddx_coarse ddx_fine ddy ddy_coarse ddy_fine fwidth: ["real:* -> real:*"];
    EvaluateAttributeAtSample GetAttributeAtVertex: ["number:* uint -> number:*"];
    EvaluateAttributeCentroid: ["number:* -> number:*"];
    EvaluateAttributeSnapped: ["number:* int:2 -> number:*"];
    GetRenderTargetSampleCount: ["-> uint"];
    GetRenderTargetSamplePosition: ["int -> float:2"];
    IsHelperLane: ["-> bool"];

    // Tessellation
    ProcessIsolineTessFactors: ["float:1 float:1 out out"];
    ProcessTriTessFactorsAvg ProcessTriTessFactorsMax ProcessTriTessFactorsMin: ["float:3 float:1 out out out"];
    ProcessQuadTessFactorsAvg ProcessQuadTessFactorsMax ProcessQuadTessFactorsMin: ["float:4 float:1 out out out"];
    Process2DQuadTessFactorsAvg Process2DQuadTessFactorsMax Process2DQuadTessFactorsMin:
        ["float:4 float:2 out out out"];

    // Geometry and meshes
    Append: [".stream element", ".append element"];
    RestartStrip: [".stream"];
    SetMeshOutputCounts: ["uint uint"];
    DispatchMesh: ["uint uint uint struct"];

    // Barriers
    AllMemoryBarrier AllMemoryBarrierWithGroupSync DeviceMemoryBarrier DeviceMemoryBarrierWithGroupSync
    GroupMemoryBarrier GroupMemoryBarrierWithGroupSync: [""];
    Barrier: ["uint uint", "object uint"];

    // Atomics
    InterlockedAdd InterlockedAnd InterlockedOr InterlockedXor: ["&atomic atomic | out", ".rwbytes uint uint | out"];
    InterlockedMax InterlockedMin: ["&atomic atomic | out", ".rwbytes uint int32 | out"];
    InterlockedExchange: ["&atomic atomic out", "&real32 real32 out", ".rwbytes uint uint out"];
    InterlockedCompareStore: ["&atomic atomic atomic", ".rwbytes uint uint uint"];
    InterlockedCompareExchange: ["&atomic atomic atomic out", ".rwbytes uint uint uint out"];
    InterlockedCompareStoreFloatBitwise: ["&real32 real32 real32", ".rwbytes uint float float"];
    InterlockedCompareExchangeFloatBitwise: ["&real32 real32 real32 out", ".rwbytes uint float float out"];
    InterlockedExchangeFloat: [".rwbytes uint float out"];
    InterlockedAdd64 InterlockedAnd64 InterlockedOr64 InterlockedXor64: [".rwbytes uint uint64_t | out"];
    InterlockedMax64 InterlockedMin64: [".rwbytes uint int64 | out"];
    InterlockedExchange64: [".rwbytes uint int64 out"];
    InterlockedCompareStore64: [".rwbytes uint uint64_t uint64_t"];
    InterlockedCompareExchange64: [".rwbytes uint uint64_t uint64_t out"];

    // Waves and quads
    WaveIsFirstLane: ["-> bool"];
    WaveGetLaneCount WaveGetLaneIndex GetGroupWaveCount GetGroupWaveIndex: ["-> uint"];
    WaveActiveAllTrue WaveActiveAnyTrue QuadAll QuadAny: ["bool -> bool"];
    WaveActiveAllEqual: ["any:* -> bool:*"];
    WaveActiveBallot: ["bool -> uint:4"];
    WaveActiveCountBits WavePrefixCountBits: ["bool -> uint"];
    WaveActiveBitAnd WaveActiveBitOr WaveActiveBitXor: ["unsigned:* -> unsigned:*"];
    WaveActiveMax WaveActiveMin WaveActiveProduct WaveActiveSum WavePrefixProduct WavePrefixSum
    QuadReadAcrossDiagonal QuadReadAcrossX QuadReadAcrossY: ["number:* -> number:*"];
    WaveReadLaneAt: ["any:* uint -> any:*"];
    WaveReadLaneFirst: ["any:* -> any:*"];
    WaveMatch: ["number:* -> uint:4"];
    WaveMultiPrefixBitAnd WaveMultiPrefixBitOr WaveMultiPrefixBitXor: ["integer:* uint:4 -> integer:*"];
    WaveMultiPrefixCountBits: ["bool uint:4 -> uint"];
    WaveMultiPrefixProduct WaveMultiPrefixSum: ["number:* uint:4 -> number:*"];
    QuadReadLaneAt: ["number:* uint -> number:*"];

    // Sampling
    Sample: [".texture sampler float:at | int:offset | float | out -> element"];
    SampleBias: [".texture sampler float:at float | int:offset | float | out -> element"];
    SampleGrad: [".texture sampler float:at float:axes float:axes | int:offset | float | out -> element"];
    SampleLevel: [".texture sampler float:at float | int:offset | out -> element"];
    SampleCmp: [".texture comparer float:at float | int:offset | float | out -> float"];
    SampleCmpBias: [".texture comparer float:at float float | int:offset | float | out -> float"];
    SampleCmpGrad: [".texture comparer float:at float float:axes float:axes | int:offset | float | out -> float"];
    SampleCmpLevel: [".texture comparer float:at float float | int:offset | out -> float"];
    SampleCmpLevelZero: [".texture comparer float:at float | int:offset | out -> float"];
    CalculateLevelOfDetail CalculateLevelOfDetailUnclamped:
        [".texture sampler float:axes -> float", ".texture comparer float:axes -> float"];
    Gather GatherRaw: [".texture sampler float:at | int:offset | out -> texel:4"];
    GatherRed GatherGreen GatherBlue GatherAlpha: [
        ".texture sampler float:at | int:offset | out -> texel:4",
        ".texture sampler float:at int:2 int:2 int:2 int:2 | out -> texel:4",
    ];
    GatherCmp: [".texture comparer float:at float | int:offset | out -> texel:4"];
    GatherCmpRed GatherCmpGreen GatherCmpBlue GatherCmpAlpha: [
        ".texture comparer float:at float | int:offset | out -> texel:4",
        ".texture comparer float:at float int:2 int:2 int:2 int:2 | out -> texel:4",
    ];
    WriteSamplerFeedback: [".feedback object sampler float:at | float"];
    WriteSamplerFeedbackBias: [".feedback object sampler float:at float | float"];
    WriteSamplerFeedbackGrad: [".feedback object sampler float:at float:2 float:2 | float"];
    WriteSamplerFeedbackLevel: [".feedback object sampler float:at float"];

    // Loads, stores and queries
    Load: [
        ".texture int:mip | int:offset | out -> element",
        ".multisampled int:at int | int:offset | out -> element",
        ".rwtexture int:at | out -> element",
        ".rwmultisampled int:at int | out -> element",
        ".buffer int | out -> element",
        ".structured int | out -> element",
        ".bytes uint | out -> T",
    ];
    Load2: [".bytes uint | out -> uint:2"];
    Load3: [".bytes uint | out -> uint:3"];
    Load4: [".bytes uint | out -> uint:4"];
    Store: [".rwbytes uint T"];
    Store2: [".rwbytes uint uint:2"];
    Store3: [".rwbytes uint uint:3"];
    Store4: [".rwbytes uint uint:4"];
    Consume: [".consume -> element"];
    IncrementCounter DecrementCounter: [".structured -> uint"];
    GetDimensions: [
        ".texture sizes", ".texture uint sizes out", ".rwtexture sizes",
        ".multisampled sizes out", ".rwmultisampled sizes out",
        ".buffer out", ".bytes out", ".structured out out", ".append out out", ".consume out out",
    ];
    GetSamplePosition: [".multisampled int -> float:2", ".rwmultisampled int -> float:2"];
    CheckAccessFullyMapped: ["uint -> bool"];
    NonUniformResourceIndex: ["any:* -> any:*"];

    // Ray queries
    TraceRayInline: [".query object uint uint RayDesc"];
    Abort CommitNonOpaqueTriangleHit: [".query"];
    CommitProceduralPrimitiveHit: [".query float"];
    Proceed CandidateProceduralPrimitiveNonOpaque CandidateTriangleFrontFace CommittedTriangleFrontFace:
        [".query -> bool"];
    CandidateType CommittedStatus CandidateGeometryIndex CommittedGeometryIndex CandidateInstanceID
    CommittedInstanceID CandidateInstanceIndex CommittedInstanceIndex CandidatePrimitiveIndex CommittedPrimitiveIndex
    CandidateInstanceContributionToHitGroupIndex CommittedInstanceContributionToHitGroupIndex: [".query -> uint"];
    CandidateTriangleRayT CommittedRayT: [".query -> float"];
    CandidateTriangleBarycentrics CommittedTriangleBarycentrics: [".query -> float:2"];
    CandidateObjectRayDirection CommittedObjectRayDirection CandidateObjectRayOrigin CommittedObjectRayOrigin:
        [".query -> float:3"];
    CandidateObjectToWorld3x4 CommittedObjectToWorld3x4 CandidateWorldToObject3x4 CommittedWorldToObject3x4:
        [".query -> float:3x4"];
    CandidateObjectToWorld4x3 CommittedObjectToWorld4x3 CandidateWorldToObject4x3 CommittedWorldToObject4x3:
        [".query -> float:4x3"];
    RayFlags: [".query -> uint", "-> uint"];
    RayTMin: [".query -> float", "-> float"];
    WorldRayDirection WorldRayOrigin: [".query -> float:3", "-> float:3"];

    // Ray tracing stages. Other stages may have these in code that never runs.
    TraceRay: ["object uint uint uint uint uint RayDesc struct"];
    CallShader: ["uint struct"];
    ReportHit: ["float uint struct -> bool"];
    AcceptHitAndEndSearch IgnoreHit: [""];
    GeometryIndex HitKind InstanceID InstanceIndex PrimitiveIndex: ["-> uint"];
    DispatchRaysDimensions DispatchRaysIndex: ["-> uint:3"];
    RayTCurrent: ["-> float"];
    ObjectRayDirection ObjectRayOrigin: ["-> float:3"];
    ObjectToWorld ObjectToWorld3x4 WorldToObject WorldToObject3x4: ["-> float:3x4"];
    ObjectToWorld4x3 WorldToObject4x3: ["-> float:4x3"];
}
