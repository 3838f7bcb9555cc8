//! How often each job allocates, and how much.

#![allow(unsafe_code)]

use litenc::html::{self, TEXT};
use litenc::percent::FORM;
use litenc::*;
use std::alloc::{GlobalAlloc, Layout, System};
use std::{borrow::Cow, cell::Cell, fmt::Write, hint::black_box};

thread_local!(static ALLOCATIONS: Cell<usize> = const { Cell::new(0) });

struct Counting;

// SAFETY: all the work is left to `System`. The default `realloc` calls `alloc`, so it counts too.
unsafe impl GlobalAlloc for Counting {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        ALLOCATIONS.set(ALLOCATIONS.get() + 1);
        // SAFETY: the caller's promises are the same.
        unsafe { System.alloc(layout) }
    }

    unsafe fn dealloc(&self, pointer: *mut u8, layout: Layout) {
        // SAFETY: `pointer` came from `System`.
        unsafe { System.dealloc(pointer, layout) }
    }
}

#[global_allocator]
static ALLOCATOR: Counting = Counting;

fn allocations<T>(job: impl FnOnce() -> T) -> usize {
    let before = ALLOCATIONS.get();
    black_box(job());
    ALLOCATIONS.get() - before
}

type Job = fn(&str) -> Cow<'_, str>;

const JOBS: [Job; 8] = [
    url_encode,
    |text| url_decode(text).unwrap(),
    |text| FORM.decode_lossy(text),
    |text| FORM.charset(Charset::GBK).encode(text).unwrap(),
    |text| FORM.charset(Charset::WINDOWS_1252).decode(text).unwrap(),
    html_escape,
    |text| html::HEX.escape(text),
    html_unescape,
];

#[test]
fn none_when_nothing_changes() {
    for job in JOBS {
        assert_eq!(allocations(|| job("unchanged")), 0);
    }
    assert_eq!(allocations(|| (html_unescape("Q&A &#; &x;"), url_decode("100%"))), 0);
    assert_eq!(allocations(|| form_decode("a=1&b").count()), 0);
}

#[test]
fn one_for_a_short_result() {
    let text = "\"严 %41&amp;".repeat(10);
    for job in JOBS {
        assert_eq!(allocations(|| job(&text)), 1);
    }
    let (name, tags) = ("秘密 & \"quotes\"", ["a b", "严"]);
    assert_eq!(allocations(|| form_encode([("q", name), ("page", "2")])), 1);
    assert_eq!(allocations(|| format_url!("/u/{name}?q={name}&tag={tags}&at={}", 1.5)), 1);
    assert_eq!(
        allocations(|| format_html!(r#"<a href="/u/{name}" title="{name}">{name}{}"#, 7)),
        1
    );
}

#[test]
fn none_when_the_result_just_fits() {
    let mut out = String::with_capacity(9 + 4 + 3);
    let jobs = || {
        FORM.encode_into("严", &mut out);
        html::MINIMAL.escape_into("<", &mut out);
        write!(out, "{}", TEXT.display(format_args!("&#{};", black_box(20005))))
    };
    assert_eq!(allocations(jobs), 0);
    assert_eq!(out, "%E4%B8%A5&lt;严");
}

#[test]
fn none_in_a_chunked_decoder_however_long_a_reference_is() {
    let (mut decoder, mut out) = (TEXT.decoder(), String::with_capacity(8));
    let chunks = ["&#"].into_iter().chain(["0000000000"; 10_000]).chain(["65;"]);
    assert_eq!(allocations(|| chunks.for_each(|chunk| decoder.push(chunk, &mut out).unwrap())), 0);
    assert_eq!(out, "A");
}

#[test]
fn capacity_stays_within_twice_the_larger_of_input_and_result() {
    let pieces = ["a", "\"", "严", "%41", "&nGt;", "aaaaaaaaaaaaaaaaaaaaaaaaaaaaaa<"];
    for (start, rest) in pieces.iter().flat_map(|start| pieces.map(|rest| (start, rest))) {
        for count in [1, 40, 150, 700, 9000] {
            let text = start.repeat(count.min(700)) + &rest.repeat(count);
            let others =
                [form_encode([("", &text)]), format_html!("{text}").into_string()].map(Cow::Owned);
            for (index, result) in JOBS.map(|job| job(&text)).into_iter().chain(others).enumerate()
            {
                if let Cow::Owned(result) = result {
                    let limit = 2 * text.len().max(result.len()) + 128;
                    assert!(
                        result.capacity() <= limit,
                        "job {index} on {count} of {start} and {rest}"
                    );
                }
            }
        }
    }
}
