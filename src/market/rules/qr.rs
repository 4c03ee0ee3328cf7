//! A payment code as a QR code made of half blocks.

use qrcode::{Color, EcLevel, QrCode};

/// In modules. The standard asks for four; phones need two, and each more costs a row of a small screen.
const QUIET_ZONE: usize = 2;

/// Rows of equal width with two modules to a cell, quiet zone included. The blocks are the dark modules, so draw them
/// black on white. `None` if no QR code holds that much.
pub fn qr_rows(text: &str) -> Option<Vec<String>> {
    // A screen has no creases or stains, so the least correction, which gives the smallest code, is enough.
    let code = QrCode::with_error_correction_level(text, EcLevel::L).ok()?;
    let inside = |at: usize| at.checked_sub(QUIET_ZONE).filter(|at| *at < code.width());
    let is_dark = |x, y| inside(x).zip(inside(y)).is_some_and(|module| code[module] == Color::Dark);
    let cell = |x, y| match (is_dark(x, y), is_dark(x, y + 1)) {
        (true, true) => '█',
        (true, false) => '▀',
        (false, true) => '▄',
        (false, false) => ' ',
    };
    let side = code.width() + 2 * QUIET_ZONE;
    Some((0..side).step_by(2).map(|y| (0..side).map(|x| cell(x, y)).collect()).collect())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn usual_codes_fit_a_small_screen_and_scan_back() {
        let wechat = format!("wxp://f2f0{}", "aB3_-xYz".repeat(8));
        for text in [wechat.as_str(), "https://qr.alipay.com/fkx12345abcdefghijklm67", "工商银行 6222 0000 1234"] {
            let rows: Vec<Vec<char>> = qr_rows(text).unwrap().iter().map(|row| row.chars().collect()).collect();
            assert!(rows.len() <= 19, "{} rows", rows.len());
            let is_dark = |x: usize, y: usize| ['█', ['▀', '▄'][y / 4 % 2]].contains(&rows[y / 8][x / 4]);
            let mut picture = rqrr::PreparedImage::prepare_from_bitmap(rows[0].len() * 4, rows.len() * 8, is_dark);
            assert_eq!(picture.detect_grids()[0].decode().unwrap().1, text);
        }
        assert_eq!(qr_rows(&"x".repeat(3_000)), None);
    }
}
