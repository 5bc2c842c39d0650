//! Values that JSON holds as strings.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::{ComponentMask, Components, PartName, ValidatorVersion};

macro_rules! serde_as_text {
    ($($type:ty),*) => {$(
        impl Serialize for $type {
            fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                serializer.collect_str(self)
            }
        }

        impl<'de> Deserialize<'de> for $type {
            fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
                String::deserialize(deserializer)?.parse().map_err(serde::de::Error::custom)
            }
        }
    )*};
}

serde_as_text!(ComponentMask, Components, Hex, PartName, ValidatorVersion);

/// Bytes as pairs of hexadecimal digits.
#[derive(Clone, Debug)]
pub struct Hex(pub Vec<u8>);

impl fmt::Display for Hex {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.iter().try_for_each(|byte| write!(formatter, "{byte:02x}"))
    }
}

impl FromStr for Hex {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let digit = |byte: Option<&u8>| char::from(*byte?).to_digit(16);
        let bytes = text.as_bytes().chunks(2).map(|pair| Some((digit(pair.first())? << 4 | digit(pair.get(1))?) as u8));
        bytes.collect::<Option<_>>().map(Self).ok_or("expected pairs of hexadecimal digits")
    }
}
