//! Writing a picture again with only the parts that are needed to show it. Each returns `None` for a damaged one.

use image::metadata::Orientation;
use img_parts::jpeg::markers::{APP0, APP1, APP2, APP14, APP15, COM, EOI, RST0, SOI};
use img_parts::png::{Png, PngChunk};
use img_parts::riff::{RiffChunk, RiffContent};
use img_parts::webp::{self, WebP};
use img_parts::{Bytes, ImageEXIF};

const EXIF_PREFIX: &[u8] = b"Exif\0\0";
/// Besides the critical ones: transparency, colour, resolution and animation.
const PNG_CHUNKS_KEPT: [&[u8; 4]; 13] = [
    b"tRNS", b"gAMA", b"cHRM", b"sRGB", b"iCCP", b"sBIT", b"cICP", b"mDCV", b"cLLI", b"bKGD", b"pHYs", b"acTL", b"fcTL",
];
const PNG_FRAME_DATA: &[u8; 4] = b"fdAT";
const WEBP_CHUNKS_KEPT: [&[u8; 4]; 7] = [b"VP8X", b"VP8 ", b"VP8L", b"ALPH", b"ANIM", b"ANMF", b"ICCP"];
const WEBP_HAS_EXIF: u8 = 0x08;
const WEBP_HAS_XMP: u8 = 0x04;

/// Exif that says only which way up the picture is, or `None` if it needs no turning.
fn orientation_only(exif: &[u8]) -> Option<Vec<u8>> {
    let orientation = Orientation::from_exif_chunk(exif).filter(|it| *it != Orientation::NoTransforms)?;
    let one_entry = b"MM\0\x2a\0\0\0\x08\0\x01\x01\x12\0\x03\0\0\0\x01\0";
    Some([&one_entry[..], &[orientation.to_exif()], &[0; 6]].concat())
}

/// It is walked to its end here, since `img_parts` stops at the first scan, and phones append further pictures and
/// films, each with a location of its own.
pub fn jpeg(bytes: &[u8]) -> Option<Vec<u8>> {
    let mut kept = Vec::with_capacity(bytes.len());
    let mut rest = bytes;
    loop {
        // Inside a scan, 0xFF is followed by zero or a restart marker.
        let is_marker = |pair: &[u8]| pair[0] == 0xFF && !matches!(pair[1], 0 | 1 | 0xFF | RST0..SOI);
        let Some(start) = rest.windows(2).position(is_marker) else { return Some([&kept, rest].concat()) };
        let (scan, from_marker) = rest.split_at(start);
        kept.extend_from_slice(scan);
        let marker = from_marker[1];
        let length = match marker {
            SOI | EOI => 0,
            _ => usize::from(u16::from_be_bytes(*from_marker.get(2..)?.first_chunk()?)).max(2),
        };
        let (segment, after) = from_marker.split_at_checked(2 + length)?;
        rest = after;
        let contents = segment.get(4..).unwrap_or_default();
        let is_needed = match marker {
            APP0 => contents.starts_with(b"JFIF\0"),
            APP2 => contents.starts_with(b"ICC_PROFILE\0"),
            APP14 => contents.starts_with(b"Adobe"),
            _ => marker != COM && !(APP0..=APP15).contains(&marker),
        };
        if is_needed {
            kept.extend_from_slice(segment);
        } else if let Some(exif) = contents.strip_prefix(EXIF_PREFIX).and_then(orientation_only) {
            let length = (2 + EXIF_PREFIX.len() + exif.len()) as u8;
            kept.extend([&[0xFF, APP1, 0, length], EXIF_PREFIX, &exif].concat());
        }
        if marker == EOI {
            return Some(kept);
        }
    }
}

pub fn png(bytes: &[u8]) -> Option<Vec<u8>> {
    let mut png = Png::from_bytes(Bytes::copy_from_slice(bytes)).ok()?;
    let exif = png.exif().and_then(|exif| orientation_only(&exif));
    let chunks = png.chunks_mut();
    chunks.retain(|chunk| {
        let kind = chunk.kind();
        kind[0].is_ascii_uppercase() || kind == *PNG_FRAME_DATA || PNG_CHUNKS_KEPT.contains(&&kind)
    });
    if let Some(exif) = exif {
        chunks.insert(chunks.len().min(1), PngChunk::new(*b"eXIf", exif.into()));
    }
    Some(png.encoder().bytes().into())
}

pub fn webp(bytes: &[u8]) -> Option<Vec<u8>> {
    let mut picture = WebP::from_bytes(Bytes::copy_from_slice(bytes)).ok()?;
    let exif = picture.exif().and_then(|exif| orientation_only(&exif));
    let chunks = picture.chunks_mut();
    chunks.retain(|chunk| WEBP_CHUNKS_KEPT.contains(&&chunk.id()));
    if let Some(header) = chunks.iter_mut().find(|chunk| chunk.id() == webp::CHUNK_VP8X) {
        let mut fields = header.content().data()?.to_vec();
        let flags = fields.first_mut()?;
        *flags = *flags & !(WEBP_HAS_EXIF | WEBP_HAS_XMP) | if exif.is_some() { WEBP_HAS_EXIF } else { 0 };
        *header.content_mut() = RiffContent::Data(fields.into());
        chunks.extend(exif.map(|exif| RiffChunk::new(webp::CHUNK_EXIF, RiffContent::Data(exif.into()))));
    }
    Some(picture.encoder().bytes().into())
}
