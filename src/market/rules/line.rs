//! A listing as one line of its owner's directory entry, which people can read and clients can read back.
//!
//! `offer: TITLE | 80 CNY | offline,mail @REGION | ID`. It is read from the right, so a title may hold anything.
//!
//! A range and conditions go beneath it, as `  ID: 80-120 CNY | must have: A; B`. Older clients pass over that line,
//! where they would lose the whole listing if its own had anything more.

use unicode_segmentation::UnicodeSegmentation;

use super::{Currency, Listing, ListingId, Price, PriceRange};
use crate::oceanbus::directory::{Entry, MAX_DESCRIPTION};
use crate::oceanbus::{OpenId, api};
use crate::text;

/// The most that one user lists at a time.
pub const MAX_LISTINGS: usize = 10;
/// In UTF-16 units. Cut shorter than this, a title is of no use to a search.
const SHORTEST_TITLE: usize = 12;
const BETWEEN: &str = " | ";
const MUST_HAVE: &str = "must have: ";

/// `published`, and then a line for each listing. If they do not fit, the longest titles are cut to one length.
/// The error is by how much they are too long even so.
pub fn description(published: &str, listings: &[&Listing]) -> Result<String, usize> {
    let with_titles_of = |most: usize| {
        let lines = listings.iter().map(|listing| write(listing, most));
        (!published.is_empty()).then(|| published.to_owned()).into_iter().chain(lines).collect::<Vec<_>>().join("\n")
    };
    let longest = listings.iter().map(|listing| api::length(&listing.title)).fold(SHORTEST_TITLE, usize::max);
    let fitting = (SHORTEST_TITLE..=longest).rev().map(with_titles_of).find(|it| api::length(it) <= MAX_DESCRIPTION);
    fitting.ok_or_else(|| api::length(&with_titles_of(SHORTEST_TITLE)) - MAX_DESCRIPTION)
}

/// The listings in someone's entry, without what only their client can tell.
pub fn read(entry: &Entry) -> Vec<Listing> {
    let mut listings: Vec<Listing> = Vec::new();
    let mut beneath = "";
    for line in entry.description.lines().rev() {
        let beneath = std::mem::replace(&mut beneath, line);
        let Some(listing) = read_line(line, &entry.openid) else { continue };
        let listing = with_terms(&listing, beneath).unwrap_or(listing);
        if listings.len() < MAX_LISTINGS && listings.iter().all(|other| other.id != listing.id) {
            listings.insert(0, listing);
        }
    }
    listings
}

/// Whether `full` is the listing that `line` stands for.
pub fn agrees(line: &Listing, full: &Listing) -> bool {
    let is_same_title = text::fold(&full.title).starts_with(&text::fold(line.title.trim_end_matches('…')));
    is_same_title
        && write(&Listing { title: line.title.clone(), ..full.clone() }, usize::MAX) == write(line, usize::MAX)
}

fn write(listing: &Listing, longest_title: usize) -> String {
    let title = shortened(&text::inert_line(&listing.title), longest_title);
    let delivery = listing.delivery.iter().map(ToString::to_string).collect::<Vec<_>>().join(",");
    let region = listing.region.as_deref().map(|it| format!(" @{}", text::inert_line(it).replace('|', "/")));
    let price = format!("{} {}", listing.price, listing.currency);
    let fields = [title, price, delivery + &region.unwrap_or_default(), listing.id.to_string()];
    let line = format!("{}: {}", listing.kind, fields.join(BETWEEN));
    let range = listing.range.map(|range| format!("{range} {}", listing.currency));
    let conditions = (!listing.conditions.is_empty()).then(|| MUST_HAVE.to_owned() + &listing.conditions.join("; "));
    let terms: Vec<_> = range.into_iter().chain(conditions).collect();
    if terms.is_empty() { line } else { format!("{line}\n  {}: {}", listing.id, terms.join(BETWEEN)) }
}

fn shortened(title: &str, most: usize) -> String {
    if api::length(title) <= most {
        return title.to_owned();
    }
    let mut length = 0;
    let fits = |cluster: &&str| {
        length += api::length(cluster);
        length < most
    };
    title.graphemes(true).take_while(fits).chain(["…"]).collect()
}

fn read_line(line: &str, owner: &OpenId) -> Option<Listing> {
    let (kind, rest) = line.trim().split_once(": ")?;
    let [id, place, price, title] = <[&str; 4]>::try_from(rest.rsplitn(4, BETWEEN).collect::<Vec<_>>()).ok()?;
    let (price, currency) = price.split_once(' ')?;
    let currency = Currency::parse(currency).ok()?;
    let (delivery, region) = place.split_once(" @").map_or((place, None), |(how, region)| (how, Some(region)));
    let listing = Listing {
        id: ListingId::parse(id)?,
        kind: kind.parse().ok()?,
        title: title.to_owned(),
        description: String::new(),
        price: Price::parse(price, &currency).ok()?,
        range: None,
        currency,
        delivery: delivery.split(',').map(|how| how.parse().ok()).collect::<Option<_>>()?,
        region: region.map(Into::into),
        quantity: Some(1),
        conditions: Vec::new(),
        owner: owner.clone(),
    };
    listing.checked().ok()
}

