//! Text from outside: its encodings, and its look-alike characters.

use std::borrow::Cow;

use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE, WINDOWS_1252};

/// Decodes a file as editors and spreadsheets save it: UTF-8 or UTF-16, with or without a
/// byte-order mark, or else Windows-1252.
pub(crate) fn decode(bytes: &[u8]) -> Cow<'_, str> {
    let encoding = utf16_by_start(bytes).unwrap_or_else(|| match std::str::from_utf8(bytes) {
        // A file that was cut inside its last character is still UTF-8.
        Err(error) if error.error_len().is_some() && !is_mostly_utf8(bytes) => WINDOWS_1252,
        _ => UTF_8,
    });
    encoding.decode(bytes).0
}

pub(crate) fn utf16_by_start(bytes: &[u8]) -> Option<&'static Encoding> {
    match bytes {
        [0xff, 0xfe, ..] | [1..=255, 0, ..] => Some(UTF_16LE),
        [0xfe, 0xff, ..] | [0, 1..=255, ..] => Some(UTF_16BE),
        _ => None,
    }
}

/// One stray byte must not spoil every accent in a file.
fn is_mostly_utf8(bytes: &[u8]) -> bool {
    let (mut sound, mut stray) = (0, 0);
    for chunk in bytes.utf8_chunks() {
        sound += chunk.valid().chars().filter(|c| !c.is_ascii()).count();
        stray += usize::from(!chunk.invalid().is_empty());
    }
    sound >= stray
}

/// The plain character that a word processor, a web page or another keyboard means by this one.
pub(crate) fn plain(c: char) -> char {
    match c {
        '’' | '‘' | '‛' | '`' | '´' | '′' | '‵' | 'ʼ' | 'ʻ' | 'ʽ' | 'ʹ' | 'ʾ' | 'ʿ' | 'ˈ' | 'ˊ'
        | 'ˋ' | '\u{374}' | '\u{384}' | '\u{55a}' | '\u{5f3}' | '\u{1fbd}' | '\u{1fbf}'
        | '\u{1ffd}' | '\u{275b}' | '\u{275c}' | '\u{a78b}' | '\u{a78c}' | '\u{301}'
        | '\u{ff40}' => '\'',
        '\u{ad}' | '\u{180e}' | '\u{200b}'..='\u{200f}' | '\u{2060}' | '\u{2800}' | '\u{feff}' => {
            ' '
        }
        '“' | '”' => '"',
        '\u{2010}'..='\u{2013}' | '\u{2212}' => '-',
        '²' => '2',
        '×' => '*',
        '\u{ff01}'..='\u{ff5e}' => char::from_u32(u32::from(c) - 0xfee0).unwrap_or(c),
        c if c.is_whitespace() => ' ',
        c => c,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_usual_encoding_reads_alike() {
        let little: Vec<u8> = "R’é".encode_utf16().flat_map(u16::to_le_bytes).collect();
        let big: Vec<u8> = "\u{feff}R’é".encode_utf16().flat_map(u16::to_be_bytes).collect();
        for bytes in [&little[..], &big, "\u{feff}R’é".as_bytes(), b"R\x92\xe9"] {
            assert_eq!(decode(bytes), "R’é");
        }
    }

    #[test]
    fn a_stray_byte_costs_only_itself() {
        assert_eq!(decode(b"caf\xc3\xa9 \xff!"), "café \u{fffd}!");
    }
}
