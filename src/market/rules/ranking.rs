//! Which listings answer a search, and which are like another.

use std::cmp::Reverse;

use super::{Listing, ListingKind, Price};
use crate::search::rules::Terms;
use crate::text;

/// Sharing only half of the words is too little: a second-hand camera is not like a second-hand bicycle.
const ALIKE: f32 = 0.5;

/// Those that answer `query`, the best fit first, and then the cheapest offer or the highest bounty. A range counts
/// by its best end, and then by the other.
pub fn rank<T>(query: &str, all: Vec<T>, listing_of: impl Fn(&T) -> &Listing) -> Vec<T> {
    let words = query.split(|c: char| c.is_whitespace() || ",，、".contains(c)).filter(|word| !word.is_empty());
    let words: Vec<_> = words.map(text::fold).collect();
    let terms = Terms::new(query);
    // All the words as they were typed beat any share of them.
    let percent = |text: &str| {
        let folded = text::fold(text);
        let has_all = words.iter().all(|word| folded.contains(word));
        if has_all { Some(101) } else { terms.strength_in(text).map(|strength| (strength * 100.0) as u8) }
    };
    let place = |listing: &Listing| {
        let Listing { title, description, id, .. } = listing;
        let region = listing.region.as_deref().unwrap_or_default();
        let anywhere = || percent(&format!("{title} · {region} · {description} · {}", listing.conditions.join(" · ")));
        let fit = if id.as_str() == query.trim() { u8::MAX } else { anywhere()? };
        let prices = (listing.far_price(), listing.price);
        let bounty = (listing.kind == ListingKind::Wanted).then_some(Reverse(prices));
        Some((Reverse((fit, percent(title))), bounty, prices))
    };
    let mut placed: Vec<_> = all.into_iter().filter_map(|item| Some((place(listing_of(&item))?, item))).collect();
    placed.sort_by_key(|(place, _)| *place);
    placed.into_iter().map(|(_, item)| item).collect()
}

/// What the offers among `others` ask for the same kind of thing, in the same currency, lowest first. A range counts as
/// its middle.
pub fn comparable_prices<'a>(listing: &Listing, others: impl Iterator<Item = &'a Listing>) -> Vec<Price> {
    let holds = |terms: &Terms, title: &str| terms.strength_in(title).is_some_and(|strength| strength > ALIKE);
    let terms = Terms::new(&listing.title);
    let is_comparable = |other: &&Listing| {
        (other.kind == ListingKind::Offer && other.currency == listing.currency)
            && (other.id != listing.id || other.owner != listing.owner)
            && (holds(&terms, &other.title) || holds(&Terms::new(&other.title), &listing.title))
    };
    let mut prices: Vec<_> = others.filter(is_comparable).map(|other| other.prices().middle()).collect();
    prices.sort();
    prices
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::market::rules::line::tests::offer;
    use crate::market::rules::{Currency, PriceRange};

    fn market() -> Vec<Listing> {
        let listed = [
            ("二手相机", "900"),
            ("捷安特山地自行车", "600"),
            ("二手自行车", "200"),
            ("iPhone 13", "2000"),
            ("Kids' bikes", "90"),
        ];
        (1..).zip(listed).map(|(number, (title, price))| offer(number, title, price)).collect()
    }

    #[test]
    fn all_the_words_rank_before_some_and_then_the_cheaper() {
        let titles = |query| rank(query, market(), |it| it).into_iter().map(|it| it.title).collect::<Vec<_>>();
        assert_eq!(titles("自行车"), ["二手自行车", "捷安特山地自行车"]);
        assert_eq!(titles("山地自行车"), ["捷安特山地自行车", "二手自行车"]);
        assert_eq!(titles("ＰＨＯＮＥ"), ["iPhone 13"]);
        assert_eq!(titles("a bike"), ["Kids' bikes"]);
        assert_eq!([titles("钢琴").len(), titles("").len(), titles("朝阳").len()], [0, 5, 5]);
    }

    #[test]
    fn a_range_ranks_by_its_best_end_and_compares_by_its_middle() {
        let listed = |kind, typed: &str| {
            let range = PriceRange::parse(typed, &Currency::default()).unwrap();
            Listing { kind, price: range.ends_for(kind).0, range: Some(range), ..offer(1, "Bike", "1") }
        };
        let all = |kind| ["300", "200-600", "200-250", "500"].map(|typed| listed(kind, typed)).to_vec();
        let ranked =
            |kind| rank("bike", all(kind), |it| it).iter().map(|it| it.prices().to_string()).collect::<Vec<_>>();
        assert_eq!(ranked(ListingKind::Offer), ["200-250", "200-600", "300", "500"]);
        assert_eq!(ranked(ListingKind::Wanted), ["200-600", "500", "300", "200-250"]);
        let prices = comparable_prices(&offer(9, "Bike", "1"), all(ListingKind::Offer).iter());
        assert_eq!(prices.iter().map(ToString::to_string).collect::<Vec<_>>(), ["225", "300", "400", "500"]);
    }

    #[test]
    fn only_other_offers_of_the_same_thing_are_comparable() {
        let market = market();
        let cents = |listing| comparable_prices(listing, market.iter()).iter().map(|it| it.cents()).collect::<Vec<_>>();
        let bicycle = offer(9, "自行车", "1");
        assert_eq!(cents(&bicycle), [20_000, 60_000]);
        assert!(cents(&market[0]).is_empty());
    }
}
