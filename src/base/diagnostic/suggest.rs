//! Did you mean…?

/// The candidate that `word` is most likely a slip for, if any is near enough. Ties go to the
/// first in the alphabet, so the order of the candidates does not matter.
pub fn closest<'a>(word: &str, candidates: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let length = word.chars().count();
    if length > 64 {
        return None;
    }
    let allowed = (length + 1) / 3;
    let lowered = word.to_lowercase();
    candidates
        .into_iter()
        .filter(|&candidate| {
            candidate != word && candidate.chars().count().abs_diff(length) <= allowed
        })
        .map(|candidate| (strsim::osa_distance(&lowered, &candidate.to_lowercase()), candidate))
        .filter(|&(distance, _)| distance <= allowed.min(2))
        .min()
        .map(|(_, candidate)| candidate)
}
