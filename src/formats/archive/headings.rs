//! Which column of a table is which. Each export tool has its own, so they are known by their headings.

use csv::StringRecord;
use serde::{Deserialize, Serialize};

use super::Reason;
use crate::formats::columns::ColumnField;
use crate::i18n::Key;
use crate::text::fold;
use crate::text::table::MAX_COLUMNS;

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
const KIND: &str = "type typename msgtype 类型 消息类型";
/// Those of WeChat's own database, which its export tools pass on.
const OF_WECHAT: &str = "strcontent strtalker talker talkerid msgsvrid issender issend";
pub const IS_MINE: &[&str] = &[
    "issender",
    "issend",
    "isself",
    "isme",
    "ismine",
    "fromme",
    "isfromme",
    "isoutgoing",
    "direction",
    "是否发送",
    "是否自己",
    "是否本人",
    "方向",
    "收发",
];
const MINE: &str = "1 1.0 true yes y me out outgoing outbound sent send 是 我 发送 发出 发 發送";
const THEIRS: &str = "0 0.0 false no n in incoming inbound received receive 否 对方 接收 收到 收";
/// As the export tools write it, and the same in every language so that a second import matches the first.
pub const ME: &str = "我";

/// What the user can say that a column holds.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub enum Field {
    Text,
    Time,
    Date,
    Speaker,
    Chat,
    /// Whether the user wrote it.
    Mine,
}

impl ColumnField for Field {
    const ALL: &[(Self, &str, Key)] = &[
        (Self::Text, "text", key!("archive.field_text")),
        (Self::Time, "time", key!("archive.field_time")),
        (Self::Date, "date", key!("archive.field_date")),
        (Self::Speaker, "speaker", key!("archive.field_speaker")),
        (Self::Chat, "chat", key!("archive.field_chat")),
        (Self::Mine, "mine", key!("archive.field_mine")),
    ];
}

/// The places of each kind of column, the preferred first.
pub struct Columns {
    pub texts: Vec<usize>,
    pub times: Vec<usize>,
    pub dates: Vec<usize>,
    pub speakers: Vec<usize>,
    pub partners: Vec<usize>,
    pub chats: Vec<usize>,
    pub flags: Vec<usize>,
    pub kinds: Vec<usize>,
    pub ignored: Vec<usize>,
    pub is_wechat: bool,
}

impl Columns {
    /// What the user has `chosen` for a field takes the place of what the headings say.
    pub fn of(headings: &StringRecord, chosen: &[(usize, Option<Field>)]) -> Self {
        let keys: Vec<_> = headings.iter().take(MAX_COLUMNS).map(key).collect();
        let place = |name: &str| {
            let mut places = (0..keys.len()).filter(|place| chosen.iter().all(|(taken, _)| taken != place));
            places.find(|place| keys[*place] == name)
        };
        let named = |names: &str| -> Vec<usize> { names.split_whitespace().filter_map(place).collect() };
        let columns = |field: Option<Field>, usual: Vec<usize>| {
            let places: Vec<_> = chosen.iter().filter(|(_, it)| *it == field).map(|(place, _)| *place).collect();
            if places.is_empty() { usual } else { places }
        };
        let nicknames = named(NICKNAME);
        let remarks = if nicknames.is_empty() { Vec::new() } else { named(REMARK) };
        Self {
            texts: columns(Some(Field::Text), named(TEXT).into_iter().take(1).collect()),
            times: columns(Some(Field::Time), named(TIME)),
            dates: columns(Some(Field::Date), named(DATE)),
            speakers: columns(Some(Field::Speaker), [remarks, nicknames, named(SPEAKER)].concat()),
            partners: named(PARTNER),
            chats: columns(Some(Field::Chat), named(CHAT)),
            flags: columns(Some(Field::Mine), IS_MINE.iter().copied().filter_map(place).collect()),
            kinds: named(KIND),
            ignored: columns(None, Vec::new()),
            is_wechat: !named(OF_WECHAT).is_empty() || named(TEXT).iter().any(|place| !keys[*place].is_ascii()),
        }
    }

    pub fn has_time(&self) -> bool {
        !self.times.is_empty() || !self.dates.is_empty()
    }

    pub fn has_speaker(&self) -> bool {
        !self.speakers.is_empty() || !self.partners.is_empty()
    }

    /// Or has been left out by the user.
    pub fn is_used(&self, place: usize) -> bool {
        self.field_at(place).is_some() || self.kinds.contains(&place) || self.ignored.contains(&place)
    }

    pub fn field_at(&self, place: usize) -> Option<Field> {
        let fields = [
            (&self.texts, Field::Text),
            (&self.times, Field::Time),
            (&self.dates, Field::Date),
            (&self.speakers, Field::Speaker),
            (&self.chats, Field::Chat),
            (&self.partners, Field::Speaker),
            (&self.flags, Field::Mine),
        ];
        fields.into_iter().find(|(places, _)| places.contains(&place)).map(|(_, field)| field)
    }
}

/// The letters before any bracket.
fn key(heading: &str) -> String {
    let start: String = heading.chars().take(60).collect();
    fold(&start).chars().take_while(|it| *it != '(').filter(|it| it.is_alphanumeric()).collect()
}

/// What a cell of a [`Field::Mine`] column says.
pub fn is_mine(cell: &str) -> Result<bool, Reason> {
    let cell = fold(cell.trim());
    let is_among = |words: &str| words.split(' ').any(|word| word == cell);
    if is_among(MINE) {
        return Ok(true);
    }
    if cell.is_empty() || is_among(THEIRS) { Ok(false) } else { Err(Reason::BadFlag) }
}
