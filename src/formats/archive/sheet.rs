//! WeChat history as CSV. Each export tool has its own columns, so they are known by their headings.

use csv::StringRecord;

use super::output::{Output, RawMessage};
use super::stamp::Stamp;
use super::{Format, Reason, notices};
use crate::text::fold;
use crate::text::table::{END, MAX_COLUMNS, MAX_TITLE_ROWS, SEPARATORS, rows};

// Headings as `key` writes them. Where a file has several of a kind, the earlier is preferred.
const TEXT: &str = "strcontent content msg message messagecontent text body 内容 消息内容 聊天内容 信息内容 消息 文本 正文 內容 \
                    訊息內容 訊息 聊天记录";
const TIME: &str = "timestamp createtime strtime datetime time sendtime msgtime sentat 时间戳 时间 发送时间 消息时间 聊天时间 \
                    日期时间 创建时间 時間 發送時間";
const DATE: &str = "date 日期 发送日期";
/// A name only beside a nickname. Alone, it is a column of notes.
const REMARK: &str = "remark 备注 备注名 備註";
const NICKNAME: &str = "nickname 昵称 微信昵称 发送者昵称 发送人昵称 暱稱";
const SPEAKER: &str = "sendername sender speaker from author name user username 发送人 发送者 发送方 发言人 发信人 发件人 说话人 \
                       發送者 發送人 姓名 用户 用户名";
/// The other person, or the group.
const PARTNER: &str = "talkername talker strtalker contact 联系人 好友";
const CHAT: &str = "roomname chat chatname conversation talkername 聊天对象 会话 会话名称 群名 群名称 群聊";
const IS_MINE: &str = "issender issend isself 是否发送 是否自己";
const KIND: &str = "type typename msgtype 类型 消息类型";
const NOTICE_KINDS: &[&str] = &["10000", "10002", "system", "系统", "系统消息", "系统通知", "撤回消息", "拍一拍"];
/// As the export tools write it, and the same in every language so that a second import matches the first.
const ME: &str = "我";

pub struct Header {
    line: usize,
    separator: u8,
    headings: StringRecord,
    text: usize,
    times: Vec<usize>,
    dates: Vec<usize>,
    speakers: Vec<usize>,
    partners: Vec<usize>,
    chats: Vec<usize>,
    is_mine: Vec<usize>,
    kinds: Vec<usize>,
}

/// The letters before any bracket.
fn key(heading: &str) -> String {
    let start: String = heading.chars().take(60).collect();
    fold(&start).chars().take_while(|it| *it != '(').filter(|it| it.is_alphanumeric()).collect()
}

fn cells<'a>(row: &'a StringRecord, columns: &'a [usize]) -> impl Iterator<Item = &'a str> {
    columns.iter().filter_map(|column| row.get(*column)).map(str::trim).filter(|cell| !cell.is_empty())
}

impl Header {
    /// The first row near the top with a heading for the text, and one for the time or the speaker.
    pub fn find(text: &str) -> Option<Self> {
        // JSON's keys would pass for headings.
        let is_json = |row: &StringRecord| row.get(0).is_some_and(|cell| cell.trim_start().starts_with('{'));
        let candidates = SEPARATORS.into_iter().filter_map(|separator| {
            let mut top = rows(text, separator).take(MAX_TITLE_ROWS).take_while(|(_, row)| !is_json(row));
            top.find_map(|(line, headings)| Self::of(line, separator, headings))
        });
        candidates.min_by_key(|header| header.line)
    }

    fn of(line: usize, separator: u8, headings: StringRecord) -> Option<Self> {
        let keys: Vec<_> = headings.iter().take(MAX_COLUMNS).map(key).collect();
        let columns = |names: &str| -> Vec<usize> {
            names.split_whitespace().filter_map(|name| keys.iter().position(|key| key == name)).collect()
        };
        let nicknames = columns(NICKNAME);
        let remarks = if nicknames.is_empty() { Vec::new() } else { columns(REMARK) };
        let header = Self {
            line,
            separator,
            headings,
            text: *columns(TEXT).first()?,
            times: columns(TIME),
            dates: columns(DATE),
            speakers: [remarks, nicknames, columns(SPEAKER)].concat(),
            partners: columns(PARTNER),
            chats: columns(CHAT),
            is_mine: columns(IS_MINE),
            kinds: columns(KIND),
        };
        [&header.times, &header.dates, &header.speakers].iter().any(|it| !it.is_empty()).then_some(header)
    }

    pub fn read(&self, mut text: String, output: &mut Output) {
        text.extend(["\n", END]);
        let body = || rows(&text, self.separator).filter(|(line, row)| *line > self.line && *row != self.headings);
        output.detect_date_order(body().filter_map(|(_, row)| self.stamp(&row).ok()?));
        for (line, row) in body() {
            let outcome = match row.iter().next_back() {
                Some(END) if row.len() == 1 => Ok(()),
                Some(last) if last.ends_with(END) => Err(Reason::OpenQuote),
                _ => self.write_to(&row, output),
            };
            if let Err(reason) = outcome {
                output.skip(line, reason);
            }
        }
    }

    fn stamp(&self, row: &StringRecord) -> Result<Option<Stamp>, Reason> {
        let date = cells(row, &self.dates).next();
        let time = cells(row, &self.times).next();
        let joined = || Stamp::of_value(&format!("{} {}", date?, time.unwrap_or_default()));
        match cells(row, &self.times).find_map(Stamp::of_value).or_else(joined) {
            None if date.or(time).is_some() => Err(Reason::BadTime),
            stamp => Ok(stamp),
        }
    }

    fn write_to(&self, row: &StringRecord, output: &mut Output) -> Result<(), Reason> {
        if cells(row, &self.kinds).any(|kind| NOTICE_KINDS.contains(&kind)) {
            return Ok(());
        }
        let mut text = row.get(self.text).ok_or(Reason::NoText)?.to_owned();
        if row.iter().skip(self.headings.len()).any(|cell| !cell.trim().is_empty()) {
            // An unquoted separator can be put back only if nothing follows the text.
            if self.text + 1 < self.headings.len() {
                return Err(Reason::ExtraCells);
            }
            text = row.iter().skip(self.text).collect::<Vec<_>>().join(&char::from(self.separator).to_string());
        }
        let is_mine = cells(row, &self.is_mine).any(|cell| ["1", "true", "是"].contains(&fold(cell).as_str()));
        let unnamed = || if is_mine { Some(ME) } else { cells(row, &self.partners).next() };
        let speaker = cells(row, &self.speakers).next().or_else(unnamed).unwrap_or_default();
        let chat = cells(row, &self.chats).next().unwrap_or_default();
        let text = unwrapped(&text).unwrap_or(text);
        let text = notices::words_in(&text, Format::WeChat);
        if text.is_empty() { Ok(()) } else { output.push(&RawMessage { stamp: self.stamp(row)?, speaker, chat, text }) }
    }
}

/// One tool writes the text as `{"src": "", "msg": "…"}`.
fn unwrapped(cell: &str) -> Option<String> {
    #[derive(serde::Deserialize)]
    struct Content {
        msg: String,
        #[serde(rename = "src")]
        _source: serde::de::IgnoredAny,
    }
    cell.starts_with('{').then(|| serde_json::from_str::<Content>(cell).ok()).flatten().map(|content| content.msg)
}
