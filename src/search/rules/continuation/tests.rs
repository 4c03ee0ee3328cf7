use proptest::prelude::*;

use super::*;

fn subjects(message: &str) -> Vec<String> {
    leads(message).iter().map(Lead::words).collect()
}

#[test]
fn the_subject_is_what_remains_without_cues_and_fillers() {
    for (message, subject) in [
        ("上次说的那个方案呢？", "方案"),
        ("之前跟你提过的装修预算，你考虑得怎么样了", "装修预算"),
        ("那个民宿涨价了", "民宿"),
        ("接着说，会议纪要谁来写", "会议纪要"),
        ("体检报告后来怎么样了", "体检报告"),
        ("As we discussed, the Zürich lease is ready", "zurich lease"),
        ("Did you buy that espresso grinder you mentioned to your boss?", "espresso grinder"),
        ("ＡＮＹ ＵＰＤＡＴＥ on the visa?", "visa"),
        ("请看装修预算v2.xlsx吧", "装修预算 v2 xlsx"),
        ("see Q3_plan.final.PDF.", "q3 plan final pdf"),
        ("张医生周三在吗", "张医生"),
        ("I ran into Sarah Connor", "sarah connor"),
    ] {
        assert_eq!(subjects(message), [subject], "{message}");
    }
}

#[test]
fn fillers_lookalikes_quotations_and_cues_without_a_subject_lead_nowhere() {
    for message in [
        "那个，晚饭吃什么",
        "那个我今天请假",
        "那个啥，空调坏了",
        "我马上回公司",
        "你说的对",
        "上次那个呢",
        "这个小程序挺好用",
        "This is the last time I order pizza",
        "Sorry about that, traffic was awful",
        "> 上次说的方案\n好",
        "```\nopen('notes.txt')\n```",
        "https://example.org/report.pdf",
    ] {
        assert_eq!(subjects(message), [""; 0], "{message}");
    }
}

#[test]
fn a_strong_match_has_most_of_a_subject_and_all_of_a_name() {
    for (message, strong, weak) in [
        ("上次说的装修方案呢", "装修的方案有两版", "旅游方案有两版"),
        ("the café lease we discussed", "The lease for the CAFE", "See you at the café"),
        ("open plan_b.pdf", "sent Plan_B.pdf", "plan b is a pdf"),
    ] {
        let lead = &leads(message)[0];
        assert!(lead.is_in(strong) && !lead.is_in(weak), "{message}");
    }
}

#[test]
fn any_message_gives_a_few_leads_at_most_and_each_has_words() {
    let words = "(上次|那个|说的|方案|了|李|丽|老|医生|you mentioned|Emma|a|\\.pdf|https://a.b/|```|>|İ|😀|\u{301}| |，|\n){0,40}";
    let checked = proptest::test_runner::TestRunner::deterministic().run(&words, |words| {
        let leads = leads(&words);
        prop_assert!(leads.len() <= MAX_LEADS);
        prop_assert!(leads.iter().all(|lead| !lead.words().is_empty() && !lead.is_in("")));
        Ok(())
    });
    checked.unwrap();
}
