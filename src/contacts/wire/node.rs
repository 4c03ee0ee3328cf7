//! The Node client's invitation: the line `node chat.js add NAME OPENID`.
//!
//! It has no checksum. Only the fixed length of an address shows where a wrapped one ends, or that one was cut off.

use super::Invitation;
use crate::oceanbus::OpenId;

const ADDRESS_LENGTH: usize = 80;
const MAX_WORDS_OF_A_NAME: usize = 8;
const QUOTES: [char; 8] = ['"', '\'', '`', '*', '“', '”', '‘', '’'];

/// The line goes into a shell, so the name is one word without anything that a shell acts on.
pub fn command(invitation: &Invitation) -> String {
    let words = invitation.name.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty());
    let name = Some(words.collect::<Vec<_>>().join("-")).filter(|name| !name.is_empty());
    format!("node chat.js add {} {}", name.as_deref().unwrap_or("friend"), invitation.address)
}

struct Word<'a> {
    text: &'a str,
    /// A wrapped address may go on here.
    may_continue: bool,
}

/// Each such line in the text, with `None` for one that is damaged.
pub fn find_all(text: &str) -> Vec<Option<Invitation>> {
    // A one-line field has turned the line breaks into spaces.
    let flattened = !text.trim().contains(['\n', '\r']);
    let words: Vec<Word> = text
        .split(['\n', '\r'])
        .flat_map(|line| {
            line.split_whitespace().map(|word| word.trim_start_matches('>')).filter(|it| !it.is_empty()).zip(0..)
        })
        .map(|(text, index)| Word { text, may_continue: flattened || index == 0 })
        .collect();
    let starts =
        words.windows(2).zip(2..).filter(|(pair, _)| pair[0].text.ends_with("chat.js") && pair[1].text == "add");
    starts.map(|(_, start)| read(&words[start..])).collect()
}

fn read(words: &[Word]) -> Option<Invitation> {
    let mut readings = (1..words.len().min(MAX_WORDS_OF_A_NAME + 1))
        .take_while(|start| !words[start - 1].text.ends_with("chat.js"))
        .filter_map(|start| Some((start, address(&words[start..])?)));
    let (start, address) = readings.next()?;
    let is_ambiguous = readings.next().is_some();
    if is_ambiguous {
        return None;
    }
    let name = words[..start].iter().map(|word| word.text).collect::<Vec<_>>().join(" ");
    Some(Invitation {
        hub: None,
        address,
        name: name.trim_matches(QUOTES).to_owned(),
        pin: None,
        identity: None,
        group: None,
        code: None,
    })
}

fn address(words: &[Word]) -> Option<OpenId> {
    let mut address = String::new();
    for word in words {
        let text = word.text.trim_start_matches(QUOTES);
        let piece = text.split(|c| !OpenId::allows(c)).next().filter(|it| !it.is_empty())?;
        if !address.is_empty() && !word.may_continue {
            break;
        }
        address.push_str(piece);
        if address.len() >= ADDRESS_LENGTH || piece != text {
            break;
        }
    }
    // The older form has no fixed length.
    let older = words.first()?.text.trim_start_matches(QUOTES).split(|c| !OpenId::allows(c)).next();
    let whole = Some(address.as_str()).filter(|address| address.len() == ADDRESS_LENGTH);
    OpenId::parse(whole.or(older.filter(|address| address.starts_with("ob_")))?)
}
