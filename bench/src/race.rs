//! Times litenc and its peers on one job, after checking that they mean the same.

use crate::corpus::{Corpus, Input};
use crate::host;
use serde::{Deserialize, Serialize};
use std::hint::black_box;

/// Where a contender puts its results: away while it is timed, and aside while it is checked.
pub struct Sink {
    kept: Option<Vec<String>>,
}

impl Sink {
    #[inline(always)]
    pub fn take(&mut self, result: &str) {
        match &mut self.kept {
            None => drop(black_box(result)),
            Some(kept) => keep(kept, result),
        }
    }

    #[inline(always)]
    pub fn take_bytes(&mut self, result: &[u8]) {
        match &mut self.kept {
            None => drop(black_box(result)),
            Some(kept) => keep(kept, &result.escape_ascii().to_string()),
        }
    }
}

#[cold]
fn keep(kept: &mut Vec<String>, result: &str) {
    kept.push(result.into());
}

type Pass = Box<dyn FnMut(&[String], &mut Sink)>;

pub struct Contender {
    name: &'static str,
    pass: Pass,
}

impl Contender {
    pub fn new(name: &'static str, mut call: impl FnMut(&str, &mut Sink) + 'static) -> Self {
        let pass = move |calls: &[String], sink: &mut Sink| {
            for text in calls {
                call(black_box(text), sink);
            }
        };
        Self { name, pass: Box::new(pass) }
    }

    /// One whose input is bytes. They are made from each text in the checking pass, which is not timed.
    pub fn on_bytes(
        name: &'static str,
        to_bytes: impl Fn(&str) -> Vec<u8> + 'static,
        mut call: impl FnMut(&[u8], &mut Sink) + 'static,
    ) -> Self {
        let mut inputs = Vec::new();
        let pass = move |calls: &[String], sink: &mut Sink| {
            if sink.kept.is_some() {
                inputs = calls.iter().map(|text| to_bytes(text)).collect();
            }
            for bytes in &inputs {
                call(black_box(bytes), sink);
            }
        };
        Self { name, pass: Box::new(pass) }
    }

    /// One that appends to a `String`, which is emptied for each call and keeps its capacity.
    ///
    /// A buffer that happens to start at the end of a page makes every short call three times as
    /// slow. So the passes take turns with several buffers, and the median leaves that one out.
    pub fn appending(name: &'static str, call: impl Fn(&str, &mut String) + 'static) -> Self {
        let mut buffers = [const { String::new() }; 3];
        let pass = move |calls: &[String], sink: &mut Sink| {
            // Long input gets only three passes, so it keeps the buffer that has grown to its size.
            if buffers[0].capacity() < 1 << 20 {
                buffers.rotate_left(1);
            }
            let out = &mut buffers[0];
            for text in calls {
                out.clear();
                call(black_box(text), out);
                sink.take(out);
            }
        };
        Self { name, pass: Box::new(pass) }
    }

    /// litenc, writing to a buffer that is large enough for any call.
    pub fn to_slice(
        call: impl for<'b> Fn(&str, &'b mut [u8]) -> Result<&'b str, litenc::Error> + 'static,
    ) -> Self {
        let mut buffer = vec![0; 1 << 20];
        Self::new("litenc", move |text, sink| sink.take(call(text, &mut buffer).expect("it fits")))
    }

    fn results(&mut self, input: &Input) -> Vec<String> {
        let mut sink = Sink { kept: Some(Vec::new()) };
        (self.pass)(&input.calls, &mut sink);
        sink.kept.unwrap_or_default()
    }

    fn time(&mut self, input: &Input) -> f64 {
        let start = host::now();
        (self.pass)(&input.calls, &mut Sink { kept: None });
        host::now() - start
    }
}

#[derive(Deserialize, Serialize)]
pub struct Row {
    pub input: String,
    pub gb_per_s: f64,
    /// The fastest peer, and how many times as fast litenc is.
    pub peer: Option<(String, f64)>,
}

#[derive(Deserialize, Serialize)]
pub struct Job {
    pub name: String,
    pub rows: Vec<Row>,
}

