//! Weighs every way of cutting a run of characters into pieces.

use std::ops::Range;

/// A word or a name that the characters at `at` may be.
pub struct Piece {
    pub at: Range<usize>,
    /// In bits: each one halves its likelihood.
    pub cost: f32,
    pub is_name: bool,
}

/// For each piece, the chance that the true reading holds it. The pieces are in the order of their starts, and every
/// character is one by itself.
pub fn chances(pieces: &[Piece], length: usize) -> Vec<f32> {
    let mut up_to = vec![f32::INFINITY; length + 1];
    up_to[0] = 0.0;
    for piece in pieces {
        up_to[piece.at.end] = either(up_to[piece.at.end], up_to[piece.at.start] + piece.cost);
    }
    let mut from = vec![f32::INFINITY; length + 1];
    from[length] = 0.0;
    for piece in pieces.iter().rev() {
        from[piece.at.start] = either(from[piece.at.start], piece.cost + from[piece.at.end]);
    }
    pieces.iter().map(|piece| (from[0] - up_to[piece.at.start] - piece.cost - from[piece.at.end]).exp2()).collect()
}

/// The cost of one or the other.
fn either(one: f32, other: f32) -> f32 {
    let least = one.min(other);
    let gap = one.max(other) - least;
    // Further apart, the dearer one is lost in the rounding.
    if gap > f32::MANTISSA_DIGITS as f32 { least } else { least - (1.0 + (-gap).exp2()).log2() }
}
