use super::*;
use crate::error::ErrorCode;
use crate::oceanbus::OpenId;

fn read(structured: &Value) -> DealMessage {
    DealMessage::in_content(&content::write_protocol(PROTOCOL, structured)).unwrap()
}

fn offer() -> Value {
    json!({ "action": "offer", "deal_id": "dl_1", "listing_id": "ls_1", "currency": "CNY", "round": 1,
            "terms": { "priceCents": 7950, "days": 3, "delivery": "mail", "payment": "after" },
            "conditions": ["with the case"] })
}

fn listing() -> Listing {
    let listing = json!({ "id": "ls_1", "kind": "wanted", "title": " 羽毛球\n拍 ", "priceCents": 8000,
                          "delivery": ["offline", "offline"], "region": "朝阳区", "owner": "me" });
    Listing::read(&listing).unwrap()
}

#[test]
fn prices_are_read_as_people_type_them() {
    let cents = |typed| Price::parse(typed, &Currency::default()).map(Price::cents);
    for typed in ["80", " 80.00 ", "80.", "¥80", "￥ ８０", "80元", "80 rmb", "CNY80", "80.000", "８０。０"] {
        assert_eq!(cents(typed), Ok(8000), "{typed}");
    }
    for (typed, read) in [("79.5", 7950), ("19.99", 1999), (".05", 5), ("0", 0), ("1,200.10", 120_010)] {
        assert_eq!(cents(typed), Ok(read));
        assert_eq!(cents(Price::from_cents(read).unwrap().to_string().leak()), Ok(read));
    }
    for (fault, all) in [
        (Fault::NegativePrice, &["-1", "¥-0.5", "－８０", "−3"][..]),
        (Fault::FractionalCent, &["79.505", "0.001"]),
        (Fault::PriceTooLarge, &["10000000000.01", "184467440737095516.16", "99999999999999999999999"]),
        (Fault::NotAPrice, &["", ".", "free", "1e3", "79,50", "1.2.3", "8 0", "80-90", "8万", "NaN", "+5"]),
    ] {
        for typed in all {
            assert_eq!(cents(typed), Err(fault.clone()), "{typed}");
        }
    }
    assert!(["$80", "80 EUR"].into_iter().all(|typed| matches!(cents(typed), Err(Fault::OtherCurrency { .. }))));
}

#[test]
fn an_offer_and_a_listing_are_written_as_they_are_read() {
    let DealMessage::Move(message) = read(&offer()) else { panic!() };
    assert_eq!(serde_json::from_str::<Value>(&message.write()).unwrap()["structured"], offer());

    let listing = listing();
    assert_eq!((listing.title.as_str(), listing.quantity, listing.delivery.len()), ("羽毛球 拍", Some(1), 1));
    let unlimited = Listing { quantity: None, owner: OpenId::new("you"), ..listing };
    assert_eq!(DealMessage::in_content(&write_listing(&unlimited)), Some(DealMessage::Listing(Box::new(unlimited))));
}

#[test]
fn a_malformed_message_is_still_a_deal_message_and_has_its_reason() {
    for (path, value, expected) in [
        ("/terms/priceCents", json!(-1), Fault::NegativePrice),
        ("/terms/priceCents", json!(79.5), Fault::FractionalCent),
        ("/terms/priceCents", json!(u64::MAX), Fault::PriceTooLarge),
        ("/terms/priceCents", json!(1e300), Fault::PriceTooLarge),
        ("/terms/priceCents", json!("80"), Fault::NotAPrice),
        ("/terms/days", json!(-2), Fault::BadDays),
        ("/terms/delivery", json!("pigeon"), Fault::field("delivery")),
        ("/terms", json!(null), Fault::field("terms")),
        ("/round", json!(1.5), Fault::field("round")),
        ("/conditions", json!("with the case"), Fault::field("conditions")),
        ("/conditions", json!(vec!["a"; 11]), Fault::TooManyConditions { most: 10 }),
        ("/currency", json!("yuan"), Fault::NotACurrency),
        ("/deal_id", json!("a b\u{1b}"), Fault::field("deal_id")),
        ("/action", json!("steal"), Fault::UnknownAction),
        ("", json!(7), Fault::UnknownAction),
    ] {
        let mut structured = offer();
        *structured.pointer_mut(path).unwrap() = value;
        assert!(matches!(read(&structured), DealMessage::Malformed { fault, .. } if fault == expected), "{structured}");
    }
}

#[test]
fn delivery_in_person_needs_a_district_and_not_an_address() {
    let fault = |region: &str| Listing { region: Some(region.into()), ..listing() }.checked().err().map(|it| it.code);
    for region in ["朝阳区", "Paris 11e", "District 7", "地铁2号线沿线", "St Albans"] {
        assert_eq!(fault(region), None, "{region}");
    }
    for region in [" ", "建国路88号", "望京西园3栋", "221B Baker Street"] {
        assert_eq!(fault(region), Some(ErrorCode::Field("region")), "{region}");
    }
}
