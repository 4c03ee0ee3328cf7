//! Styles by role. Nothing is told by colour alone, so every role may lose its colour.

use std::collections::BTreeMap;

use ratatui::style::{Color, Modifier, Style};

use crate::profile::{RawSetting, Settings, ThemeName};

const TERMINAL: &str = include_str!("../../assets/themes/terminal.toml");
const DARK: &str = include_str!("../../assets/themes/dark.toml");
const LIGHT: &str = include_str!("../../assets/themes/light.toml");
/// Black on white in every theme, and not from the first sixteen colours, which a terminal may have changed.
pub const QR_INK: Style = Style::new().fg(Color::Indexed(16)).bg(Color::Indexed(231)).remove_modifier(Modifier::all());
/// The roles `author_1` and on.
pub const AUTHOR_STYLES: usize = 8;

/// How many colours may be used.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub enum Depth {
    None,
    #[default]
    Indexed,
    Full,
}

impl Depth {
    pub fn of_terminal() -> Self {
        let variable = |name| std::env::var(name).unwrap_or_default();
        if !variable("NO_COLOR").is_empty() {
            Self::None
        } else if ["truecolor", "24bit"].contains(&variable("COLORTERM").as_str()) {
            Self::Full
        } else {
            Self::Indexed
        }
    }

    pub fn fit(self, colour: Color) -> Option<Color> {
        match (self, colour) {
            (Self::None, _) => None,
            (Self::Indexed, Color::Rgb(red, green, blue)) => {
                let distance = |index: &u8| -> u32 {
                    let pairs = channels(*index).into_iter().zip([red, green, blue]);
                    pairs.map(|(near, wanted)| u32::from(near.abs_diff(wanted)).pow(2)).sum()
                };
                (16..=255).min_by_key(distance).map(Color::Indexed)
            }
            _ => Some(colour),
        }
    }
}

/// Red, green and blue of a colour from 16 to 255: a cube, then greys. The first sixteen differ by terminal.
fn channels(index: u8) -> [u8; 3] {
    match index.checked_sub(232) {
        Some(grey) => [8 + 10 * grey; 3],
        None => [36, 6, 1].map(|unit| [0, 95, 135, 175, 215, 255][usize::from((index - 16) / unit % 6)]),
    }
}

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
    pub authors: [Style; AUTHOR_STYLES],
    pub depth: Depth,
}

impl Theme {
    /// The chosen theme with the user's changes, and the line and cause of each change that was refused.
    pub fn of(settings: &Settings, depth: Depth) -> (Self, Vec<(usize, String)>) {
        let mut roles = roles_in(TERMINAL);
        match settings.theme {
            ThemeName::Dark if depth != Depth::None => roles.extend(roles_in(DARK)),
            ThemeName::Light if depth != Depth::None => roles.extend(roles_in(LIGHT)),
            _ => {}
        }
        let refused = |written: &RawSetting| Some((written.line, change(&mut roles, written).err()?));
        let mistakes = settings.colors.iter().filter_map(refused).collect();
        (Self::from_roles(&roles, depth), mistakes)
    }

    fn from_roles(roles: &BTreeMap<String, Style>, depth: Depth) -> Self {
        let role = |name: &str| {
            let style = roles.get(name).copied().unwrap_or_default();
            Style { fg: style.fg.and_then(|it| depth.fit(it)), bg: style.bg.and_then(|it| depth.fit(it)), ..style }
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
            authors: std::array::from_fn(|index| role(&format!("author_{}", index + 1))),
            depth,
        }
    }
}

fn roles_in(file: &str) -> BTreeMap<String, Style> {
    let written: BTreeMap<String, String> = toml::from_str(file).unwrap_or_default();
    written.into_iter().filter_map(|(role, words)| Some((role, read_style(&words)?))).collect()
}

