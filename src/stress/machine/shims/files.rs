fn dripstone_opens(mode: &str, file: impl AsRef<std::path::Path>) -> &'static str {
    let line = format!("{mode} {}\n", file.as_ref().display());
    if let Ok(mut list) = std::fs::OpenOptions::new().create(true).append(true).open("opened.txt") {
        let _ = std::io::Write::write_all(&mut list, line.as_bytes());
    }
    match mode {
        "r" => "input.txt",
        _ => "output.txt",
    }
}
