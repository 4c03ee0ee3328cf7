use image::{ImageFormat, RgbImage};
use img_parts::{DynImage, ImageEXIF, ImageICC};

use super::*;

const LATITUDE: &[u8] = b"31deg13min49sec-north!!!";
const XMP: &[u8] = b"<x:xmpmeta xmlns:x='adobe:ns:meta/'><exif:GPSLatitude>31,13N</exif:GPSLatitude></x:xmpmeta>";

/// Turned by 90 degrees, and with a latitude.
fn exif() -> Vec<u8> {
    let main = b"MM\0*\0\0\0\x08\0\x02\x01\x12\0\x03\0\0\0\x01\0\x06\0\0\x88\x25\0\x04\0\0\0\x01\0\0\0\x26\0\0\0\0";
    let gps = b"\0\x01\0\x02\0\x05\0\0\0\x03\0\0\0\x38\0\0\0\0";
    [&main[..], gps, LATITUDE].concat()
}

fn encoded(format: ImageFormat) -> Vec<u8> {
    let mut bytes = Cursor::new(Vec::new());
    RgbImage::from_fn(40, 24, |x, y| [x as u8 * 6, y as u8 * 10, 255].into()).write_to(&mut bytes, format).unwrap();
    bytes.into_inner()
}

fn prepared(bytes: &[u8]) -> Picture {
    prepare(&mut Cursor::new(bytes), Path::new("a"), bytes.len() as u64).unwrap().unwrap()
}

fn holds(bytes: &[u8], part: &[u8]) -> bool {
    bytes.windows(part.len()).any(|window| window == part)
}

#[test]
fn a_picture_loses_its_location_and_keeps_its_pixels_colours_and_orientation() {
    for format in [ImageFormat::Jpeg, ImageFormat::Png, ImageFormat::WebP] {
        let plain = encoded(format);
        let mut parts = DynImage::from_bytes(plain.clone().into()).unwrap().unwrap();
        parts.set_exif(Some(exif().into()));
        parts.set_icc_profile(Some(b"a colour profile"[..].into()));
        // As a phone appends a second picture.
        let taken = [&parts.encoder().bytes()[..], &exif(), XMP].concat();

        let sent = prepared(&taken);
        assert!(!holds(&sent.bytes, LATITUDE) && !holds(&sent.bytes, b"GPS"), "{format:?}");
        assert_eq!(sent.pixels, Some([24, 40]), "{format:?}");
        assert!(image::load_from_memory(&sent.bytes).unwrap() == image::load_from_memory(&plain).unwrap());
        let profile = DynImage::from_bytes(sent.bytes.into()).unwrap().unwrap().icc_profile();
        assert_eq!(profile.as_deref(), Some(&b"a colour profile"[..]), "{format:?}");
    }
}

#[test]
fn a_picture_with_nothing_to_lose_and_any_other_file_stay_as_they_are() {
    for format in [ImageFormat::Jpeg, ImageFormat::Png, ImageFormat::WebP, ImageFormat::Gif] {
        let plain = encoded(format);
        let sent = prepared(&plain);
        assert!(sent.bytes == plain && sent.pixels == Some([40, 24]), "{format:?}");
    }
    let only_starts_like_one = b"\xff\xd8\xff\xfe\0\x04no\xff\xd9picture";
    assert_eq!(prepared(only_starts_like_one).bytes, only_starts_like_one);
    let mut other = Cursor::new([b"%PDF-1.7 ", XMP].concat());
    assert!(prepare(&mut other, Path::new("a"), 100).unwrap().is_none());
    assert_eq!(other.position(), 0);
}

#[test]
fn tiff_heic_and_damaged_pictures_lose_their_location_in_place() {
    let heic = [&b"\0\0\0\x18ftypheic\0\0\0\0mif1heic\0\0\0\x06Exif\0\0"[..], &exif(), XMP, b"pixels"].concat();
    let tiff = [&exif(), XMP, b"pixels"].concat();
    let cut_short = [&b"\x89PNG\r\n\x1a\n\0\0\xff\xffeXIf"[..], &exif(), XMP, b"pixels"].concat();
    for taken in [heic, tiff, cut_short] {
        let sent = prepared(&taken).bytes;
        assert!(sent.len() == taken.len() && sent.ends_with(b"pixels"));
        assert!(!holds(&sent, LATITUDE) && !holds(&sent, b"GPS"));
        assert!(holds(&sent, &exif()[..22]), "its orientation stays");
    }
}

#[test]
fn raw_formats_with_a_signature_of_their_own_lose_their_location() {
    let main = b"\x08\0\0\0\x01\0\x25\x88\x04\0\x01\0\0\0\x1a\0\0\0\0\0\0\0";
    let gps = b"\x01\0\x02\0\x05\0\x03\0\0\0\x2c\0\0\0\0\0\0\0";
    let little_endian = [b"IIRO", b"IIRS", b"IIU\0"].map(|start| [&start[..], main, gps, LATITUDE].concat());
    for taken in little_endian.into_iter().chain([[b"MMOR", &exif()[4..]].concat()]) {
        let sent = prepared(&taken).bytes;
        assert!(sent.len() == taken.len() && sent[..8] == taken[..8] && !holds(&sent, LATITUDE));
    }
    assert!(Format::of(b"MMORPG notes").is_none());
}

#[test]
fn the_film_in_a_motion_photo_loses_its_location() {
    let photo = |first: &[u8], second: &[u8]| {
        [&b"\0\0\0\x10ftypheic\0\0\0\0pixels:loci\0\0\0\x48udta\0\0\0\x20"[..], first, b"\0\0\0\x20", second, b"film"]
            .concat()
    };
    let taken = photo(&[b"\xa9xyz", LATITUDE].concat(), &[b"loci", LATITUDE].concat());
    let free = [&b"free"[..], &[0; 24]].concat();
    assert_eq!(prepared(&taken).bytes, photo(&free, &free));
}

#[test]
fn no_damage_to_a_picture_makes_cleaning_it_panic() {
    let mut random = fastrand::Rng::with_seed(1);
    let with_exif = |format| {
        let mut parts = DynImage::from_bytes(encoded(format).into()).unwrap().unwrap();
        parts.set_exif(Some(exif().into()));
        parts.encoder().bytes().to_vec()
    };
    for whole in [with_exif(ImageFormat::Jpeg), with_exif(ImageFormat::Png), with_exif(ImageFormat::WebP), exif()] {
        for _ in 0..500 {
            let mut damaged = whole[..random.usize(12..=whole.len())].to_vec();
            let at = random.usize(4..damaged.len().min(200));
            damaged[at] = random.u8(..);
            let sent = prepare(&mut Cursor::new(&damaged), Path::new("a"), damaged.len() as u64).unwrap();
            assert!(sent.is_none_or(|sent| sent.bytes.len() <= damaged.len() + 64));
        }
    }
}
