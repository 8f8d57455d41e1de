#![no_main]

libfuzzer_sys::fuzz_target!(|text: &str| {
    schnapps_fuzz::text(text);
});
