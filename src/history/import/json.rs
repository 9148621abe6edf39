//! Walking JSON a piece at a time, so that a fault has a place and memory has a bound.

use std::borrow::Cow;
use std::fmt;

use serde::Deserializer;
use serde::de::{self, MapAccess, SeqAccess, Visitor};
use serde_json::value::RawValue;

use super::quoted;

/// The text of one well-formed value.
#[derive(Clone, Copy, Debug)]
pub(super) struct Json<'a>(pub(super) &'a str);

impl<'a> Json<'a> {
    pub(super) const NULL: Self = Self("null");

    pub(super) fn is_null(self) -> bool {
        self.0 == "null"
    }

    pub(super) fn is_list(self) -> bool {
        self.0.starts_with('[')
    }

    /// A string's content; nothing for null; otherwise the value as it is written.
    pub(super) fn text(self) -> Cow<'a, str> {
        match self.0.strip_prefix('"').and_then(|rest| rest.strip_suffix('"')) {
            Some(plain) if !plain.contains('\\') => plain.into(),
            Some(escaped) => serde_json::Deserializer::from_str(self.0)
                .deserialize_bytes(LossyText)
                .map_or(escaped.into(), Cow::Owned),
            None if self.is_null() => "".into(),
            None => self.0.into(),
        }
    }

    /// A number, also one in a string, to the nearest whole one.
    pub(super) fn whole(self) -> Option<i64> {
        let number: f64 = self.text().trim().parse().ok()?;
        (number.abs() < 1e15).then_some(number.round() as i64)
    }

    /// The value itself, or the JSON that it holds if it is a string.
    pub(super) fn unwrapped(self) -> Result<Cow<'a, str>, String> {
        if !self.0.starts_with('"') {
            return Ok(self.0.into());
        }
        let inner = self.text();
        match serde_json::from_str::<&RawValue>(&inner) {
            Ok(raw) => Ok(raw.get().to_owned().into()),
            Err(_) if inner.trim().is_empty() => Ok(Self::NULL.0.into()),
            Err(error) => Err(format!("the JSON inside its string is damaged: {error}")),
        }
    }

    /// Visits a list's elements. Null is an empty list.
    pub(super) fn each(
        self,
        mut visit: impl FnMut(Self) -> Result<(), String>,
    ) -> Result<(), String> {
        self.walk('[', "a list", &mut |_, element| visit(element))
    }

    /// Visits an object's entries. Null is an empty object.
    pub(super) fn each_entry(
        self,
        mut visit: impl FnMut(&str, Self) -> Result<(), String>,
    ) -> Result<(), String> {
        self.walk('{', "an object", &mut visit)
    }

    /// An object's value for a key; null if it has none or is no object.
    pub(super) fn get(self, key: &str) -> Self {
        let mut found = Self::NULL;
        let _ = self.each_entry(|name, value| {
            found = if name == key { value } else { found };
            Ok(())
        });
        found
    }

    /// A list's first elements, with null for those it lacks.
    pub(super) fn first<const N: usize>(self) -> Result<[Self; N], String> {
        let mut elements = [Self::NULL; N];
        let mut places = elements.iter_mut();
        self.each(|element| {
            places.next().into_iter().for_each(|place| *place = element);
            Ok(())
        })?;
        Ok(elements)
    }

    fn walk(self, opening: char, shape: &str, visit: Visit<'_, 'a>) -> Result<(), String> {
        if self.is_null() {
            return Ok(());
        }
        if !self.0.starts_with(opening) {
            return Err(format!("{} should be {shape}", quoted(self.0)));
        }
        let mut refusal = None;
        let walker = Walker { visit, refusal: &mut refusal };
        let walked = serde_json::Deserializer::from_str(self.0).deserialize_any(walker);
        walked.map_err(|error| refusal.unwrap_or_else(|| error.to_string()))
    }
}

type Visit<'v, 'a> = &'v mut dyn FnMut(&str, Json<'a>) -> Result<(), String>;

struct Walker<'v, 'r, 'a> {
    visit: Visit<'v, 'a>,
    refusal: &'r mut Option<String>,
}

impl<'a> Walker<'_, '_, 'a> {
    fn step<E: de::Error>(&mut self, key: &str, value: &'a RawValue) -> Result<(), E> {
        *self.refusal = (self.visit)(key, Json(value.get())).err();
        self.refusal.as_ref().map_or(Ok(()), |cause| Err(E::custom(cause)))
    }
}

impl<'a> Visitor<'a> for Walker<'_, '_, 'a> {
    type Value = ();

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a list or an object")
    }

    fn visit_seq<A: SeqAccess<'a>>(mut self, mut list: A) -> Result<(), A::Error> {
        while let Some(element) = list.next_element()? {
            self.step("", element)?;
        }
        Ok(())
    }

    fn visit_map<A: MapAccess<'a>>(mut self, mut object: A) -> Result<(), A::Error> {
        while let Some((key, value)) = object.next_entry::<String, _>()? {
            self.step(&key, value)?;
        }
        Ok(())
    }
}

/// Browsers write half of a surrogate pair as an escape, which is no reason to refuse a file.
struct LossyText;

impl Visitor<'_> for LossyText {
    type Value = String;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a string")
    }

    fn visit_bytes<E>(self, bytes: &[u8]) -> Result<String, E> {
        Ok(String::from_utf8_lossy(bytes).into_owned())
    }
}
