//! Choosing a person by typing.

use std::rc::Rc;

use super::palette;
use crate::service::Person;
use crate::tui::app::App;
use crate::tui::dialog::Picker;

/// Asks for a person, the latest conversations first.
pub fn pick(app: &mut App, title: String, then: impl Fn(&mut App, Person) + 'static) {
    let then: palette::Then = Rc::new(then);
    let search = move |app: &App, query: &str| palette::people(app, query, &then).into_iter().map(|it| it.1).collect();
    app.open(Picker::new(app, title, tr!("people.placeholder"), search));
}

pub fn find(app: &mut App) {
    pick(app, tr!("people.find_title"), |app, person| app.open_chat(&person));
}
