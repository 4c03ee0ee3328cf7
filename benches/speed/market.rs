//! A seller's mandate and its deals, with a usual crowd of buyers and ten times it.

use fastrand::Rng;
use serde_json::json;

use crate::agent::{self, Agent, block_on};
use crate::cost::{Cost, call_time, kib_on_disk, report_costs};
use crate::measure::{against_node, report, time};
use crate::support::{Hub, User};

const BUYERS: [usize; 2] = [200, 2_000];

pub fn run() {
    let [usual, large] = BUYERS.map(sell_to);
    report_costs("a mandate answering its buyers", [usual.answering, large.answering], 50.0);
    report_costs("unlisting, which turns them away", [usual.unlisting, large.unlisting], 50.0);
    let what = format!("a page of 20 deals on the gateway ({:.2} ms; {:.2} ms)", usual.page, large.page);
    report(&what, large.page / usual.page, 1.5, "times");
}

struct Figures {
    answering: Cost,
    unlisting: Cost,
    page: f64,
}

fn sell_to(buyers: usize) -> Figures {
    println!("  {buyers} buyers");
    let hub = Hub::start();
    let seller = User::on(&hub.url, "Seller");
    let listing = &post_lamp(&seller);
    seller.ok(&["--yes", "market", "mandate", listing, "--limit-price", "80"]);
    let deals = make_offers(&hub, &seller, listing, buyers);

    let before = kib_on_disk(&seller, "history.db");
    let answering = Cost::of(seller.command().arg("check"));
    assert_eq!(seller.json(&["market", "report"])["mandates"][0]["enquiries"], buyers);
    assert_eq!(seller.json(&["outbox"]).as_array().unwrap().len(), 0, "answers left unsent");
    report("on disk for each deal", (kib_on_disk(&seller, "history.db") - before) / buyers as f64, 10.0, "KiB");
    against_node("market show", 0.5, |number| time(seller.command().args(["market", "show", &deals[number]])));

    let token = seller.token(&[]);
    let served = seller.serve();
    let page = call_time(&mut served.connect(&token), "market.deals", &json!({ "limit": 20 }));
    served.kill();
    let unlisting = Cost::of(seller.command().args(["--yes", "market", "unlist", listing]));
    Figures { answering, unlisting, page }
}

/// Returns the listing's id.
pub fn post_lamp(seller: &User) -> String {
    let post = "--yes market post offer --title Lamp --description Brass --price 100 --delivery mail --quantity 5000";
    seller.json(&post.split(' ').collect::<Vec<_>>())["id"].as_str().unwrap().to_owned()
}

/// Each from another stranger. Some are high enough to be accepted. Returns the deals' ids.
pub fn make_offers(hub: &Hub, seller: &User, listing: &str, count: usize) -> Vec<String> {
    let mut random = Rng::with_seed(count as u64);
    let deals: Vec<_> = (0..count).map(|_| format!("dl_{:016x}", random.u64(..))).collect();
    block_on(async {
        let client = agent::client();
        for deal in &deals {
            let terms =
                json!({ "priceCents": random.u32(4_000..11_000), "days": 3, "delivery": "mail", "payment": "before" });
            let offer = json!({
                "action": "offer", "deal_id": deal, "listing_id": listing, "currency": "CNY", "round": 1, "terms": terms,
            });
            let content = json!({ "type": "protocol", "protocol": "ocean-deal/v1", "structured": offer });
            Agent::register(&client, &hub.url).await.send(&seller.openid, &content.to_string()).await;
        }
    });
    deals
}
