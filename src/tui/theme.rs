//! Styles by role. Nothing is told by colour alone, so every role may lose its colour.

use std::collections::HashMap;

use ratatui::style::{Color, Modifier, Style};

const TERMINAL: &str = include_str!("../../assets/themes/terminal.toml");

#[derive(Debug, Clone, Copy, Default)]
pub struct Theme {
    pub text: Style,
    pub muted: Style,
    pub strong: Style,
    pub accent: Style,
    pub border: Style,
    pub focused_border: Style,
    pub selection: Style,
    pub badge: Style,
    pub me: Style,
    pub peer: Style,
    pub thread: Style,
    pub success: Style,
    pub warning: Style,
    pub danger: Style,
}

impl Theme {
    pub fn load(without_colour: bool) -> Self {
        let written: HashMap<String, String> = toml::from_str(TERMINAL).unwrap_or_default();
        let role = |name: &str| {
            let style = written.get(name).and_then(|words| read_style(words)).unwrap_or_default();
            if without_colour { Style { fg: None, bg: None, ..style } } else { style }
        };
        Self {
            text: role("text"),
            muted: role("muted"),
            strong: role("strong"),
            accent: role("accent"),
            border: role("border"),
            focused_border: role("focused_border"),
            selection: role("selection"),
            badge: role("badge"),
            me: role("me"),
            peer: role("peer"),
            thread: role("thread"),
            success: role("success"),
            warning: role("warning"),
            danger: role("danger"),
        }
    }
}

/// Reads words such as `bold cyan on #102030`.
fn read_style(words: &str) -> Option<Style> {
    let (mut style, mut words) = (Style::new(), words.split_whitespace());
    while let Some(word) = words.next() {
        style = match word {
            "bold" => style.add_modifier(Modifier::BOLD),
            "dim" => style.add_modifier(Modifier::DIM),
            "italic" => style.add_modifier(Modifier::ITALIC),
            "underline" => style.add_modifier(Modifier::UNDERLINED),
            "reverse" => style.add_modifier(Modifier::REVERSED),
            "on" => style.bg(words.next()?.parse::<Color>().ok()?),
            colour => style.fg(colour.parse::<Color>().ok()?),
        };
    }
    Some(style)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_color_keeps_the_emphasis() {
        assert_eq!(Theme::load(false).peer, Style::new().fg(Color::Cyan).add_modifier(Modifier::BOLD));
        assert_eq!(Theme::load(true).peer, Style::new().add_modifier(Modifier::BOLD));
    }
}
