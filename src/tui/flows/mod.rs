//! What a user sets out to do, one file per subject: each opens its dialogs and starts its jobs.

pub mod calendar;
pub mod contact_page;
pub mod contacts;
pub mod duplicates;
pub mod encryption;
pub mod exchange;
pub mod help;
pub mod invitations;
pub mod listing;
pub mod market;
pub mod meetings;
pub mod names;
pub mod palette;
pub mod people;
pub mod profile;
pub mod recovery;
pub mod requests;
pub mod selection;
pub mod sending;
pub mod settings;
pub mod sources;
pub mod threads;
