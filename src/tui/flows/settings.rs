//! Saying where the settings are, and what is wrong in them.

use std::path::PathBuf;

use ratatui::text::Line;

use super::sending::copy;
use crate::tui::action::Action;
use crate::tui::app::App;
use crate::tui::canvas::wrapped;
use crate::tui::dialog::Choice;

#[derive(Debug, Clone, Default)]
pub struct SettingsFile {
    pub path: PathBuf,
    pub mistakes: Vec<String>,
}

impl App {
    /// However many mistakes there are, they take one notice.
    pub fn set_settings_file(&mut self, file: SettingsFile) {
        match file.mistakes.as_slice() {
            [] => {}
            [only] => self.notify(only.clone(), false),
            all => {
                let key = self.key_name(Action::Palette);
                let action = Action::Settings.description();
                self.notify(tr!("settings.several", count = all.len(), key = key, action = action), false);
            }
        }
        self.settings_file = file;
    }
}

pub fn show(app: &mut App) {
    let path = app.settings_file.path.display().to_string();
    let shown = path.clone();
    let mistakes = app.settings_file.mistakes.clone();
    let dialog = Choice::new(tr!("settings.title"), move |width, theme| {
        let mut paragraphs =
            vec![wrapped(&shown, width, theme.accent), wrapped(&tr!("settings.about"), width, theme.text)];
        paragraphs.push(wrapped(&tr!("settings.privacy"), width, theme.text));
        paragraphs
            .extend(mistakes.iter().map(|it| wrapped(&it.replacen(&shown, "config.toml", 1), width, theme.warning)));
        paragraphs.join(&Line::default())
    });
    let dialog = dialog.wide(72).button(tr!("settings.copy"), Some('c'), move |app| copy(app, &path));
    app.open(dialog.or(tr!("dialog.close_button")));
}
