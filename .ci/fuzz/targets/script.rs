//! Reads, runs and reports on any bytes as a script.

#![no_main]

use std::time::Duration;

libfuzzer_sys::fuzz_target!(|source: &[u8]| {
    let options = dripstone::Options::default().timeout(Duration::from_millis(20));
    if let Err(error) = dripstone::run(source, &options) {
        let report = error.to_string();
        assert!(report.starts_with("error[") && !report.contains("Failed to read"));
        assert!(!report.contains(|c: char| c.is_control() && !matches!(c, '\n' | '\t')));
    }
});
