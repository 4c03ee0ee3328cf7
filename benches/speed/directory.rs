//! Searching the directory and the market's listings in it, with a usual number of entries and ten times it.

use base64::Engine;
use base64::engine::general_purpose::URL_SAFE_NO_PAD;
use ed25519_dalek::{Signer, SigningKey};
use fastrand::Rng;
use futures_util::{StreamExt, stream};
use serde_json::{Value, json};

use crate::agent::{self, Agent, block_on};
use crate::cost::{Cost, kib_on_disk, report_costs};
use crate::history::sentence;
use crate::measure::report;
use crate::support::{Hub, User};

const ENTRIES: [usize; 2] = [400, 4_000];
const LATER_SEARCHES: u32 = 3;

pub fn run() {
    let [usual, large] = ENTRIES.map(search_among);
    report_costs("discover", [usual.0, large.0], 50.0);
    report_costs("market search", [usual.1, large.1], 60.0);
}

fn search_among(entries: usize) -> (Cost, Cost) {
    println!("  {entries} entries, each with 1 to 8 listings");
    let hub = Hub::start();
    fill(&hub, entries);
    let user = User::on(&hub.url, "Buyer");
    assert_eq!(user.json(&["discover", "ocean-market"]).as_array().unwrap().len(), entries);
    let discover = Cost::of(user.command().args(["discover", "budget"]));

    // The owners of what it finds would be asked for details, and none of these answers.
    let search = || Cost::of(user.command().args(["market", "search", "zeppelin"]));
    let first = search();
    // The listings have taken the pages that the answers passed through, so the next answer needs others, once.
    search();
    let before = kib_on_disk(&user, "history.db");
    for _ in 0..LATER_SEARCHES {
        search();
    }
    let each = (kib_on_disk(&user, "history.db") - before) / f64::from(LATER_SEARCHES);
    report(&format!("more on disk for each later market search (after {before:.0} KiB)"), each, 16.0, "KiB");
    (discover, first)
}

fn fill(hub: &Hub, entries: usize) {
    block_on(async {
        let client = agent::client();
        let services = client.get(hub.url.replace("/api/l0", "/.well-known/oceanbus-services.json"));
        let services: Value = services.send().await.unwrap().json().await.unwrap();
        let directory = services["yellow_pages"].as_str().unwrap();
        let publish = async |number: usize| {
            let seller = Agent::register(&client, &hub.url).await;
            seller.send(directory, &signed_entry(&seller, &mut Rng::with_seed(number as u64))).await;
        };
        stream::iter(0..entries).for_each_concurrent(16, publish).await;
    });
}

fn signed_entry(seller: &Agent, random: &mut Rng) -> String {
    let listing = |random: &mut Rng| {
        let title: String = sentence(random).chars().take(50).collect();
        format!("offer: {} | {} CNY | mail | ls_{:08x}", title.trim(), random.u32(1..5_000), random.u32(..))
    };
    let listings: Vec<_> = (0..random.usize(1..=8)).map(|_| listing(random)).collect();
    let key = SigningKey::from_bytes(&std::array::from_fn(|_| random.u8(..)));
    let encoded = |bytes: &[u8]| format!("ed25519:{}", URL_SAFE_NO_PAD.encode(bytes));
    let mut request = json!({
        "action": "register_service",
        "request_id": "req_1",
        "openid": seller.openid,
        "tags": ["ocean-chat", format!("Shop {}", random.u16(..)), "ocean-market"],
        "description": listings.join("\n"),
        "public_key": encoded(key.verifying_key().as_bytes()),
    });
    request["sig"] = encoded(&key.sign(&serde_jcs::to_vec(&request).unwrap()).to_bytes()).into();
    request.to_string()
}
