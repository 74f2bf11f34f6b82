//! A `yaxx.toml`: its globs, its languages and its rules.

#![no_main]

use yaxx_fuzz::show;

libfuzzer_sys::fuzz_target!(|data: &[u8]| show(&yaxx::fuzzing::problems_of_project(data)));
