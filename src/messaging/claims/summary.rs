//! Somebody's JSON as a line that a person can read.

use serde_json::Value;

use crate::text;

const LONGEST_LINE: usize = 200;
/// So that one long field leaves room for the others.
const LONGEST_VALUE: usize = 80;

pub fn line(structured: &Value) -> String {
    let whole = match structured {
        Value::Object(fields) if !fields.is_empty() => {
            let fields = fields.iter().take(LONGEST_LINE);
            fields.map(|(name, value)| format!("{name}: {}", brief(value))).collect::<Vec<_>>().join(" · ")
        }
        other => brief(other),
    };
    text::cut(&text::inert_line(&whole), LONGEST_LINE).into_owned()
}

fn brief(value: &Value) -> String {
    let words = value.as_str().map_or_else(|| value.to_string(), String::from);
    text::cut(&text::inert_line(&words), LONGEST_VALUE).into_owned()
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    #[test]
    fn a_line_is_readable_short_and_inert() {
        assert_eq!(
            line(&json!({ "move": "e4", "clock": [60, 59], "draw": null })),
            "move: e4 · clock: [60,59] · draw: null"
        );
        assert_eq!([line(&json!({})), line(&json!("ping"))], ["{}", "ping"]);

        let long = line(
            &json!({ "a": "长".repeat(9_000), "b": "seen", "c\u{1b}[2J\n": "x".repeat(900), "d": "y".repeat(900) }),
        );
        assert!(long.contains("b: seen") && !long.contains(['\u{1b}', '\n']), "{long}");
        assert!(text::width(&long) <= LONGEST_LINE);
    }
}
