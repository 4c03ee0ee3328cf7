//! Finding entries. The server matches only whole tags, so its pages are fetched and ranked here.

use std::collections::HashSet;

use super::answers::accepted;
use super::failures::log_failure;
use super::inquiry::Inquiry;
use crate::error::{Error, Result};
use crate::oceanbus::directory::{Entry, Request};
use crate::oceanbus::{OpenId, block_on, directory};
use crate::profile::Context;
use crate::text;

/// This many of the longest entries still fit in one message.
const PAGE: usize = 100;
/// Each page spends one of the day's sends.
const MAX_PAGES: usize = 50;

/// The entries that have been fetched.
#[derive(Default)]
pub struct Directory {
    entries: Vec<Indexed>,
    addresses: HashSet<OpenId>,
    /// Says that these are not all, and why.
    pub stopped_early: Option<String>,
}

/// An entry with its text folded once, so that ranking keeps up with typing.
struct Indexed {
    entry: Entry,
    tags: Vec<String>,
    description: String,
}

impl Indexed {
    /// Lower is better: a whole tag, a tag's start, inside a tag, inside the description.
    fn fit(&self, word: &str) -> Option<usize> {
        let in_a_tag = |fits: fn(&str, &str) -> bool| self.tags.iter().any(|tag| fits(tag, word));
        let fits = [
            in_a_tag(|tag, word| tag == word) || self.entry.tags.iter().any(|tag| tag == word),
            in_a_tag(|tag, word| tag.starts_with(word)),
            in_a_tag(|tag, word| tag.contains(word)),
            self.description.contains(word),
        ];
        fits.iter().position(|fits| *fits)
    }
}

fn words(query: &str) -> impl Iterator<Item = &str> {
    query.split(|c: char| c.is_whitespace() || ",，、".contains(c)).filter(|word| !word.is_empty())
}

impl Directory {
    fn add(&mut self, entries: Vec<Entry>) {
        for entry in entries.into_iter().filter(|entry| self.addresses.insert(entry.openid.clone())) {
            let tags = entry.own_tags().map(text::fold).collect();
            let description = text::fold(&entry.description);
            self.entries.push(Indexed { entry, tags, description });
        }
    }

    /// The entries that hold every word, the best first and otherwise the oldest.
    pub fn search(&self, query: &str) -> Vec<&Entry> {
        let words: Vec<String> = words(query).map(text::fold).collect();
        let fit = |indexed: &Indexed| words.iter().map(|word| indexed.fit(word)).sum::<Option<usize>>();
        let mut found: Vec<_> = self.entries.iter().filter_map(|it| Some((fit(it)?, &it.entry))).collect();
        found.sort_by_key(|(fit, _)| *fit);
        found.into_iter().map(|(_, entry)| entry).collect()
    }

    /// Returns whether it reached the last page.
    async fn fetch(&mut self, inquiry: &mut Inquiry<'_>, tags: &[String], most_pages: usize) -> Result<bool> {
        let mut cursor = None;
        for _ in 0..most_pages {
            let answer =
                accepted(inquiry.ask(Request::Discover { tags, limit: PAGE, cursor: cursor.as_ref() }).await?)?;
            let page = answer.page().ok_or_else(|| Error::unavailable(phrase!("yellow_pages.garbled")))?;
            self.add(page.entries);
            cursor = page.next_cursor;
            if cursor.is_none() {
                return Ok(true);
            }
        }
        Ok(false)
    }
}

/// Every entry with this tag, and why there may be more.
pub fn fetch_tagged(cx: &Context, tag: &str) -> Result<(Vec<Entry>, Option<String>)> {
    let mut found = Directory::default();
    let fetched = block_on(async { found.fetch(&mut Inquiry::open(cx).await?, &[tag.into()], MAX_PAGES).await });
    let count = found.entries.len();
    let stopped_early = match fetched {
        Ok(true) => None,
        Ok(false) => Some(tr!("listings.page_limit", count = count, pages = MAX_PAGES)),
        Err(error) if count == 0 => return Err(error),
        Err(error) => Some(tr!("yellow_pages.cut_short", count = count, cause = error)),
    };
    Ok((found.entries.into_iter().map(|indexed| indexed.entry).collect(), stopped_early))
}

/// Fetches the directory. Past the page limit, it still gets entries that have the query's words as whole tags.
pub fn fetch(cx: &Context, query: &str) -> Result<Directory> {
    block_on(async {
        let mut inquiry = Inquiry::open(cx).await?;
        let mut found = Directory::default();
        let fetched = found.fetch(&mut inquiry, &[], MAX_PAGES).await;
        let count = found.entries.len();
        found.stopped_early = match fetched {
            Ok(true) => None,
            Ok(false) => {
                let tags: Vec<String> = words(query).map(Into::into).collect();
                if (1..=directory::MAX_TAGS).contains(&directory::tags_length(&tags)) {
                    // The result says that it is incomplete, whether or not this adds to it.
                    log_failure("the search by tags", &found.fetch(&mut inquiry, &tags, 1).await);
                }
                Some(tr!("yellow_pages.page_limit", count = count, pages = MAX_PAGES))
            }
            Err(error) if count == 0 => return Err(error),
            Err(error) => Some(tr!("yellow_pages.cut_short", count = count, cause = error)),
        };
        Ok(found)
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_whole_tag_ranks_before_part_of_one_and_that_before_the_description() {
        let mut found = Directory::default();
        let listed = [("Cafe", "也有火锅"), ("海边火锅店", "Sea view"), ("火锅城", ""), ("火锅", ""), ("面馆", "")];
        found.add(Vec::from(listed.map(|(name, description)| Entry {
            openid: OpenId::new(name),
            tags: vec![directory::CLIENT_TAG.into(), name.into()],
            description: description.into(),
        })));
        let names = |query| found.search(query).iter().map(|entry| entry.openid.as_str()).collect::<Vec<_>>();
        assert_eq!(names("火锅"), ["火锅", "火锅城", "海边火锅店", "Cafe"]);
        assert_eq!(names("火锅，ＳＥＡ"), ["海边火锅店"]);
        assert_eq!([names("chat").len(), names("ocean-chat").len()], [0, 5]);
    }
}
