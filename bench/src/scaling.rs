//! Shows that time and memory are linear. Each case runs in a process of its own, under a cap.

use crate::{Result, output};
use litenc::{Charset, html, percent::FORM};
use std::fmt::Write;
use std::{env, fs, hint::black_box, process::Command, time::Instant};

const ADDRESS_SPACE: u64 = 2 << 30;

/// A name, a start, and what repeats after it.
const INPUTS: [(&str, &str, &str); 8] = [
    ("`%%%…`", "", "%"),
    ("`&&&…`", "", "&"),
    ("`&#&#…`", "", "&#"),
    ("`&aaa…`", "&", "a"),
    ("`&#000…`", "&#", "0"),
    ("`a&a&…`", "", "a&"),
    ("`%C3%A9…`", "", "%C3%A9"),
    ("`&eacute;…`", "", "&eacute;"),
];

macro_rules! in_chunks {
    ($rules:expr, $text:expr) => {{
        let (mut decoder, mut out) = ($rules.decoder(), String::new());
        for chunk in $text.as_bytes().chunks(4096) {
            out.clear();
            decoder.push(chunk, &mut out).unwrap();
        }
        decoder.finish(&mut out).unwrap();
        out.len()
    }};
}

const JOBS: [fn(&str) -> usize; 9] = [
    |text| litenc::url_encode(text).len(),
    |text| litenc::url_decode(text).unwrap().len(),
    |text| FORM.charset(Charset::GBK).decode(text).unwrap().len(),
    |text| litenc::form_decode(text).count(),
    |text| usize::from(FORM.deserialize::<Vec<(String, String)>>(text).is_ok()),
    |text| litenc::html_escape(text).len(),
    |text| litenc::html_unescape(text).len(),
    |text| in_chunks!(FORM, text),
    |text| in_chunks!(html::TEXT, text),
];

/// Prints the seconds that all jobs take on one input, and the peak resident memory in megabytes.
pub fn measure(case: usize, megabytes: usize) -> Result<()> {
    rlimit::Resource::AS.set(ADDRESS_SPACE, ADDRESS_SPACE)?;
    let (_, start, repeated) = INPUTS[case];
    let mut text = repeated.repeat(megabytes * 1_000_000 / repeated.len());
    text.replace_range(..start.len(), start);
    let began = Instant::now();
    black_box(JOBS.map(|job| job(black_box(&text))));
    let seconds = began.elapsed().as_secs_f64();

    let status = fs::read_to_string("/proc/self/status")?;
    let peak =
        status.lines().find_map(|line| line.strip_prefix("VmHWM:")?.trim().strip_suffix(" kB"));
    println!("{seconds} {}", peak.ok_or("no peak memory in /proc")?.parse::<f64>()? * 1024.0 / 1e6);
    Ok(())
}

pub fn table() -> Result<String> {
    let mut table = String::from(
        "| input | time, 10 MB | 100 MB | growth | memory, 10 MB | 100 MB | growth |\n",
    );
    table += "|---|--:|--:|--:|--:|--:|--:|\n";
    for (case, (name, ..)) in INPUTS.iter().enumerate() {
        let (small, large) = (best_of_three(case, 10)?, best_of_three(case, 100)?);
        let (time, memory) = (large.0 / small.0, large.1 / small.1);
        write!(table, "| {name} | {:.2} s | {:.2} s | {time:.1}x ", small.0, large.0)?;
        writeln!(table, "| {:.0} MB | {:.0} MB | {memory:.1}x |", small.1, large.1)?;
    }
    Ok(table)
}

fn best_of_three(case: usize, megabytes: usize) -> Result<(f64, f64)> {
    let mut best = (f64::MAX, 0.0);
    for _ in 0..3 {
        let mut command = Command::new(env::current_exe()?);
        let printed = output(command.args(["scale", &case.to_string(), &megabytes.to_string()]))?;
        let (seconds, memory) =
            printed.trim().split_once(' ').ok_or("two figures were expected")?;
        best = (best.0.min(seconds.parse()?), memory.parse()?);
    }
    Ok(best)
}
