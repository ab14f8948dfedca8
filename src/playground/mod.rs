//! What the playground's workers call. Structured values cross as JSON, whose types
//! `playground/src/` declares for its side.
