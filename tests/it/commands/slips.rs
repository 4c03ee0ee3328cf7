//! The usual slips in YAML, JSON and TOML are named with their place and what to change.

use crate::support::User;

#[test]
fn a_tab_in_yaml_is_named_with_its_line_in_both_languages() {
    let file = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/fixtures/failing/yaml-cause.yaml");
    let user = User::new();
    user.run(&["workflow", "add", file]).ends(1, "line 3 column 1: the line is indented with a tab; replace the tab");
    user.run(&["--lang", "zh", "workflow", "add", file])
        .ends(1, "第 3 行第 1 列：这一行用制表符（Tab）缩进，请改用空格");
}

#[test]
fn a_condition_that_would_be_passed_over_is_a_mistake() {
    let user = User::new();
    let workflow = "workflow_id: w\ntrigger:\n  event_type: a.b\nsteps:\n  - agent: ocean-chat\n    action: notify\n    input: { text: hi }\n";
    for (added, code, words) in [
        ("    condition: { payload.n: 1 }", 0, ""),
        ("conditions: { payload.n: 1 }", 1, "conditions: has no effect here. Move it inside trigger"),
        ("    if: { payload.n: 1 }", 1, "steps[0].if: has no effect, so the step would always run"),
    ] {
        user.write_file("workflow", format!("{workflow}{added}\n"));
        user.run(&["workflow", "validate", "workflow"]).ends(code, words);
    }
}

/// Each case is a file, the line of its slip and some words of the cause.
fn assert_explained(cases: &[(&str, usize, &str)]) {
    let user = User::new();
    let mut wrong = Vec::new();
    for (text, line, cause) in cases {
        user.write_file("workflow", text);
        let said = user.run(&["workflow", "validate", "workflow"]).ends(1, "").stderr;
        if !(said.contains(&format!("line {line} column")) && said.contains(cause)) {
            wrong.push(format!("{text:?}: {said}"));
        }
    }
    assert!(wrong.is_empty(), "{}", wrong.concat());
}

#[test]
fn slips_in_yaml() {
    assert_explained(&[
        ("a:\n  b: 1\n  \tc: 2\n", 3, "tab"),
        ("a:\n  - b: 1\n\t- c: 2\n", 3, "tab"),
        ("a: |\n  one\n\ttwo\n", 3, "tab"),
        ("a:\n  - b: 1\n c: 2\n", 3, "indentation"),
        ("a:\n  b: 1\n   c: 2\n", 3, "indentation"),
        ("a:\n  - b: 1\n  c: 2\n", 3, "indentation"),
        ("a: |\n  Note: it's: \"so\n  x=1\nb:\n    c: 1\n  d: 2\n", 6, "indentation"),
        ("a:1\nb: 2\n", 1, "space is missing"),
        ("a: 1\nb:2\nc: 3\n", 2, "space is missing"),
        ("a：1\nb: 2\n", 1, "full-width"),
        ("a:\u{a0}1\nb: 2\n", 1, "no-break"),
        ("a: 1\nb = 2\nc: 3\n", 2, "colon is missing"),
        ("a: 1\nsteps\n  - b: 1\n", 2, "colon is missing"),
        ("a:\n  -b: 1\n   c: 2\n", 2, "after its dash"),
        ("a: 1\nb: Note: call\n", 2, "colon of its own"),
        ("a: “Note: call”\n", 1, "curly quote"),
        ("a: \"one\nb: 2\nc: 3\n", 1, "not closed"),
        ("a: \"one\nb: \"two\"\n", 1, "not closed"),
        ("a: 'it's late'\n", 1, "quotes end before"),
        ("a: \"C:\\Users\\me\"\n", 1, "backslash"),
        ("a: [1, 2\nb: 3\n", 1, "never closed"),
        ("a: { b: hi\n", 1, "never closed"),
        ("a: 1\nb: */5 * * * *\n", 2, "needs quotes"),
        ("a: {{ name }} said\n", 1, "needs quotes"),
        ("a: { b: {{ name }} }\n", 1, "needs quotes"),
        ("a: @ann\n", 1, "needs quotes"),
        ("a: [urgent] call\n", 1, "needs quotes"),
        ("```yaml\na: 1\n```\n", 1, "Markdown"),
        ("---\na: 1\n---\nb: 2\n", 3, "one document"),
        ("a: 1\nb: \u{1b}[32m\n", 2, "control character"),
    ]);
    let user = User::new();
    user.write_file("workflow", "a: 1\nb: .nan\n");
    user.run(&["workflow", "validate", "workflow"]).ends(1, "line 2: .nan");
}

#[test]
fn slips_in_json() {
    assert_explained(&[
        ("{\n\"a\": 1,\n}", 2, "no comma may follow"),
        ("{\"a\": [1,\n]}", 1, "no comma may follow"),
        ("{\"a\": \"x\"\n\"b\": 2}", 2, "comma is missing"),
        ("{\"a\": 1\n\"b\": 2}", 2, "comma is missing"),
        ("{\"a\" 1}", 1, "colon is missing"),
        ("{\"a\": }", 1, "value is missing"),
        ("// mine\n{\"a\": 1}", 1, "no comments"),
        ("{\"a\": 1, // mine\n\"b\": 2}", 1, "no comments"),
        ("{'a': 1}", 1, "single quotes"),
        ("{\"名\": “x”}", 1, "column 7: this is a curly quote"),
        ("{\"a\"：1}", 1, "full-width"),
        ("{\"a\": True}", 1, "lower case"),
        ("{\"a\": tomorrow}", 1, "needs double quotes"),
        ("{\"a\": 1,\nb: 2}", 2, "needs double quotes"),
        ("{\"a\": \"x,\n\"b\": 2}", 1, "not closed"),
        ("{\"a\": \"say \"hi\"\"}", 1, "quotes end before"),
        ("{\"a\": \"C:\\Users\"}", 1, "backslash"),
        ("{\"a\":\n[1, 2", 2, "never closed"),
        ("{\"a\": [1}", 1, "does not match"),
        ("{\"a\": 1}\n}", 2, "follows the closing"),
    ]);
    let user = User::new();
    user.write_file("event.json", "{\"event_type\": \"a.b\",}");
    user.run(&["events", "publish", "--file", "event.json"]).ends(2, "line 1 column 21: no comma may follow");
}

#[test]
fn slips_in_toml() {
    let user = User::new();
    std::fs::create_dir_all(user.data_dir()).unwrap();
    for (line, cause) in [
        ("theme = dark", "text needs double quotes"),
        ("gateway.allowed_origins = [here]", "text needs double quotes"),
        ("theme = #ff0000", "text needs double quotes"),
        ("theme = “dark”", "this is a curly quote"),
        ("theme ＝ \"dark\"", "this is full-width"),
        ("theme: \"dark\"", "a setting takes an equals sign"),
        ("theme = \"dark", "a quote is opened"),
        ("theme =", "the value is missing"),
        ("mouse = False", "write true or false"),
        ("theme = \"dark\" // mine", "only # starts a comment"),
        ("theme = \"C:\\Users\"", "a backslash"),
        ("keys.compose.send = [\"f5\" \"f6\"]", "a comma is missing"),
        (
            "[gateway",
            "a bracket is opened and never closed; close it, or check that the file is whole. The settings under",
        ),
    ] {
        std::fs::write(user.data_dir().join("config.toml"), format!("# mine\n{line}\n")).unwrap();
        user.run(&["availability", "calendars"]).ends(0, &format!("config.toml:2: {cause}"));
    }
}
