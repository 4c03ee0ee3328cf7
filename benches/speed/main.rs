//! `cargo bench [-- WORD]` measures the release binary as users run it, on loopback and in temporary homes.
//! Only the groups whose name holds WORD run. `docs/performance.md` has the method and the figures.

// A benchmark has no use for much of what the tests share.
#[cfg(test)]
#[allow(dead_code, unused_imports)]
#[path = "../../tests/it/support/mod.rs"]
mod support;
#[cfg(test)]
#[allow(dead_code)]
#[path = "../../tests/it/agents/world.rs"]
mod world;

#[cfg(test)]
mod admin;
#[cfg(test)]
mod agent;
#[cfg(test)]
mod arriving;
#[cfg(test)]
mod availability;
#[cfg(test)]
mod catching_up;
#[cfg(test)]
#[cfg(unix)]
mod cluster;
#[cfg(test)]
mod commands;
#[cfg(test)]
mod contacts;
#[cfg(test)]
mod contacts_view;
#[cfg(test)]
mod cost;
#[cfg(test)]
mod crowd;
#[cfg(test)]
mod delivery;
#[cfg(test)]
mod directory;
#[cfg(test)]
mod encryption;
#[cfg(test)]
mod files;
#[cfg(test)]
mod gateway;
#[cfg(test)]
mod groups;
#[cfg(test)]
mod growth;
#[cfg(test)]
mod history;
#[cfg(test)]
mod hub;
#[cfg(test)]
mod market;
#[cfg(test)]
mod mcp;
#[cfg(test)]
mod measure;
#[cfg(test)]
mod meetings;
#[cfg(test)]
mod names;
#[cfg(test)]
mod namesakes;
#[cfg(test)]
mod operations;
#[cfg(test)]
mod pasting;
#[cfg(test)]
mod people;
#[cfg(test)]
mod recall;
#[cfg(test)]
mod screen;
#[cfg(test)]
mod sources;
#[cfg(test)]
mod views;
#[cfg(test)]
mod watching;
#[cfg(test)]
mod workflows;

fn main() {
    let groups: &[(&str, fn())] = &[
        ("screen", screen::run),
        ("arriving", arriving::run),
        ("pasting", pasting::run),
        ("views", views::run),
        ("commands", commands::run),
        ("catching-up", catching_up::run),
        ("encryption", encryption::run),
        ("delivery", delivery::run),
        ("groups", groups::run),
        ("meetings", meetings::run),
        ("availability", availability::run),
        ("market", market::run),
        ("directory", directory::run),
        ("files", files::run),
        ("crowd", crowd::run),
        ("hub", hub::run),
        #[cfg(unix)]
        ("cluster", cluster::run),
        ("contacts", contacts::run),
        ("contacts-view", contacts_view::run),
        ("names", names::run),
        ("namesakes", namesakes::run),
        ("recall", recall::run),
        ("sources", sources::run),
        ("gateway", gateway::run),
        ("mcp", mcp::run),
        ("workflows", workflows::run),
        ("operations", operations::run),
        ("growth", growth::run),
    ];
    let wanted: Vec<String> = std::env::args().skip(1).filter(|word| !word.starts_with('-')).collect();
    for (name, run) in groups.iter().filter(|(name, _)| wanted.is_empty() || wanted.iter().any(|it| name.contains(it)))
    {
        println!("\n{name}");
        run();
    }
}
