//! The name by which a hub's key is known.

use std::fmt;

use sha2::{Digest, Sha256};
use tokio_rustls::rustls;
use tokio_rustls::rustls::pki_types::CertificateDer;
use tokio_rustls::rustls::server::ParsedCertificate;

use crate::error::Error;
use crate::text;

/// The SHA-256 of a certificate's public key (its SPKI), so that a renewal with the same key keeps it.
#[derive(Debug, Clone, Copy, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
#[serde(into = "String", try_from = "String")]
pub struct Fingerprint(pub [u8; 32]);

impl Fingerprint {
    /// Where in its folder a hub leaves its fingerprint, for the profile that hosts it.
    pub const FILE: &str = "fingerprint.txt";

    pub fn of(certificate: &CertificateDer<'_>) -> Result<Self, rustls::Error> {
        let key = ParsedCertificate::try_from(certificate)?.subject_public_key_info();
        Ok(Self(Sha256::digest(key).into()))
    }

    /// Reads hexadecimal digits in either case, however they are grouped.
    pub fn parse(typed: &str) -> Result<Self, Error> {
        let characters = typed.chars().map(text::narrow).filter(|it| !it.is_whitespace() && !matches!(it, ':' | '-'));
        let digits: Option<Vec<u8>> = characters.map(|it| u8::try_from(it.to_digit(16)?).ok()).collect();
        let digits = digits.and_then(|digits| <[u8; 64]>::try_from(digits).ok());
        let digits = digits.ok_or_else(|| Error::usage(phrase!("tls.not_a_fingerprint", typed = typed.trim())))?;
        Ok(Self(std::array::from_fn(|index| digits[2 * index] << 4 | digits[2 * index + 1])))
    }
}

impl fmt::Display for Fingerprint {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.iter().try_for_each(|byte| write!(formatter, "{byte:02x}"))
    }
}

impl From<Fingerprint> for String {
    fn from(fingerprint: Fingerprint) -> Self {
        fingerprint.to_string()
    }
}

impl TryFrom<String> for Fingerprint {
    type Error = Error;

    fn try_from(text: String) -> Result<Self, Error> {
        Self::parse(&text)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_fingerprint_is_read_as_people_copy_it() {
        let fingerprint = Fingerprint([0x0a; 32]);
        for typed in [fingerprint.to_string(), ["0A"; 32].join(":"), "0a0a ".repeat(16), "０ａ".repeat(32) + "\r\n"] {
            assert_eq!(Fingerprint::parse(&typed), Ok(fingerprint), "{typed}");
        }
        for typed in [String::new(), "0a".repeat(31), "0a".repeat(32) + "0", "0g".repeat(32)] {
            assert!(Fingerprint::parse(&typed).is_err(), "{typed}");
        }
    }
}