fn change(roles: &mut BTreeMap<String, Style>, written: &RawSetting) -> Result<(), String> {
    let name = written.path.get(1..).unwrap_or_default().join(".");
    let Some(role) = roles.get_mut(&name) else {
        let known = roles.keys().map(String::as_str).collect::<Vec<_>>().join(", ");
        return Err(tr!("settings.unknown_role", name = written.name(), known = known));
    };
    let number = written.value.as_integer().map(|number| number.to_string());
    let style = written.value.as_str().or(number.as_deref()).and_then(read_style);
    let style = style.ok_or_else(|| tr!("settings.bad_style", name = name))?;
    // The other roles were chosen for the background of `text`, so it stays unless another is named.
    *role = Style { bg: style.bg.or(role.bg.filter(|_| name == "text")), ..style };
    Ok(())
}

/// Reads words such as `bold cyan on #102030`.
fn read_style(words: &str) -> Option<Style> {
    // Ratatui cuts a hex colour by bytes.
    let words = Some(words).filter(|words| words.is_ascii())?;
    let mut style = Style::new();
    let mut words = words.split_whitespace();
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
    use crate::tui::canvas::Canvas;

    fn theme(text: &str, depth: Depth) -> Theme {
        Theme::of(&Settings::parse(text), depth).0
    }

    #[test]
    fn no_color_keeps_the_emphasis() {
        assert_eq!(theme("", Depth::Full).peer, Style::new().fg(Color::Cyan).add_modifier(Modifier::BOLD));
        assert_eq!(theme("theme = 'dark'", Depth::None).peer, Style::new().add_modifier(Modifier::BOLD));
        assert_eq!(theme("theme = 'dark'", Depth::None).text, Style::new());
    }

    #[test]
    fn roles_change_one_by_one() {
        let text = "theme = 'dark'\n[colors]\ntext = 'white'\nme = '#ff0000'\npeer = '#老王'\nyou = 'red'";
        let (changed, mistakes) = Theme::of(&Settings::parse(text), Depth::Indexed);
        let dark = theme("theme = 'dark'", Depth::Indexed);
        assert_eq!((changed.text, changed.peer), (dark.text.fg(Color::White), dark.peer));
        assert_eq!(changed.me.fg, Some(Color::Indexed(196)));
        assert_eq!(mistakes.iter().map(|(line, _)| *line).collect::<Vec<_>>(), [5, 6]);
    }

    #[test]
    fn a_dialog_over_wide_characters_leaves_no_hole_in_the_background() {
        let light = theme("theme = 'light'", Depth::Full);
        for width in [8, 9, 10, 11] {
            let mut buffer = ratatui::buffer::Buffer::with_lines(vec!["老王".repeat(8); 9]);
            Canvas::paint(&mut buffer, &light, |canvas| {
                canvas.lines(canvas.area(), &vec!["老王".repeat(8).into(); 9]);
                canvas.overlay("", width, 1);
            });
            assert!(buffer.content.iter().all(|cell| Some(cell.bg) == light.text.bg));
        }
    }

    /// As WCAG 2 defines it.
    fn luminance(colour: Color) -> f64 {
        let channels = match colour {
            Color::Rgb(red, green, blue) => [red, green, blue],
            Color::Indexed(index) => channels(index),
            other => panic!("{other} depends on the terminal"),
        };
        let linear = |it: f64| if it <= 0.04045 { it / 12.92 } else { ((it + 0.055) / 1.055).powf(2.4) };
        channels.iter().zip([0.2126, 0.7152, 0.0722]).map(|(it, share)| share * linear(f64::from(*it) / 255.0)).sum()
    }

    #[test]
    fn all_text_is_readable_in_both_themes_at_both_depths() {
        for (file, depth) in [DARK, LIGHT].into_iter().flat_map(|it| [(it, Depth::Full), (it, Depth::Indexed)]) {
            let roles = roles_in(file);
            assert_eq!(roles.len(), file.parse::<toml::Table>().unwrap().len());
            for (name, style) in roles.iter().filter(|(name, _)| *name != "border") {
                let colours = [style.fg.or(roles["text"].fg), style.bg.or(roles["text"].bg)];
                let [ink, paper] = colours.map(|it| luminance(depth.fit(it.unwrap()).unwrap()) + 0.05);
                let contrast = ink.max(paper) / ink.min(paper);
                assert!(contrast >= 4.5, "{name} at {depth:?} has {contrast}");
            }
        }
    }
}