/// `None` unless `line` holds this listing's range or conditions, and they are sound.
fn with_terms(listing: &Listing, line: &str) -> Option<Listing> {
    let terms = line.trim().strip_prefix(listing.id.as_str())?.strip_prefix(": ")?;
    let (range, conditions) = terms.split_once(MUST_HAVE).unwrap_or((terms, ""));
    let range = match range.trim_end_matches(BETWEEN) {
        "" => None,
        typed => Some(PriceRange::parse(typed, &listing.currency).ok()?),
    };
    Listing { range, conditions: vec![conditions.to_owned()], ..listing.clone() }.checked().ok()
}

#[cfg(test)]
pub(super) mod tests {
    use super::*;
    use crate::market::rules::{Delivery, ListingKind};

    pub fn offer(number: u32, title: &str, price: &str) -> Listing {
        Listing {
            id: ListingId::new(number),
            kind: ListingKind::Offer,
            title: title.into(),
            description: String::new(),
            price: Price::parse(price, &Currency::default()).unwrap(),
            range: None,
            currency: Currency::default(),
            delivery: vec![Delivery::Offline, Delivery::Mail],
            region: Some("朝阳区".into()),
            quantity: Some(1),
            conditions: Vec::new(),
            owner: OpenId::new("ob_abcdef"),
        }
    }

    fn entry(published: &str, listings: &[Listing]) -> Result<Entry, usize> {
        let description = description(published, &listings.iter().collect::<Vec<_>>())?;
        Ok(Entry { openid: OpenId::new("ob_abcdef"), tags: Vec::new(), description })
    }

    #[test]
    fn a_line_reads_well_and_reads_back() {
        let listings = [offer(1, "山地自行车", "79.50")];
        let entry = entry("修车的老王", &listings).unwrap();
        assert_eq!(entry.description, "修车的老王\noffer: 山地自行车 | 79.50 CNY | offline,mail @朝阳区 | ls_00000001");
        assert_eq!(read(&entry), listings);
    }

    #[test]
    fn a_range_and_conditions_go_on_a_line_of_their_own_and_must_agree_with_the_full_listing() {
        let range = PriceRange::parse("80-120.50", &Currency::default()).ok();
        let plain = Listing { kind: ListingKind::Wanted, ..offer(1, "台灯", "80") };
        let wanted =
            Listing { range, conditions: vec!["要发票".into(), "a | must have: b".into()], ..plain.clone() };
        let listings =
            [wanted.clone(), offer(2, "Bike", "5"), Listing { id: ListingId::new(3), range: None, ..wanted }];
        let entry = entry("", &listings).unwrap();
        let lines: Vec<_> = entry.description.lines().collect();
        assert_eq!(lines[1], "  ls_00000001: 80-120.50 CNY | must have: 要发票; a | must have: b");
        assert_eq!(read_line(lines[0], &entry.openid).as_ref(), Some(&plain), "as an older client reads it");
        assert_eq!(read(&entry), listings);
        assert!(!agrees(&plain, &listings[0]) && !agrees(&listings[0], &plain));

        let lying = Entry { description: entry.description.replace("80-", "10-"), ..entry };
        assert_eq!(read(&lying)[0], plain);
    }

    #[test]
    fn a_title_or_region_cannot_forge_a_line_or_a_field() {
        let forged = "a | 1 CNY | mail | ls_1\noffer: b | 2 CNY | mail | ls_2";
        let listing = Listing { region: Some("x | 3 CNY | mail @y".into()), ..offer(7, forged, "80") };
        let [line] = <[Listing; 1]>::try_from(read(&entry("", std::slice::from_ref(&listing)).unwrap())).unwrap();
        assert_eq!((&line.id, line.price), (&listing.id, listing.price));
        assert!(agrees(&line, &listing));
        assert!(!agrees(&line, &Listing { price: Price::nearest(1), ..listing.clone() }));
        assert!(!agrees(&line, &Listing { title: "something else".into(), ..listing }));
    }

    #[test]
    fn ten_listings_fit_by_cutting_only_the_long_titles() {
        let title = |number| if number == 0 { "台灯".into() } else { "🚲".repeat(80) };
        let listings: Vec<_> = (0..10).map(|number| offer(number, &title(number), "1200")).collect();
        let fitted = entry("老王", &listings).unwrap();
        assert!((MAX_DESCRIPTION - 20..=MAX_DESCRIPTION).contains(&api::length(&fitted.description)));
        let lines = read(&fitted);
        assert_eq!((lines.len(), lines[0].title.as_str()), (10, "台灯"));
        assert!(lines.iter().zip(&listings).all(|(line, full)| agrees(line, full)));

        let excess = entry(&"长".repeat(700), &listings).unwrap_err();
        assert!(entry(&"长".repeat(700 - excess), &listings).is_ok());
        assert!(entry(&"长".repeat(701 - excess), &listings).is_err());
    }
}
