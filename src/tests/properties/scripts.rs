//! Scripts that use all of the syntax, laid out as badly as the grammar allows.

use crate::puzzle::random::Random;

/// In a form, the name of a part stands for one of its forms, and `#` for a comment. The first form
/// of each part ends the nesting.
#[rustfmt::skip]
const PARTS: &[(char, &[&str])] = &[
    ('P', &["S", "S/P", "S/P", "/P/", "S·\n```drip\nP", "S·\n~~~·\n"]),
    (
        'S',
        &[
            "print", "let a·=·E", "let·[¶a¶,¶높이¶]·=·E", "a[¶I¶]·+=·E", "f(¶I¶)·=·E", "a·-=·E",
            "throw left E", "throw a·-·E", "throw a (1+E)",
            "move·↗\u{fe0f}·E", "move a -·a", "move up E",
            "print E,·E", "expect E,·E", "use E", "return E", "return", "break", "continue",
            "explain", "explain throw left E", "explain move a -·a", "a·*=·E", "a·%=·E",
            "with V·B", "test·\"a\"·B", "with(E)",
            "include·\"a\"", "W", "forall(E)", "if E·B", "if E·B¶else·B",
            "if E·B¶else if E·B¶else·B",
            "while E·B", "repeat E·B", "forall E·B", "for a in E·B", "for·[¶a¶,¶]·in E·B",
            "for a in E to (E) step -1·B", "fn f·(¶)·B", "fn f·(¶a¶,¶b¶)·B",
        ],
    ),
    ('B', &["{·}", "{/}", "{·S·}", "{·S·;·S·}", "{·P·}", "{/P/}"]),
    ('E', &["V", "V", "V·+·V", "V·-·V·*·V", "V·<=·V", "not V or V in V"]),
    ('I', &["V", "V", "V¶-¶V", "V¶==¶V", "not ¶V ¶and ¶V"]),
    (
        'V',
        &[
            "a", "to", "1_0", "２３", "-7", "-·a", "- -a", "-·(¶I¶)", "true", "right", "←", "W",
            "\"{ \\\"  # ;\"", "(¶I¶)", "f(¶)",
            "f\"{{{ f(a,\"}\")}}} {-a}\"", "f(¶I¶,¶I¶)", "a[¶I¶][¶I¶]", "[¶]", "[¶:¶]",
            "[¶I¶,¶]", "[¶I¶,¶I¶]", "[¶I¶:¶I¶,¶I¶:¶I¶]",
        ],
    ),
    ('W', &["cave·{·x·}", "cave·{|C|C|}", "rain·{·R|R·}", "rain·{|1 2|30,4|no ·clouds|}"]),
    ('C', &["x.", "X·x", ".·."]),
    ('R', &["0 1", "10* ·２", "007，·1000*"]),
    // Spaces, what parts statements, what parts rows, and what may be inside brackets.
    ('·', &["", "", " ", "  ", "\t", "\u{a0}", "\u{3000}\u{200b}"]),
    ('/', &["·\n·", "·;·", "\n·\n\n", ";·;\n", "·#\n", "\n·#\n\n"]),
    ('|', &["·\n·", "·;·", "\n\n·\n", " #\n", ";#\n·#\n"]),
    ('¶', &["·", "·", "·", "·", "·", "·", "\n·", "\n\n\n", "·#\n·", "\n#\n"]),
];

const DEPTH: usize = 7;

pub fn script(seed: i64) -> String {
    let mut random = Random::new(seed);
    let mut script = String::new();
    expand("P", 0, &mut random, &mut script);
    script.replace('\n', pick(&["\n", "\r\n", "\r"], &mut random))
}

fn pick<'a>(forms: &[&'a str], random: &mut Random) -> &'a str {
    forms[random.between(0, forms.len() as i64 - 1) as usize]
}

fn expand(form: &str, depth: usize, random: &mut Random, script: &mut String) {
    // A string stands for itself.
    if form.starts_with('"') || form.starts_with("f\"") {
        return script.push_str(form);
    }
    for c in form.chars() {
        match PARTS.iter().find(|(name, _)| *name == c) {
            Some((_, forms)) => {
                let is_too_deep = depth >= DEPTH && c.is_ascii_uppercase();
                let form = if is_too_deep { forms[0] } else { pick(forms, random) };
                expand(form, depth + 1, random, script);
            }
            None if c == '#' => *script += &format!("# note  {}; \"[}} ", script.len()),
            None => script.push(c),
        }
    }
}
