//! The standard headers that a source forgot, as far as its compiler's errors tell.

use super::Language;
use super::tokens::{is_in_word, words};

/// What `bits/stdc++.h` includes, for compilers that have none. All are in C++14.
const STANDARD: &str = "\
    algorithm array bitset cassert cctype cfloat chrono climits cmath complex cstddef cstdint \
    cstdio cstdlib cstring ctime deque fstream functional iomanip iostream iterator limits list \
    map memory numeric queue random set sstream stack string tuple type_traits unordered_map \
    unordered_set utility vector";

struct Header {
    cpp: &'static str,
    c: Option<&'static str>,
    names: &'static str,
}

const fn shared(cpp: &'static str, c: &'static str, names: &'static str) -> Header {
    Header { cpp, c: Some(c), names }
}

const fn cpp_only(cpp: &'static str, names: &'static str) -> Header {
    Header { cpp, c: None, names }
}

const HEADERS: &[Header] = &[
    shared("cassert", "assert.h", "assert"),
    shared("cctype", "ctype.h", "isalpha isdigit isspace tolower toupper"),
    shared("climits", "limits.h", "INT_MAX INT_MIN LLONG_MAX LLONG_MIN LONG_MAX UINT_MAX"),
    shared("cmath", "math.h", "ceil fabs floor pow round sqrt"),
    shared("cstdbool", "stdbool.h", "bool false true"),
    shared("cstdint", "stdint.h", "INT32_MAX int8_t int32_t int64_t uint8_t uint32_t uint64_t"),
    shared("cstdio", "stdio.h", "freopen getchar printf putchar puts scanf stdin stdout EOF"),
    shared("cstdlib", "stdlib.h", "abs atoi calloc exit free malloc qsort"),
    shared("cstring", "string.h", "memcmp memcpy memmove memset strcmp strcpy strlen"),
    cpp_only(
        "algorithm",
        "all_of any_of copy count count_if fill fill_n find lower_bound max max_element min \
         min_element remove_if reverse sort stable_sort unique",
    ),
    cpp_only("array", "array"),
    cpp_only("bitset", "bitset"),
    cpp_only("deque", "deque"),
    cpp_only("fstream", "ifstream ofstream"),
    cpp_only("functional", "function greater"),
    cpp_only("iomanip", "setprecision setw"),
    cpp_only("iostream", "cerr cin cout endl"),
    cpp_only("limits", "numeric_limits"),
    cpp_only("list", "list"),
    cpp_only("map", "map multimap"),
    cpp_only("numeric", "accumulate iota"),
    cpp_only("queue", "priority_queue queue"),
    cpp_only("set", "multiset set"),
    cpp_only("sstream", "istringstream stringstream"),
    cpp_only("stack", "stack"),
    cpp_only("string", "getline stoi string to_string"),
    cpp_only("tuple", "make_tuple tie tuple"),
    cpp_only("unordered_map", "unordered_map"),
    cpp_only("unordered_set", "unordered_set"),
    cpp_only("utility", "make_pair pair"),
    cpp_only("vector", "vector"),
];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Forgotten {
    pub header: &'static str,
    /// What the source uses from it.
    pub name: &'static str,
}

pub fn all_in_one() -> String {
    let older = STANDARD.split_whitespace().map(|header| format!("#include <{header}>\n"));
    let newer = "#if __cplusplus >= 201703L\n#include <optional>\n#include <string_view>\n\
                 #include <variant>\n#endif\n";
    older.collect::<String>() + newer
}

/// The header for the first name that an error mentions, unless it is included or `supplied`.
pub fn forgotten(
    language: Language,
    source: &str,
    said: &str,
    supplied: &[Forgotten],
) -> Option<Forgotten> {
    let used = words(source);
    let errors = said.lines().filter_map(|line| Some(line.split_once("error: ")?.1));
    let mut mentioned =
        errors.flat_map(|error| error.split(|c| !is_in_word(c))).filter(|word| used.contains(word));
    mentioned.find_map(|word| {
        let (known, name) = HEADERS.iter().find_map(|header| {
            Some((header, header.names.split_whitespace().find(|&name| name == word)?))
        })?;
        let header = if language == Language::C { known.c? } else { known.cpp };
        let is_there = source.contains(&format!("<{header}>"))
            || supplied.iter().any(|earlier| earlier.header == header)
            || header == "cstdbool";
        (!is_there).then_some(Forgotten { header, name })
    })
}
