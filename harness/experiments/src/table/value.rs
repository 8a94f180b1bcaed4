use std::{borrow::Cow, fmt::Display};

use crate::text::{grouped, printable, spreadsheet_safe};

/// The decimals of a float that does not say otherwise.
const DECIMALS: usize = 6;

/// One cell of a [`Table`](super::Table). Numbers are spelt when they are made, so every format agrees.
#[derive(Clone, Debug, PartialEq)]
pub struct Value(Content);

#[derive(Clone, Debug, PartialEq)]
enum Content {
    Empty,
    Text(String),
    /// A quantity, whose thousands are grouped for people.
    Integer(String),
    Number(String),
}

impl Value {
    /// No value: blank in CSV, `null` in JSON and a dash for people.
    pub const EMPTY: Self = Self(Content::Empty);

    /// An integer of any width, from a type that displays as decimal digits.
    pub fn integer(integer: impl Display) -> Self {
        Self(Content::Integer(integer.to_string()))
    }

    /// An integer that names something, such as a seed, and so is never grouped.
    pub fn serial(serial: u64) -> Self {
        Self(Content::Number(serial.to_string()))
    }

    /// A float with this many decimals; empty if it is missing or not finite.
    pub fn fixed(float: impl Into<Option<f64>>, decimals: usize) -> Self {
        let Some(float) = float.into().filter(|float| float.is_finite()) else { return Self::EMPTY };
        let text = format!("{float:.decimals$}");
        let is_zero = !text.contains(|c| matches!(c, '1'..='9'));
        Self(Content::Number(if is_zero { text.trim_start_matches('-').to_owned() } else { text }))
    }

    /// A p-value: four decimals, or three significant digits when those would hide it.
    pub fn p_value(p: f64) -> Self {
        match p {
            // Libraries disagree about numbers near the end of the range.
            ..1e-300 => Self(Content::Number("0".to_owned())),
            ..1e-3 => Self(Content::Number(format!("{p:.2e}"))),
            _ => Self::fixed(p, 4),
        }
    }

    pub(super) fn is_number(&self) -> bool {
        matches!(self.0, Content::Integer(_) | Content::Number(_))
    }

    /// The text as it was given, or the digits of a number, unless it is empty.
    pub fn plain(&self) -> Option<&str> {
        match &self.0 {
            Content::Empty => None,
            Content::Text(text) | Content::Integer(text) | Content::Number(text) => Some(text),
        }
    }

    /// The spelling for people.
    pub fn shown(&self) -> Cow<'_, str> {
        match &self.0 {
            Content::Empty => "-".into(),
            Content::Text(text) => printable(text),
            Content::Integer(digits) => grouped(digits).into(),
            Content::Number(number) => number.into(),
        }
    }

    pub(super) fn csv(&self) -> Cow<'_, str> {
        match &self.0 {
            Content::Empty => "".into(),
            Content::Text(text) => spreadsheet_safe(text),
            Content::Integer(number) | Content::Number(number) => number.into(),
        }
    }

    /// JSON is spelt here because `serde_json` would round an integer wider than 64 bits.
    pub(super) fn json(&self) -> Cow<'_, str> {
        match &self.0 {
            Content::Empty => "null".into(),
            Content::Text(text) => serde_json::Value::from(printable(text)).to_string().into(),
            Content::Integer(number) | Content::Number(number) => number.into(),
        }
    }
}

macro_rules! value_from {
    ($make:expr => $($type:ty),+) => {
        $(impl From<$type> for Value {
            fn from(value: $type) -> Self {
                $make(value)
            }
        })+
    };
}

value_from!(Self::integer => u16, u32, u64, u128, usize, i64);
value_from!(|float| Self::fixed(float, DECIMALS) => f64);
value_from!(|text| Self(Content::Text(text)) => String);
value_from!(|text| Self::from(String::from(text)) => &str, &String);

impl<T: Into<Self>> From<Option<T>> for Value {
    fn from(value: Option<T>) -> Self {
        value.map_or(Self::EMPTY, Into::into)
    }
}
