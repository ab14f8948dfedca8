//! Korean particles, whose form depends on the last sound of the value before them.

/// As a catalogue writes it, then after a consonant, after ㄹ, and after a vowel.
const PARTICLES: [(&str, [&str; 3]); 5] = [
    ("이(가)", ["이", "이", "가"]),
    ("을(를)", ["을", "을", "를"]),
    ("은(는)", ["은", "은", "는"]),
    ("과(와)", ["과", "과", "와"]),
    ("(으)로", ["으로", "로", "로"]),
];

/// Marks that are not read aloud.
const SILENT: [char; 4] = ['`', '"', '”', '\''];

#[derive(Clone, Copy)]
enum Sound {
    Consonant,
    Rieul,
    Vowel,
}

/// `None` for a word in another script, whose reading cannot be told from its letters.
fn last_sound(text: &str) -> Option<Sound> {
    // A last 0 is read as 영, 십, 백, 천 or 만, which all end alike.
    const DIGITS: [char; 10] = ['영', '일', '이', '삼', '사', '오', '육', '칠', '팔', '구'];
    let last = text.trim_end_matches(SILENT).chars().next_back()?;
    let syllable = last.to_digit(10).map_or(last, |digit| DIGITS[digit as usize]);
    ('가'..='힣').contains(&syllable).then(|| match (syllable as u32 - '가' as u32) % 28 {
        0 => Sound::Vowel,
        8 => Sound::Rieul,
        _ => Sound::Consonant,
    })
}

/// If `rest` starts with both forms of a particle, moves the one that suits onto `text`. Where
/// that is unknown both stay, as is the custom. Returns what is left.
pub fn attach<'a>(text: &mut String, rest: &'a str) -> &'a str {
    let after_marks = rest.trim_start_matches(SILENT);
    let found = PARTICLES.iter().find_map(|(both, forms)| {
        Some((after_marks.strip_prefix(both)?, forms[last_sound(text)? as usize]))
    });
    let Some((left, particle)) = found else { return rest };
    text.extend([&rest[..rest.len() - after_marks.len()], particle]);
    left
}
