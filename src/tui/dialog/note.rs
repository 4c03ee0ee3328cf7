//! Short remarks, each behind a mark that tells its kind.

use ratatui::text::Line;

use crate::tui::canvas::{span, wrapped};
use crate::tui::theme::Theme;

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Tone {
    Good,
    Aside,
    Warning,
    /// An aside beneath a field that may stay empty after all.
    Optional,
    /// A warning beneath a field that has to be changed.
    Fault,
}

/// A line beneath a field, saying how its text was read.
#[derive(Clone, PartialEq)]
pub struct Note {
    pub field: usize,
    pub tone: Tone,
    pub text: String,
}

impl Tone {
    /// The words behind this tone's mark, with a hanging indent.
    pub fn lines(self, words: &str, width: u16, theme: &Theme) -> Vec<Line<'static>> {
        let (mark, style) = match self {
            Self::Good => ("✓ ", theme.success),
            Self::Aside | Self::Optional => ("· ", theme.muted),
            Self::Warning | Self::Fault => ("! ", theme.warning),
        };
        let mut lines = wrapped(words, width.saturating_sub(2).max(1), style);
        for (index, line) in lines.iter_mut().enumerate() {
            line.spans.insert(0, span(if index == 0 { mark } else { "  " }, style));
        }
        lines
    }
}
