//! The words of a sentence that say nothing about its subject.

use std::collections::HashSet;
use std::sync::LazyLock;

use super::tokens::Word;

const ENGLISH: &str = "a about after again ago all already also am an and any anything are as at back be been before \
    being but by can could d did didn discuss discussed do does doesn doing don earlier else ever find for from get go \
    going got had happened has have he hear heard hello her here hey hi him his how i if in into is isn it its just know \
    last let like ll m me mean mention mentioned more my need news no not now of ok okay on one or other our out over \
    please re really remember remind s said say she should so some something spoke still t talk talked talking tell \
    than thanks that the their them then there these they thing think this those time to told too up us ve very want \
    was wasn we were what whatever when where which who why will with would yes yet you your \
    whom whose herself himself themselves during";
const CHINESE: &str = "的 了 吗 呢 吧 啊 呀 嘛 哦 啦 么 我 你 您 他 她 它 这 那 哪 是 说 还 也 就 都 又 把 被 很 \
    上次 上回 之前 以前 刚才 前面 后来 前几天 那天 那个 这个 哪个 那些 这些 那件事 这件事 那件 这件 那份 这份 那本 那家 那篇 \
    那张 那位 那事 那边 这边 那里 这里 哪里 哪儿 一个 一下 我们 你们 他们 她们 咱们 说过 提到 提过 聊过 聊的 讲的 讲过 提的 \
    讨论过 接着 继续 关于 怎么样 怎么 怎样 什么时候 什么 为什么 如何 多少 是不是 有没有 能不能 还有 没有 已经 现在 可以 \
    记得 知道 觉得 请问 帮我 给我 跟我 跟你 和你 在哪里 在哪儿 在哪 来着 到底 对了 的事 的事情 东西 但是 因为 所以 如果 然后 \
    哪些 谁 什么样";
/// Words that hold a filler character and are not filler.
const KEPT: &str = "目的 的士 的确 了解 酒吧 网吧 贴吧 吧台 呢子 小说 说明 说法 说服 传说 解说 游说 演说 学说 还款 还钱 还贷 \
    还原 归还 偿还 就业 就诊 就医 就餐 成就 成都 首都 京都 都市 把手 把握 把关 拖把 被子 被告 被动 棉被 吉他 其他 自我 迷你";
/// Words that frame a question, and that its answer will hardly have.
const VAGUE: &str = "according activities activity both currently describe done each feel first kind kinds likely long \
    many might much name names often recent recently share shared sort take took type types use used way ways went \
    在 和 跟 与 有 去 做 过 会 要 让 给 为 对 到 时 事 叫 名字 地方 时候 最近 平时 一般 多久 事情";
const LONGEST: usize = 4;

static STOP_WORDS: LazyLock<HashSet<&str>> =
    LazyLock::new(|| ENGLISH.split_whitespace().chain(CHINESE.split_whitespace()).collect());

/// For each word, whether it tells what the text is about. If none would, they all do.
pub(super) fn keyword_flags(text: &str, words: &[Word]) -> Vec<bool> {
    let mut flags = Vec::with_capacity(words.len());
    while let Some(rest) = words.get(flags.len()..).filter(|rest| !rest.is_empty()) {
        let run = 1 + rest.windows(2).take(LONGEST - 1).take_while(|pair| pair[0].pairs_with(&pair[1])).count();
        let known = |length: usize| {
            let spelled: String = rest.iter().take(length).map(|word| word.folded.as_str()).collect();
            let is_kept = KEPT.split_whitespace().any(|kept| kept == spelled);
            (is_kept || STOP_WORDS.contains(spelled.as_str())).then_some((length, is_kept))
        };
        let (length, is_keyword) = (1..=run).rev().find_map(known).unwrap_or((1, true));
        flags.extend(std::iter::repeat_n(is_keyword, length));
    }
    for (flag, word) in flags.iter_mut().zip(words).skip(1) {
        // Inside a sentence, these are somebody's name.
        let is_name = matches!(text.get(word.bytes.clone()), Some("Will" | "Don"));
        *flag |= is_name && !text.split_at(word.bytes.end).1.starts_with("'t");
    }
    // Two characters alone are one word, whatever they are.
    let is_one_word = matches!(words, [first, second] if first.pairs_with(second));
    if is_one_word || !flags.contains(&true) { vec![true; words.len()] } else { flags }
}

/// For each word, whether it only frames a question. A lone Chinese character does so wherever it stands, which costs
/// a real word such as 会议 little, since its other half keeps its weight.
pub(super) fn vague_flags(words: &[Word]) -> Vec<bool> {
    let is_vague = |spelled: &str| VAGUE.split_whitespace().any(|vague| vague == spelled);
    let mut flags: Vec<_> = words.iter().map(|word| is_vague(&word.folded)).collect();
    for (index, pair) in words.windows(2).enumerate() {
        if pair[0].pairs_with(&pair[1]) && is_vague(&format!("{}{}", pair[0].folded, pair[1].folded)) {
            flags[index..=index + 1].fill(true);
        }
    }
    flags
}

#[cfg(test)]
mod tests {
    use super::*;

    fn subject(text: &str) -> String {
        let words = super::super::tokens::words(text);
        words
            .iter()
            .zip(keyword_flags(text, &words))
            .filter(|(_, is_keyword)| *is_keyword)
            .map(|(word, _)| word.folded.as_str())
            .collect()
    }

    #[test]
    fn a_sentence_comes_down_to_its_subject() {
        assert_eq!(subject("上次说的那个方案呢？"), "方案");
        assert_eq!(subject("你提到的那本小说怎么样了"), "小说");
        assert_eq!(subject("What about the lease we discussed?"), "lease");
    }

    #[test]
    fn filler_alone_is_searched_as_it_is() {
        assert_eq!([subject("AND"), subject("那个呢"), subject("说唱")], ["and", "那个呢", "说唱"]);
    }
}
