//! A file as a stream of sealed chunks. Each has its number and the end of the file in its nonce, so none can be
//! moved, dropped or added, and any one can be made or opened alone.

use std::io::{self, Read};

use ring::aead::{AES_256_GCM, Aad, LessSafeKey, Nonce, UnboundKey};

use crate::messaging::model::Attachment;

/// The file's bytes in each chunk but the last.
pub const CHUNK: usize = 16 << 10;
const TAG: usize = 16;
pub const SEALED_CHUNK: usize = CHUNK + TAG;

/// An empty file has one.
pub fn chunk_count(size: u64) -> u32 {
    u32::try_from(size.div_ceil(CHUNK as u64).max(1)).unwrap_or(u32::MAX)
}

pub struct Cipher {
    key: LessSafeKey,
    size: u64,
}

impl Cipher {
    pub fn new(attachment: &Attachment) -> io::Result<Self> {
        let key = UnboundKey::new(&AES_256_GCM, &attachment.key.0).map_err(|_| io::ErrorKind::InvalidInput)?;
        Ok(Self { key: LessSafeKey::new(key), size: attachment.size })
    }

    pub fn count(&self) -> u32 {
        chunk_count(self.size)
    }

    /// Where the chunk with this number starts in the file. Past the last one it is the end.
    pub fn offset(&self, number: u32) -> u64 {
        (u64::from(number) * CHUNK as u64).min(self.size)
    }

    /// The same in the sealed stream.
    pub fn sealed_offset(&self, number: u32) -> u64 {
        self.offset(number) + u64::from(number.min(self.count())) * TAG as u64
    }

    /// Reads and seals the chunks from `first` up to `end`. The file has to stand at the first one.
    pub fn seal(&self, file: &mut impl Read, first: u32, end: u32) -> io::Result<Vec<u8>> {
        let mut sealed = vec![0; (self.sealed_offset(end) - self.sealed_offset(first)) as usize];
        for (number, chunk) in (first..).zip(sealed.chunks_mut(SEALED_CHUNK)) {
            let (bytes, tag) = chunk.split_at_mut(chunk.len() - TAG);
            file.read_exact(bytes)?;
            let made = self.key.seal_in_place_separate_tag(self.nonce(number), Aad::empty(), bytes);
            tag.copy_from_slice(made.map_err(|_| io::ErrorKind::InvalidInput)?.as_ref());
        }
        Ok(sealed)
    }

    /// Turns whole sealed chunks, from `first` on, into the file's bytes. Returns false if any is not genuine.
    pub fn open(&self, first: u32, buffer: &mut Vec<u8>) -> bool {
        let mut opened = 0;
        for (number, start) in (first..).zip((0..buffer.len()).step_by(SEALED_CHUNK)) {
            let end = buffer.len().min(start + SEALED_CHUNK);
            // Each moves down over the tags before it as it is opened.
            match self.key.open_within(self.nonce(number), Aad::empty(), &mut buffer[opened..end], start - opened..) {
                Ok(bytes) => opened += bytes.len(),
                Err(_) => return false,
            }
        }
        buffer.truncate(opened);
        true
    }

    fn nonce(&self, number: u32) -> Nonce {
        let mut nonce = [0; 12];
        nonce[7..11].copy_from_slice(&number.to_be_bytes());
        nonce[11] = u8::from(number + 1 == self.count());
        Nonce::assume_unique_for_key(nonce)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn cipher(size: usize) -> Cipher {
        Cipher { key: LessSafeKey::new(UnboundKey::new(&AES_256_GCM, &[7; 32]).unwrap()), size: size as u64 }
    }

    #[test]
    fn the_reference_pages_example_holds() {
        let offer = r#"{"name": "hello.txt", "size": 5, "hub": true, "key": "BwcHBwcHBwcHBwcHBwcHBwcHBwcHBwcHBwcHBwcHBwc",
                        "hash": "6o8WPbOGgpJeRJHF5Y1Ls1Bu-MFOt4qG6QjFYkpnIA8"}"#;
        let offer: Attachment = serde_json::from_str(offer).unwrap();
        assert_eq!(blake3::hash(b"hello"), offer.hash.0);
        assert_eq!(offer.id(), "700eaa1feabad632caa2be0e5db94df218cef9f93f42390c7ba2e1d4feec361f");
        let sealed = Cipher::new(&offer).unwrap().seal(&mut &b"hello"[..], 0, 1).unwrap();
        let sealed: String = sealed.iter().map(|byte| format!("{byte:02x}")).collect();
        assert_eq!(sealed, "582dd50c5bf462f887f4b79aa17309d42bf56eb904");
    }

    #[test]
    fn every_size_comes_back_whole_and_from_any_chunk() {
        for size in [0, 1, CHUNK - 1, CHUNK, CHUNK + 1, 3 * CHUNK] {
            let cipher = cipher(size);
            let file: Vec<u8> = (0..size).map(|at| (at % 251) as u8).collect();
            for first in 0..cipher.count() {
                let rest = &file[cipher.offset(first) as usize..];
                let mut buffer = cipher.seal(&mut &*rest, first, cipher.count()).unwrap();
                assert_eq!(buffer.len(), rest.len() + TAG * (cipher.count() - first) as usize);
                assert!(cipher.open(first, &mut buffer) && buffer == rest, "{size} from {first}");
            }
        }
    }

    #[test]
    fn a_chunk_that_is_changed_moved_or_made_the_last_does_not_open() {
        let three = cipher(3 * CHUNK);
        let sealed = three.seal(&mut io::repeat(1), 0, 3).unwrap();
        let mut changed = sealed.clone();
        changed[SEALED_CHUNK + 5] ^= 1;
        assert!(!three.open(0, &mut changed));
        assert!(!three.open(1, &mut sealed[..SEALED_CHUNK].to_vec()));
        assert!(!cipher(2 * CHUNK).open(0, &mut sealed[..2 * SEALED_CHUNK].to_vec()));
        assert!(!three.open(0, &mut sealed[..SEALED_CHUNK + 3].to_vec()));
    }
}
