//! Asking a terminal how it shows pictures. Its answers come in among the keys.

/// kitty's test picture, the terminal's name, the size of a cell, how many colours and pixels a sixel picture may
/// have, and the device attributes. Every terminal answers the last, which so marks the end.
pub const QUERY: &[u8] = b"\x1b_Gi=31,s=1,v=1,a=q,t=d,f=24;AAAA\x1b\\\x1b[>q\x1b[16t\x1b[?1;1;0S\x1b[?2;1;0S\x1b[c";
/// These draw iTerm2's pictures better than any other kind that they know.
const ITERM_NAMES: [&str; 3] = ["iTerm", "WezTerm", "mintty"];
const SIXEL_ATTRIBUTE: u16 = 4;

/// In pixels.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct PixelSize {
    pub width: u32,
    pub height: u32,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Reply {
    Kitty,
    Iterm,
    CellSize(PixelSize),
    SixelColours(u16),
    LargestSixel(PixelSize),
    /// Nothing more will come.
    End {
        has_sixel: bool,
    },
}

impl Reply {
    /// What a whole sequence says, if it answers the query.
    #[cfg_attr(not(unix), allow(dead_code, reason = "only a Unix terminal is asked"))]
    pub(super) fn read(sequence: &[u8]) -> Option<Self> {
        let sequence = std::str::from_utf8(sequence).ok()?;
        if sequence.starts_with("\x1b_Gi=31;OK") {
            return Some(Self::Kitty);
        }
        if let Some(name) = sequence.strip_prefix("\x1bP>|") {
            return is_iterm(name).then_some(Self::Iterm);
        }
        let body = sequence.strip_prefix("\x1b[")?;
        let (parameters, last) = body.split_at_checked(body.len().checked_sub(1)?)?;
        let numbers = parameters.trim_start_matches('?').split_terminator(';').map(|number| number.parse().ok());
        let numbers: Vec<u16> = numbers.collect::<Option<_>>()?;
        let size = |width: u16, height: u16| PixelSize { width: width.into(), height: height.into() };
        match (parameters.starts_with('?'), numbers.as_slice(), last) {
            (false, &[6, height @ (1..), width @ (1..)], "t") => Some(Self::CellSize(size(width, height))),
            (true, &[1, 0, count], "S") => Some(Self::SixelColours(count)),
            (true, &[2, 0, width @ (1..), height @ (1..)], "S") => Some(Self::LargestSixel(size(width, height))),
            (true, [_, attributes @ ..], "c") => Some(Self::End { has_sixel: attributes.contains(&SIXEL_ATTRIBUTE) }),
            _ => None,
        }
    }
}

fn is_iterm(name: &str) -> bool {
    ITERM_NAMES.iter().any(|known| name.starts_with(known))
}

/// A multiplexer keeps no pictures with its panes, claims sixel whatever lies beyond it, and takes kitty's query for a
/// title. The Windows console passes no answers on.
pub fn can_be_asked() -> bool {
    let is_set = |name| std::env::var_os(name).is_some_and(|value| !value.is_empty());
    let term = std::env::var("TERM").unwrap_or_default();
    let is_multiplexed = ["TMUX", "STY", "ZELLIJ"].into_iter().any(is_set)
        || ["tmux", "screen"].iter().any(|name| term.starts_with(name));
    cfg!(unix) && !is_multiplexed
}

/// What is known without asking, for terminals that do not say their name or the size of their cells.
pub fn known_already() -> Vec<Reply> {
    let mut known = Vec::new();
    if std::env::var("TERM_PROGRAM").is_ok_and(|name| is_iterm(&name)) {
        known.push(Reply::Iterm);
    }
    if let Ok(window) = crossterm::terminal::window_size()
        && let Some(width @ 1..) = window.width.checked_div(window.columns)
        && let Some(height @ 1..) = window.height.checked_div(window.rows)
    {
        known.push(Reply::CellSize(PixelSize { width: width.into(), height: height.into() }));
    }
    known
}
