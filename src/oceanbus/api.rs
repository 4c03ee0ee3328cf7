//! Names and numbers of the OceanBus HTTP API that the client and the hub share.

pub const BASE_PATH: &str = "/api/l0";
/// The longest message, in UTF-16 units. A server may set less.
pub const MAX_CONTENT: usize = 128_000;
pub const MAX_PAGE: usize = 500;
/// A server that sends this header with the value `supported` holds a sync until mail arrives.
pub const WAIT_HEADER: &str = "oceanbus-wait";
pub const MAX_WAIT_SECONDS: u64 = 30;
/// A server that sends this header with a sync takes [`COPY_PARAMETER`]. The value is `2` when another copy of the
/// agent is fetching too, and otherwise `1`.
pub const COPIES_HEADER: &str = "oceanbus-copies";
/// Names the copy of a profile that syncs, in 1 to 64 of `A-Za-z0-9_-`.
pub const COPY_PARAMETER: &str = "copy";
/// A server that sends this header with the value `supported` keeps a card of public keys for each OpenID.
pub const CARDS_HEADER: &str = "oceanbus-cards";
/// The longest card, in ASCII characters.
pub const MAX_CARD: usize = 8192;
/// A server that sends this header with the value `supported` keeps encrypted files.
pub const FILES_HEADER: &str = "oceanbus-files";
/// The most bytes in such a file: 2 GiB, and room for what encryption adds.
pub const MAX_FILE: u64 = (2 << 30) + (4 << 20);

/// The `error` of a reply about a file.
pub mod file_error {
    pub const MISSING: &str = "no_such_file";
    pub const WRONG_OFFSET: &str = "wrong_offset";
    pub const OVER_QUOTA: &str = "file_quota";
    pub const HUB_FULL: &str = "no_room";
}

/// The `error` of a refusal to register.
pub mod invitation_error {
    pub const REQUIRED: &str = "invitation_required";
    pub const REFUSED: &str = "invitation_refused";
}

/// The `code` of a reply.
pub mod code {
    pub const OK: i64 = 0;
    pub const UNAUTHORIZED: i64 = 401;
    pub const MISSING_FIELD: i64 = 1001;
    pub const UNKNOWN_RECIPIENT: i64 = 1002;
    pub const BAD_MESSAGE_ID: i64 = 1003;
    pub const TOO_LONG: i64 = 1004;
    pub const KEY_REFUSED: i64 = 1005;
    pub const RATE_LIMITED: i64 = 1007;
    pub const BLOCKED: i64 = 2001;
}

/// OceanBus measures text as JavaScript does.
pub fn length(text: &str) -> usize {
    text.encode_utf16().count()
}

/// 256 bits, which nobody can guess.
pub fn is_file_id(id: &str) -> bool {
    id.len() == 64 && id.bytes().all(|digit| matches!(digit, b'0'..=b'9' | b'a'..=b'f'))
}

/// The id inside `sk_live_<key_id>_<secret>`.
pub fn key_id(api_key: &str) -> Option<&str> {
    api_key.strip_prefix("sk_live_")?.split_once('_').map(|(id, _)| id)
}
