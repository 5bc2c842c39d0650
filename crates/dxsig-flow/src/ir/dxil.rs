//! The table of DXIL operations. Operations that the optimizer treats alike share an entry, and a constant operand
//! tells them apart.

/// How an operation interacts with the world, from least to most.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Effect {
    /// The result depends on the operands alone.
    Pure,
    /// The result depends on memory too.
    Reads,
    /// It may go if it is unused, but is never moved or merged, and counts as a write.
    Opaque,
    /// It involves other lanes of the wave. It stays unless its whole region is dead.
    Wave,
    /// It changes something.
    Writes,
    /// It may be neither removed nor duplicated.
    Barrier,
    /// It ends a block.
    Control,
}

impl Effect {
    /// Whether the instruction must stay even if its result is unused.
    #[inline]
    pub(crate) fn is_kept(self) -> bool {
        self > Self::Opaque
    }

    /// Whether LLVM must assume that the instruction writes memory.
    #[inline]
    pub(crate) fn may_write(self) -> bool {
        (Self::Opaque..Self::Control).contains(&self)
    }
}

macro_rules! operations {
    ($($effect:ident, lanewise = $lanewise:literal { $($(#[$doc:meta])* $name:ident = $arguments:literal,)* })*) => {
        /// A DXIL operation.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        #[allow(missing_docs)]
        pub enum Dxil {
            $($($(#[$doc])* $name,)*)*
        }

        impl Dxil {
            const TABLE: &[(Effect, bool, u8)] = &[$($((Effect::$effect, $lanewise, $arguments),)*)*];
        }
    };
}

// The number is how many arguments DXIL's call has beside its opcode, which is what loop unrolling weighs.
operations! {
    Pure, lanewise = true {
        FAbs = 1, Saturate = 1, IsNaN = 1, IsInf = 1, IsFinite = 1, IsNormal = 1,
        Cos = 1, Sin = 1, Tan = 1, Acos = 1, Asin = 1, Atan = 1, Hcos = 1, Hsin = 1, Htan = 1,
        Exp = 1, Frc = 1, Log = 1, Sqrt = 1, Rsqrt = 1,
        RoundNearest = 1, RoundDown = 1, RoundUp = 1, RoundToZero = 1,
        Bfrev = 1, Countbits = 1, FirstbitLo = 1, FirstbitHi = 1, FirstbitSHi = 1,
        FMax = 2, FMin = 2, IMax = 2, IMin = 2, UMax = 2, UMin = 2,
        FMad = 3, Fma = 3, IMad = 3, Msad = 3, Bfi = 4,
        DerivCoarseX = 1, DerivCoarseY = 1, DerivFineX = 1, DerivFineY = 1,
        LegacyF32ToF16 = 1, LegacyF16ToF32 = 1, MakeDouble = 2, SplitDoubleLow = 1, SplitDoubleHigh = 1,
    }
    Pure, lanewise = false {
        Dot2 = 4, Dot3 = 6, Dot4 = 8,
        /// These three take whole vectors, in shader model 6.9.
        FDot = 2, VectorReduceAnd = 1, VectorReduceOr = 1,
        /// Packing, unpacking, packed dot products and carries.
        Packed = 3,
        /// A system value that is in no signature.
        SystemValue = 1,
        ViewId = 0,
        /// An attribute evaluated somewhere other than at the pixel. It is not a load of the attribute.
        Evaluate = 4,
        CreateHandleFromHeap = 3,
    }
    Reads, lanewise = false {
        CBufferLoad = 2, BufferLoad = 5, TextureLoad = 8, GetDimensions = 2, CheckAccessFullyMapped = 1,
        Sample = 10, SampleBias = 11, SampleLevel = 10, SampleGrad = 16, SampleCmp = 11, SampleCmpLevelZero = 10,
        TextureGather = 9, TextureGatherCmp = 10, CalculateLod = 6,
        /// A question about the lane, the render target or a ray query.
        Query = 1,
        /// A load from the payload of a mesh shader.
        LoadPayload = 0,
    }
    Wave, lanewise = true {
        WaveOp = 3, ReadLane = 3,
    }
    Wave, lanewise = false {
        WaveVote = 1, QuadVote = 1,
    }
    Opaque, lanewise = true {
        /// Hides its operand from algebra and sinking, to keep a derivative's input out of branches.
        Convergent = 0,
    }
    Writes, lanewise = false {
        BufferStore = 9, Atomic = 6, UpdateCounter = 2, Discard = 1, WriteFeedback = 8,
        /// A stream, mesh or ray query command.
        Command = 1,
        /// Marks its operand, and all that feeds it, as `precise`.
        Precise = 0,
        /// The condition of a loop's `break`. It is true, which the optimizer must not know.
        Break = 0,
    }
    Barrier, lanewise = false {
        Barrier = 1,
    }
}

impl Dxil {
    pub(crate) const COUNT: usize = Self::TABLE.len();

    #[inline]
    pub(crate) fn effect(self) -> Effect {
        Self::TABLE[self as usize].0
    }

    #[inline]
    pub(crate) fn is_lanewise(self) -> bool {
        Self::TABLE[self as usize].1
    }

    /// Whether the result depends on which lanes of the wave are active.
    pub fn is_wave_sensitive(self) -> bool {
        matches!(self, Self::WaveOp | Self::WaveVote)
    }

    pub(crate) fn argument_count(self) -> u32 {
        Self::TABLE[self as usize].2.into()
    }
}
