//! Named character references: look-ups in the two `phf` maps, and shortcuts past their hashing.
//! The compiler derives every shortcut from the maps.
//!
//! <https://html.spec.whatwg.org/multipage/parsing.html#named-character-reference-state>

use super::entities::{BY_CHARACTER, BY_NAME};
use super::{Replacement, numbers, perfect_hash, references::MARKUP};
use crate::base::unicode::{first_char, utf8_bytes};
use crate::base::word;
use core::hash::{Hash, Hasher};

/// The longest name, without its `&` and `;`.
pub(crate) const MAX_LEN: usize = 31;

/// The names by which `NAMED` writes characters.
pub(crate) struct CharacterNames {
    map: &'static phf::Map<char, &'static str>,
    /// For each 128 code points, whether any has a name. Most scripts have none, and skip the hash.
    in_block: [bool; 1024],
}

pub(super) static OF_CHARACTERS: CharacterNames = {
    let (mut in_block, mut entries) = ([false; 1024], BY_CHARACTER.entries);
    while let [(c, _), later @ ..] = entries {
        in_block[*c as usize / 128] = true;
        entries = later;
    }
    CharacterNames { map: &BY_CHARACTER, in_block }
};

impl CharacterNames {
    /// The name of `c`, with its `;`.
    #[cfg_attr(not(unoptimized), inline(always))]
    pub(super) const fn get(&self, c: char) -> Option<&'static str> {
        if self.may_have(c as u32) { self.look_up(c) } else { None }
    }

    #[cfg_attr(not(unoptimized), inline(always))]
    pub(super) const fn may_have(&self, code: u32) -> bool {
        let block = (code / 128) as usize;
        block < self.in_block.len() && self.in_block[block]
    }

    const fn look_up(&self, c: char) -> Option<&'static str> {
        let (named, name) = *perfect_hash::candidate(self.map, &(c as u32).to_le_bytes());
        if named == c { Some(name) } else { None }
    }
}

