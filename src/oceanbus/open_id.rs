use std::sync::Arc;

use serde::{Deserialize, Serialize};

/// An opaque address on one OceanBus server.
#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(transparent)]
pub struct OpenId(Arc<str>);

impl OpenId {
    /// Takes a server's or a file's word for it. Typed text goes through [`OpenId::parse`].
    pub fn new(address: impl AsRef<str>) -> Self {
        Self(address.as_ref().into())
    }

    /// Reads what has the shape of an address: a long run of base64url, or the older `ob_` form.
    pub fn parse(text: &str) -> Option<Self> {
        let text = text.trim();
        let shortest = if text.starts_with("ob_") { 6 } else { 40 };
        let shaped = (shortest..=256).contains(&text.len()) && text.chars().all(Self::allows);
        shaped.then(|| Self::new(text))
    }

    /// Like [`OpenId::parse`], but forgives the quotes and line breaks that copying from a screen adds.
    pub fn parse_pasted(text: &str) -> Option<Self> {
        let noise = |c: char| c.is_whitespace() || "\"'`<>“”‘’│\u{200b}\u{feff}".contains(c);
        Self::parse(&text.replace(noise, ""))
    }

    pub fn allows(character: char) -> bool {
        character.is_ascii_alphanumeric() || character == '-' || character == '_'
    }

    pub fn as_str(&self) -> &str {
        &self.0
    }

    /// Enough of the address to tell two people apart.
    pub fn short(&self) -> String {
        self.0.chars().filter(|c| Self::allows(*c)).take(5).chain(['…']).collect()
    }
}

impl std::fmt::Display for OpenId {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        formatter.write_str(&self.0)
    }
}

impl std::borrow::Borrow<str> for OpenId {
    fn borrow(&self) -> &str {
        &self.0
    }
}
