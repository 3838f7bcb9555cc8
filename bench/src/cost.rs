//! What litenc costs a user's build: time, and the size of the program.

use crate::{ROOT, Result, output};
use litenc::{Charset, percent::FORM};
use std::{fmt::Write, fs, path::PathBuf, process::Command, time::Instant};

const ROUNDS: usize = 5;

/// A user's crate. All have one name, so that their programs can be compared by size.
struct Crate(PathBuf);

impl Crate {
    fn new(folder: &str, dependency: &str) -> Result<Self> {
        let this = Self(PathBuf::from(ROOT).join("bench/target/cost").join(folder));
        fs::create_dir_all(this.0.join("src"))?;
        let manifest = format!(
            "[workspace]\n[package]\nname = 'user'\nedition = '2024'\n[dependencies]\n{dependency}"
        );
        fs::write(this.0.join("Cargo.toml"), manifest)?;
        this.write_main("")?;
        this.cargo(&["fetch"])?;
        Ok(this)
    }

    fn write_main(&self, body: &str) -> Result<()> {
        Ok(fs::write(self.0.join("src/main.rs"), format!("fn main() {{ {body} }}"))?)
    }

    /// Returns the seconds that it took.
    fn cargo(&self, arguments: &[&str]) -> Result<f64> {
        let began = Instant::now();
        output(
            Command::new(env!("CARGO"))
                .args(arguments)
                .current_dir(&self.0)
                .env("CARGO_TARGET_DIR", "target"),
        )?;
        Ok(began.elapsed().as_secs_f64())
    }

    fn clean_build(&self) -> Result<f64> {
        self.cargo(&["clean"])?;
        // Cargo never builds a registry's crates incrementally, and litenc is to count as one.
        self.cargo(&["build", "--offline", "--config", "build.incremental=false"])
    }

    /// From an empty `main`, so that the incremental cache holds nothing of `body`.
    fn check(&self, body: &str) -> Result<f64> {
        self.write_main("")?;
        self.cargo(&["check", "--offline"])?;
        self.write_main(body)?;
        self.cargo(&["check", "--offline"])
    }

    fn release_size(&self, body: &str) -> Result<u64> {
        self.write_main(body)?;
        self.cargo(&["build", "--offline", "--release"])?;
        Ok(fs::metadata(self.0.join("target/release/user"))?.len())
    }
}

/// The shortest time of each, taking turns.
fn fastest<const N: usize>(jobs: [&dyn Fn() -> Result<f64>; N]) -> Result<[f64; N]> {
    let mut best = [f64::MAX; N];
    for _ in 0..ROUNDS {
        for (best, job) in best.iter_mut().zip(jobs) {
            *best = best.min(job()?);
        }
    }
    Ok(best)
}

/// A program that prints 1,000 strings, as macro calls or with their results pasted in.
fn thousand_literals(pasted: bool) -> Result<String> {
    let mut items = String::new();
    for index in 0..1000 {
        let text = format!("秘密 <{index}> &amp; more");
        let (name, option, result) = match index % 4 {
            0 => ("url_encode", "", litenc::url_encode(&text)),
            1 => ("url_encode", "charset = \"GBK\"", FORM.charset(Charset::GBK).encode(&text)?),
            2 => ("html_escape", "", litenc::html_escape(&text)),
            _ => ("html_unescape", "", litenc::html_unescape(&text)),
        };
        match pasted {
            true => write!(items, "{result:?},")?,
            false => write!(items, "litenc::{name}!({text:?}, {option}),")?,
        }
    }
    Ok(format!("for text in [{items}] {{ println!(\"{{text}}\"); }}"))
}

pub fn table() -> Result<String> {
    let litenc = |settings| format!("litenc = {{ path = {ROOT:?}{settings} }}");
    let (yardstick, alone) =
        (Crate::new("thiserror", "thiserror = '2'")?, Crate::new("alone", "")?);
    let default = Crate::new("default", &litenc(""))?;
    let macros =
        Crate::new("macros", &litenc(", default-features = false, features = ['macros']"))?;
    let [base, with_default, with_macros] =
        fastest([&|| yardstick.clean_build(), &|| default.clean_build(), &|| {
            macros.clean_build()
        }])?;

    let (calls, pasted) = (thousand_literals(false)?, thousand_literals(true)?);
    fs::write(
        default.0.join("src/large.txt"),
        "秘密 <b>text</b> & more.\n".repeat(1_000_000 / 27),
    )?;
    let [calls_time, pasted_time, encoded, included] = fastest([
        &|| default.check(&calls),
        &|| default.check(&pasted),
        &|| default.check("_ = litenc::url_encode!(include_str!(\"large.txt\"));"),
        &|| default.check("_ = include_str!(\"large.txt\");"),
    ])?;
    let extra_bytes =
        i128::from(default.release_size(&calls)?) - i128::from(alone.release_size(&pasted)?);

    let mut table = String::from("| cost | measured |\n|---|--:|\n");
    writeln!(
        table,
        "| clean debug build with default features, against one with only thiserror ({base:.1} s) | {:.2}x |",
        with_default / base
    )?;
    writeln!(table, "| the same with only `macros` | {:.2}x |", with_macros / base)?;
    writeln!(
        table,
        "| 1,000 macro calls, added to `cargo check` | {:.2} s |",
        calls_time - pasted_time
    )?;
    writeln!(
        table,
        "| encoding an included file of 1 MB, added to `cargo check` | {:.2} s |",
        encoded - included
    )?;
    writeln!(
        table,
        "| those calls, a quarter in GBK, added to a release program over pasted literals | {extra_bytes} bytes |"
    )?;
    Ok(table)
}
