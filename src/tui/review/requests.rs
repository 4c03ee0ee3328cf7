//! The requests among what waits for review. There may be thousands, so they follow the list of chats one by one and
//! are not loaded with the rest.

use std::ops::Range;

use super::{Kind, Review, Reviews};
use crate::client::Chat;
use crate::tui::flows;

fn review_of(chat: &Chat) -> Option<Review> {
    chat.party.addresses().first().filter(|_| chat.is_request()).map(flows::requests::review)
}

/// Where the requests stand, or would.
fn requests_among(reviews: &[Review]) -> Range<usize> {
    reviews.partition_point(|it| it.kind < Kind::Request)..reviews.partition_point(|it| it.kind <= Kind::Request)
}

impl Reviews {
    #[cfg(test)]
    pub fn request_addresses(&self) -> impl Iterator<Item = &str> {
        self.waiting[requests_among(&self.waiting)].iter().map(|review| &*review.id)
    }

    /// Replaces all but the requests.
    pub(super) fn set_loaded(&mut self, mut loaded: Vec<Review>) {
        let requests = requests_among(&self.waiting);
        let later = loaded.split_off(requests_among(&loaded).end);
        self.waiting.splice(requests.end.., later);
        self.waiting.splice(..requests.start, loaded);
    }

    /// `chats` is the whole list, the latest first.
    pub fn set_requests<'a>(&mut self, chats: impl Iterator<Item = &'a Chat>) {
        self.waiting.splice(requests_among(&self.waiting), chats.filter_map(review_of));
    }

    /// A request that is new, or has a new message, comes first.
    pub fn follow_chat(&mut self, before: Option<&Chat>, after: &Chat) {
        let requests = requests_among(&self.waiting);
        if let Some(before) = before.filter(|before| before.is_request()) {
            if after.is_request() && after.last_message <= before.last_message {
                return;
            }
            let address = before.party.who();
            if let Some(index) = self.waiting[requests.clone()].iter().position(|review| *review.id == *address) {
                self.waiting.remove(requests.start + index);
            }
        }
        if let Some(review) = review_of(after) {
            self.waiting.insert(requests.start, review);
        }
    }
}
