//! Health, metrics and stopping.

use super::*;

fn get(site: &Site, path: &str) -> RequestBuilder {
    site.http.get(format!("http://{}{path}", site.hub().address()))
}

#[test]
fn metrics_count_what_has_happened_for_whoever_has_the_token() {
    let (mut site, ann, bo) = Site::with_two_agents("metrics_token = 'sesame'\nwaits_per_agent = 1");
    site.hubs.truncate(1);
    for id in ["1", "2", "2"] {
        site.send(&ann, &bo, id, "hi");
    }
    site.sync(&bo, 0);
    let _held = site.held_sync(&ann);
    let text = get(&site, "/metrics").bearer_auth("sesame").send().unwrap().text().unwrap();
    for line in [
        "messages_stored_total 2",
        "messages_given_out_total 2",
        "replies_total{status=\"201\"} 1",
        "store_seconds_count 2",
        "waiting_syncs 1",
        "agents 2",
        "unfetched_bytes 516",
        "database_up 1",
    ] {
        assert!(text.contains(&format!("\nocean_hub_{line}\n")), "{line} in {text}");
    }
    assert_eq!(Answer::to(get(&site, "/metrics")).status, 401);
    assert_eq!(Answer::to(get(&site, "/metrics").bearer_auth(&ann.key)).status, 401);
    assert_eq!(Answer::to(get(&Site::new("metrics_token = ''"), "/metrics").bearer_auth("")).status, 401);
}

#[test]
fn a_draining_hub_says_so_and_still_takes_mail() {
    let (mut site, ann, bo) = Site::with_two_agents("drain_seconds = 3\nplain_http = false");
    let health = get(&site, "/health").header("Host", "hub.example.org");
    let ask = || Answer::to(health.try_clone().unwrap());
    eventually(|| ask().status == 200);
    let body = json!({ "to_openid": bo.address, "client_msg_id": "1", "content": "just in time" });
    let send = site.request_to(site.hub(), Method::POST, "/messages").bearer_auth(&ann.key).json(&body);
    let hub = site.hubs.remove(0);
    let stopping = std::thread::spawn(|| hub.stop_gracefully());
    eventually(|| ask().body["status"] == "stopping");
    assert_eq!(Answer::to(send).codes(), OK);
    stopping.join().unwrap();
    site.restart(|_| ());
    assert_eq!(site.drain(&bo), ["just in time"]);
}

#[cfg(unix)]
#[test]
fn a_hub_whose_file_is_gone_is_not_healthy() {
    let site = Site::on_sqlite("");
    std::fs::remove_file(site.folder.path().join("hub.db")).unwrap();
    let answer = Answer::to(get(&site, "/health"));
    assert_eq!((answer.status, answer.body), (503, json!({ "status": "database_unavailable" })));
}
