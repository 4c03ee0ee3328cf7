use proptest::prelude::*;

use super::*;
use crate::text::samples::seeded;

fn shown(words: &str, width: u16) -> Vec<String> {
    lines(words, width, Style::new(), &Theme::default()).iter().map(Line::to_string).collect()
}

/// What has this modifier.
fn marked(words: &str, width: u16, modifier: Modifier) -> String {
    let rows = lines(words, width, Style::new(), &Theme::default());
    let spans = rows.iter().flat_map(|row| &row.spans);
    spans.filter(|span| span.style.add_modifier.contains(modifier)).map(|span| &*span.content).collect()
}

#[test]
fn code_keeps_its_columns_and_every_character() {
    let rows = shown("````\r\na\t**b**\n```\n  x = 你好 + 1\n````\n> so\n```sh\nls\n```\n~~~\nend", 11);
    let expected = ["┃ a   **b**", "┃ ```", "┃   x = 你", "┃↳好 + 1", "┆ so", "┃ sh", "┃ ls", "~~~", "end"];
    assert_eq!(rows, expected);
}

#[test]
fn a_link_is_underlined_on_each_row_that_it_takes_and_its_address_always_shows() {
    assert_eq!(marked("看https://a.example/long吧", 12, Modifier::UNDERLINED), "https://a.example/long");
    assert_eq!(shown("see [the **docs**](https://a.example/_a_).", 80), ["see the docs (https://a.example/_a_)."]);
    assert_eq!(shown("[https://a.example](https://b.example)", 80), ["https://a.example (https://b.example)"]);
}

#[test]
fn emphasis_loses_its_markers_in_english_and_beside_chinese_punctuation() {
    for (source, words, modifier, emphasised) in [
        ("a **bold** word", "a bold word", Modifier::BOLD, "bold"),
        ("*one* and _two_.", "one and two.", Modifier::ITALIC, "onetwo"),
        ("***both***", "both", Modifier::BOLD | Modifier::ITALIC, "both"),
        ("was ~~ten~~ nine", "was ten nine", Modifier::CROSSED_OUT, "ten"),
        ("**注意：**明天停水", "注意：明天停水", Modifier::BOLD, "注意："),
        ("他说**“好”**了", "他说“好”了", Modifier::BOLD, "“好”"),
        ("涨了**50%**以上", "涨了50%以上", Modifier::BOLD, "50%"),
        ("先跑**`make`**再说", "先跑make再说", Modifier::BOLD, "make"),
        ("**结论。**OK", "结论。OK", Modifier::BOLD, "结论。"),
        ("**甲**和**乙**", "甲和乙", Modifier::BOLD, "甲乙"),
        ("<b> **x** `a*b*`", "<b> x a*b*", Modifier::BOLD, "x"),
    ] {
        assert_eq!(shown(source, 80), [words]);
        assert_eq!(marked(source, 80, modifier), emphasised, "{source}");
    }
}

#[test]
fn everyday_text_shows_as_it_was_typed() {
    for text in [
        "2*3*4 and 2**3**4 and (a+b)*(c+d)*e and 2 * 3 * 4",
        "长*宽*高，电话138****5678或139****1234",
        "snake_case_name, __init__, _private, ^_^ and ^_^, *_*",
        "<b>bold</b> <!-- hidden --> <https://a.example>",
        r"C:\Users\me\_new\*.txt and \\server\share and \*this\*",
        "*.rs,*.md src/*/*.rs a/**/b/**/c /* c */ * * * * *",
        "&#27;[2J &amp; &lt; &#x202E;",
        "好的~~谢谢~~ ~5 to ~6, ~/a ~b~",
        "don`t, can`t",
        "cells[0](x) [a](javascript:b) [a]: https://a.example [](https://a.example)",
        "#1 is done\n#2 is not",
        "# of seats",
        "# clean up\nrm -r build",
        "- just this",
        "- \n- ",
        "- old\n- older\n+ new",
        "one\ntwo  \n\n\nthree\n---\n===",
        "  two in\n    four *in*\n\t\n3. third\n7) seventh",
    ] {
        let typed: Vec<_> = text.split('\n').map(str::trim_end).collect();
        assert_eq!(shown(text, 100), typed);
    }
}

#[test]
fn lists_hang_and_quotations_nest() {
    let rows = shown("## Plan\n- one two three\n  * four\n10. five six seven\n> > deep\n> - item", 12);
    let expected = ["Plan", "• one two", "  three", "  • four", "10. five six", "    seven", "┆ ┆ deep", "┆ • item"];
    assert_eq!(rows, expected);
}

#[test]
fn what_was_found_has_its_row() {
    let found = Found { line: 3, words: "four".into() };
    let source = "```\nfour\n```\none two three four";
    let (rows, row) = lines_marking(source, Some(&found), 8, Style::new(), &Theme::default());
    assert_eq!(row, Some(3));
    assert_eq!(rows[3].spans, [Span::styled("four", Style::new().add_modifier(Modifier::REVERSED))]);
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn only_markers_are_ever_left_out(
        source in r"(\*|\*\*|_|~~|`|\[|\]\(|\)|!|<|\\|&#27;| |\n|- |> |a|老|：|https://a\.b|\x1b){0,30}",
        width in 0..30_u16,
    ) {
        let words = |text: &str| text.chars().filter(|it| it.is_alphanumeric()).collect::<String>();
        let rows = shown(&source, width).concat();
        prop_assert_eq!(words(&rows), words(&source));
        prop_assert!(!rows.contains(char::is_control));
    }
}
