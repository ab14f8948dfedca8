//! `fmt`. The style itself is tested in `src/script/format/`.

use std::fs;

use crate::harness::{Folder, HOOK, Outcome, command_in, dripstone, project};

const UNTIDY: &str = "print 1+2";
const TIDY: &str = "print 1 + 2\n";

#[test]
fn the_examples_are_formatted() {
    Outcome::of(command_in(&project("")).args(["fmt", "--check", "examples"]), "").prints("");
}

#[test]
fn a_folder_gives_its_scripts_and_only_changed_ones_are_written() {
    let folder = Folder::new();
    folder.run(&["fmt"]).exits(2).says("no scripts in .");
    folder.write("a/b.drip", UNTIDY).write("c.txt", UNTIDY).write("d.drip", TIDY);
    let modified = || folder.path("d.drip").metadata().unwrap().modified().unwrap();
    let before = modified();
    folder.run(&["fmt", "--check"]).exits(1).shows("b.drip is not formatted\n");
    assert_eq!(folder.read("a/b.drip"), UNTIDY);
    folder.run(&["fmt"]).prints("");
    assert_eq!([folder.read("a/b.drip"), folder.read("c.txt")], [TIDY, UNTIDY]);
    assert_eq!(modified(), before);
    folder.run(&["fmt", "--check"]).prints("");
}

#[test]
fn standard_input_goes_to_standard_output() {
    dripstone(&["fmt", "-"], UNTIDY).prints(TIDY);
    dripstone(&["fmt", "-"], TIDY).prints(TIDY);
    dripstone(&["fmt", "--check", "-"], TIDY).prints("");
    dripstone(&["fmt", "--check", "-"], UNTIDY).exits(1).shows("<stdin> is not formatted");
    assert_eq!(dripstone(&["fmt", "-"], "print 1+").fails(3, "syntax").stdout, "");
}

#[test]
fn a_malformed_file_is_left_and_the_rest_are_taken() {
    let folder = Folder::new();
    folder.write("a.drip", "print  1+").write("b.drip", "print  1\0").write("c.drip", UNTIDY);
    folder.run(&["fmt", "--check"]).exits(3).shows("c.drip");
    folder.run(&["fmt"]).fails(3, "syntax").fails(3, "encoding");
    let after = ["a.drip", "b.drip", "c.drip"].map(|name| folder.read(name));
    assert_eq!(after, ["print  1+", "print  1\0", TIDY]);
}

#[test]
fn a_judge_input_is_never_rewritten() {
    let folder = Folder::new();
    folder.write("a.txt", HOOK).write("b.in", " 5");
    folder.run(&["fmt", "a.txt", "b.in"]).exits(0).says("a.txt is a judge input");
    assert_eq!([folder.read("a.txt"), folder.read("b.in")], [HOOK, " 5"]);
    assert_eq!(dripstone(&["fmt", "-"], HOOK).exits(0).stdout, HOOK);
}

#[test]
fn the_encoding_and_line_ends_are_kept() {
    let encodings: [fn(&str) -> Vec<u8>; 5] = [
        |text| text.into(),
        |text| format!("\u{feff}{text}").into(),
        |text| format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect(),
        |text| format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_be_bytes).collect(),
        |text| encoding_rs::EUC_KR.encode(text).0.into_owned(),
    ];
    for encode in encodings {
        let folder = Folder::new();
        folder.write("a.drip", encode("let 높이=1\r\nmove↗높이#똠")).run(&["fmt"]).prints("");
        let expected = encode("let 높이 = 1\r\nmove ↗ 높이  #똠\r\n");
        assert_eq!(fs::read(folder.path("a.drip")).unwrap(), expected);
    }
}

#[test]
fn a_file_that_would_be_misread_is_left() {
    // Only its full-width space keeps this CP949 from being valid UTF-8.
    let bytes = b"print\xa1\xa1\"\xc2\xa1\"\n";
    let folder = Folder::new();
    folder.write("a.drip", bytes).run(&["fmt"]).exits(2).says("save it as UTF-8");
    assert_eq!(fs::read(folder.path("a.drip")).unwrap(), bytes);
}

#[test]
fn a_read_only_file_is_left() {
    let folder = Folder::new();
    let path = folder.write("a.drip", UNTIDY).path("a.drip");
    let mut permissions = path.metadata().unwrap().permissions();
    permissions.set_readonly(true);
    fs::set_permissions(&path, permissions).unwrap();
    folder.run(&["fmt"]).exits(2).says("read-only");
    assert_eq!(folder.read("a.drip"), UNTIDY);
}

#[test]
fn the_deepest_script_is_formatted() {
    let value = format!("{}1{}", "[\n".repeat(200), "]".repeat(200));
    let body = format!("print {value}, 1{}", "+not 1".repeat(4_000));
    let script = format!("{}{body}{}", "if a{".repeat(200), "}".repeat(200));
    let once = dripstone(&["fmt", "-"], script).exits(0).stdout;
    dripstone(&["fmt", "--check", "-"], once).prints("");
}
