//! The body of an encrypted backup: a STREAM of ChaCha20-Poly1305 chunks, of which one is in memory at a time.
//!
//! A chunk's nonce holds its position and whether it is the last, so none can be moved, dropped or added. The last is
//! the only one that is not full, and may be empty.

use std::io::{self, Cursor, Read, Write};

use aead_stream::{NewStream, StreamBE32, StreamPrimitive};
use chacha20poly1305::ChaCha20Poly1305;

use super::header::StreamKey;

const CHUNK: usize = 64 * 1024;
const TAG: usize = 16;

/// The cipher, and how far into the stream it has come.
struct Chunks {
    cipher: StreamBE32<ChaCha20Poly1305>,
    header: Vec<u8>,
    position: u32,
}

impl Chunks {
    fn new(key: &StreamKey) -> Self {
        Self { cipher: StreamBE32::new(&key.key.into(), &key.nonce.into()), header: key.header.clone(), position: 0 }
    }

    fn next_position(&mut self) -> io::Result<u32> {
        let position = self.position;
        self.position = position.checked_add(1).ok_or(io::ErrorKind::FileTooLarge)?;
        Ok(position)
    }

    fn encrypt(&mut self, chunk: &mut Vec<u8>, is_last: bool) -> io::Result<()> {
        let position = self.next_position()?;
        self.cipher.encrypt_in_place(position, is_last, &self.header, chunk).map_err(io::Error::other)
    }

    fn decrypt(&mut self, chunk: &mut Vec<u8>, is_last: bool) -> io::Result<()> {
        let position = self.next_position()?;
        self.cipher.decrypt_in_place(position, is_last, &self.header, chunk).map_err(io::Error::other)
    }
}

/// What it has written cannot be read to its end until [`Encrypting::finish`].
pub struct Encrypting<W> {
    target: W,
    chunks: Chunks,
    pending: Vec<u8>,
}

impl<W: Write> Encrypting<W> {
    /// Writes the header.
    pub fn new(mut target: W, key: &StreamKey) -> io::Result<Self> {
        target.write_all(&key.header)?;
        Ok(Self { target, chunks: Chunks::new(key), pending: Vec::with_capacity(CHUNK + TAG) })
    }

    pub fn finish(mut self) -> io::Result<()> {
        self.write_chunk(true)?;
        self.target.flush()
    }

    fn write_chunk(&mut self, is_last: bool) -> io::Result<()> {
        let written =
            self.chunks.encrypt(&mut self.pending, is_last).and_then(|()| self.target.write_all(&self.pending));
        // After a failure too, since the tar builder writes once more when it is dropped.
        self.pending.clear();
        written
    }
}

impl<W: Write> Write for Encrypting<W> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let count = bytes.len().min(CHUNK - self.pending.len());
        self.pending.extend_from_slice(&bytes[..count]);
        if self.pending.len() == CHUNK {
            self.write_chunk(false)?;
        }
        Ok(count)
    }

    /// A chunk that is not full stays pending, since it would end the stream.
    fn flush(&mut self) -> io::Result<()> {
        self.target.flush()
    }
}

/// Gives out only what it has authenticated, and fails instead of ending if the stream was cut.
pub struct Decrypting<R> {
    source: R,
    chunks: Chunks,
    opened: Cursor<Vec<u8>>,
    has_ended: bool,
}

impl<R: Read> Decrypting<R> {
    /// `source` starts after the header.
    pub fn new(source: R, key: &StreamKey) -> Self {
        Self { source, chunks: Chunks::new(key), opened: Cursor::default(), has_ended: false }
    }

    fn open_chunk(&mut self) -> io::Result<()> {
        let mut chunk = Vec::with_capacity(CHUNK + TAG);
        (&mut self.source).take((CHUNK + TAG) as u64).read_to_end(&mut chunk)?;
        let is_last = chunk.len() < CHUNK + TAG;
        self.chunks.decrypt(&mut chunk, is_last)?;
        self.opened = Cursor::new(chunk);
        self.has_ended = is_last;
        Ok(())
    }
}

impl<R: Read> Read for Decrypting<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let is_used_up = self.opened.position() == self.opened.get_ref().len() as u64;
        if is_used_up && !self.has_ended {
            self.open_chunk()?;
        }
        self.opened.read(buffer)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn key() -> StreamKey {
        StreamKey { key: [1; 32], nonce: [2; 7], header: b"header".to_vec() }
    }

    /// Without the header.
    fn encrypted(plain: &[u8]) -> Vec<u8> {
        let mut file = Vec::new();
        let mut writer = Encrypting::new(&mut file, &key()).unwrap();
        for piece in plain.chunks(5000) {
            writer.write_all(piece).unwrap();
            writer.flush().unwrap();
        }
        writer.finish().unwrap();
        file.strip_prefix(b"header").unwrap().to_vec()
    }

    fn decrypted(body: &[u8], key: &StreamKey) -> Option<Vec<u8>> {
        let mut plain = Vec::new();
        Decrypting::new(body, key).read_to_end(&mut plain).ok()?;
        Some(plain)
    }

    #[test]
    fn lengths_around_a_chunk_come_back_whole() {
        for length in [0, 1, CHUNK - TAG, CHUNK - 1, CHUNK, CHUNK + 1, 2 * CHUNK] {
            let plain: Vec<u8> = (0..251).cycle().take(length).collect();
            let body = encrypted(&plain);
            assert_eq!(body.len(), length + TAG * (length / CHUNK + 1));
            assert!(decrypted(&body, &key()) == Some(plain), "{length}");
        }
    }

    #[test]
    fn no_chunk_can_be_dropped_moved_or_added_or_put_under_another_header() {
        let body = encrypted(&vec![7; 2 * CHUNK + 9]);
        let chunks: Vec<_> = body.chunks(CHUNK + TAG).collect();
        let orders: [&[usize]; 6] = [&[], &[0, 1], &[0, 2], &[1, 0, 2], &[0, 0, 1, 2], &[0, 1, 2, 2]];
        for order in orders {
            let changed: Vec<u8> = order.iter().flat_map(|&index| chunks[index]).copied().collect();
            assert!(decrypted(&changed, &key()).is_none(), "{order:?}");
        }
        assert!(decrypted(&body, &StreamKey { header: b"another".to_vec(), ..key() }).is_none());
    }
}
