//! What instructions do.

use super::{Bits, Dxil, Effect, Value, Variable};
use crate::{ResourceId, Signature};

/// The operation of an instruction. The comments name the operands.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Op {
    /// A constant scalar.
    Constant(Bits),
    /// A constant vector: its lanes.
    ConstantVector,
    /// A value that nothing has defined.
    Undefined,
    /// No longer an instruction: its users use this value.
    Replaced(Value),

    /// Does nothing. It keeps a block from looking empty where DXC's has a call or a store at first.
    Placeholder,
    /// Left, right.
    Binary(Binary),
    /// Left, right.
    Compare(Predicate),
    /// The value to convert.
    Cast(Cast),
    /// Condition, value if true, value if false. A scalar condition may choose between vectors.
    Select,
    /// One value for each predecessor.
    Phi,

    /// A vector from its lanes.
    Build,
    /// One lane of a vector, or one of the several results of a DXIL operation.
    Extract(u16),
    /// Vector, the new value of one lane.
    Insert(u16),
    /// Chosen lanes of a vector.
    Shuffle(Swizzle),

    /// Index, lane. The lane is undefined for a whole element.
    Load(Variable),
    /// Index, lane, value.
    Store(Variable),
    /// Index, lane, values.
    Atomic(Variable),

    /// Row, vertex.
    LoadInput(Port),
    /// Row, vertex, value.
    StoreOutput(Port),
    /// The index within an array of resources.
    Handle(ResourceId),
    /// Any other DXIL operation: its arguments.
    Dxil(Dxil),

    /// Goes to the only successor.
    Jump,
    /// Condition. Goes to the first successor if it is true, else to the second.
    Branch,
    /// Selector, case constants. The first successor is the default, and the others go with the constants.
    Switch,
    /// Starts both functions of a hull shader, which are one function here because they share static arrays.
    Fork,
    /// Ends a function. After a fork, both ends lead to one last block, so that there are post-dominators.
    Return,
}

impl Op {
    #[inline]
    pub(crate) fn is_constant(self) -> bool {
        matches!(self, Self::Constant(_) | Self::ConstantVector | Self::Undefined)
    }

    /// How the operation interacts with the world.
    #[inline]
    pub(crate) fn effect(self) -> Effect {
        match self {
            Self::Dxil(dxil) => dxil.effect(),
            Self::Load(_) => Effect::Reads,
            Self::Store(_) | Self::Atomic(_) | Self::StoreOutput(_) => Effect::Writes,
            Self::Jump | Self::Branch | Self::Switch | Self::Fork | Self::Return => Effect::Control,
            _ => Effect::Pure,
        }
    }

    /// Whether each lane of the result comes from the same lane of the operands.
    #[inline]
    pub(crate) fn is_lanewise(self) -> bool {
        match self {
            Self::Binary(_) | Self::Compare(_) | Self::Cast(_) | Self::Select => true,
            Self::Dxil(dxil) => dxil.is_lanewise(),
            _ => false,
        }
    }

    /// Whether this is a call in DXC's code, which is never executed speculatively.
    pub(crate) fn is_call(self) -> bool {
        matches!(self, Self::Dxil(_) | Self::LoadInput(_) | Self::StoreOutput(_) | Self::Handle(_))
    }

    /// The variable that a memory operation accesses.
    #[inline]
    pub(crate) fn variable(self) -> Option<Variable> {
        match self {
            Self::Load(variable) | Self::Store(variable) | Self::Atomic(variable) => Some(variable),
            _ => None,
        }
    }

    /// The same access to another variable.
    pub(crate) fn with_variable(self, variable: Variable) -> Self {
        match self {
            Self::Load(_) => Self::Load(variable),
            Self::Store(_) => Self::Store(variable),
            _ => Self::Atomic(variable),
        }
    }
}

/// LLVM's binary operators.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[allow(missing_docs)]
pub enum Binary {
    Add,
    Sub,
    Mul,
    UDiv,
    SDiv,
    URem,
    SRem,
    Shl,
    LShr,
    AShr,
    And,
    Or,
    Xor,
    FAdd,
    FSub,
    FMul,
    FDiv,
    FRem,
}

