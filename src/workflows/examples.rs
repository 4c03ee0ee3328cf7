//! The example workflows in `assets/workflows`, which need no script.

use super::rules::Workflow;
use crate::i18n::Language;

/// Each in English and in Chinese.
const EXAMPLES: [(&str, &str); 3] = [
    (
        include_str!("../../assets/workflows/morning-meetings.yaml"),
        include_str!("../../assets/workflows/morning-meetings.zh.yaml"),
    ),
    (
        include_str!("../../assets/workflows/customer-threads.yaml"),
        include_str!("../../assets/workflows/customer-threads.zh.yaml"),
    ),
    (
        include_str!("../../assets/workflows/out-of-office.yaml"),
        include_str!("../../assets/workflows/out-of-office.zh.yaml"),
    ),
];

/// Each example in the user's language, with its file's text.
pub fn examples() -> Vec<(Workflow, &'static str)> {
    let files = EXAMPLES.map(|(english, chinese)| if Language::current() == Language::Zh { chinese } else { english });
    files.into_iter().filter_map(|file| Some((Workflow::read(file).ok()?, file))).collect()
}
