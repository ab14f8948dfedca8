//! Reads, solves and reports on any bytes as a judge input.

#![no_main]

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    match dripstone::solve(input) {
        Ok(answer) => assert!(answer.text.ends_with('\n')),
        Err(error) => assert!(!error.to_string().contains("Failed to read")),
    }
});