impl Binary {
    pub(crate) fn is_commutative(self) -> bool {
        matches!(self, Self::Add | Self::Mul | Self::And | Self::Or | Self::Xor | Self::FAdd | Self::FMul)
    }

    pub(crate) fn is_integer_division(self) -> bool {
        matches!(self, Self::UDiv | Self::SDiv | Self::URem | Self::SRem)
    }
}

/// LLVM's conversions.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[allow(missing_docs)]
pub enum Cast {
    Truncate,
    ZeroExtend,
    SignExtend,
    FloatToFloat,
    FloatToSigned,
    FloatToUnsigned,
    SignedToFloat,
    UnsignedToFloat,
    Reinterpret,
}

/// How a comparison reads its operands.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[allow(missing_docs)]
pub enum Domain {
    Signed,
    Unsigned,
    Float,
}

/// A comparison, as the set of outcomes for which it is true.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Predicate {
    pub(crate) domain: Domain,
    pub(crate) outcomes: u8,
}

impl Predicate {
    /// The left operand is the smaller.
    pub const LESS: u8 = 1;
    /// The operands are equal.
    pub const EQUAL: u8 = 2;
    /// The left operand is the greater.
    pub const GREATER: u8 = 4;
    /// An operand is not a number.
    pub const UNORDERED: u8 = 8;
    /// Any outcome but equality.
    pub const UNEQUAL: u8 = Self::LESS | Self::GREATER | Self::UNORDERED;

    pub(crate) const INTEGER_EQUAL: Self = Self::new(Domain::Unsigned, Self::EQUAL);
    pub(crate) const INTEGER_UNEQUAL: Self = Self::new(Domain::Unsigned, Self::UNEQUAL);

    /// The comparison that is true for these outcomes.
    pub const fn new(domain: Domain, outcomes: u8) -> Self {
        let ordered = outcomes & !Self::UNORDERED;
        match domain {
            Domain::Float => Self { domain, outcomes: outcomes & 15 },
            // Equality needs no sign, and has one spelling so that equal comparisons are seen as equal.
            _ if ordered & 7 == Self::EQUAL || ordered & 7 == Self::LESS | Self::GREATER => {
                Self { domain: Domain::Unsigned, outcomes: ordered & 7 }
            }
            _ => Self { domain, outcomes: ordered & 7 },
        }
    }

    pub(crate) fn holds_for(self, outcome: u8) -> bool {
        self.outcomes & outcome != 0
    }

    pub(crate) fn inverse(self) -> Self {
        Self::new(self.domain, !self.outcomes)
    }

    /// The same test with the operands exchanged.
    pub(crate) fn swapped(self) -> Self {
        let differ = self.holds_for(Self::LESS) != self.holds_for(Self::GREATER);
        Self { outcomes: self.outcomes ^ if differ { Self::LESS | Self::GREATER } else { 0 }, ..self }
    }

    pub(crate) fn is_integer_equality(self) -> bool {
        self == Self::INTEGER_EQUAL || self == Self::INTEGER_UNEQUAL
    }
}

/// The source lane of each lane of a shuffle. Both vectors have at most 16 lanes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Swizzle(Bits);

impl Swizzle {
    /// Packs the lanes, if they fit.
    pub(crate) fn new(lanes: &[u16]) -> Option<Self> {
        let packed = lanes.iter().rev().fold(0, |packed, &lane| packed << 4 | u64::from(lane));
        (lanes.len() <= 16 && lanes.iter().all(|&lane| lane < 16)).then(|| Self(Bits::new(packed)))
    }

    pub(crate) fn source(self, lane: u16) -> u16 {
        (self.0.get() >> (4 * lane) & 15) as u16
    }
}

/// One column of a signature element.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Port {
    /// The signature that holds the element.
    pub signature: Signature,
    /// The element's position in it.
    pub element: u16,
    /// The column, counted from the element's first.
    pub column: u8,
}
