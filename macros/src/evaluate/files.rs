//! Finds and reads the file that `include_str!` or `include_bytes!` would.

use super::input::Why;
use crate::parse::Expr;
use litenc_runtime::constant::MAX_INPUT;
use proc_macro::Span;
use std::fs::File;
use std::io::{self, Read};
use std::path::{Component, Path, PathBuf};

/// The file that the standard macro `call` would read, where that is certain.
pub(super) fn resolve(call: &Expr, path: &str) -> Result<PathBuf, Why> {
    if Path::new(path).is_absolute() {
        return Ok(with_native_separators(path.into()));
    }
    let source = call.span().local_file().ok_or(Why::NoSourceFile)?;
    if !call.0.iter().all(|token| is_written_in_place(token.span())) {
        return Err(Why::PathInMacro);
    }
    Ok(source.parent().unwrap_or(Path::new("")).join(path))
}

/// After `\\?\`, Windows takes no `/` as a separator, yet people append `"/page.html"` to the
/// manifest's directory. As rustc does, this rebuilds such a path from its components.
fn with_native_separators(path: PathBuf) -> PathBuf {
    match path.components().next() {
        Some(Component::Prefix(prefix)) if prefix.kind().is_verbatim() => {
            path.components().collect()
        }
        _ => path,
    }
}

/// Inside a macro, a relative path starts at the file of the outermost call, which a span does not
/// reveal. Only a span's `Debug` form shows whether a macro made it: `#0` means that none did. If
/// that form ever changes, every relative path is left to the compiler.
fn is_written_in_place(span: Span) -> bool {
    format!("{span:?}").starts_with("#0 ")
}

/// Stops one byte past the limit, since a device or pipe has no length to check first.
pub(super) fn read(path: &Path) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    File::open(path)?.take(MAX_INPUT as u64 + 1).read_to_end(&mut bytes)?;
    Ok(bytes)
}
