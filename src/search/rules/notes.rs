//! Cutting a note into passages: one for each heading, and more where a section is long.

/// Characters in a passage: a few paragraphs, so that the words of a hit stand near each other.
const LONGEST: usize = 900;
/// Characters that are repeated across a cut through unbroken text, so that the word at the cut is still found.
const OVERLAP: usize = 20;
/// Characters of a heading that are repeated on each of its passages.
const LONGEST_HEADING: usize = 120;

#[derive(Debug, PartialEq)]
pub struct Section {
    /// Empty before the first heading.
    pub heading: String,
    pub text: String,
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Markup {
    Markdown,
    Plain,
}

impl Markup {
    /// `None` for a file that is not a note.
    pub fn of_extension(extension: &str) -> Option<Self> {
        match extension.to_ascii_lowercase().as_str() {
            "md" | "markdown" | "mdown" | "mdx" => Some(Self::Markdown),
            "txt" | "text" | "org" | "rst" => Some(Self::Plain),
            _ => None,
        }
    }
}

/// A note as it is searched, or `None` if too much of it is noise.
pub fn tidied(text: &str) -> Option<String> {
    // DOS ends a file with Ctrl-Z, and a crash can pad one with zeros.
    let text = text.trim_start_matches('\u{feff}').trim_end_matches(['\0', '\u{1a}']);
    let is_noise = |c: &char| *c == '\u{fffd}' || (c.is_control() && !c.is_whitespace() && *c != '\u{1b}');
    let is_text = text.chars().filter(is_noise).count() <= 1 + text.chars().count() / 20;
    is_text.then(|| text.replace("\r\n", "\n").replace('\r', "\n").replace('\0', " "))
}

/// Every word of the note is in some passage. A heading is the start of its first one.
pub fn passages(note: &str, markup: Markup) -> Vec<Section> {
    let sections = match markup {
        Markup::Markdown => sections(note),
        Markup::Plain => vec![Section { heading: String::new(), text: note.to_owned() }],
    };
    let cut = |Section { heading, text }: Section| {
        let heading: String = heading.chars().take(LONGEST_HEADING).collect();
        pieces(&text)
            .into_iter()
            .map(|it| Section { heading: heading.clone(), text: it.to_owned() })
            .collect::<Vec<_>>()
    };
    sections.into_iter().flat_map(cut).collect()
}

fn sections(note: &str) -> Vec<Section> {
    let (properties, body) =
        note.strip_prefix("---\n").and_then(|rest| rest.split_once("\n---\n")).unwrap_or(("", note));
    let mut sections = vec![Section { heading: String::new(), text: properties.to_owned() }];
    let mut open = Section { heading: String::new(), text: String::new() };
    let mut has_body = false;
    let mut lines = body.lines().peekable();
    let mut fence = None;
    while let Some(line) = lines.next() {
        let mark = ["```", "~~~"].into_iter().find(|mark| line.trim_start().starts_with(mark));
        let is_code = fence.is_some() || mark.is_some();
        fence = if fence == mark { None } else { fence.or(mark) };
        let may_be_heading = !is_code && !line.trim().is_empty();
        let mut heading = None;
        if may_be_heading {
            heading = hashed_heading(line);
            if heading.is_none() && lines.peek().is_some_and(|next| is_underline(next)) {
                lines.next();
                heading = Some(line.trim());
            }
        }
        if let Some(heading) = heading {
            // A heading with nothing beneath it stays with the next one.
            if has_body {
                sections.push(Section { heading: open.heading, text: std::mem::take(&mut open.text) });
                has_body = false;
            }
            open.heading = heading.to_owned();
        }
        has_body |= heading.is_none() && !line.trim().is_empty();
        open.text.extend([heading.unwrap_or(line), "\n"]);
    }
    sections.push(open);
    sections
}

/// `## Plan`, but not the tag `#plan`.
fn hashed_heading(line: &str) -> Option<&str> {
    let words = line.trim_start_matches('#');
    let is_heading = (1..=6).contains(&(line.len() - words.len())) && words.starts_with(char::is_whitespace);
    is_heading.then(|| words.trim())
}

fn is_underline(line: &str) -> bool {
    let line = line.trim_end();
    line.len() >= 3 && ['=', '-'].into_iter().any(|mark| line.chars().all(|it| it == mark))
}

fn pieces(text: &str) -> Vec<&str> {
    let mut pieces = Vec::new();
    let mut rest = text.trim();
    while let Some((limit, _)) = rest.char_indices().nth(LONGEST) {
        let window = rest.split_at(limit).0;
        let (end, next) = match best_break(window) {
            Some(at) => (at, at),
            None => (limit, window.char_indices().nth(LONGEST - OVERLAP).map_or(limit, |(at, _)| at)),
        };
        pieces.push(rest.split_at(end).0.trim_end());
        rest = rest.split_at(next).1.trim_start();
    }
    if !rest.is_empty() {
        pieces.push(rest);
    }
    pieces
}

/// The end of the last paragraph, or else line, sentence or word, unless that leaves a scrap.
fn best_break(window: &str) -> Option<usize> {
    let kinds: [&[&str]; 4] =
        [&["\n\n"], &["\n"], &["。", "！", "？", ". ", "! ", "? "], &["，", "；", "、", " ", "\t"]];
    kinds.into_iter().find_map(|marks| {
        let ends = marks.iter().filter_map(|mark| Some(window.rfind(mark)? + mark.len()));
        ends.max().filter(|end| *end > window.len() / 3)
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn headings_start_passages_and_tags_and_code_do_not() {
        let note =
            "---\ntags: [健康]\n---\n# 计划\n## 体检\n周五\n#tag\n```sh\n# comment\n```\n\nBudget\n===\n12k\n# End";
        let found = passages(note, Markup::Markdown);
        let found: Vec<_> = found.iter().map(|it| (it.heading.as_str(), it.text.as_str())).collect();
        let expected = [
            ("", "tags: [健康]"),
            ("体检", "计划\n体检\n周五\n#tag\n```sh\n# comment\n```"),
            ("Budget", "Budget\n12k"),
            ("End", "End"),
        ];
        assert_eq!(found, expected);
        assert_eq!(passages("a\n# b\nc", Markup::Plain).len(), 1);
    }

    #[test]
    fn a_long_section_is_cut_between_sentences_and_loses_nothing() {
        let note: String = (0..500).map(|number| format!("这是第{number}句话。")).collect();
        let found = pieces(&note);
        assert!(found.len() > 4 && found.iter().all(|it| it.ends_with('。') && it.chars().count() <= LONGEST));
        assert_eq!(found.concat(), note);
    }

    #[test]
    fn a_word_at_a_cut_through_unbroken_text_stays_whole() {
        for before in LONGEST - 4..LONGEST + 2 {
            let note = format!("{}体检报告{}", "字".repeat(before), "字".repeat(LONGEST));
            assert!(pieces(&note).iter().any(|it| it.contains("体检报告")), "{before}");
        }
    }

    #[test]
    fn a_broken_character_is_not_a_binary_file() {
        assert_eq!(tidied("体检报告\r\u{fffd}").unwrap(), "体检报告\n\u{fffd}");
        assert_eq!(tidied("apples\0\ngrapes").unwrap(), "apples \ngrapes");
        assert_eq!(tidied("p\0e\0a\0r\0"), None);
        assert_eq!(tidied("‰PNG\r\n\x1a\n\0\0\0\rIHDR"), None);
    }
}
