//! Adding and blocking people.

use crate::contacts::{Added, Alike, NewContact, WhenAlike};
use crate::oceanbus::OpenId;
use crate::profile::Person;
use crate::profile::roster::Contact;
use crate::tui::app::App;
use crate::tui::canvas::wrapped;
use crate::tui::chats::distinguishing_details;
use crate::tui::dialog::{Choice, Fields, Form};
use crate::{contacts, messaging};

/// With nothing given, the form starts from the open conversation if that is with a stranger, or from the author of
/// a group's selected message.
pub fn add(app: &mut App, name: &str, address: &str) {
    if let Some((claim, author)) = unsaved_author(app).filter(|_| name.is_empty() && address.is_empty()) {
        return open_form(app, claim, author.as_str(), WhenAlike::Ask);
    }
    let open = app.visible_chat().map(|open| &open.chat).filter(|_| name.is_empty() && address.is_empty());
    let stranger = open.filter(|chat| chat.party.is_stranger());
    let name = stranger.and_then(|chat| chat.claimed_name.clone()).unwrap_or_else(|| name.to_owned());
    let address = stranger.and_then(|chat| chat.party.addresses().first()).map_or(address, |it| it.as_str()).to_owned();
    open_form(app, name, &address, WhenAlike::Ask);
}

fn unsaved_author(app: &App) -> Option<(String, OpenId)> {
    let group = app.visible_chat()?.chat.party.group()?;
    let author = super::selection::message(app)?.correspondent()?;
    let claim = group.claimed_name(author).unwrap_or_default();
    app.roster().owner(author).is_none().then(|| (claim.to_owned(), author.clone()))
}

/// For the open contact, who has none yet.
pub fn ask_for_address(app: &mut App) {
    if let Some(contact) = super::contact_page::current(app) {
        ask_for_address_of(app, &contact);
    }
}

pub fn ask_for_address_of(app: &mut App, contact: &Contact) {
    open_form(app, contact.name.clone(), "", WhenAlike::AddTo(contact.id.clone()));
}

fn open_form(app: &mut App, name: String, address: &str, when_alike: WhenAlike) {
    let fields = Fields::default().required(tr!("profile.name"), &name, tr!("contact.name_hint"));
    let fields = match when_alike {
        WhenAlike::AddTo(_) => fields.required(tr!("profile.address"), address, tr!("contact.address_hint")),
        _ => fields.optional(tr!("profile.address"), address, tr!("people.address_later")),
    };
    let fields = fields.taking_addresses().optional(tr!("contact.tags"), "", tr!("contact.tags_hint"));
    app.open(Form::new(tr!("contact.add_title"), fields, tr!("contact.add"), move |app, fields| {
        let [typed_name, address, tags] = fields.values();
        let when_alike = if typed_name == name { when_alike.clone() } else { WhenAlike::Ask };
        app.submit(
            move |cx| {
                let new = NewContact::typed(&typed_name, &address, &tags, "")?;
                Ok((contacts::add(cx, &new, &when_alike)?, new))
            },
            |app, (added, new)| after_adding(app, added, new),
        );
    }));
}

fn after_adding(app: &mut App, added: Added, new: NewContact) {
    let contact = match added {
        Added::New(contact) | Added::Existing(contact) => contact,
        Added::Alike(alike) => return ask_whether_the_same(app, &alike, new),
    };
    let person = Person::of(&contact);
    app.show_toast(tr!("contact.added", name = person.name()));
    app.reload_chats_first(move |app| app.switch_to_new_contact(&person));
}

fn ask_whether_the_same(app: &mut App, found: &[Alike], new: NewContact) {
    let alike: Vec<_> = found.iter().map(|it| Person::of(&it.contact)).collect();
    let listed = |(person, found): (&Person, &Alike)| {
        format!("• {} · {}\n  {}", person.name(), distinguishing_details(person), found.evidence)
    };
    let listed: Vec<_> = alike.iter().zip(found).map(listed).collect();
    let words = format!("{}\n\n{}", tr!("contact.alike", name = new.name), listed.join("\n"));
    let choose = |when_alike: WhenAlike| {
        let new = new.clone();
        move |app: &mut App| {
            app.work_first(
                move |cx| Ok((contacts::add(cx, &new, &when_alike)?, new)),
                |app, outcome| match outcome {
                    Ok((added, new)) => after_adding(app, added, new),
                    Err(error) => app.show_error(&error),
                },
            );
        }
    };
    let mut dialog = Choice::new(tr!("contact.alike_title"), move |width, theme| wrapped(&words, width, theme.text));
    dialog = dialog.button(tr!("contact.someone_else"), None, choose(WhenAlike::SomeoneElse));
    for (person, contact) in alike.iter().filter_map(|person| Some((person, person.contact.as_ref()?))).take(4) {
        let label = tr!("contact.same_as", name = format!("{} · {}", person.name(), distinguishing_details(person)));
        dialog = dialog.button(label, None, choose(WhenAlike::AddTo(contact.id.clone())));
    }
    app.open(dialog.or(tr!("dialog.cancel_button")));
}

pub fn set_blocked(app: &mut App, blocked: bool) {
    let Some(person) = app.person() else { return };
    let name = person.name();
    let done = tr!(if blocked { key!("contact.blocked") } else { key!("contact.unblocked") }, name = name);
    let ask = move |app: &mut App| {
        app.in_background(move |cx| messaging::set_blocked(cx, &person, blocked), |app, ()| app.show_toast(done))
    };
    if !blocked {
        return ask(app);
    }
    let words = tr!("contact.block_question", name = name);
    let dialog = Choice::new(tr!("contact.block"), move |width, theme| wrapped(&words, width, theme.text));
    app.open(dialog.button(tr!("contact.block"), None, ask).or_by_default(tr!("dialog.cancel_button")));
}
