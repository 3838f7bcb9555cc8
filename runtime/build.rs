//! Sets the `cfg`s that `src/simd` needs, and that the compiler has no short name for.

fn main() {
    println!("cargo::rerun-if-changed=build.rs");
    let is = |variable: &str, wanted: &str| {
        std::env::var(variable).is_ok_and(|values| values.split(',').any(|value| value == wanted))
    };
    let has = |arch: &str, feature: &str| {
        is("CARGO_CFG_TARGET_ARCH", arch) && is("CARGO_CFG_TARGET_FEATURE", feature)
    };
    let has_neon = has("aarch64", "neon") && is("CARGO_CFG_TARGET_ENDIAN", "little");
    for (name, holds) in [
        ("unoptimized", is("OPT_LEVEL", "0")),
        // A target for operating systems turns SSE2 off, since it may use no vector register.
        ("avx_back_ends", has("x86_64", "sse2")),
        ("quad_back_end", has_neon || has("wasm32", "simd128")),
    ] {
        println!("cargo::rustc-check-cfg=cfg({name})");
        if holds {
            println!("cargo::rustc-cfg={name}");
        }
    }
}
