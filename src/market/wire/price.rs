//! Amounts of money: whole cents, never floats.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::Fault;
use crate::text::narrow;

/// Hundredths of a currency's unit.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize, JsonSchema)]
#[serde(try_from = "u64", into = "u64")]
#[schemars(inline)]
pub struct Price(u64);

/// Three capital letters, as in ISO 4217.
#[derive(Debug, Clone, PartialEq, Eq, Hash, Serialize, Deserialize, JsonSchema)]
#[serde(try_from = "String", into = "String")]
#[schemars(inline)]
pub struct Currency(String);

/// What people write beside an amount. The first of each currency is the one that we show.
const SIGNS: &[(&str, &str)] = &[
    ("¥", "CNY"),
    ("￥", "CNY"),
    ("元", "CNY"),
    ("块", "CNY"),
    ("RMB", "CNY"),
    ("$", "USD"),
    ("€", "EUR"),
    ("£", "GBP"),
];

impl Price {
    /// Ten thousand million units, so that JavaScript's numbers hold every price exactly.
    pub const MOST: Self = Self(1_000_000_000_000);

    pub fn from_cents(cents: u64) -> Result<Self, Fault> {
        if cents <= Self::MOST.0 { Ok(Self(cents)) } else { Err(Fault::PriceTooLarge) }
    }

    /// The price that is nearest to the result of a calculation.
    pub fn nearest(cents: i64) -> Self {
        Self(cents.max(0).unsigned_abs().min(Self::MOST.0))
    }

    pub fn cents(self) -> u64 {
        self.0
    }

    /// Reads whole units as they are typed: `80`, `79.50`, `1,200`, `¥80`, `80元`. The sign of another currency is refused.
    pub fn parse(typed: &str, currency: &Currency) -> Result<Self, Fault> {
        let typed: String = typed.chars().map(narrow).map(|it| if it == '。' { '.' } else { it }).collect();
        let typed = typed.trim().to_uppercase();
        let amount = typed.trim_matches(|it: char| !it.is_ascii_digit() && it != '.');
        if amount.is_empty() {
            return Err(Fault::NotAPrice);
        }
        let (before, after) = typed.split_once(amount).ok_or(Fault::NotAPrice)?;
        if before.contains(['-', '−']) {
            return Err(Fault::NegativePrice);
        }
        for sign in [before.trim(), after.trim()].into_iter().filter(|sign| !sign.is_empty()) {
            let code = SIGNS.iter().find(|(known, _)| *known == sign).map_or(sign, |(_, code)| code);
            let found = Currency::parse(code).map_err(|_| Fault::NotAPrice)?;
            if found != *currency {
                return Err(Fault::OtherCurrency { found, expected: currency.clone() });
            }
        }
        Self::from_digits(amount)
    }

    fn from_digits(amount: &str) -> Result<Self, Fault> {
        let (whole, fraction) = amount.split_once('.').unwrap_or((amount, ""));
        // `79,50` is not 7,950.
        let is_grouped = !whole.starts_with(',') && whole.split(',').skip(1).all(|group| group.len() == 3);
        let digits = whole.replace(',', "") + fraction;
        if !is_grouped || digits.is_empty() || !digits.bytes().all(|it| it.is_ascii_digit()) {
            return Err(Fault::NotAPrice);
        }
        let fraction = fraction.trim_end_matches('0');
        if fraction.len() > 2 {
            return Err(Fault::FractionalCent);
        }
        Self::from_cents(format!("{}{fraction:0<2}", whole.replace(',', "")).parse().or(Err(Fault::PriceTooLarge))?)
    }

    /// Reads a number of cents in JSON.
    pub fn read(cents: &Value) -> Result<Self, Fault> {
        match (cents.as_u64(), cents.as_f64()) {
            (Some(cents), _) => Self::from_cents(cents),
            (_, Some(cents)) if cents < 0.0 => Err(Fault::NegativePrice),
            (_, Some(cents)) if cents.fract() != 0.0 => Err(Fault::FractionalCent),
            // `8000.0` is whole. The cast saturates.
            (_, Some(cents)) => Self::from_cents(cents as u64),
            _ => Err(Fault::NotAPrice),
        }
    }

    /// `¥79.50`, or `79.50 CHF` for a currency without a sign of its own.
    pub fn shown(self, currency: &Currency) -> String {
        currency.beside(self)
    }
}

/// As it would be typed: `80` or `79.50`.
impl std::fmt::Display for Price {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match self.0 % 100 {
            0 => write!(formatter, "{}", self.0 / 100),
            cents => write!(formatter, "{}.{cents:02}", self.0 / 100),
        }
    }
}

impl TryFrom<u64> for Price {
    type Error = Fault;

    fn try_from(cents: u64) -> Result<Self, Fault> {
        Self::from_cents(cents)
    }
}

impl From<Price> for u64 {
    fn from(price: Price) -> Self {
        price.0
    }
}

impl Currency {
    pub fn parse(code: &str) -> Result<Self, Fault> {
        let code = code.trim().to_ascii_uppercase();
        let is_code = code.len() == 3 && code.bytes().all(|it| it.is_ascii_uppercase());
        if is_code { Ok(Self(code)) } else { Err(Fault::NotACurrency) }
    }

    pub(super) fn beside(&self, amount: impl std::fmt::Display) -> String {
        match SIGNS.iter().find(|(_, code)| *code == self.0) {
            Some((sign, _)) => format!("{sign}{amount}"),
            None => format!("{amount} {self}"),
        }
    }

    pub fn as_str(&self) -> &str {
        &self.0
    }
}

impl Default for Currency {
    fn default() -> Self {
        Self("CNY".to_owned())
    }
}

impl std::fmt::Display for Currency {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        formatter.write_str(&self.0)
    }
}

impl TryFrom<String> for Currency {
    type Error = Fault;

    fn try_from(code: String) -> Result<Self, Fault> {
        Self::parse(&code)
    }
}

impl From<Currency> for String {
    fn from(currency: Currency) -> Self {
        currency.0
    }
}
