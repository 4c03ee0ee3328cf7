//! Adding, editing, merging and importing contacts, strangers who write, invitations, and names that come up.

mod adding;
mod asking;
mod bulk;
mod certain;
mod duplicates;
mod editing;
mod exporting;
mod import_report;
mod importing;
mod invitations;
mod listing;
mod names;
pub mod ops;
mod recovery;
mod requests;
mod store;
mod views;
pub mod wire;

pub use adding::{Added, Alike, NewContact, WhenAlike, add, list};
pub use bulk::{remove_all, tag_all, untag_all};
pub use certain::{MergeGroup, MergeReport, certain_merges, merge_all};
pub use duplicates::{duplicates, merge, tell_apart};
pub use editing::{
    Details, add_items, add_typed_items, details, edit, remove, remove_typed_items, typed_address, typed_list,
};
pub use exporting::{export, export_format, export_some, write_export};
pub use importing::{Import, Preview, import, preview_import};
pub use invitations::{Invite, Inviter, Joined, invite, invite_into, join};
pub use listing::{ContactList, Filter, Listed, Order, TagCount, count_tags, sorted};
pub use names::counting::{catch_up_on_names, count_names_in};
pub use names::watching::watch_names;
pub use names::{
    PendingName, alias_name, approve_name, forget_quotes, is_discovering_names, likely_meant, pending_names,
    reject_name,
};
pub use recovery::{LostContacts, discard_lost, lost, restore_lost, restore_roster};
pub use requests::{
    Request, find_request, ignore_request, link_request, newcomer, request_from, requests, save_stranger,
};
