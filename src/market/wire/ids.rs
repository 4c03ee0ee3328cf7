//! The names of listings and deals. They are typed in commands, so a peer's must be plain.

use serde::{Deserialize, Serialize};

use crate::oceanbus::OpenId;

const LONGEST_ID: usize = 64;

macro_rules! id {
    ($(#[$doc:meta])* $name:ident, $prefix:literal) => {
        $(#[$doc])*
        #[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize, schemars::JsonSchema)]
        #[schemars(inline, description = "")]
        pub struct $name(pub String);

        impl $name {
            pub fn new(random: u32) -> Self {
                Self(format!("{}_{random:08x}", $prefix))
            }

            pub fn parse(text: &str) -> Option<Self> {
                let is_plain = text.chars().all(|it| OpenId::allows(it) || it == '.' || it == ':');
                (is_plain && (1..=LONGEST_ID).contains(&text.len())).then(|| Self(text.to_owned()))
            }

            pub fn as_str(&self) -> &str {
                &self.0
            }
        }

        impl std::fmt::Display for $name {
            fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                formatter.write_str(&self.0)
            }
        }
    };
}

id!(
    /// Names a listing among its owner's.
    ListingId,
    "ls"
);
id!(
    /// Names a deal among those with one person.
    DealId,
    "dl"
);
id!(
    /// Names a mandate on this machine. It is never sent.
    MandateId,
    "md"
);
