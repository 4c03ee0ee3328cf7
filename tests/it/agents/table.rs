//! Every operation, as each kind of agent, by each route.

use super::routes::{Agent, ROUTES, Route, Verdict};
use super::world::{SECRETS, VISIBLE, World};

const ALL_GRANTS: &str = "strangers,meetings,files,contacts,groups,publish,market,workflows";

/// Those whose requests change things come last.
const KINDS: [(&str, &[&str]); 6] = [
    ("reader", &["narrow", "--read-only"]),
    ("narrowed", &["narrow", "--only", VISIBLE]),
    ("revoked", &["revoke"]),
    ("usual", &[]),
    ("registered", &["register", "--permissions", "permissions.json"]),
    ("granted", &["grant", ALL_GRANTS]),
];

/// The table, as the manual has it. `Done` stands for having the right.
fn expected(kind: &str, row: &str, route: Route) -> Verdict {
    let (verb, reach) = row.split_once('-').unwrap_or((row, ""));
    let is_about_the_bus = ["bus", "permitted", "unbound"].contains(&reach);
    // A workflow's program has no events or workflows but those that its permissions name.
    let needs_permission = reach == "permitted" || row == "ask-bus";
    let is_refused = match kind {
        _ if verb == "admin" => true,
        "revoked" => true,
        "registered" => verb != "basic" && (!is_about_the_bus || reach == "unbound"),
        _ if route == Route::Program && (needs_permission || reach == "unbound") => true,
        "reader" => verb == "write" || verb == "ask",
        "narrowed" => !reach.is_empty(),
        _ => false,
    };
    let is_trusted_with_it = kind == "registered" || (kind == "granted" && reach != "always");
    match verb {
        _ if is_refused => Verdict::Refused,
        "ask" if !is_trusted_with_it => Verdict::Asked,
        _ => Verdict::Done,
    }
}

#[test]
fn every_operation_has_the_same_answer_by_every_route_for_each_kind_of_agent() {
    let world = World::start();
    let cases = world.all_cases();
    let hello = world.served.connect(&world.alice.token(&["--name", "lister"])).hello;
    let mut untried = hello["features"]["methods"].as_array().unwrap().clone();
    untried.retain(|method| method != "connect" && cases.iter().all(|case| *method != case.method));
    assert!(untried.is_empty(), "cases.txt lacks {untried:?}");

    let mut wrong = Vec::new();
    for (kind, rights) in KINDS {
        let mut agent = Agent::new(&world, kind, rights);
        for (case, route) in cases.iter().flat_map(|case| ROUTES.map(|route| (case, route))) {
            let audited = world.last_audited(&agent.holder(route));
            let Some((verdict, told)) = agent.run(route, case) else { continue };
            let mut complain =
                |what: &str| wrong.push(format!("{kind} {route:?} {}: {what}: {told:.300}", case.method));

            let wanted = expected(kind, &case.row, route);
            // Once one route has done it, the others may find nothing left to ask about.
            let is_spent = kind == "granted" && verdict == Verdict::Failed;
            if verdict != wanted && !(verdict == Verdict::Failed && wanted == Verdict::Done) && !is_spent {
                complain(&format!("{verdict:?}, not {wanted:?}"));
            }
            let has_changed = verdict == Verdict::Done && !case.row.starts_with("read") && case.row != "basic";
            let is_a_search = case.method.ends_with(".search");
            if (verdict == Verdict::Refused || (has_changed && !is_a_search))
                && world.last_audited(&agent.holder(route)) == audited
            {
                complain("not in the audit log");
            }
            if kind == "narrowed" && SECRETS.iter().any(|secret| told.contains(secret)) {
                complain("it learns of the hidden contact");
            }
        }
    }
    assert!(wrong.is_empty(), "{} wrong answers:\n{}", wrong.len(), wrong.join("\n"));
}

#[test]
fn no_agent_reaches_what_only_commands_do_for_the_user() {
    let world = World::start();
    world.alice.ok(&["agent", "grant", "Claude", ALL_GRANTS]);
    world.alice.ok(&["market", "mandate", &world.fill("$LISTING"), "--limit-price", "73.57", "--yes"]);
    let keys = world.alice.data_dir().join("identity.json");
    assert!(keys.exists());
    let lines = format!(
        "gateway token --scopes admin\ngateway tokens\ngateway revoke 1\nrenew-key\ncertificate --accept sha256:00\n\
         backup out.backup\nrestore out.backup\nactivate\nexport out.vcf\nmeetings export out.ics\n\
         history 老王 --export out.txt\nimport twins.vcf\nrestore-roster\nrecall add-folder .\n\
         recall import twins.vcf --channel x\nrecall remove x\nmarket requests approve 1\n\
         market mandate $LISTING --limit-price 1\nagent register --name x --program more.json\nagent reset Claude\n\
         events subscribe --types a.b --handler more.json\nsend 老王 --file {}\nhub\n",
        keys.display()
    );
    for line in world.fill(&lines).lines().chain([""]) {
        let words = shlex::split(line).unwrap();
        let outcome = world.alice.as_agent("Claude", &words.iter().map(String::as_str).collect::<Vec<_>>());
        assert_eq!(outcome.json()["error"], "forbidden", "{line}: {outcome:#?}");
    }
    world.alice.ok(&["agent", "grant", "Claude", "market", "--remove"]);
    world.wang.ok(&["check"]);
    world.wang.ok(&["market", "offer", &world.fill("$DEAL"), "--price", "55", "--condition", "a receipt", "--yes"]);
    assert!(crate::support::term::eventually(|| world
        .alice
        .ok(&["market", "show", &world.fill("$DEAL")])
        .contains("a receipt")));
    let request = world.alice.asks("Claude", &["market", "offer", &world.fill("$DEAL"), "--price", "60"]);
    assert!(world.alice.ok(&["approvals", "show", &request]).contains("outside"));
    assert!(!world.alice.as_agent("Claude", &["approvals", "show", &request]).stdout.contains("outside"));
    for line in ["market mandates", "market show $DEAL", "market report", "events query", "approvals"] {
        let told = world.alice.as_agent("Claude", &world.fill(line).split(' ').collect::<Vec<_>>()).ends(0, "").stdout;
        let place = told.find(":7357").or(told.find("¥73.57"));
        assert_eq!(place, None, "{line} tells the limit: {told}");
    }
}