pub fn geometric_mean(values: impl Iterator<Item = f64>) -> f64 {
    let logs: Vec<_> = values.map(f64::ln).collect();
    (logs.iter().sum::<f64>() / logs.len() as f64).exp()
}

impl Job {
    /// The geometric mean of the ratios, the worst one and its input.
    pub fn ratios(&self) -> Option<(f64, f64, &str)> {
        let ratios =
            || self.rows.iter().filter_map(|row| Some((row.peer.as_ref()?.1, &*row.input)));
        let (worst, input) = ratios().min_by(|a, b| a.0.total_cmp(&b.0))?;
        Some((geometric_mean(ratios().map(|(ratio, _)| ratio)), worst, input))
    }

    pub fn gb_per_s(&self) -> f64 {
        geometric_mean(self.rows.iter().map(|row| row.gb_per_s))
    }
}

pub struct Races {
    /// Only jobs whose name holds this, or one of its parts between `|`, are run.
    pub filter: String,
    pub jobs: Vec<Job>,
}

impl Races {
    pub fn wants(&self, job: &str) -> bool {
        self.filter.split('|').any(|wanted| job.contains(wanted))
    }

    /// The first contender is ours. Results must be equal after `meaning`.
    pub fn run(
        &mut self,
        name: &str,
        corpus: &Corpus,
        meaning: impl Fn(&str) -> String,
        contenders: impl IntoIterator<Item = Contender>,
    ) {
        if self.wants(name) {
            let mut contenders: Vec<_> = contenders.into_iter().collect();
            self.record(name, corpus.0.iter().map(|input| row(input, &meaning, &mut contenders)));
        }
    }

    /// Adds a job whose rows are timed as they are asked for.
    pub fn record(&mut self, name: &str, rows: impl IntoIterator<Item = Row>) {
        host::print_line(name);
        let print = |row: &Row| {
            let peer = row.peer.as_ref().map(|(peer, ratio)| format!("{ratio:7.2}x {peer}"));
            let (input, speed, peer) = (&row.input, row.gb_per_s, peer.unwrap_or_default());
            host::print_line(&format!("  {input:<18} {speed:7.2} GB/s {peer}"));
        };
        let job = Job { name: name.into(), rows: rows.into_iter().inspect(print).collect() };
        if let Some((mean, worst, input)) = job.ratios() {
            host::print_line(&format!("  mean {mean:.2}x, worst {worst:.2}x on {input}"));
        }
        self.jobs.push(job);
    }
}

/// Times one input, after checking that all results are equal after `meaning`.
pub fn row(input: &Input, meaning: impl Fn(&str) -> String, contenders: &mut [Contender]) -> Row {
    let ours: Vec<_> = contenders[0].results(input).iter().map(|result| meaning(result)).collect();
    for peer in &mut contenders[1..] {
        let theirs = peer.results(input).into_iter().map(|result| meaning(&result));
        assert!(
            theirs.eq(ours.iter().cloned()),
            "{} and litenc differ on {}",
            peer.name,
            input.name
        );
    }
    race(input, contenders)
}

/// The contenders take turns, so that noise meets all alike, and each one's median counts.
fn race(input: &Input, contenders: &mut [Contender]) -> Row {
    let rounds = if input.bytes() > 8_000_000 { 3 } else { 15 };
    let mut times = vec![Vec::new(); contenders.len()];
    for _ in 0..rounds {
        for (contender, times) in contenders.iter_mut().zip(&mut times) {
            times.push(contender.time(input));
        }
    }
    let mut medians =
        times.iter_mut().map(|times| *times.select_nth_unstable_by(rounds / 2, f64::total_cmp).1);
    let ours = medians.next().expect("litenc takes part");
    let fastest = medians.zip(&contenders[1..]).min_by(|a, b| a.0.total_cmp(&b.0));
    Row {
        input: input.name.clone(),
        gb_per_s: input.bytes() as f64 / ours / 1e9,
        peer: fastest.map(|(time, peer)| (peer.name.into(), time / ours)),
    }
}
