//! Seeded text that is dense in what encoders and Rust's own lexer treat specially.

const PIECES: &[&str] = &[
    "a", "Z", "7", "text", " ", "+", "%", "%4", "%41", "%E4%B8%A5", "%e4", "%B8", "%FF", "&", "=",
    ";", "#", "/", "?", "~", "*", ".", "<", ">", "\"", "'", "\\", "{", "}", "\0", "\r", "\n",
    "\r\n", "\t", "\x1B", "\x7F", "\u{80}", "\u{81}", "\u{A0}", "é", "¥", "严", "あ", "한", "😀",
    "\u{202E}", "\u{2066}", "\u{FEFF}", "\u{10FFFF}", "&amp;", "&amp", "&not", "in;", "&#", "&#x",
    "&#65", "&#20005;", "0000", "&euro;", "&nGt;", "&copy=", "&CounterClockwiseContourIntegral;",
];

/// Up to `most` pieces.
pub fn text(rng: &mut fastrand::Rng, most: usize) -> String {
    (0..rng.usize(..=most)).map(|_| PIECES[rng.usize(..PIECES.len())]).collect()
}
