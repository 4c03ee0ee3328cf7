//! Every operation and every MCP tool, through each interface, on a profile of a usual size and on one ten times as large.
//!
//! The rows are the cases by which the tests check agents' rights. `rows.txt` replaces those that cannot succeed time
//! after time, and `things.txt` says how to make what they use up.

mod interfaces;
mod profile;
mod things;

use std::time::Duration;

use interfaces::{INTERFACES, Interface, Timed};
use profile::Profile;

use crate::measure::{Samples, report};

const RUNS: usize = 3;
/// How many times as long the larger profile may take, unless it is shown that many times as much too.
const MOST_GROWTH: f64 = 2.0;
/// A smaller difference is within the noise of a few runs, in milliseconds.
const NOISE: f64 = 2.0;

pub fn run() {
    let mut profiles = [1, 10].map(Profile::seed);
    let rows = rows();
    let mut untimed = profiles[0].names();
    untimed.retain(|name| rows.iter().all(|row| name_of(row) != name));

    println!("  Median milliseconds at both sizes, and their ratio. * marks a call that was refused.");
    println!("  {:32}{:28}{:28}MCP", "", "command", "gateway");
    let mut grown = 0;
    let mut refusals = Vec::new();
    for row in &rows {
        let cells = INTERFACES.map(|interface| Cell::measure(&mut profiles, interface, row));
        let has_grown = cells.iter().flatten().any(Cell::has_grown);
        let columns = cells.iter().map(|cell| format!("{:28}", cell.as_ref().map_or("-".into(), Cell::describe)));
        let verdict = if has_grown { "MISSED" } else { "ok" };
        println!("  {verdict:<7}{:25}{}", name_of(row), columns.collect::<String>().trim_end());
        grown += usize::from(has_grown);
        let refusal = cells.iter().flatten().find_map(|cell| cell.refusal.as_ref());
        refusals.extend(refusal.map(|refusal| format!("  * {}: {:.150}", name_of(row), refusal.replace('\n', " "))));
    }
    for refusal in refusals {
        println!("{refusal}");
    }
    report(&format!("of {} grow faster than what they show", rows.len()), grown as f64, 0.0, "rows");
    report(&format!("have no row {untimed:?}"), untimed.len() as f64, 0.0, "operations and tools");
}

/// The lines of a table, by its path in the project.
fn table(path: &str) -> Vec<String> {
    let text = std::fs::read_to_string(format!("{}/{path}", env!("CARGO_MANIFEST_DIR"))).unwrap();
    text.lines().filter(|line| !line.is_empty() && !line.starts_with('#')).map(Into::into).collect()
}

fn name_of(row: &str) -> &str {
    row.split('|').nth(1).unwrap().trim()
}

fn rows() -> Vec<String> {
    let mut rows = table("tests/it/agents/cases.txt");
    let mut seen = std::collections::HashSet::new();
    rows.retain(|row| seen.insert(name_of(row).to_owned()));
    for own in table("benches/speed/operations/rows.txt") {
        match rows.iter_mut().find(|row| name_of(row) == name_of(&own)) {
            Some(row) => *row = own,
            None => rows.push(own),
        }
    }
    rows
}

/// One row through one interface, at both sizes.
struct Cell {
    milliseconds: [f64; 2],
    bytes: [usize; 2],
    refusal: Option<String>,
}

impl Cell {
    /// The sizes take turns, so that both meet the same load. `None` where the interface has no such operation.
    fn measure(profiles: &mut [Profile; 2], interface: Interface, row: &str) -> Option<Self> {
        let mut times: [Vec<Duration>; 2] = Default::default();
        let mut bytes = [0; 2];
        let mut refusal = None;
        for size in [0, 1].repeat(RUNS) {
            let Timed { took, answer } = interface.time(&mut profiles[size], row)?;
            times[size].push(took);
            match answer {
                Ok(answer) => bytes[size] = answer.len(),
                Err(error) => refusal = Some(error),
            }
        }
        Some(Self { milliseconds: times.map(|times| Samples::from_iter(times).median()), bytes, refusal })
    }

    fn has_grown(&self) -> bool {
        let [usual, large] = self.milliseconds;
        let shown = (self.bytes[1] as f64 / self.bytes[0].max(1) as f64).max(1.0);
        large > usual * MOST_GROWTH * shown && large - usual > NOISE
    }

    fn describe(&self) -> String {
        let [usual, large] = self.milliseconds;
        let mark = if self.refusal.is_some() { "*" } else { "" };
        format!("{usual:6.1} {large:7.1} {:5.1}x{mark}", large / usual)
    }
}
