//! A snapshot of every diagnostic. `TRYBUILD=overwrite` renews them.

#[test]
fn diagnostics() {
    trybuild::TestCases::new().compile_fail("tests/ui/*.rs");
}

#[test]
#[ignore = "the compiler words these, and differently in each release"]
fn diagnostics_of_the_compiler() {
    trybuild::TestCases::new().compile_fail("tests/ui/rustc/*.rs");
}
