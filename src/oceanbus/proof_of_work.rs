//! The puzzle that a server sets before it registers an agent.

use sha2::{Digest, Sha256};

/// Whether SHA-256 of `nonce + solution` starts with `difficulty` zero bits.
pub fn holds(nonce: &str, solution: &str, difficulty: u32) -> bool {
    let digest: [u8; 32] = Sha256::new().chain_update(nonce).chain_update(solution).finalize().into();
    digest.first_chunk().is_some_and(|head| u128::from_be_bytes(*head).leading_zeros() >= difficulty)
}

/// Searches for a solution, reporting the chance so far of having found one, from 0 to 1.
/// The difficulty is rounded up to whole hex digits, which is what servers written against the SDK check.
pub fn solve(nonce: &str, difficulty: u32, progress: &dyn Fn(f64)) -> String {
    let difficulty = difficulty.next_multiple_of(4);
    let expected_attempts = f64::from(difficulty).exp2();
    let mut attempt = 0_u64;
    loop {
        let solution = attempt.to_string();
        if holds(nonce, &solution, difficulty) {
            return solution;
        }
        if attempt.is_multiple_of(1 << 15) {
            progress(1.0 - (-(attempt as f64) / expected_attempts).exp());
        }
        attempt += 1;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_solution_meets_the_next_multiple_of_four() {
        let solution = solve("nonce", 9, &|_| ());
        let digest = Sha256::digest(format!("nonce{solution}"));
        assert_eq!((digest[0], digest[1] >> 4), (0, 0));
        assert!(!holds("another nonce", &solution, 12));
    }
}
