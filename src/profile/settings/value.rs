//! Reads a TOML value into its type. Where it does not fit, the error is a kind that can be put in any language.

use serde::de::value::{MapDeserializer, SeqDeserializer};
use serde::de::{self, DeserializeOwned, Deserializer, IntoDeserializer, Visitor};
use toml::Value;

#[derive(Debug, thiserror::Error)]
#[error("{self:?}")]
pub enum Mismatch {
    UnknownName(&'static [&'static str]),
    NotOneOf(&'static [&'static str]),
    NotAWord,
    NotANumberUpTo(u64),
    NotAList,
    NotATable,
    /// The type's own words.
    Refused(String),
}

impl de::Error for Mismatch {
    fn custom<T: std::fmt::Display>(words: T) -> Self {
        Self::Refused(words.to_string())
    }

    fn unknown_field(_: &str, known: &'static [&'static str]) -> Self {
        Self::UnknownName(known)
    }

    fn unknown_variant(_: &str, known: &'static [&'static str]) -> Self {
        Self::NotOneOf(known)
    }
}

impl Mismatch {
    /// What is wrong with the setting called `name`.
    pub fn words(&self, name: &str) -> String {
        let cause = match self {
            Self::UnknownName(known) => return tr!("settings.unknown", name = name, known = known.join(", ")),
            Self::NotOneOf(known) => return tr!("settings.one_of", name = name, known = known.join(", ")),
            Self::NotAWord => return tr!("settings.needs_word", name = name),
            Self::NotANumberUpTo(most) => tr!("cause.needs_number", most = most),
            Self::NotAList => tr!("cause.needs_list"),
            Self::NotATable => tr!("cause.needs_table"),
            Self::Refused(words) => words.clone(),
        };
        tr!("settings.bad_value", name = name, cause = cause)
    }
}

pub fn read<T: DeserializeOwned>(value: Value) -> Result<T, Mismatch> {
    T::deserialize(ValueDeserializer(value))
}

struct ValueDeserializer(Value);

impl IntoDeserializer<'_, Mismatch> for ValueDeserializer {
    type Deserializer = Self;

    fn into_deserializer(self) -> Self {
        self
    }
}

/// Methods for types of one piece, whose every failure is the same mismatch.
macro_rules! simple {
    ($($method:ident => $mismatch:expr,)*) => {$(
        fn $method<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Mismatch> {
            self.deserialize_any(visitor).map_err(|_| $mismatch)
        }
    )*};
}

impl<'de> Deserializer<'de> for ValueDeserializer {
    type Error = Mismatch;

    fn deserialize_any<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Mismatch> {
        match self.0 {
            Value::String(text) => visitor.visit_string(text),
            Value::Datetime(time) => visitor.visit_string(time.to_string()),
            Value::Integer(number) => visitor.visit_i64(number),
            Value::Float(number) => visitor.visit_f64(number),
            Value::Boolean(flag) => visitor.visit_bool(flag),
            Value::Array(items) => visitor.visit_seq(SeqDeserializer::new(items.into_iter().map(ValueDeserializer))),
            Value::Table(table) => visitor.visit_map(MapDeserializer::new(
                table.into_iter().map(|(name, value)| (name, ValueDeserializer(value))),
            )),
        }
    }

    simple! {
        deserialize_bool => Mismatch::NotOneOf(&["true", "false"]),
        deserialize_u8 => Mismatch::NotANumberUpTo(u8::MAX.into()),
        deserialize_u16 => Mismatch::NotANumberUpTo(u16::MAX.into()),
        deserialize_u32 => Mismatch::NotANumberUpTo(u32::MAX.into()),
        deserialize_u64 => Mismatch::NotANumberUpTo(i64::MAX.unsigned_abs()),
    }

    fn deserialize_str<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Mismatch> {
        match self.0 {
            Value::String(_) | Value::Datetime(_) => self.deserialize_any(visitor),
            _ => Err(Mismatch::NotAWord),
        }
    }

    fn deserialize_string<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Mismatch> {
        self.deserialize_str(visitor)
    }

    fn deserialize_option<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Mismatch> {
        visitor.visit_some(self)
    }

    fn deserialize_seq<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Mismatch> {
        if self.0.is_array() { self.deserialize_any(visitor) } else { Err(Mismatch::NotAList) }
    }

    fn deserialize_struct<V: Visitor<'de>>(self, _: &str, _: &[&str], visitor: V) -> Result<V::Value, Mismatch> {
        if self.0.is_table() { self.deserialize_any(visitor) } else { Err(Mismatch::NotATable) }
    }

    fn deserialize_enum<V: Visitor<'de>>(self, _: &str, _: &[&str], visitor: V) -> Result<V::Value, Mismatch> {
        match self.0 {
            Value::String(word) => visitor.visit_enum(word.into_deserializer()),
            _ => Err(Mismatch::NotAWord),
        }
    }

    fn deserialize_newtype_struct<V: Visitor<'de>>(self, _: &str, visitor: V) -> Result<V::Value, Mismatch> {
        visitor.visit_newtype_struct(self)
    }

    serde::forward_to_deserialize_any! {
        i8 i16 i32 i64 f32 f64 char bytes byte_buf unit unit_struct tuple tuple_struct map identifier ignored_any
    }
}
