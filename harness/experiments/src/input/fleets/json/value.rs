//! JSON values as the text that they are. That keeps their lines for errors, and builds no tree of a large file.

use std::{borrow::Cow, fmt, iter::from_fn};

use serde::de::{Deserializer, MapAccess, SeqAccess, Visitor};
use serde_json::value::RawValue;

/// More fleets than the largest file has room for, under any preset.
const MOST_MEMBERS: usize = 4_000_000;

/// A key, which is empty in a list, and its value.
pub(super) type Member<'a> = (Cow<'a, str>, &'a str);

/// What a value says, unless it is a list or an object.
pub(super) fn scalar(json: &str) -> Option<Cow<'_, str>> {
    match json.as_bytes() {
        [b'[' | b'{', ..] => None,
        [b'"', ..] if json.contains('\\') => serde_json::from_str(json).ok().map(Cow::Owned),
        b"null" => Some("".into()),
        _ => Some(json.trim_matches('"').into()),
    }
}

/// The members of a valid list or object, in order and with any keys that repeat. Other values have none.
pub(super) fn members(json: &str) -> Result<Vec<Member<'_>>, &'static str> {
    if !json.starts_with(['[', '{']) {
        return Ok(Vec::new());
    }
    let members = serde_json::Deserializer::from_str(json).deserialize_any(Members);
    members.map_err(|_| "this has over four million members")
}

struct Members;

// The deserializer refuses a list or an object that was not read to its end.
impl<'de> Visitor<'de> for Members {
    type Value = Vec<Member<'de>>;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a list or an object")
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut items: A) -> Result<Self::Value, A::Error> {
        let items = from_fn(|| items.next_element::<&RawValue>().transpose());
        items.take(MOST_MEMBERS).map(|item| Ok(("".into(), item?.get()))).collect()
    }

    fn visit_map<A: MapAccess<'de>>(self, mut entries: A) -> Result<Self::Value, A::Error> {
        let member = |(key, value): (&'de RawValue, &'de RawValue)| {
            (scalar(key.get()).unwrap_or_default(), value.get())
        };
        from_fn(|| entries.next_entry().transpose())
            .take(MOST_MEMBERS)
            .map(|entry| entry.map(member))
            .collect()
    }
}