/// [`OF_CHARACTERS`] is the only value, so there is nothing to compare or to hash.
impl PartialEq for CharacterNames {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

impl Eq for CharacterNames {}

impl Hash for CharacterNames {
    fn hash<H: Hasher>(&self, _: &mut H) {}
}

/// The text of the longest name at the start of `src`, which follows a `&`, and that name's length.
#[cfg_attr(not(unoptimized), inline(always))]
pub(super) const fn longest(src: &[u8]) -> Option<(&'static str, usize)> {
    let key = key(src);
    let guess = GUESSES[guess_slot(key)] as usize;
    if guess < BY_NAME.entries.len() {
        let (name, text) = BY_NAME.entries[guess];
        if name.len() <= 8 && word::load(name.as_bytes(), 0).0 == key {
            // This equals `name.len()`. Taken from the key, it is known before the tables have
            // been read, so the CPU can start on the next reference.
            return Some((text, key.ilog2() as usize / 8 + 1));
        }
        if starts_with(src, name) {
            return Some((text, name.len()));
        }
    }
    longest_in_map(src)
}

/// The index of the entry of [`BY_NAME`] to try before hashing, by the [`key`] of a name. A right
/// guess costs one multiplication and saves a SipHash, which is most of a look-up's time.
///
/// Where two names want one slot, the shorter gets it. Only names that end in `;` are here, so a
/// guess that matches is the longest match.
static GUESSES: [u16; 8192] = {
    let (mut guesses, mut index) = ([u16::MAX; 8192], 0);
    let mut entries = BY_NAME.entries;
    while let [(name, _), later @ ..] = entries {
        if let mut rest @ [.., b';'] = name.as_bytes() {
            // For a whole name this loop gives what `key` does. Calling that for each name would
            // add a tenth to this crate's build time.
            let mut key = 0;
            while let [earlier @ .., last] = rest {
                (key, rest) = (key << 8 | *last as u64, earlier);
            }
            let guess = &mut guesses[guess_slot(key)];
            if *guess == u16::MAX || name.len() < BY_NAME.entries[*guess as usize].0.len() {
                *guess = index;
            }
        }
        (entries, index) = (later, index + 1);
    }
    guesses
};

#[cfg_attr(not(unoptimized), inline(always))]
const fn guess_slot(key: u64) -> usize {
    (mixed(key) >> 51) as usize
}

/// The first eight bytes of `src` as a word, with zeros for any that follow a `;`.
#[cfg_attr(not(unoptimized), inline(always))]
const fn key(src: &[u8]) -> u64 {
    let (bytes, _) = word::load(src, 0);
    let semicolons = word::marks(bytes, b';');
    bytes & (semicolons ^ semicolons.wrapping_sub(1))
}

/// A hash of the key, in the high bits.
#[cfg_attr(not(unoptimized), inline(always))]
const fn mixed(key: u64) -> u64 {
    // Found by trial: the common references all land in slots of their own.
    key.wrapping_mul(0x923F_A1C2_F3EF_741D)
}

/// Tries the whole name with its `;`, and then each length that a name without `;` could have.
const fn longest_in_map(src: &[u8]) -> Option<(&'static str, usize)> {
    let mut letters = 0;
    while letters < src.len() && letters < MAX_LEN && src[letters].is_ascii_alphanumeric() {
        letters += 1;
    }
    if letters < 2 {
        return None;
    }
    if letters < src.len()
        && src[letters] == b';'
        && let found @ Some(_) = of_length(src, letters + 1)
    {
        return found;
    }
    let mut lens = LEGACY_LENS[legacy_slot(src)];
    while let Some(len) = lens.checked_ilog2() {
        if len as usize <= letters
            && let found @ Some(_) = of_length(src, len as usize)
        {
            return found;
        }
        lens ^= 1 << len;
    }
    None
}

/// The text and `len`, if the first `len` bytes of `src` are a name.
const fn of_length(src: &[u8], len: usize) -> Option<(&'static str, usize)> {
    let (name, text) = *perfect_hash::candidate(&BY_NAME, src.split_at(len).0);
    if name.len() == len && starts_with(src, name) { Some((text, len)) } else { None }
}

/// `starts_with` cannot be called in `const`.
#[cfg_attr(not(unoptimized), inline(always))]
const fn starts_with(src: &[u8], name: &str) -> bool {
    let Some((start, _)) = src.split_at_checked(name.len()) else { return false };
    let mut at = 0;
    while at < name.len() && word::load(start, at).0 == word::load(name.as_bytes(), at).0 {
        at += 8;
    }
    at >= name.len()
}

/// The lengths of the old names that need no `;`, as one bit for each length. A name's first two
/// letters choose the slot.
static LEGACY_LENS: [u8; 1024] = {
    let mut lens = [0; 1024];
    let mut entries = BY_NAME.entries;
    while let [(name, _), later @ ..] = entries {
        if let name @ [.., b'0'..=b'9' | b'A'..=b'z'] = name.as_bytes() {
            lens[legacy_slot(name)] |= 1 << name.len();
        }
        entries = later;
    }
    lens
};

const fn legacy_slot(name: &[u8]) -> usize {
    (name[0] as usize % 32) * 32 + name[1] as usize % 32
}

/// A reference of up to eight bytes after its `&`, and the UTF-8 that it gives.
#[derive(Clone, Copy)]
struct Common {
    key: u64,
    text: [u8; 4],
    len: u8,
    read: u8,
}

/// The replacement for the reference at the start of `src`, if it is in [`COMMON`]. This takes one
/// look-up and no loop, so the scanning loops do it in place.
#[cfg_attr(not(unoptimized), inline(always))]
pub(crate) fn common(src: &[u8]) -> Option<Replacement> {
    let key = key(&src[1..]);
    let entry = &COMMON[common_slot(key)];
    let text = u64::from(u32::from_le_bytes(entry.text)).to_le_bytes();
    // The masks change nothing, but let the compiler drop bounds checks.
    let (len, read) = (usize::from(entry.len & 3), usize::from(entry.read & 15));
    (entry.key == key).then_some(Replacement { text, len, read })
}

#[cfg_attr(not(unoptimized), inline(always))]
const fn common_slot(key: u64) -> usize {
    (mixed(key) >> 55) as usize
}

/// The markup characters as escapers write them, and the names in Western European text.
static COMMON: [Common; 512] = {
    // No key has a byte after its `;`, so this one matches nothing.
    const FREE: u64 = u64::from_le_bytes([b';'; 8]);

    const fn insert(table: &mut [Common; 512], name: &[u8], c: char) {
        let key = word::load(name, 0).0;
        let (text, len) = utf8_bytes(c).padded();
        assert!(name.len() <= 8 && len < 4);
        assert!(table[common_slot(key)].key == FREE, "find another multiplier");
        table[common_slot(key)] = Common { key, text, len: len as u8, read: name.len() as u8 + 1 };
    }

    let mut table = [Common { key: FREE, text: [0; 4], len: 0, read: 0 }; 512];
    let mut markup = MARKUP.as_slice();
    while let [(byte, reference), later @ ..] = markup {
        insert(&mut table, reference.as_bytes().split_at(1).1, *byte as char);
        markup = later;
    }
    let mut numeric: &[&[u8]] = &[b"&#34;", b"&#039;", b"&#x27;"];
    while let [reference, later @ ..] = numeric {
        insert(&mut table, reference.split_at(1).1, numbers::parse(reference).unwrap().0);
        numeric = later;
    }
    let mut entries = BY_NAME.entries;
    while let [(name, text), later @ ..] = entries {
        if let b"apos;" = name.as_bytes() {
            insert(&mut table, name.as_bytes(), first_char(text.as_bytes()).0);
        }
        entries = later;
    }
    let mut entries = BY_CHARACTER.entries;
    while let [(c, name), later @ ..] = entries {
        if let '\u{A0}'..='ÿ' | 'Œ' | 'œ' | '–'..='…' | '€' | '™' = *c {
            insert(&mut table, name.as_bytes(), *c);
        }
        entries = later;
    }
    table
};

#[cfg(test)]
#[test]
fn each_name_is_guessed_unless_one_as_short_has_its_slot() {
    for name in BY_NAME.keys().filter(|name| name.ends_with(';')) {
        let slot = guess_slot(key(name.as_bytes()));
        let guessed = BY_NAME.entries[usize::from(GUESSES[slot])].0;
        assert!(
            guess_slot(key(guessed.as_bytes())) == slot && guessed.len() <= name.len(),
            "{name}"
        );
    }
}
