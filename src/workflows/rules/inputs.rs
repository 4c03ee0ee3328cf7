//! The input of each built-in action. A workflow's file may give no other key, and must give each that has no default.

use schemars::JsonSchema;
use serde::Deserialize;
use serde::de::DeserializeOwned;
use serde_json::{Map, Value};

use super::lenient::{Count, List, Switch, Text, present};
use crate::error::Result;

const MAX_DAYS: u32 = 366;
const MAX_HITS: u32 = 100;

/// From a step's input once it is filled in. That may be an event's whole payload, so other keys are passed over, and
/// what is no object has none.
pub fn read<T: DeserializeOwned>(input: &Value) -> Result<T> {
    let empty = Value::Object(Map::new());
    Ok(T::deserialize(if input.is_object() { input } else { &empty })?)
}

#[derive(Deserialize, JsonSchema)]
pub struct Send {
    pub to: Text,
    pub text: Text,
    #[serde(default)]
    pub thread: Text,
}

#[derive(Deserialize, JsonSchema)]
pub struct Reply {
    pub text: Text,
    #[serde(default)]
    pub in_group: Switch,
    #[serde(default)]
    pub thread: Text,
}

#[derive(Deserialize, JsonSchema)]
pub struct SendProtocol {
    pub to: Text,
    pub protocol: Text,
    #[serde(default, deserialize_with = "present")]
    #[schemars(!default, with = "Value")]
    pub structured: Option<Value>,
}

#[derive(Deserialize, JsonSchema)]
pub struct ThreadCreate {
    pub subject: Text,
    #[serde(default)]
    pub to: Text,
    #[serde(default)]
    pub payload: Option<Value>,
    #[serde(default)]
    pub in_group: Switch,
}

#[derive(Default, Deserialize, JsonSchema)]
#[serde(default)]
pub struct ThreadResolve {
    pub thread: Text,
    pub with: Text,
    pub in_group: Switch,
}

#[derive(Default, Deserialize, JsonSchema)]
#[serde(default)]
pub struct Tag {
    pub who: Text,
    pub add: List,
    pub remove: List,
}

#[derive(Default, Deserialize, JsonSchema)]
#[serde(default)]
pub struct Meetings {
    pub day: Text,
    pub days: Count<MAX_DAYS>,
    pub calendars: Switch,
}

#[derive(Deserialize, JsonSchema)]
pub struct Recall {
    pub query: Text,
    #[serde(default, deserialize_with = "present")]
    pub with: Option<Text>,
    #[serde(default)]
    pub from: Text,
    #[serde(default)]
    pub to: Text,
    #[serde(default)]
    pub limit: Count<MAX_HITS>,
}

#[derive(Deserialize, JsonSchema)]
pub struct Notify {
    pub text: Text,
}

#[derive(Deserialize, JsonSchema)]
pub struct ContextGet {
    pub key: Text,
    #[serde(default)]
    pub default: Value,
}

#[derive(Deserialize, JsonSchema)]
pub struct ContextSet {
    pub key: Text,
    #[serde(default, deserialize_with = "present")]
    #[schemars(!default, with = "Value")]
    pub value: Option<Value>,
}

/// Of `call`.
#[derive(Deserialize, JsonSchema)]
pub struct Method {
    pub method: Text,
    #[serde(default)]
    pub params: Value,
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    #[test]
    fn any_value_serves_as_text_and_text_as_a_number_or_a_list() {
        let send: Send = read(&json!({ "to": 7, "text": { "a": [1] }, "thread": " ", "other": 1 })).unwrap();
        assert_eq!([send.to.get(), send.text.get(), send.thread.get()], [Some("7"), Some(r#"{"a":[1]}"#), None]);

        let tag: Tag = read(&json!({ "add": "a, b，c", "remove": ["d, e", 5, null] })).unwrap();
        assert_eq!(tag.add.0, ["a", "b", "c"]);
        assert_eq!(tag.remove.0, ["d, e", "5"]);

        let meetings = |days| read::<Meetings>(&json!({ "days": days, "calendars": "true" })).unwrap();
        assert_eq!(meetings(json!(" 366")).days.get("days").unwrap(), Some(366));
        assert_eq!(meetings(json!(null)).days.get("days").unwrap(), None);
        assert!(meetings(json!(367)).days.get("days").is_err());
        assert!(meetings(json!(1)).calendars.is_on("calendars").unwrap());
    }

    #[test]
    fn a_null_is_told_from_a_key_that_is_left_out() {
        assert_eq!(read::<ContextSet>(&json!({ "value": null })).unwrap().value, Some(Value::Null));
        assert_eq!(read::<ContextSet>(&json!({})).unwrap().value, None);
        assert!(read::<Recall>(&json!({ "with": null })).unwrap().with.is_some());
        assert!(read::<Recall>(&json!({})).unwrap().with.is_none());
        assert_eq!(read::<Send>(&json!(["Ann", "Hello"])).unwrap().to.get(), None);
    }
}
