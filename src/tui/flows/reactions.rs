//! Reacting to a message with an emoji from a list.

use super::selection::{self, as_stored};
use crate::i18n::Language;
use crate::messaging::model::{Author, Message};
use crate::text::Emoji;
use crate::text::search::{Fit, Index, Subject};
use crate::tui::app::App;
use crate::tui::dialog::{Pick, Picker};
use crate::{messaging, text};

/// The common emoji, the most usual first, each with its Chinese words.
const COMMON: &str = include_str!("../../../assets/emoji.txt");
const MAX_ROWS: usize = 100;

struct Catalogue {
    common: Vec<(Emoji, Vec<String>)>,
    /// Of the Chinese words, which it also finds by pinyin.
    index: Index,
}

impl Catalogue {
    fn load() -> Self {
        let mut common = Vec::new();
        for line in COMMON.lines() {
            let mut words = line.split(' ');
            if let Some(emoji) = words.next().and_then(Emoji::of) {
                common.push((emoji, words.map(str::to_owned).collect::<Vec<_>>()));
            }
        }
        let subjects = common.iter().map(|(_, aliases)| Subject { name: "", aliases, tags: &[], notes: Vec::new() });
        Self { index: Index::new(subjects), common }
    }

    /// The best first, and among equals the most usual.
    fn search(&self, query: &str) -> Vec<Emoji> {
        let common = self.common.iter().map(|(emoji, _)| *emoji);
        let query = query.trim_matches([':', '：']);
        if query.is_empty() {
            return common.collect();
        }
        let folded = text::fold(query);
        let mut found = Vec::from_iter(Emoji::of(query).map(|emoji| (Fit::Exact, emoji)));
        for emoji in common.chain(Emoji::listed()) {
            found.extend(english_fit(emoji, &folded).map(|fit| (fit, emoji)));
        }
        let chinese = self.index.search(query).into_iter().filter(|(fit, _)| *fit < Fit::Near);
        found.extend(chinese.map(|(fit, index)| (fit, self.common[index].0)));
        found.sort_by_key(|(fit, _)| *fit);
        let mut seen = std::collections::HashSet::new();
        found.into_iter().map(|(_, emoji)| emoji).filter(|emoji| seen.insert(emoji.text)).take(MAX_ROWS).collect()
    }

    fn name_of(&self, emoji: Emoji) -> String {
        let chinese = self.common.iter().find(|(common, _)| *common == emoji).and_then(|(_, words)| words.first());
        match chinese {
            Some(word) if Language::current() == Language::Zh => word.clone(),
            _ => emoji.name.to_owned(),
        }
    }
}

fn english_fit(emoji: Emoji, query: &str) -> Option<Fit> {
    let fit = |name: &str| {
        let whole = text::fold(name);
        if whole == query {
            Some(Fit::Exact)
        } else if whole.starts_with(query) || name.split([' ', '_']).any(|word| word.starts_with(query)) {
            Some(Fit::Start)
        } else {
            whole.contains(query).then_some(Fit::Inside)
        }
    };
    emoji.codes().chain([emoji.name]).filter_map(fit).min()
}

pub fn choose(app: &mut App) {
    let Some(message) = selection::message(app).cloned() else { return };
    if !message.protection.has_shared_id() {
        return app.notify(tr!("revise.went_bare"), true);
    }
    let catalogue = Catalogue::load();
    let search = move |_: &App, query: &str| {
        let mut found = catalogue.search(query);
        if query.is_empty() {
            // Those that the message has come next after the most usual one, which keeps its place under Enter.
            let given = message.reactions.iter().filter_map(|reaction| Emoji::of(&reaction.emoji));
            let given: Vec<_> = given.filter(|emoji| Some(emoji) != found.first()).collect();
            found.retain(|emoji| !given.contains(emoji));
            found.splice(1..1, given);
        }
        found.into_iter().map(|emoji| pick(&message, emoji, &catalogue.name_of(emoji))).collect()
    };
    app.open(Picker::new(app, tr!("react.title"), tr!("react.placeholder"), search));
}

fn pick(message: &Message, emoji: Emoji, name: &str) -> Pick {
    let reaction = message.reactions.iter().find(|reaction| reaction.emoji == emoji.text);
    let is_mine = reaction.is_some_and(|reaction| reaction.by.contains(&Author::User));
    let aside = match reaction {
        _ if is_mine => tr!("react.take_back"),
        Some(reaction) => reaction.by.len().to_string(),
        None => String::new(),
    };
    let message = message.clone();
    let react = move |app: &mut App| {
        app.work(move |cx| messaging::react(cx, as_stored(cx, &message)?.position, emoji.text, !is_mine), |_, _| ());
    };
    let code = emoji.codes().next().map(|code| format!(":{code}:")).unwrap_or_default();
    Pick::new(format!("{}  {name}", text::pad(emoji.text, 2)), react).detail(code).aside(aside)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_emoji_is_found_by_name_code_chinese_pinyin_or_itself() {
        let catalogue = Catalogue::load();
        assert_eq!(catalogue.common.len(), COMMON.lines().count());
        for (query, emoji) in [
            ("", "👍"),
            ("+1", "👍"),
            ("：tada：", "🎉"),
            ("thumbs down", "👎"),
            ("heart", "❤️"),
            ("谢谢", "🙏"),
            ("jiayou", "💪"),
            ("octopus", "🐙"),
            ("👍🏽", "👍🏽"),
        ] {
            assert_eq!(catalogue.search(query)[0].text, emoji, "{query}");
        }
        assert!(catalogue.search("qqqqzz").is_empty());
    }
}
